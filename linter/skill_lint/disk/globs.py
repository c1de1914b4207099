"""Patterns in the syntax of .gitignore."""

from collections.abc import Iterable


class Globs:
    def __init__(self, patterns: Iterable[str]) -> None:
        self._spec = None
        usable = [pattern for pattern in patterns if pattern.strip() and is_valid_glob(pattern)]
        if usable:
            from pathspec import GitIgnoreSpec

            self._spec = GitIgnoreSpec.from_lines(usable)

    def __bool__(self) -> bool:
        return self._spec is not None

    def verdict(self, path: str) -> bool | None:
        """True if the path is matched, False if a `!` pattern takes it back, None if no pattern applies."""
        return self._spec.check_file(path).include if self._spec is not None else None

    def match(self, path: str) -> bool:
        return bool(self.verdict(path))


def is_valid_glob(pattern: str) -> bool:
    import re

    from pathspec import GitIgnoreSpec

    try:
        GitIgnoreSpec.from_lines([pattern])
    except (ValueError, re.error):
        return False
    return True
