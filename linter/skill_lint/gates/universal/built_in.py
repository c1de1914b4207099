"""U1 to U6, which mean the same in every harness."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from skill_lint.gates.types import Judgement
from skill_lint.gates.universal import claims, disclosure, language, sources, template, tiers
from skill_lint.gates.universal.case import GateInput


class Universal(NamedTuple):
    """`damages` gives spoilt reports, each after its description."""

    judge: Callable[[GateInput], Judgement]
    repair: Callable[[GateInput], str | None] | None
    damages: Callable[[GateInput], Iterable[tuple[str, str]]]


BUILT_IN = {
    "U1": Universal(sources.judge, sources.repair, sources.damages),
    "U2": Universal(disclosure.judge, disclosure.repair, disclosure.damages),
    "U3": Universal(tiers.judge, tiers.repair, tiers.damages),
    "U4": Universal(language.judge, None, language.damages),
    "U5": Universal(template.judge, template.repair, template.damages),
    "U6": Universal(claims.judge, claims.repair, claims.damages),
}
