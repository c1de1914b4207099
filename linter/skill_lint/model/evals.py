"""The evals that skills already have, in the shapes of the usual runners."""

from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from skill_lint.model.assertions import Assertion, assertion_of, assertions_in, checked_assertion
from skill_lint.model.facts import HEADER
from skill_lint.model.graph.types import Vertex
from skill_lint.model.inputs import RECORDING_SUFFIX, not_utf8
from skill_lint.model.repository import Repository
from skill_lint.model.scenarios.types import ScenarioError
from skill_lint.syntax.data import DATA_SUFFIXES
from skill_lint.syntax.nodes import Node
from skill_lint.text import paths
from skill_lint.text.problem import Problem
from skill_lint.text.span import FILE_START, Span
from skill_lint.text.wording import quoted

_HOMES = ("evals", "evaluations")
_NOT_CASES = ("mocks", "results", "files", "fixtures")
_LISTS = ("evals", "cases", "test_cases", "tests", "tasks")
_PROMPTS = ("prompt", "query", "task")
_CHECKS = ("assertions", "expectations", "expected_behavior", "success_criteria", "criteria", "graders", "judge")


class EvalCase(NamedTuple):
    """`key` is unique in the file. `files` are its inputs, from the root."""

    key: str
    name: str
    path: str
    span: Span
    prompt: str
    assertions: tuple[Assertion, ...]
    skills: tuple[Vertex, ...]
    files: tuple[str, ...] = ()


def eval_files(repository: Repository) -> list[str]:
    """Trigger tests are left to --triggers."""
    candidates = repository.listing.ending(*DATA_SUFFIXES, "/prompt.md")
    return [path for path in candidates if repository.is_reported(path) and _holds_evals(repository, path)]


def _holds_evals(repository: Repository, path: str) -> bool:
    *above, name = path.split("/")
    home = max((index for index, folder in enumerate(above) if folder in _HOMES), default=None)
    if name.endswith(RECORDING_SUFFIX) or (home is not None and set(above[home:]).intersection(_NOT_CASES)):
        return False
    if name in ("prompt.md", "case.yaml"):
        folder, listing = paths.parent(path), repository.listing
        has_yaml = listing.is_file(paths.join(folder, "case.yaml"))
        is_case = name == "case.yaml" or (not has_yaml and listing.is_folder(paths.join(folder, "graders")))
        return home is not None and is_case
    is_named = paths.stem(path) == "evals" or (paths.stem(path) == "eval" and home is not None)
    if not is_named and (home is None or not name.endswith(".json")):
        return False
    root = repository.data(path).root
    cases = _cases_in(root) if root else []
    if cases and all(case.get("should_trigger") and not any(map(case.get, _CHECKS)) for case in cases):
        return False
    return is_named or any(case.text(key) for case in cases for key in _PROMPTS)


def _cases_in(root: Node) -> Sequence[Node]:
    lists = (root, *map(root.get, _LISTS))
    return next(
        (node.items for node in lists if node and node.kind == "list"), [root] if any(map(root.get, _PROMPTS)) else []
    )


