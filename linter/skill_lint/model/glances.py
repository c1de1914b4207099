"""Rule out another file without parsing it, so that a run about a few skills need not parse all the others."""

from typing import TYPE_CHECKING
from unicodedata import normalize

if TYPE_CHECKING:
    from skill_lint.model.repository import Repository

# For more reported files than this, parsing the others is quicker than searching them for each.
MOST_SEARCHES = 8
_HEAD_BYTES = 4096
_CLOSINGS = {b"---\n": b"\n---\n", b"---\r": b"\n---\r\n"}


class Glances:
    """Use it through `repository.derived(Glances)`."""

    def __init__(self, repository: "Repository") -> None:
        self._workspace = repository.workspace
        self._texts: dict[str, str | None] = {}

    def at(self, path: str) -> str | None:
        """Text, in NFKC and without case, that holds every word of the file's frontmatter. None if that is in doubt."""
        if path not in self._texts:
            content = self._workspace.head(path, _HEAD_BYTES)
            self._texts[path] = _frontmatter_text(content) if isinstance(content, bytes) else None
        return self._texts[path]


def _frontmatter_text(content: bytes) -> str | None:
    closing = _CLOSINGS.get(content[:4])
    end = content.find(closing) if closing else -1
    if end < 0:
        return None
    text = content[:end].decode(errors="replace")
    # An escape can spell any letter.
    return None if "\\" in text else normalize("NFKC", text).casefold()
