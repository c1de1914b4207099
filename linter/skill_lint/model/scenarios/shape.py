"""What can be told from a scenario file alone."""

import math
from collections.abc import Iterator

from skill_lint.model.inputs import unknown_version
from skill_lint.syntax.conformance import bundled_mismatches
from skill_lint.syntax.data import DataFile
from skill_lint.syntax.nodes import Node
from skill_lint.text.problem import Problem
from skill_lint.text.span import Span
from skill_lint.text.wording import listed, nearest, quoted

SCHEMA = "scenario.schema.json"
_OUTPUTS = ("output", "output_file")
_REPORTS = ("report", "report_file", "sections")


def is_foreign(data: DataFile) -> bool:
    """Other tools use the suffix too. Away from tests/scenarios/, the linter wants a sign that the file is ours."""
    if data.root is None or "/tests/scenarios/" in f"/{data.path}":
        return False
    is_ours = any((value := data.root.get(key)) and value.kind == "map" for key in ("steps", "expect"))
    return not (is_ours or data.root.get("skill")) and data.root.kind != "null"


def shape_problems(data: DataFile) -> list[Problem]:
    if data.fault:
        message = f"The scenario cannot be read, so it cannot run: {data.fault.reason}."
        advice = "Move long outputs and reports into files." if data.fault.is_limit else "Correct the syntax."
        return [Problem(message, data.fault.span, advice, data.path)]
    assert data.root
    if problem := unknown_version(data.root, "scenario", data.path):
        return [problem]
    return sorted(
        (*_schema_problems(data.root, data.path), *_further_problems(data.root, data.path)),
        key=lambda problem: problem.span,
    )


def _schema_problems(root: Node, path: str) -> Iterator[Problem]:
    found = bundled_mismatches(root, SCHEMA)
    # A misspelt key is one mistake, though it also leaves a required key missing.
    misspelt = {m.steps[:-1] for m in found if m.keyword == "additionalProperties" and m.problem.help.endswith("?")}
    for mismatch in found:
        if mismatch.keyword != "required" or mismatch.steps not in misspelt:
            is_bare_attempt = mismatch.keyword == "type" and len(mismatch.steps) == 2 and mismatch.steps[0] == "steps"
            advice = "List the step's attempts, each after a `- `." if is_bare_attempt else mismatch.problem.help
            yield mismatch.problem._replace(help=advice, path=path)


def _further_problems(root: Node, path: str) -> Iterator[Problem]:
    for _, (key, _) in root.repeated_keys():
        message = f"The key {quoted(key.raw)} is repeated, so its first value would be ignored."
        yield Problem(message, key.span, "Keep one of the two.", path)
    request, steps = root.get("input"), root.get("steps")
    for key, _ in request.pairs if request else ():
        meant = nearest(key.raw, ("query", "language", "analysis_type"))
        if request and meant and not request.get(meant) and key.raw != f"{meant}s":
            message = f"{quoted(key.raw)} is not a known key of `input`, and would be passed on unread."
            yield Problem(message, key.span, f"Did you mean {quoted(meant)}?", path)
    for _, attempts in steps.pairs if steps else ():
        for attempt in attempts.items:
            yield from attempt_problems(attempt, path)


def attempt_problems(attempt: Node, path: str) -> Iterator[Problem]:
    """The rules for an attempt that a schema would word badly."""
    if attempt.kind != "map":
        return
    written = {key.raw: key for key, _ in attempt.pairs}
    outputs, reports = ([name for name in names if name in written] for names in (_OUTPUTS, _REPORTS))
    with_error = ["error", *outputs, *reports][:2] if "error" in written else []
    for rivals in (outputs, reports, with_error):
        if len(rivals) > 1:
            message = f"The attempt has {listed(map(quoted, rivals))}, and only one of them can count."
            yield Problem(message, written[rivals[-1]].span, "Keep one, or make them separate attempts.", path)
    if not (outputs or reports or with_error) and written.keys() <= {"degradation", "tools", "duration_ms", "tokens"}:
        start = Span(attempt.span.start, attempt.span.start + 1)
        yield Problem("The attempt gives nothing to judge.", start, "Add an `output`, a `report` or an `error`.", path)
    duration = attempt.get("duration_ms")
    if duration and isinstance(duration.value, float) and math.isnan(duration.value):
        yield Problem("`duration_ms` is not a number.", duration.span, "Give the time in milliseconds.", path)
