"""Run one program within a time limit and an output cap, and leave nothing of it behind."""

import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Literal, NamedTuple

_POLL_SECONDS = 0.02
_STDERR_TAIL_BYTES = 2000
Ending = Literal["exited", "timeout", "overflow", "stopped"]


class Finished(NamedTuple):
    ending: Ending
    code: int
    stdout: bytes
    stderr_tail: bytes


def run_bounded(
    command: str | Sequence[str], stdin: bytes, seconds: float, most_bytes: int, stop: threading.Event
) -> Finished:
    """Raises `OSError` if the program cannot be started."""
    # Files rather than pipes: a child that inherits a pipe would keep the reader waiting after the program ends.
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        given.write(stdin)
        given.seek(0)
        process = subprocess.Popen(command, stdin=given, stdout=out, stderr=err, start_new_session=True)
        family = _Family(process)
        deadline = time.monotonic() + seconds
        ending: Ending | None = None
        try:
            while ending is None:
                family.look()
                with suppress(subprocess.TimeoutExpired):
                    process.wait(_POLL_SECONDS)
                if max(_size(out), _size(err)) > most_bytes:
                    ending = "overflow"
                elif process.returncode is not None:
                    ending = "exited"
                elif stop.is_set() or time.monotonic() > deadline:
                    ending = "stopped" if stop.is_set() else "timeout"
        finally:
            family.end()
        out.seek(0)
        err.seek(max(_size(err) - _STDERR_TAIL_BYTES, 0))
        return Finished(ending, process.returncode, out.read(most_bytes), err.read(_STDERR_TAIL_BYTES))


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


class _Family:
    """A process and its descendants. Where /proc exists, those that leave the process group are tracked too."""

    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        self._process = process
        self._births = {process.pid: _birth(process.pid)}

    def look(self) -> None:
        living = [pid for pid, birth in self._births.items() if birth and birth == _birth(pid)]
        self._births = {pid: self._births[pid] for pid in living}
        for pid in living:
            for child in _children(pid):
                if child not in self._births:
                    self._births[child] = _birth(child)
                    living.append(child)

    def end(self) -> None:
        pid = self._process.pid
        if sys.platform == "win32":
            if self._process.poll() is None:
                taskkill = Path(os.environ.get("SYSTEMROOT", "C:/Windows"), "System32", "taskkill.exe")
                subprocess.run([taskkill, "/T", "/F", "/PID", str(pid)], capture_output=True, check=False)
        else:
            self.look()
            with suppress(OSError):
                os.killpg(pid, signal.SIGKILL)
            for member in self._births:
                with suppress(OSError):
                    os.kill(member, signal.SIGKILL)
        self._process.kill()
        self._process.wait()


def _birth(pid: int) -> bytes | None:
    """When a process started, which tells it from a later one that was given the same id."""
    try:
        return Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()[19]
    except (OSError, IndexError):
        return None


def _children(pid: int) -> list[int]:
    found: list[int] = []
    with suppress(OSError):
        for thread in Path(f"/proc/{pid}/task").iterdir():
            found += map(int, (thread / "children").read_bytes().split())
    return found
