"""The program that --agent or --judge names: text in, text out."""

import os
import shlex
import shutil
import threading

from skill_lint.errors import SkillLintError
from skill_lint.executor.events import Category
from skill_lint.executor.process import run_bounded
from skill_lint.gates.judge import NoAnswerError
from skill_lint.text.wording import quoted


class ProgramError(NoAnswerError):
    def __init__(self, category: Category, code: str, message: str) -> None:
        super().__init__(message)
        self.category = category
        self.code = code


class Program:
    """`role` is `agent` or `judge`. No shell reads `command`. Raises `SkillLintError` if it names no program."""

    def __init__(self, role: str, command: str, seconds: float, most_bytes: int) -> None:
        is_windows = os.name == "nt"
        try:
            words = shlex.split(command, posix=not is_windows)
        except ValueError as error:
            raise SkillLintError(
                f"The command of --{role} cannot be split into words: {str(error).lower()}."
            ) from error
        if not words:
            raise SkillLintError(f"--{role} is empty. Give it a command, such as `claude -p`.")
        if not (program := shutil.which(words[0].strip('"'))):
            named = quoted(words[0])
            raise SkillLintError(f"--{role} names {named}, and no such program can be run. Check the path and PATH.")
        self._command = f'"{program}"{command.lstrip()[len(words[0]) :]}' if is_windows else [program, *words[1:]]
        self._role = role
        self._seconds = seconds
        self._most_bytes = most_bytes
        self._stop = threading.Event()

    def stop(self) -> None:
        """End the programs that other threads are waiting for, and start no more."""
        self._stop.set()

    def ask(self, text: str) -> str:
        """Raises `ProgramError`."""
        it = f"The {self._role}"
        if self._stop.is_set():
            raise ProgramError("system", "AGENT_STOPPED", "The run was interrupted.")
        try:
            given = text.encode(errors="replace")
            finished = run_bounded(self._command, given, self._seconds, self._most_bytes, self._stop)
        except OSError as error:
            raise ProgramError("system", "AGENT_CRASHED", f"{it} could not be started: {error.strerror}.") from error
        if finished.ending == "timeout":
            raise ProgramError("timeout", "AGENT_TIMEOUT", f"{it} gave no answer within {self._seconds:g} s.")
        if finished.ending == "overflow":
            raise ProgramError("execution", "AGENT_OVERFLOW", f"{it} wrote more than {self._most_bytes:,} bytes.")
        if finished.code:
            last_words = finished.stderr_tail.decode(errors="replace").strip().rpartition("\n")[2]
            said = f", saying {quoted(last_words, 200)}" if last_words else ""
            raise ProgramError("execution", "AGENT_CRASHED", f"{it} ended with exit code {finished.code}{said}.")
        try:
            return finished.stdout.decode("utf-8-sig").replace("\r\n", "\n")
        except UnicodeDecodeError as error:
            message = f"{it} wrote the byte 0x{error.object[error.start]:02X}, so its answer is not UTF-8."
            raise ProgramError("validation", "INVALID_RESULT", message) from error
