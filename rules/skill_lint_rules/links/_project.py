"""Skills that live in the project that they work on, and name its files."""

from skill_lint.api import pattern

_HOST_FOLDER = pattern(r"(?:^|/)\.(?:claude|agents?|github|codex|cursor|gemini|opencode|windsurf)/")


def project_of(path: str) -> str | None:
    """The folder that a host runs this file from. In a monorepo that may be one package."""
    found = _HOST_FOLDER.search(path)
    return path[: found.start()] if found else None
