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


def exit_at_once(code: int) -> None:
    """Like `sys.exit`, without freeing each object first, which adds a tenth to a cached run."""
    if "threading" in sys.modules and sys.modules["threading"].active_count() > 1:
        sys.exit(code)
    atexit._run_exitfuncs()
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, ValueError, AttributeError):
            stream.flush()
    os._exit(code)
