"""A program that does the steps: one JSON request on its stdin, one JSON result on its stdout."""

import json
import os
import shlex
import shutil
import threading
from collections.abc import Mapping
from typing import Any

from skill_lint.errors import SkillLintError
from skill_lint.executor.process import Finished, run_bounded
from skill_lint.executor.step_results import StepRequest, failure
from skill_lint.text.wording import quoted

REQUEST_VERSION = 1


class Agent:
    """A step handler. No shell reads `command`. Raises `SkillLintError` if it names no program."""

    def __init__(self, command: str, seconds: float, most_bytes: int) -> None:
        is_windows = os.name == "nt"
        try:
            words = shlex.split(command, posix=not is_windows)
        except ValueError as error:
            raise SkillLintError(f"The command of --agent cannot be split into words: {str(error).lower()}.") from error
        if not words:
            raise SkillLintError("--agent is empty. Give it a command, such as `python adapter.py`.")
        if not (program := shutil.which(words[0].strip('"'))):
            named = quoted(words[0])
            raise SkillLintError(f"--agent names {named}, and no such program can be run. Check the path and PATH.")
        self._command = f'"{program}"{command.lstrip()[len(words[0]) :]}' if is_windows else [program, *words[1:]]
        self._seconds = seconds
        self._most_bytes = most_bytes
        self._stop = threading.Event()

    def stop(self) -> None:
        """End the programs that other threads are waiting for, and start no more."""
        self._stop.set()

    def __call__(self, request: StepRequest) -> Mapping[str, Any]:
        if self._stop.is_set():
            return failure("system", "AGENT_STOPPED", "The run was interrupted.")
        fields = {key: value for key, value in request._asdict().items() if key != "call_tool"}
        line = json.dumps({"version": REQUEST_VERSION, **fields}) + "\n"
        try:
            finished = run_bounded(self._command, line.encode(), self._seconds, self._most_bytes, self._stop)
        except OSError as error:
            return failure("system", "AGENT_CRASHED", f"The agent could not be started: {error.strerror}.")
        return self._result(finished)

    def _result(self, finished: Finished) -> Mapping[str, Any]:
        if finished.ending == "timeout":
            return failure("timeout", "AGENT_TIMEOUT", f"The agent gave no answer within {self._seconds:g} s.")
        if finished.ending == "overflow":
            return failure("execution", "AGENT_OVERFLOW", f"The agent wrote more than {self._most_bytes:,} bytes.")
        if finished.code:
            last_words = finished.stderr_tail.decode(errors="replace").strip().rpartition("\n")[2]
            said = f", saying {quoted(last_words, 200)}" if last_words else ""
            return failure("execution", "AGENT_CRASHED", f"The agent ended with exit code {finished.code}{said}.")
        try:
            result: Mapping[str, Any] = json.loads(finished.stdout)
        except (ValueError, RecursionError):
            text = finished.stdout.decode(errors="replace").strip()
            message = f"The agent wrote {quoted(text) if text else 'nothing'} where one JSON object is needed."
            return failure("validation", "INVALID_RESULT", message)
        return result
