"""Compare a run with what its scenario expects."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from skill_lint.executor.plan import RunPlan
from skill_lint.executor.results import Run
from skill_lint.gates.words import typed
from skill_lint.model.scenarios.types import Scenario
from skill_lint.text.source import Source


class Difference(NamedTuple):
    """`key` is the expectation, such as `gates.U2`, and `line` where the scenario states it."""

    key: str
    expected: Any
    actual: Any
    line: int
    evidence: str = ""


def differences(scenario: Scenario, plan: RunPlan | None, run: Run, source: Source) -> list[Difference]:
    def line(keys: Sequence[str]) -> int:
        return source.line_of(scenario.place("expect", *keys).span.start)

    target, expect = plan.target if plan else None, dict(scenario.expect)
    if plan and "gates" in expect:
        expect["gates"] = {
            name: status for name, status in expect["gates"].items() if not _is_outgrown(name, status, plan, run)
        }
    names = {name: vertex.name for name, vertex in target.performers.items()} if target else {}
    names |= dict.fromkeys(target.lead.member.names, target.lead.name) if target else {}
    return [
        Difference(".".join(keys), expected, actual, line(keys), evidence)
        for key, wanted in expect.items()
        for keys, expected, actual, evidence in _unmet(key, wanted, run, names)
    ]


def _is_outgrown(name: str, status: str, plan: RunPlan, run: Run) -> bool:
    """`unchecked` says that nobody wrote a check, which still holds of a gate that passes by a derived one."""
    gate, result = plan.gates[name], run.gates.get(name)
    return bool(status == "unchecked" and gate.check and gate.derivations and result and result.status == "passed")


def _unmet(key: str, wanted: Any, run: Run, names: Mapping[str, str]) -> Iterator[tuple[list[str], Any, Any, str]]:
    if key == "gates":
        for name, status in wanted.items():
            result = run.gates.get(name)
            if not result or result.status != status:
                place = f" (line {result.line} of the report)" if result and result.line else ""
                yield [key, name], status, result and result.status, result.message + place if result else ""
    elif key == "attempts":
        counts = ((name, count, run.attempts.get(names.get(name, name), 0)) for name, count in wanted.items())
        yield from (([key, name], count, actual, "") for name, count, actual in counts if count != actual)
    elif key in ("report_contains", "report_lacks"):
        yield from (([key], text, actual, "") for text, actual in _unmet_texts(key, wanted, run.report))
    elif key == "events":
        if evidence := _missing_event(wanted, run):
            yield [key], wanted, list(dict.fromkeys(e.name for e in run.events if e.name != "note")), evidence
    else:
        actual = [error.code for error in run.errors] if key == "errors" else getattr(run, key)
        if key == "route":
            wanted, actual = [names.get(name, name) for name in wanted], list(actual)
        if actual != (names.get(wanted, wanted) if key == "skill" else wanted):
            yield [key], wanted, actual, ""


def _unmet_texts(key: str, texts: Sequence[str], report: str | None) -> Iterator[tuple[str, str]]:
    """Without a report nothing is shown to be absent, so `report_lacks` fails too."""
    composed = typed(report or "")
    for text in texts:
        at = composed.find(typed(text))
        if report is None:
            yield text, "there is no report"
        elif (at < 0) == (key == "report_contains"):
            line = composed.count("\n", 0, at) + 1
            yield text, "the report lacks it" if at < 0 else f"line {line} of the report holds it"


def _missing_event(wanted: Sequence[str], run: Run) -> str:
    remaining: Iterator[str] = (event.name for event in run.events)
    for index, name in enumerate(wanted):
        if name not in remaining:
            return f"No {name} follows {wanted[index - 1]}." if index else f"There is no {name}."
    return ""
