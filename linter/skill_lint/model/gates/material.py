"""What a gate is given to judge."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

NOTHING: Mapping[str, Any] = MappingProxyType({})


class Material(NamedTuple):
    """What a run has produced so far.

    `outputs` and `inputs` go by the name of the step, in the order of the steps. `language` is the one
    that was asked for. `tool_results` is searched for sources, as the outputs are.
    """

    report: str | None = None
    language: str | None = None
    outputs: Mapping[str, Any] = NOTHING
    inputs: Mapping[str, Any] = NOTHING
    tool_results: tuple[Any, ...] = ()


GateFunction = Callable[[Material], bool | tuple[bool | None, str] | None]
