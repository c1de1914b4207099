"""What a check reads: a value from a step, or a section of the report."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

import jmespath
from jmespath.exceptions import JMESPathError

from skill_lint.gates.form import Form
from skill_lint.gates.reading.report import AgentReport, read_report
from skill_lint.gates.types import Judgement
from skill_lint.text.span import Span
from skill_lint.text.wording import quoted

Check = Mapping[str, Any]
NO_DATA: Any = object()


class Scope(NamedTuple):
    """`data` is where paths start, or `NO_DATA`. Inside `each`, `prefix` is the path to it."""

    data: Any
    text: str | None
    form: Form
    prefix: str = ""

    @property
    def report(self) -> AgentReport:
        if self.text is None:
            raise SettledError(Judgement("unchecked", "There is no report to read."))
        return read_report(self.text)

    def name(self, path: str) -> str:
        return ".".join(piece for piece in (self.prefix, path) if piece not in ("", "@")) or "@"


class SettledError(Exception):
    """Reading the subject was enough to settle a check."""

    def __init__(self, judgement: Judgement) -> None:
        super().__init__(judgement.message)
        self.judgement = judgement


class Subject(NamedTuple):
    """`span` is None for a value from a step. For a section, `value` is its text and `line` that of its heading."""

    name: str
    value: Any
    span: Span | None = None
    line: int | None = None

    def says(self, holds: bool, evidence: str) -> Judgement:
        return Judgement(
            "passed" if holds else "failed", f"{self.name[0].upper()}{self.name[1:]} {evidence}.", self.line
        )


def read(arguments: Check, scope: Scope) -> Subject:
    """Raises `SettledError` if there is nothing to read."""
    if "path" in arguments:
        name = scope.name(arguments["path"])
        return Subject("the step's data" if name == "@" else quoted(name), search(arguments["path"], scope.data))
    report = scope.report
    if "section" not in arguments:
        return Subject("the report", report.source.text, Span(0, len(report.text)))
    part = scope.form.find(report, arguments["section"])
    if part is None:
        raise SettledError(Judgement("failed", f"The report has no section {quoted(arguments['section'])}."))
    return Subject(f"the section {quoted(part.title)}", report.slice(part.body), part.body, report.line(part.heading))


def search(path: str, data: Any) -> Any:
    if data is NO_DATA:
        raise SettledError(Judgement("unchecked", f"There is no data from the step to read {quoted(path)} from."))
    try:
        return jmespath.search(path, data)
    except (JMESPathError, TypeError, ValueError, OverflowError) as error:
        message = f"{quoted(path)} does not fit the step's data: {quoted(error, 120)}."
        raise SettledError(Judgement("failed", message)) from error


def text_of(value: Any) -> str:
    """The values in some data, one on each line. Keys are not content."""
    if isinstance(value, dict | list):
        return "\n".join(map(text_of, value.values() if isinstance(value, dict) else value))
    return "" if value is None else value if isinstance(value, str) else json.dumps(value, default=str)


def shown(value: Any) -> str:
    if value is None:
        return "absent"
    is_text = isinstance(value, str) and value.strip()
    return quoted(value if is_text else json.dumps(value, ensure_ascii=False, default=str))