class EvalReader:
    """Raises `ScenarioError`."""

    def __init__(self, repository: Repository, path: str) -> None:
        self._repository = repository
        self._path = path
        self._folder = paths.parent(path)

    def cases(self) -> list[EvalCase]:
        if paths.name(self._path) in ("prompt.md", "case.yaml"):
            return [self._plugin_case()]
        root = self._data(self._path)
        cases: dict[str, EvalCase] = {}
        for number, (node, is_here) in enumerate(self._nodes(root), 1):
            case = self._case(node, root, str(number), is_here=is_here)
            key = f"{case.key}#{number}" if case.key in cases else case.key
            cases[key] = case._replace(key=key)
        if not cases:
            raise self._refusal(
                "The file holds no eval.", root.span, "Give it a list of `evals`, each with a `prompt`."
            )
        return list(cases.values())

    def _nodes(self, root: Node) -> Iterator[tuple[Node, bool]]:
        """Each case, and whether it is in this file. A list of tasks may name their files."""
        for item in _cases_in(root):
            if item.string is None:
                yield item, True
                continue
            wanted = paths.join(self._folder, item.string)
            found = sorted(
                path for path in self._repository.listing.files_below(self._folder) if fnmatchcase(path, wanted)
            )
            if not found:
                raise self._refusal(f"{quoted(item.string)} is no eval, and names no file.", item.span, "Correct it.")
            yield from ((self._data(path), False) for path in found)

    def _case(self, node: Node, root: Node, number: str, *, is_here: bool) -> EvalCase:
        span = Span(node.span.start, node.span.start + 1) if is_here else FILE_START
        inputs = node.get("inputs") or node
        prompt = next(filter(None, map(inputs.text, _PROMPTS)), "").strip()
        if not prompt:
            raise self._refusal("The eval has no `prompt`, so it asks nothing.", span, "Write what a user would ask.")
        if context := inputs.text("context"):
            prompt = f"{context}\n\n{prompt}"
        assertions = [each for key in _CHECKS for each in assertions_in(node.get(key))]
        for key in ("output_contains", "output_not_contains"):
            listed = node.at(("expected", key))
            assertions += (
                checked_assertion("contains", item.raw, item.span, "not" in key)
                for item in (listed.items if listed else ())
            )
        expected = node.get("expected_output") or node.get("expected")
        if not assertions and expected and expected.raw.strip():
            assertions = [Assertion(f"The answer is as expected: {self._inline(expected.raw)}", expected.span)]
        if not is_here:
            assertions = [each._replace(span=FILE_START) for each in assertions]
        own_id, title = node.get("id"), node.text("name") or node.text("eval_name")
        key = (own_id and own_id.raw) or title or number
        name = " ".join((title or prompt).split())
        name = name if key == title else f"{key}: {name if len(name) <= 60 else name[:57] + '...'}"
        skills = self._skills(node, root)
        return EvalCase(
            key, name, self._path, span, self._inline(prompt), tuple(assertions), skills, self._files(inputs, skills[0])
        )

    def _plugin_case(self) -> EvalCase:
        """A folder of `claude plugin eval`."""
        repository, name = self._repository, paths.name(self._folder)
        root = self._data(self._path) if self._path.endswith(".yaml") else None
        written, file = root and root.at(("execution", "prompt")), paths.join(self._folder, "prompt.md")
        prompt = self._body(file) if repository.listing.is_file(file) else written.raw.strip() if written else ""
        if not prompt or prompt.startswith("TODO"):
            raise self._refusal("The case has no prompt yet.", FILE_START, "Write what a user would ask in prompt.md.")
        assertions = list(assertions_in(root and root.get("graders")))
        for path in sorted(repository.listing.files_below(paths.join(self._folder, "graders"))):
            if path.endswith(".md"):
                grader = assertion_of(repository.fact(HEADER, path).root, self._body(path) or paths.stem(path))
                assertions.append(grader._replace(span=FILE_START))
        return EvalCase(name, name, self._path, FILE_START, prompt, tuple(assertions), self._skills())

    def _skills(self, *nodes: Node) -> tuple[Vertex, ...]:
        """Those named, else the one that holds the file, or that a folder above it is named after, or a plugin's."""
        index = self._repository.scenarios
        values = [value for node in nodes for key in ("skill", "skills", "skill_name") if (value := node.get(key))]
        around = index.candidates(self._path)
        holder = index.default(self._path) if self._repository.folder_of(self._path) is not None else None
        for value in values:
            named = (index.named(item.raw.rpartition(":")[2], self._path) for item in value.items or (value,))
            if found := tuple(dict.fromkeys(filter(None, named))):
                return found
        hints = (paths.name(above).removesuffix("-workspace") for above in paths.ancestors(self._path))
        plugin = self._repository.plugin_of(self._path)
        if holder:
            return (holder,)
        if not nodes and plugin is not None:
            around = [vertex for vertex in around if paths.is_within(vertex.path, plugin)]
        elif hinted := next(filter(None, (index.named(hint, self._path) for hint in hints)), None):
            return (hinted,)
        if len(around) == 1 or (around and not nodes):
            return tuple(around)
        advice = "Move the file into the skill's folder, or give a `skill_name` that `skill-lint list` shows."
        raise self._refusal(
            "It is not clear which skill these evals are for.", values[0].span if values else FILE_START, advice
        )

    def _files(self, node: Node, skill: Vertex) -> tuple[str, ...]:
        """From the skill's folder, as the guide says, or else from the file's own."""
        listing, listed = self._repository.listing, node.get("files")
        homes = (self._repository.folder_of(skill.path) or "", self._folder, paths.parent(self._folder), "")
        names = (item.string or item.text("path") or "" for item in (listed.items if listed else ()))
        places = ([paths.join(home, name) for home in homes] for name in names if name)
        return tuple(next((path for path in each if listing.status(path) != "missing"), each[0]) for each in places)

    def _inline(self, written: str) -> str:
        """A prompt or an expectation may be the name of a file beside the evals."""
        path = paths.join(self._folder, written)
        is_file = written.endswith((".md", ".txt")) and self._repository.listing.is_file(path)
        return self._body(path) if is_file else written

    def _body(self, path: str) -> str:
        source = self._repository.source(path)
        if source.fault:
            raise ScenarioError(Problem(f"The file cannot be read: {source.fault.reason}.", path=path))
        if problem := not_utf8(source):
            raise ScenarioError(problem)
        start = self._repository.document(path).body.start if path.endswith(".md") else source.start
        return source.text[start:].replace("\r\n", "\n").strip()

    def _data(self, path: str) -> Node:
        data = self._repository.data(path)
        if problem := not_utf8(data.source):
            raise ScenarioError(problem)
        if data.root is None:
            assert data.fault
            message = f"The evals cannot be read: {data.fault.reason}."
            raise ScenarioError(Problem(message, data.fault.span, "Correct the syntax.", path))
        return data.root

    def _refusal(self, message: str, span: Span, advice: str) -> ScenarioError:
        return ScenarioError(Problem(message, span, advice, self._path))
