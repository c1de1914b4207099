"""The executor for Python programs."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, get_args

from skill_lint.engine.linter import Linter
from skill_lint.engine.project import open_project
from skill_lint.errors import SkillLintError
from skill_lint.executor.context import Confirm
from skill_lint.executor.events import EventName, Hook
from skill_lint.executor.runner import Options, Runner, ScenarioResult
from skill_lint.executor.schedule import Mode
from skill_lint.executor.step_results import StepHandler
from skill_lint.executor.tools import ToolHandler
from skill_lint.model.gates.material import GateFunction
from skill_lint.model.graph.types import Vertex
from skill_lint.model.registries.spellings import text_of
from skill_lint.text import paths
from skill_lint.text.wording import did_you_mean, listed, quoted


class SkillInfo(NamedTuple):
    """`path` is the skill's file, or its registry if it has none. `version` is empty if it declares none."""

    name: str
    path: str
    description: str
    version: str
    is_orchestrator: bool


class Executor:
    """The repository that holds `path`, as it is now. Whatever cannot be done raises `SkillLintError`.

    Paths in results are relative to `root`.
    """

    def __init__(self, path: str | Path = ".", *, config: str | Path | None = None) -> None:
        project = open_project([path], Path(config) if config else None)
        self._repository = Linter(project).load()
        self._runner = Runner(self._repository, project.selection.extensions.gates)
        self._near = min(project.targets)
        self.root: Path = project.root

    def skills(self) -> list[SkillInfo]:
        return [_info(vertex) for vertex in self._repository.graph.skills if self._repository.is_reported(vertex.path)]

    def skill(self, name: str) -> SkillInfo:
        """By frontmatter name, file stem or registry id."""
        return _info(self._vertex(name))

    def execution_order(self, name: str) -> list[str]:
        """The steps that running this skill takes. Unless it orchestrates others, it is its own only step."""
        target = self._repository.scenarios.target(self._vertex(name))
        if target.cycle:
            raise SkillLintError(f"The dependencies form a cycle: {' -> '.join(target.cycle.names)}.")
        return [step.name for step in target.steps]

    def scenarios(self) -> list[str]:
        return list(filter(self._repository.is_reported, self._repository.scenarios.paths))

    def run(self, scenario: str | Path, *, mode: Mode | None = None, confirm: Confirm | None = None) -> ScenarioResult:
        """`scenario` is absolute, or relative to `root`. A scenario that is at fault gives a result with `faults`."""
        if mode not in (None, *get_args(Mode)):
            raise SkillLintError(f"There is no mode {quoted(mode)}. Use {listed(map(quoted, get_args(Mode)), 'or')}.")
        file = self.root / scenario
        file = file.parent.resolve() / file.name
        path = paths.join("", file.relative_to(self.root).as_posix()) if file.is_relative_to(self.root) else ".."
        if not self._repository.listing.is_file(path):
            raise SkillLintError(f"{scenario} is not a file in {self.root}.")
        return self._runner.run(self._repository.data(path), Options(mode, confirm=confirm)).result

    def register_gate(self, gate_id: str, function: GateFunction) -> None:
        """Decide the declared gate that has this id, in place of its check."""
        self._runner.add_gate(gate_id, function)

    def register_hook(self, event: EventName, hook: Hook, *, priority: int = 100) -> None:
        """Lower priorities are called first. A hook that raises is logged, and changes nothing."""
        self._runner.hooks.add(event, hook, priority)

    def register_tool(self, name: str, handler: ToolHandler) -> None:
        """Answer the calls of this tool that have no recorded result."""
        self._runner.tools[name] = handler

    def register_step(self, name: str, handler: StepHandler) -> None:
        """Give this step's attempts, in place of those that a scenario records."""
        self._runner.steps[self._vertex(name).name] = handler

    def _vertex(self, name: str) -> Vertex:
        vertex = self._repository.scenarios.named(name, self._near)
        if vertex is None:
            names: Sequence[str] = [skill.name for skill in self.skills()]
            raise SkillLintError(f"There is no skill {quoted(name)}. {did_you_mean(name, names)}".strip())
        return vertex


def _info(vertex: Vertex) -> SkillInfo:
    member = vertex.member
    description = text_of(member.fields, "description")
    return SkillInfo(vertex.name, vertex.path, description, member.version, member.is_orchestrator)
