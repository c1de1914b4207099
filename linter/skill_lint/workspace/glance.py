"""Rule out a file without parsing it, so that a run about a few skills need not parse all the others."""

from skill_lint.text.limits import MAX_FRONTMATTER_CHARACTERS
from skill_lint.text.normal_forms import normalize
from skill_lint.text.source import Unreadable

_CLOSINGS = {b"---\n": b"\n---\n", b"---\r": b"\n---\r\n"}


def glance_at(content: bytes | Unreadable) -> str | None:
    """Text, in NFKC and without case, that holds every word of the frontmatter. None if that is in doubt."""
    if isinstance(content, Unreadable) or content[:4] not in _CLOSINGS:
        return None
    if (end := content.find(_CLOSINGS[content[:4]], 0, MAX_FRONTMATTER_CHARACTERS)) < 0:
        return None
    text = content[:end].decode(errors="replace")
    # An escape can spell any letter.
    return None if "\\" in text else normalize("NFKC", text).casefold()
