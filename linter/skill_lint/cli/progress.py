"""A progress line on a terminal, for runs that take long."""

import sys
import time

_DELAY_SECONDS = 1.0
_REFRESH_SECONDS = 0.1


class Progress:
    """Call it with the files done and their total. The line is wiped when the two meet."""

    def __init__(self) -> None:
        self._due = time.monotonic() + _DELAY_SECONDS if sys.stderr and sys.stderr.isatty() else float("inf")
        self._shown = ""

    def __call__(self, done: int, total: int) -> None:
        if done == total and self._shown:
            self._show("")
        elif done < total and time.monotonic() >= self._due:
            self._due = time.monotonic() + _REFRESH_SECONDS
            self._show(f"Checking files: {done:,} of {total:,}")

    def _show(self, line: str) -> None:
        print(f"\r{line:{len(self._shown)}}\r", end="", file=sys.stderr, flush=True)
        self._shown = line
