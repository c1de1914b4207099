"""A gate, and what it finds."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from skill_lint.errors import SkillLintError
from skill_lint.model.gates.declarations import Derivation
from skill_lint.model.gates.material import NOTHING, GateFunction, Material
from skill_lint.text.span import FILE_START, Span

Decider = Literal["check", "judge"]
Status = Literal["passed", "failed", "unchecked"]


class Gate(NamedTuple):
    """`step` is whose output is read, and who is dispatched again. `path` and `span` say where it is declared.

    A `function` decides the gate if it has one, else its `check`, else the built-in check of U1 to U6. What none of
    them decides is left to a judge, who is given the `criterion`: the gate in the skill's own words.
    """

    id: str
    description: str = ""
    step: str | None = None
    phase: Literal["pre", "post"] = "post"
    check: Mapping[str, Any] | None = None
    params: Mapping[str, Any] = NOTHING
    function: GateFunction | None = None
    path: str = ""
    span: Span = FILE_START
    criterion: str = ""
    derivations: tuple[Derivation, ...] = ()
    needs_judge: bool = False


class DerivedCheck(NamedTuple):
    """What was read from one line of a skill."""

    reading: str
    path: str
    line: int

    def __str__(self) -> str:
        return f"{self.reading} ({self.path}:{self.line})"


class Judgement(NamedTuple):
    """`message` is the evidence, and `line` its place in the report."""

    status: Status
    message: str
    line: int | None = None
    decided_by: Decider | None = None


class Mutation(NamedTuple):
    """Material that has been spoilt in a way that one gate exists to catch."""

    description: str
    material: Material


class GateError(SkillLintError):
    """A gate itself is at fault, at `span` of the file `path`."""

    def __init__(self, message: str, path: str = "", span: Span = FILE_START) -> None:
        super().__init__(message)
        self.path = path
        self.span = span
