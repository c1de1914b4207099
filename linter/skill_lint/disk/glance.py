"""Rule out a file without parsing it, so that a run about a few skills need not parse all the others."""

from skill_lint.text.normal_forms import normalize
from skill_lint.text.source import Fault

GLANCE_BYTES = 4096
_CLOSINGS = {b"---\n": b"\n---\n", b"---\r": b"\n---\r\n"}


def glance_at(head: bytes | Fault) -> str | None:
    """Text, in NFKC and without case, that holds every word of the frontmatter. None if that is in doubt."""
    if (
        isinstance(head, Fault)
        or not (closing := _CLOSINGS.get(head[:4]))
        or (end := head.find(closing, 0, GLANCE_BYTES)) < 0
    ):
        return None
    text = head[:end].decode(errors="replace")
    # An escape can spell any letter.
    return None if "\\" in text else normalize("NFKC", text).casefold()
