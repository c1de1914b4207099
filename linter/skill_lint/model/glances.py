"""Rule out another file without parsing it, so that a run about a few skills need not parse all the others."""

from typing import TYPE_CHECKING
from unicodedata import normalize

if TYPE_CHECKING:
    from skill_lint.model.repository import Repository

# For more reported files than this, parsing the others is quicker than searching them for each.
MOST_SEARCHES = 8


class Glances:
    """Use it through `repository.derived(Glances)`."""

    def __init__(self, repository: "Repository") -> None:
        self._workspace = repository.workspace
        self._texts: dict[str, str | None] = {}

    def at(self, path: str) -> str | None:
        """Text, in NFKC and without case, that holds every word of the file's frontmatter. None if that is in doubt."""
        if path not in self._texts:
            content = self._workspace.read(path)
            self._texts[path] = _frontmatter_text(content) if isinstance(content, bytes) else None
        return self._texts[path]


def _frontmatter_text(content: bytes) -> str | None:
    newline = b"\r\n" if content.startswith(b"---\r\n") else b"\n"
    end = content.find(b"\n---" + newline) if content.startswith(b"---" + newline) else -1
    # An escape can spell any letter.
    if end < 0 or content.find(b"\\", 0, end) >= 0:
        return None
    return normalize("NFKC", content[:end].decode(errors="replace")).casefold()
