"""Run the command, and turn every failure into a message and an exit code."""

import os
import sys
from collections.abc import Callable

from skill_lint.cli import console
from skill_lint.cli.plain import plain_check
from skill_lint.engine.scout import scouting
from skill_lint.errors import SkillLintError

_INTERRUPTED = 130


def run(arguments: list[str] | None = None, after_plain_check: Callable[[int], None] | None = None) -> int:
    try:
        return _dispatch(sys.argv[1:] if arguments is None else arguments, after_plain_check)
    except KeyboardInterrupt:
        console.tell("interrupted.")
        return _INTERRUPTED
    except SkillLintError as error:
        console.tell(f"error: {error}")
    except Exception as error:
        if os.environ.get("SKILL_LINT_DEBUG"):
            raise
        console.tell(f"internal error: {type(error).__name__}: {error}")
        console.tell("This is a bug. Set SKILL_LINT_DEBUG=1 for the traceback, and please report it.")
    return 2


def _dispatch(arguments: list[str], after_plain_check: Callable[[int], None] | None) -> int:
    if plain := plain_check(arguments):
        paths, options = plain
        with scouting(paths, use_cache=not options["no_cache"]) as scout:
            from skill_lint.cli.checking import check

            code = check(paths, options, scout)
        if after_plain_check:
            after_plain_check(code)
        return code
    from skill_lint.cli.group import run_command

    return run_command(arguments)
