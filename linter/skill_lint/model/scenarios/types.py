"""A scenario, once it is read."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from skill_lint.model.located import Located
from skill_lint.syntax.nodes import Node
from skill_lint.text.problem import Problem
from skill_lint.text.span import Span


class ScenarioError(Exception):
    """One scenario cannot be run. The others still can."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(problems[0].message)
        self.problems = problems


class Attempt(NamedTuple):
    """What one attempt of a step gives. `error` and `tools` are as the scenario's schema describes them."""

    output: Any = None
    report: str | None = None
    sections: Mapping[str, str] | None = None
    error: str | Mapping[str, Any] | None = None
    degradation: int = 0
    tools: Sequence[Mapping[str, Any]] = ()
    duration_ms: float = 0
    tokens: int | None = None


class Scenario(NamedTuple):
    """`values` is the file's content, and `root` says where each value is."""

    path: str
    name: str
    root: Node
    values: Mapping[str, Any]
    attempts: Mapping[str, Sequence[Attempt]]

    @property
    def request(self) -> Mapping[str, Any]:
        request: Mapping[str, Any] = self.values.get("input", {})
        return request

    @property
    def expect(self) -> Mapping[str, Any]:
        expect: Mapping[str, Any] = self.values["expect"]
        return expect

    def place(self, *keys: str) -> Located:
        """The last of a path of keys that is written in the file."""
        node, found = self.root, self.root._replace(span=Span(self.root.span.start, self.root.span.start + 1))
        for name in keys:
            key, value = node.key(name), node.get(name)
            if key is None or value is None:
                break
            node, found = value, key
        return Located(self.path, found)
