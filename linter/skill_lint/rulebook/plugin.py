"""What a plugin can add. Its entry point, in the group `skill_lint.plugins`, names a `Plugin`."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from skill_lint.model.registries.read import RegistryReader
from skill_lint.parsing.document import Document
from skill_lint.rulebook.rule import Rule
from skill_lint.text.span import Span


class GateInput(NamedTuple):
    """`data` is the output of the gate's step, or its input before it runs. What a run does not have is None."""

    report: Document | None
    data: Any
    params: Mapping[str, Any]


class GateVerdict(NamedTuple):
    """`passed` is None when the gate cannot be decided. `span` is a place in the report."""

    passed: bool | None
    message: str
    span: Span | None = None


GateCheck = Callable[[GateInput], GateVerdict]


class Plugin(NamedTuple):
    """A gates file uses one of the `gates` as `check: {plugin: {name: NAME, params: {...}}}`."""

    rules: Sequence[Rule] = ()
    gates: Mapping[str, GateCheck] = MappingProxyType({})
    registry_readers: Sequence[RegistryReader] = ()
