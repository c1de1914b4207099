"""Read the everyday forms of `check` without click, whose import is a fifth of a short run.

Whatever this accepts must come out exactly as click would give it. All else, and so every mistake, is left to click.
"""

import os
from pathlib import Path
from typing import Any

from skill_lint.cli import commands
from skill_lint.report import FORMATS

_FLAGS = {"--fix": "fix", "--diff": "diff", "--allow-empty": "allow_empty", "--no-cache": "no_cache"}
_DEFAULTS = {
    **dict.fromkeys((*_FLAGS.values(), "unsafe_fixes", "no_baseline", "watch"), False),
    **dict.fromkeys(("reports", "select", "ignore", "targets"), ()),
    **dict.fromkeys(("format_name", "show", "fail_on", "profile", "config", "baseline", "since", "jobs")),
}
_VARIABLES_OF_NO_OPTION = ("SKILL_LINT_CACHE_DIR", "SKILL_LINT_DEBUG", "SKILL_LINT_PARSER")


def plain_check(arguments: list[str]) -> tuple[tuple[Path, ...], dict[str, Any]] | None:
    """The paths and the options of `check`."""
    first = arguments[0] if arguments else ""
    if first != commands.DEFAULT and first in commands.names():
        return None
    if any("SKILL_LINT_" in name and name not in _VARIABLES_OF_NO_OPTION for name in os.environ):
        return None
    paths, options = [], dict[str, Any](_DEFAULTS)
    words = iter(arguments[first == commands.DEFAULT :])
    for word in words:
        if word in _FLAGS:
            options[_FLAGS[word]] = True
        elif word == "--format" and (name := next(words, "")) in FORMATS:
            options["format_name"] = name
        elif not word.startswith("-") and os.path.lexists(word):
            paths.append(Path(word))
        else:
            return None
    return tuple(paths), options
