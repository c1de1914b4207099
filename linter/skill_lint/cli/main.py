"""The entry point. It imports next to nothing until the process is set up for a quick start."""

from skill_lint.cli import quick_imports
from skill_lint.engine.memory import exit_at_once, relax_collector


def main() -> None:
    relax_collector()
    quick_imports.install()
    from skill_lint.cli import console, dispatch

    console.prepare_streams()
    exit_at_once(dispatch.run(owns_process=True))
