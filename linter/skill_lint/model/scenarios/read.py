"""Read a scenario and the files that it names."""

from collections.abc import Callable, Mapping
from typing import Any

from skill_lint.model.inputs import not_utf8
from skill_lint.model.located import Located, problem_at
from skill_lint.model.near_names import NearNames
from skill_lint.model.scenarios.shape import shape_problems
from skill_lint.model.scenarios.types import Attempt, Scenario, ScenarioError
from skill_lint.syntax.data import DATA_SUFFIXES, DataFile
from skill_lint.syntax.nodes import Node
from skill_lint.text import paths
from skill_lint.text.problem import Problem
from skill_lint.text.wording import did_you_mean, quoted
from skill_lint.workspace.workspace import Workspace

NamesIn = Callable[[str], NearNames]


def scenario_name(data: DataFile) -> str:
    """Even a malformed scenario has a name."""
    written = data.root.text("name") if data.root else None
    return " ".join((written or "").split()) or paths.name(data.path).rpartition(".scenario.")[0]


def read_scenario(workspace: Workspace, data: DataFile, names_in: NamesIn) -> tuple[Scenario, list[Problem]]:
    """`names_in` gives the names in a folder, to suggest for a file that is missing from it."""
    if problems := shape_problems(data):
        raise ScenarioError(*problems)
    assert data.root
    reader, steps = _RecordedFiles(workspace, data.path, names_in), data.root.get("steps")
    attempts = {key.raw: [reader.attempt(item) for item in value.items] for key, value in steps.pairs} if steps else {}
    return Scenario(data.path, scenario_name(data), data.root, data.root.plain(), attempts), reader.problems


def to_attempt(written: Mapping[str, Any]) -> Attempt:
    """From a valid attempt that names no file."""
    whole = {name: int(written[name]) for name in ("degradation", "tokens") if name in written}
    return Attempt(**{**written, **whole})


class _RecordedFiles:
    def __init__(self, workspace: Workspace, scenario: str, names_in: NamesIn) -> None:
        self._workspace = workspace
        self._scenario = scenario
        self._names_in = names_in
        self.problems: list[Problem] = []

    def attempt(self, node: Node) -> Attempt:
        written = node.plain()
        for name in ("output", "report"):
            if file := node.get(f"{name}_file"):
                del written[f"{name}_file"]
                written[name] = self._content(Located(self._scenario, file), is_data=name == "output")
        return to_attempt(written)

    def _content(self, named: Located, *, is_data: bool) -> Any:
        path = paths.join(paths.parent(self._scenario), named.node.raw)
        if not self._workspace.listing.is_file(path):
            self.problems.append(self._absent(named, path))
            return None
        source = self._workspace.source(path)
        if source.fault:
            message = f"The recorded file {quoted(named.node.raw)} cannot be used: {source.fault.reason}."
            self.problems.append(problem_at(named, message, "Name a text file."))
            return None
        if problem := not_utf8(source):
            self.problems.append(problem)
            return None
        if not (is_data and path.lower().endswith(DATA_SUFFIXES)):
            return source.text[source.start :].replace("\r\n", "\n")
        data = self._workspace.data(path)
        if data.fault:
            message = f"The recorded output cannot be read: {data.fault.reason}."
            self.problems.append(Problem(message, data.fault.span, "Correct the syntax.", path))
        return data.root.plain() if data.root else None

    def _absent(self, named: Located, path: str) -> Problem:
        listing, subject = self._workspace.listing, f"The recorded file {quoted(named.node.raw)}"
        if listing.status(path) == "unknown":
            message = f"{subject} is ignored by git or lies outside the repository, so it is not read."
            return problem_at(named, message, "Keep it in the repository, beside the scenario.")
        folder, home = paths.parent(path), paths.parent(self._scenario)
        names = self._names_in(folder).shortlist(paths.name(path))
        nearby = (paths.relative(paths.join(folder, name), home) for name in names)
        advice = did_you_mean(named.node.raw, nearby, 0.85) or "Create it. The path is relative to the scenario."
        return problem_at(named, f"{subject} does not exist, so the scenario cannot run.", advice)
