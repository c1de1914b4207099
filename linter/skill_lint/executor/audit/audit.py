"""Audit each harness, and each plain skill that has a gates file."""

from collections.abc import Iterable, Iterator

from skill_lint.errors import SkillLintError
from skill_lint.executor.audit.gates import gate_observations
from skill_lint.executor.audit.protocol import ProtocolProbe
from skill_lint.executor.audit.results import Audit, AuditRow, Observation, Topic
from skill_lint.executor.audit.samples import sample_observations
from skill_lint.executor.audit.steps import StepProbe
from skill_lint.executor.audit.synthetic import SyntheticRun
from skill_lint.executor.runner import Fault, Runner
from skill_lint.executor.suite import RunOptions
from skill_lint.gates.judge import Ask
from skill_lint.gates.types import DerivedCheck, GateError
from skill_lint.model.graph.types import Vertex
from skill_lint.model.repository import Repository
from skill_lint.model.scenarios.types import ScenarioError
from skill_lint.text.problem import Problem


def audit_all(runner: Runner, judge: Ask | None, wishes: RunOptions, searched: str) -> list[Audit]:
    repository = runner.repository
    audits = [_audit(runner, lead, judge, wishes) for lead in _leads(repository)]
    for harness in repository.harnesses:
        if not repository.gates.lead(harness) and (
            own := [s.path for s in harness.skills if repository.is_reported(s.path)]
        ):
            fault = Fault(
                own[0], 1, 1, "The harness has no orchestrator, so nothing runs its steps.", "Add skills/main.md."
            )
            audits.append(
                Audit(harness.folder or repository.root.name, own[0], [AuditRow("steps", "defect", "all", fault)])
            )
    if not audits:
        raise SkillLintError(
            f"No harness found in {searched}, and no skill with a gates file. "
            "A plain skill is tested by its evals: `skill-lint new --scenarios` writes a first one."
        )
    return audits


def _leads(repository: Repository) -> Iterator[Vertex]:
    for vertex in repository.graph.skills:
        if vertex.harness:
            is_lead = vertex.member is repository.gates.lead(vertex.harness)
            if is_lead and any(
                map(repository.is_reported, (vertex.path, *(each.path for each in vertex.harness.skills)))
            ):
                yield vertex
        elif repository.is_reported(vertex.path) and repository.gates.files.of(
            repository.scenarios.target(vertex).harness
        ):
            yield vertex


def _audit(runner: Runner, lead: Vertex, judge: Ask | None, wishes: RunOptions) -> Audit:
    rows: list[AuditRow] = []
    derived: dict[str, list[DerivedCheck]] = {}

    def add(topic: Topic, observations: Iterable[Observation]) -> None:
        for status, subject, problem in observations:
            fault = runner.located([problem])[0] if problem.path else Fault("", 0, 0, problem.message, problem.help)
            rows.append(
                AuditRow(
                    topic, status, subject, fault, derived.get("retries" if subject == "gate retry" else subject, ())
                )
            )

    report = None
    try:
        plan = runner.plan(lead)
        synthetic, derived = SyntheticRun(plan), plan.derived()
        report = synthetic.material.report
        add("steps", StepProbe(synthetic).observations())
        add("gates", gate_observations(synthetic))
        add("protocol", ProtocolProbe(synthetic).observations())
        add("samples", sample_observations(plan, judge, wishes))
    except ScenarioError as error:
        add("steps", (Observation("defect", lead.name, problem) for problem in error.problems))
    except GateError as error:
        add("gates", [Observation("defect", lead.name, Problem(str(error), error.span, path=error.path or lead.path))])
    return Audit(lead.name, lead.path, rows, report)
