"""The entry point. It imports next to nothing until the process is set up for a quick start."""

import atexit
import gc
import os
import sys
from contextlib import suppress

from skill_lint.cli import quick_imports
from skill_lint.engine.collector import relax_collector


def main() -> None:
    relax_collector()
    quick_imports.install()
    from skill_lint.cli import console, dispatch

    console.prepare_streams()
    # Freeing every object on the way out would add a tenth to a cached run.
    code = dispatch.run(after_plain_check=_exit_at_once)
    gc.freeze()
    sys.exit(code)


def _exit_at_once(code: int) -> None:
    """This closes no file and waits for no thread. A plain `check` leaves neither."""
    atexit._run_exitfuncs()
    for stream in filter(None, (sys.stdout, sys.stderr)):
        with suppress(OSError):
            stream.flush()
    os._exit(code)
