"""Hand work to a copy of this process. On Linux that takes a millisecond, and importing `multiprocessing` takes fifty.

Nothing may depend on it: a caller does by itself whatever a fork does not deliver.
"""

import marshal
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, BinaryIO

# As a number, which spares the import of `signal`.
_SIGKILL = 9
# Room for the fork to work ahead while its parent is busy.
_PIPE_BYTES = 1 << 20
_LENGTH_BYTES = 4


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def can_fork() -> bool:
    """Not beside other threads, nor in a program that has its own way to start processes."""
    threading = sys.modules.get("threading")
    is_alone = threading is None or threading.active_count() == 1
    return sys.platform == "linux" and is_alone and "multiprocessing" not in sys.modules


class Fork:
    """`work` runs in the fork, and gives plain values. Enter it only if `can_fork`. It leaves no process behind."""

    def __init__(self, work: Callable[[], Iterable[Any]]) -> None:
        self._work = work
        self._process = 0
        self._pipe: BinaryIO | None = None

    def __enter__(self) -> "Fork":
        if sys.platform != "linux":
            return self
        parent = os.getpid()
        try:
            with suppress(OSError):
                reading, writing = os.pipe()
                self._pipe = os.fdopen(reading, "rb")
                with os.fdopen(writing, "wb") as pipe:
                    self._process = os.fork()
                    if not self._process:
                        self._pipe.close()
                        _serve(self._work(), pipe)
        finally:
            # The fork ends here in silence: when it is done, on Ctrl-C, and on writing to a parent that has gone.
            if os.getpid() != parent:
                os._exit(0)
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._pipe:
            self._pipe.close()
        if sys.platform == "linux" and self._process:
            # A parent that ignores SIGCHLD has no child left to wait for.
            with suppress(OSError):
                if not os.waitpid(self._process, os.WNOHANG)[0]:
                    os.kill(self._process, _SIGKILL)
                    os.waitpid(self._process, 0)
        self._process, self._pipe = 0, None

    def receive(self) -> Any:
        """The next value. None after the last one, or if the fork has failed."""
        if not self._pipe:
            return None
        try:
            return marshal.loads(self._pipe.read(int.from_bytes(self._pipe.read(_LENGTH_BYTES))))
        except (OSError, EOFError, ValueError):
            return None


def _serve(values: Iterable[Any], pipe: BinaryIO) -> None:
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
    for message in map(marshal.dumps, values):
        pipe.write(len(message).to_bytes(_LENGTH_BYTES) + message)
        pipe.flush()
