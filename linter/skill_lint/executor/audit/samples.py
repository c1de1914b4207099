"""Judge the sample reports that a harness ships."""

from collections.abc import Iterator

from skill_lint.executor.audit.results import Observation, said
from skill_lint.executor.plan import RunPlan
from skill_lint.executor.runner import judge_faults, stale_verdicts
from skill_lint.executor.suite import RunOptions
from skill_lint.gates.judge import Ask, Judge
from skill_lint.gates.recordings import Recording
from skill_lint.gates.words import has_phrase
from skill_lint.model import folders
from skill_lint.model.gates.material import Material
from skill_lint.model.inputs import not_utf8, recording_of
from skill_lint.text import paths
from skill_lint.text.problem import Problem
from skill_lint.text.span import FILE_START
from skill_lint.text.words import word_list

# Of the output template, filled in.
_LEAST_SHARE, _LEAST_SHARE_IF_NAMED = 0.7, 0.3


def sample_observations(plan: RunPlan, ask: Ask | None, wishes: RunOptions) -> Iterator[Observation]:
    found = list(_samples(plan))
    if not found:
        yield said("unchecked", "none", "No Markdown file here is a filled-in copy of the output template.")
    for path in found:
        yield from _judged(plan, path, ask, wishes)


def _samples(plan: RunPlan) -> Iterator[str]:
    """The reports of scenarios are left to them, since many are bad on purpose."""
    repository, harness = plan.repository, plan.target.harness
    lead = repository.gates.lead(harness)
    template = repository.gates.template(lead) if lead else None
    own = {
        *(skill.path for skill in harness.skills),
        paths.join(harness.folder, "SKILL.md"),
        template and template.path,
    }
    homes = {paths.parent(path) for path in repository.scenarios.paths} - {harness.folder}
    for path in sorted(repository.listing.files_below(harness.folder)):
        inner = paths.relative(path, harness.folder)
        if (
            not path.endswith(".md")
            or path in own
            or "template" in inner.lower()
            or paths.enclosing(path, homes) is not None
        ):
            continue
        is_named = has_phrase(inner, word_list("gates.sample")) and has_phrase(
            paths.stem(path), word_list("gates.report")
        )
        least = _LEAST_SHARE_IF_NAMED if is_named else _LEAST_SHARE
        if (
            repository.folder_of(path) == harness.folder
            and plan.rubric.share_filled(repository.source(path).text) >= least
        ):
            yield path


def _judged(plan: RunPlan, path: str, ask: Ask | None, wishes: RunOptions) -> Iterator[Observation]:
    source, name = plan.repository.source(path), paths.name(path)
    if problem := not_utf8(source):
        yield Observation("defect", name, problem)
        return
    recording = Recording.read(plan.repository.root, recording_of(path))
    judge = Judge(ask, recording.verdicts)
    judged = {gate.id: plan.rubric.judge(gate, Material(source.text), judge) for gate in plan.final_gates}
    if wishes.records and judge.given:
        recording.updated({}, judge.given)
    # One among the tests may be bad on purpose.
    is_test = not set(paths.relative(path, plan.target.harness.folder).split("/")).isdisjoint(folders.TESTS)
    for gate_id, (status, message, line, _) in judged.items():
        if status == "failed":
            problem = Problem(f"It fails {gate_id}. {message}", source.line(line) if line else FILE_START, path=path)
            yield Observation("warning" if is_test else "defect", name, problem)
    yield from (Observation("defect", name, problem) for problem in judge_faults(judge, path))
    for problem in stale_verdicts(judge, recording):
        yield Observation("defect" if wishes.fails_on_stale else "warning", name, problem)
    statuses = [each.status for each in judged.values()]
    if "failed" not in statuses:
        told = f"Of its gates, {statuses.count('passed')} passed and {statuses.count('unchecked')} stay unchecked."
        yield said("ok" if "passed" in statuses else "unchecked", name, told)
