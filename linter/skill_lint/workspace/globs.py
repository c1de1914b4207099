"""Patterns in the syntax of .gitignore."""

import re
from collections.abc import Iterable
from typing import Any

from skill_lint.text.patterns import pattern

_STAR_BEFORE_ANOTHER = pattern(r"\[\^/\]\*((?:\[\^/\]|[^/])*?)(?=\[\^/\]\*)")
_DOUBLE_STAR_BEFORE_ANOTHER = pattern(r"\(\?:(/?)\.\+(/?)\)\?((?:(?!\(\?:/?\.\+).)*+)(?=\(\?:/\.\+\)\?)")
_ESCAPE_OR_CLASS = pattern(r"\\.|\[\^/\]|(\[\^?+\]?+[^\]]*+\]?)")


class Globs:
    def __init__(self, patterns: Iterable[str]) -> None:
        self._spec = None
        usable = [glob for glob in patterns if glob.strip() and is_valid_glob(glob)]
        if usable:
            from pathspec import GitIgnoreSpec

            # The other backends, which pathspec prefers if they are installed, lack atomic groups.
            self._spec = GitIgnoreSpec([_compiled(glob) for glob in usable], backend="simple")

    def __bool__(self) -> bool:
        return self._spec is not None

    def verdict(self, path: str) -> bool | None:
        """True if the path is matched, False if a `!` pattern takes it back, None if no pattern applies."""
        return self._spec.check_file(path).include if self._spec is not None else None

    def match(self, path: str) -> bool:
        return bool(self.verdict(path))


def _compiled(glob: str) -> Any:
    """As in `fnmatch`, all but the last star of a name take the first fit, and so do all but the last `**` of a path.

    Else `*a*a*a*a*a*a*b` would take hours, and `**/a/**/a/**/a/**/a/**/b` too.
    """
    from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

    expression, include = GitIgnoreSpecPattern.pattern_to_regex(glob)
    if expression is None:
        return GitIgnoreSpecPattern(None)
    expression = _STAR_BEFORE_ANOTHER.sub(r"(?>[^/]*?\1)", expression)
    if glob.count("**") > 1:
        expression = _DOUBLE_STAR_BEFORE_ANOTHER.sub(r"(?>(?:\1.+?\2)??\3(?=/))", expression)
    if "[" in glob:
        # In git no class matches a slash. In pathspec `[!a]` does.
        expression = _ESCAPE_OR_CLASS.sub(lambda found: f"(?!/){found[1]}" if found[1] else found[0], expression)
    return GitIgnoreSpecPattern(re.compile(expression), include)


def is_valid_glob(glob: str) -> bool:
    from pathspec import GitIgnoreSpec

    try:
        GitIgnoreSpec.from_lines([glob])
    except (ValueError, re.error):
        return False
    return True
