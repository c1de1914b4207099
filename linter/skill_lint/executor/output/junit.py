"""JUnit XML: a case for each scenario, and one for each damage that a gate let through."""

from skill_lint.executor.output import lines
from skill_lint.executor.runner import ScenarioResult
from skill_lint.executor.suite import Suite
from skill_lint.report.junit_xml import JUnitCase, render_suites
from skill_lint.report.paths import Relative, shown_paths


def render(suite: Suite) -> str:
    relative = shown_paths(suite.repository.root)
    suites: dict[str, list[JUnitCase]] = {}
    for result in suite.results:
        kind = "evals" if result.evaluation else "scenarios"
        suites.setdefault((result.run and result.run.skill) or kind, []).append(_case(result, relative))
    for survivor in suite.survivors():
        fault, detail = survivor.fault, lines.survivor_lines(survivor, relative)
        name = f"{survivor.gate}: {survivor.damage}"
        case = JUnitCase(name, "failure", fault.message, detail, "mutation", relative(fault.path), fault.line)
        suites.setdefault(f"{survivor.skill} mutations", []).append(case)
    return render_suites("skill-lint test", suites)


def _case(result: ScenarioResult, relative: Relative) -> JUnitCase:
    case = JUnitCase(result.name, file=relative(result.path), detail=list(lines.problem_lines(result, relative)))
    if result.faults:
        return case._replace(result="error", message=result.faults[0].message, kind="scenario")
    if result.differences:
        first = result.differences[0]
        return case._replace(result="failure", message=lines.headline(first), kind="expectation", line=first.line)
    return case
