"""The file beside a scenario, a report or evals that keeps what a judge and an agent said."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from skill_lint.gates.types import GateError
from skill_lint.model.inputs import not_utf8, unknown_version
from skill_lint.syntax.conformance import bundled_mismatches
from skill_lint.syntax.data import parse_data
from skill_lint.text.source import Source
from skill_lint.workspace.atomic import staged
from skill_lint.workspace.workspace import read_file

_AGAIN = "Delete it, and record again."


class Recording(NamedTuple):
    """The tables are as in recording.schema.json. `path` is how messages name the file."""

    file: Path
    path: str
    answers: Mapping[str, Any]
    verdicts: Mapping[str, Any]

    @classmethod
    def read(cls, root: Path, path: str) -> "Recording":
        """Empty if there is no such file. Raises `GateError`."""
        file = root / path
        values = _values(Source.decode(path, read_file(file))) if os.path.lexists(file) else {}
        return cls(file, path, values.get("answers", {}), values.get("verdicts", {}))

    def updated(self, answers: Mapping[str, Any], verdicts: Mapping[str, Any]) -> "Recording":
        """Write these entries over those of their names. Raises `GateError`, and then writes nothing."""
        new = self._replace(answers={**self.answers, **answers}, verdicts={**self.verdicts, **verdicts})
        tables = {name: table for name, table in (("answers", new.answers), ("verdicts", new.verdicts)) if table}
        content = (json.dumps({"version": 1, **tables}, indent=2, ensure_ascii=False) + "\n").encode(errors="replace")
        if fault := Source.decode(self.path, content).fault:
            raise GateError(f"The recording was not written: {fault.reason}. Ask for fewer repeats.", self.path)
        try:
            with staged(self.file, content) as spare:
                os.replace(spare, self.file)
        except OSError as error:
            raise GateError(f"The recording cannot be written: {error.strerror}.", self.path) from error
        return new


def _values(source: Source) -> Any:
    data = parse_data(source)
    if data.root is None:
        assert data.fault
        raise GateError(f"The recording cannot be read: {data.fault.reason}. {_AGAIN}", source.path, data.fault.span)
    if problem := not_utf8(source) or unknown_version(data.root, "recording"):
        raise GateError(f"{problem.message} {problem.help}", source.path, problem.span)
    for mismatch in bundled_mismatches(data.root, "recording.schema.json"):
        raise GateError(f"{mismatch.problem.message} {_AGAIN}", source.path, mismatch.problem.span)
    return data.root.plain()
