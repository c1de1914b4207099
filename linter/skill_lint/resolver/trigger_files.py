"""Find and read trigger tests."""

from collections.abc import Iterator
from typing import NamedTuple

from skill_lint.errors import SkillLintError
from skill_lint.model.graph.types import Vertex
from skill_lint.model.inputs import not_utf8
from skill_lint.model.repository import Repository
from skill_lint.syntax.data import DATA_SUFFIXES
from skill_lint.syntax.nodes import Node
from skill_lint.text import paths
from skill_lint.text.wording import did_you_mean, quoted

_SHAPE = 'Write a list of {"query": "...", "should_trigger": true}.'


class TriggerTest(NamedTuple):
    path: str
    line: int
    skill: Vertex
    query: str
    should_trigger: bool


def read_trigger_tests(repository: Repository) -> list[TriggerTest]:
    """Raises `SkillLintError` for a file that cannot be used, since skipping it would pass for success."""
    found = (path for path in sorted(repository.listing.files) if _holds_tests(repository, path))
    return [test for path in found for test in _read(repository, path)]


def _holds_tests(repository: Repository, path: str) -> bool:
    if not path.endswith(DATA_SUFFIXES) or not repository.is_reported(path):
        return False
    stem = paths.stem(path).lower().replace("-", "_")
    if stem == "eval_queries" or stem.endswith(".triggers"):
        return True
    is_likely = "trigger" in stem or "eval" in stem or "/evals/" in f"/{path}"
    if not is_likely or "should_trigger" not in repository.source(path).text:
        return False
    # The results of other tools' runs have the same keys, deeper down or beside a verdict.
    root = repository.data(path).root
    return root is None or any(_is_test(item) for item in (_list_in(root) or root).items)


def _is_test(item: Node) -> bool:
    return item.get("query") is not None and item.get("should_trigger") is not None


def _list_in(root: Node) -> Node | None:
    lists = (root, *(root.get(key) for key in ("queries", "tests", "evals")))
    return next((node for node in lists if node and node.kind == "list"), None)


def _read(repository: Repository, path: str) -> Iterator[TriggerTest]:
    data = repository.data(path)

    def fault(offset: int, message: str) -> SkillLintError:
        line, column = data.source.position(offset)
        return SkillLintError(f"{path}:{line}:{column}: {message}")

    if problem := not_utf8(data.source):
        raise fault(problem.span.start, f"{problem.message} {problem.help}")
    if data.root is None:
        assert data.fault
        raise fault(data.fault.span.start, f"The trigger tests cannot be read: {data.fault.reason}.")
    tests = _list_in(data.root)
    if not tests or not tests.items:
        raise fault(data.root.span.start, f"The file holds no list of trigger tests. {_SHAPE}")
    name = data.root.get("skill_name")
    skill = _owner(repository, path, name.raw if name else "")
    if skill is None and name:
        advice = did_you_mean(name.raw, (other.name for other in repository.graph.skills))
        raise fault(name.span.start, f"No skill is called {quoted(name.raw)}. {advice}".rstrip())
    if skill is None:
        advice = 'Move the file into the skill\'s folder, or write {"skill_name": "...", "queries": [...]}.'
        raise fault(0, f"It is not clear which skill these trigger tests are for. {advice}")
    for item in tests.items:
        query, expected = item.get("query"), item.get("should_trigger")
        if not query or not (query.string or "").strip():
            raise fault((query or item).span.start, f"A trigger test needs a `query` with text in it. {_SHAPE}")
        if not expected or expected.kind != "boolean":
            raise fault((expected or item).span.start, "A trigger test needs `should_trigger`: true or false.")
        yield TriggerTest(path, data.source.position(item.span.start)[0], skill, query.value, expected.value)


def _owner(repository: Repository, path: str, name: str) -> Vertex | None:
    """The skill that is named, or that holds the file, or that the file or a folder above it is named after."""
    graph, folder = repository.graph, repository.folder_of(path)
    harness, holder = repository.harness_of(path), None
    if harness and harness.orchestrator:
        holder = graph.vertex(harness.orchestrator)
    elif folder in repository.layout.skill_folders:
        holder = graph.vertex(repository.agent_skill(repository.layout.skill_folders[folder]))
    if name:
        return graph.resolve(name, holder)
    stem = paths.stem(path).removesuffix(".triggers")
    if holder:
        step = harness.member(stem) if harness else None
        return graph.vertex(step) if step else holder
    hints = (stem, *(paths.name(above).removesuffix("-workspace") for above in paths.ancestors(path)))
    named = next(filter(None, map(graph.resolve, filter(None, hints))), None)
    return named or (graph.skills[0] if len(graph.skills) == 1 else None)
