"""Keep the freeing of memory from dominating a run."""

import atexit
import gc
import os
import sys
from contextlib import suppress

_ALLOCATIONS_BETWEEN_COLLECTIONS = 200_000


def relax_collector() -> None:
    """A lint makes millions of small objects and few cycles. Only our own processes call this, never the library."""
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS, 20, 100)


def skip_final_collection() -> None:
    """The process is about to end, and sweeping its objects first would add a tenth to a cached run."""
    gc.freeze()


def exit_at_once(code: int) -> None:
    """Like `sys.exit`, but it frees no object, closes no file and waits for no thread."""
    atexit._run_exitfuncs()
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, ValueError, AttributeError):
            stream.flush()
    os._exit(code)
