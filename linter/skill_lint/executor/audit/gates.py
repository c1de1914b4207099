"""Whether a report that follows the template can pass each gate, and whether each gate can fail."""

from collections.abc import Iterator
from typing import Any

from skill_lint.executor.audit.results import AuditStatus, Observation, said
from skill_lint.executor.audit.synthetic import SyntheticRun
from skill_lint.executor.mutation import Mutant, mutate, survivor_problem, twins, twins_problem
from skill_lint.gates.declarative.combinators import evaluate
from skill_lint.gates.declarative.scope import Check
from skill_lint.gates.types import Gate, Judgement
from skill_lint.gates.words import has_phrase
from skill_lint.model.gates.vocabulary import is_disclosure, is_recommendation
from skill_lint.text.problem import Problem
from skill_lint.text.wording import counted, quoted


def gate_observations(synthetic: SyntheticRun) -> Iterator[Observation]:
    plan, material = synthetic.plan, synthetic.material
    if not plan.gates:
        yield said("unchecked", "all", "It declares no gate.")
    judged = {name: plan.rubric.judge(gate, material) for name, gate in plan.gates.items()}
    mutations = mutate(plan, [name for name, each in judged.items() if each.status != "failed"], material)
    for name, gate in plan.gates.items():
        mutants = [mutant for mutant in mutations.mutants if mutant.gate == name]
        if flaw := _conflict_with_template(synthetic, gate, judged[name]):
            yield flaw
        elif survivor := next((mutant for mutant in mutants if mutant.survived), None):
            # What a function reads is not known, and U1 to U6 are ours.
            status: AuditStatus = "defect" if gate.check else "warning"
            yield Observation(status, name, survivor_problem(plan, name, survivor.damage))
        else:
            yield _outcome(gate, judged[name], mutants)
    for names in twins(mutations.alike):
        yield Observation("warning", names[0], twins_problem(plan, names))
    yield from (Observation("defect", "conflict", problem) for problem in plan.inconsistencies())


def _outcome(gate: Gate, judgement: Judgement, mutants: list[Mutant]) -> Observation:
    caught = f"fails on {'each of ' * (len(mutants) > 1)}{counted(len(mutants), 'kind')} of damage"
    if judgement.status == "passed":
        return said("ok", gate.id, f"It can pass, and {caught}." if mutants else "It can pass. No damage was tried.")
    if judgement.status == "failed":
        return said("unchecked", gate.id, f"No data that passes it could be made up. {judgement.message}")
    if mutants:
        return said("unchecked", gate.id, f"Its check can pass, and {caught}. The rest is ready for a judge.")
    if gate.check or gate.function or not (gate.needs_judge or judgement.message.startswith("It has no check")):
        return said("unchecked", gate.id, judgement.message)
    if gate.criterion:
        return said("unchecked", gate.id, f"Ready for a judge: {quoted(gate.criterion, 100)}")
    message = "Nothing says what it asks, so neither a check nor a judge can decide it."
    return Observation("warning", gate.id, Problem(message, gate.span, "Describe it in a gates file.", gate.path))


def _conflict_with_template(synthetic: SyntheticRun, gate: Gate, judgement: Judgement) -> Observation | None:
    """What no content could mend."""
    plan = synthetic.plan
    rubric, lead = plan.rubric, plan.repository.gates.lead(plan.target.harness)
    template = plan.repository.gates.template(lead) if lead else None

    def defect(message: str, status: AuditStatus = "defect") -> Observation:
        return Observation(status, gate.id, Problem(message, gate.span, "Make the two agree.", gate.path))

    for check in _required(gate.check) if gate.check else ():
        [(kind, arguments)] = check.items()
        step = plan.steps.get(gate.step or list(plan.steps)[-1])
        gives = step.performers[0].gives if step and gate.phase == "post" else None
        field = arguments.get("path", "").partition(".")[0]
        if (
            gives
            and gives.shape.closed_by
            and field.isidentifier()
            and field not in gives.shape.properties
            and judgement.status == "failed"
        ):
            return defect(f"It reads {quoted(field)}, which the step's output schema forbids.")
        if not template:
            continue
        scope = rubric.scope(gate, synthetic.material._replace(report=synthetic.template_report))
        titles = [*arguments.get("sections", ()), *filter(None, [arguments.get("section")])]
        absent = [title for title in titles if not scope.form.find(scope.report, title)]
        if absent and not any(has_phrase(slot.body, absent[:1]) for slot in rubric.template):
            return defect(f"It reads the section {quoted(absent[0])}, which the output template lacks.")
        if kind == "order" and titles and not absent and (found := evaluate(check, scope)).status == "failed":
            return defect(f"A report that follows the output template fails it. {found.message}")
    if template and gate.id == "U2" and judgement.status == "failed" and not (gate.check or gate.function):
        # A notice above the first section, or one that the template leaves to the agent, may still satisfy it.
        start = template.sections[0].span.start
        above = plan.repository.source(template.path).text[max(start - 400, 0) : start].rpartition("```")[2]
        ending = next((n for n, slot in enumerate(rubric.template, 1) if is_recommendation(slot.title)), None)
        hints = (slot.body for slot in rubric.template[:ending])
        is_left_open = "comes after" not in judgement.message and any(map(is_disclosure, hints))
        is_sure = not (is_left_open or is_disclosure(above))
        told = judgement.message.partition(" on line ")[0].rstrip(".")
        return defect(
            f"A report that follows the output template fails it. {told}.", "defect" if is_sure else "warning"
        )
    if template and gate.id == "U2" and judgement.status == "unchecked" and not (gate.check or gate.function):
        return defect(f"A report that follows the output template cannot pass it. {judgement.message}", "warning")
    return None


def _required(check: Check) -> Iterator[dict[str, Any]]:
    """The checks that must each pass."""
    [(kind, arguments)] = check.items()
    if kind == "all":
        yield from (each for inner in arguments for each in _required(inner))
    elif kind not in ("any", "not", "when"):
        yield {kind: arguments}
