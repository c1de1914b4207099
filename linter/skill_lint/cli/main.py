"""The entry point. It imports next to nothing until the process is set up for a quick start."""

import sys

from skill_lint.cli import quick_imports
from skill_lint.engine.memory import exit_at_once, relax_collector, skip_final_collection


def main() -> None:
    relax_collector()
    quick_imports.install()
    from skill_lint.cli import console, dispatch

    console.prepare_streams()
    code = dispatch.run()
    # Only a plain `check` is known to leave nothing open.
    if "skill_lint.cli.group" not in sys.modules:
        exit_at_once(code)
    skip_final_collection()
    sys.exit(code)
