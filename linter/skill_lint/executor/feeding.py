"""Make a step's input from the request and the outputs of earlier steps."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from skill_lint.executor.contracts import StepContract
from skill_lint.text.problem import Problem


class Feed(NamedTuple):
    """An earlier step's output, and the names that it goes by. A skipped or failed step's is not `is_real`."""

    stages: Sequence[str]
    output: Any
    is_real: bool


def fed(
    contract: StepContract | None, request: Mapping[str, Any], offers: Mapping[str, Any], feeds: Sequence[Feed]
) -> Any:
    """Outputs feed field by field. Whole outputs and the `offers` are added only where the schema names them."""
    value = dict(request)
    for feed in feeds:
        if isinstance(feed.output, dict):
            value |= {key: item for key, item in feed.output.items() if feed.is_real or key not in value}
    if contract is None:
        return value
    named = dict.fromkeys((*contract.shape.properties, *contract.shape.required))
    for name in named:
        choices = [value[name]] if name in value else []
        choices += [feed.output for feed in reversed(feeds) if name in feed.stages and feed.output is not None]
        choices += [offers[name]] if name in offers else []
        if choices:
            value[name] = next((choice for choice in choices if contract.admits(name, choice)), choices[0])
    return {key: item for key, item in value.items() if key in named} if contract.shape.closed_by else value


def by_stage(feeds: Sequence[Feed]) -> dict[str, Any]:
    return {stage: feed.output for feed in feeds if feed.is_real for stage in feed.stages}


def feed_faults(contract: StepContract | None, value: Any, feeds: Sequence[Feed], name: str) -> list[Problem]:
    """What is lacking because a step was skipped or failed has been accounted for already."""
    found = contract.mismatches(value, name) if contract else []
    absent = [feed for feed in feeds if not feed.is_real]
    excused = {key for feed in absent for key in (*feed.stages, *(feed.output or ()))}
    return [each.problem for each in found if not absent or (each.steps and each.steps[0] not in excused)]
