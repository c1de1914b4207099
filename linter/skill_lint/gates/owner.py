"""Whose gates a finished report answers to."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from skill_lint.engine.linter import Linter
from skill_lint.engine.project import Project
from skill_lint.errors import SkillLintError
from skill_lint.gates.judge import Judge
from skill_lint.gates.load import derived_checks, load_rubric, universal_rubric
from skill_lint.gates.types import DerivedCheck, GateError, Judgement
from skill_lint.model.gates.material import Material
from skill_lint.model.repository import Repository
from skill_lint.model.skills import Harness
from skill_lint.text.wording import did_you_mean, quoted
from skill_lint.workspace.root import settings_file

_MARKS = ("skills/main.md", "SKILL.md", ".git")


class GateRow(NamedTuple):
    id: str
    judgement: Judgement
    derived: Sequence[DerivedCheck]


def find_home(places: Sequence[Path]) -> Path | None:
    """The nearest skill or repository around one of the places. Any other folder is not worth a walk."""
    for place in places:
        for folder in (place, *place.parents):
            is_marked = any(os.path.lexists(folder / mark) for mark in _MARKS) or settings_file(folder)
            if is_marked or any(folder.glob("skills/sub-*.md")):
                return folder
    return None


def judge_report(
    project: Project | None, places: Sequence[Path], skill: str | None, material: Material, judge: Judge
) -> tuple[str | None, list[GateRow]]:
    """The name of the skill whose gates apply, and their results. `places` are where the report and the user are."""
    repository = Linter(project).load() if project else None
    harness = repository and (_named(repository, skill) if skill else _around(repository, places))
    functions = project.selection.extensions.gates if project else {}
    try:
        rubric = load_rubric(repository, harness, functions) if repository and harness else universal_rubric(functions)
        results = [(gate, rubric.judge(gate, material, judge)) for gate in rubric.final_gates or rubric.gates]
    except GateError as error:
        if not (repository and error.path):
            raise
        line, column = repository.source(error.path).position(error.span.start)
        raise SkillLintError(f"{error.path}:{line}:{column}: {error}") from error
    lead = repository.gates.lead(harness) if repository and harness else None
    if not results:
        raise SkillLintError(f"{quoted(skill or (lead and lead.name))} declares no gate. Give it some in a gates.yaml.")
    return lead and lead.name, [
        GateRow(gate.id, judgement, derived_checks(repository, gate.derivations) if repository else ())
        for gate, judgement in results
    ]


def _candidates(repository: Repository) -> list[Harness]:
    plain = (skill for skill in repository.skills if skill.folder in repository.layout.skill_folders)
    return [*repository.harnesses, *(Harness(skill.folder, [skill], [], repository.listing) for skill in plain)]


def _named(repository: Repository, name: str) -> Harness:
    candidates = _candidates(repository)
    found = [harness for harness in candidates if harness.member(name)]
    if not found:
        names = (member.name for harness in candidates for member in harness.members)
        advice = did_you_mean(name, names) or "`skill-lint list` shows the skills."
        raise SkillLintError(f"There is no skill {quoted(name)} in {repository.root}. {advice}")
    return _nearest(repository, found, [Path.cwd()]) or found[0]


def _around(repository: Repository, places: Sequence[Path]) -> Harness | None:
    """A skill that declares no gate has no say."""
    gated = [harness for harness in _candidates(repository) if _has_gates(repository, harness)]
    return _nearest(repository, gated, places) or (gated[0] if len(gated) == 1 else None)


def _has_gates(repository: Repository, harness: Harness) -> bool:
    declared = repository.gates.declared(harness)
    is_harness = harness.folder in repository.layout.harnesses
    return bool(repository.gates.files.of(harness)) or any(gate.id or is_harness for gate in declared)


def _nearest(repository: Repository, harnesses: Sequence[Harness], places: Sequence[Path]) -> Harness | None:
    by_folder = {repository.root / harness.folder: harness for harness in harnesses}
    return next((by_folder[f] for place in places for f in (place, *place.parents) if f in by_folder), None)
