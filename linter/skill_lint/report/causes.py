"""Group findings by their cause."""

import hashlib
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from skill_lint.engine.findings import LocatedFinding
from skill_lint.text.patterns import pattern
from skill_lint.text.problem import Cause
from skill_lint.text.severity import SEVERITIES, Severity

# A message that recurs this often, such as that of one missing target, stands apart from those of its shape.
_COMMON = 10
_REPEATED = 3
_VALUE = pattern(r"`[^`]*+`")
_VALUES = pattern(r"`[^`]*+`(?:(?:,| and| or| ->) `[^`]*+`)*+")
_NUMBER = pattern(r"(?<![\w-])\d++(?:,\d{3})*+")


class CauseGroup(NamedTuple):
    """The first finding stands for the others. `cause` is None where they only share a rule and a kind of message."""

    findings: Sequence[LocatedFinding]
    cause: Cause | None

    @property
    def lead(self) -> LocatedFinding:
        return self.findings[0]

    @property
    def severity(self) -> Severity:
        return self.lead.severity

    @property
    def is_mixed(self) -> bool:
        """Whether the first message is only an example of the others."""
        return not self.cause and any(finding.message != self.lead.message for finding in self.findings)


def shape(message: str) -> str:
    """A message without its values."""
    return _NUMBER.sub("N", _VALUES.sub("`...`", message))


def difference(message: str, model: str) -> str:
    """The values that set a message apart from one of the same shape, or else all of it."""
    if shape(message) != shape(model):
        return message
    shared = _VALUE.findall(model)
    return ", ".join(value for value in _VALUE.findall(message) if value not in shared)


def cause_fields(finding: LocatedFinding) -> dict[str, str]:
    """The cause in the machine formats. It follows from the finding alone, so it is the same in every run."""
    cause = finding.cause or Cause(shape(finding.message))
    identity = "\0".join(("" if finding.cause else finding.rule, *cause))
    return {"id": hashlib.sha256(identity.encode(errors="backslashreplace")).hexdigest()[:12], **cause._asdict()}


def by_cause(findings: Sequence[LocatedFinding], *, joins_similar: bool = True) -> list[CauseGroup]:
    """The gravest first, then the largest. A cause that explains only one finding groups nothing.

    Without `joins_similar`, findings of no known cause are joined only where they repeat a message word for word.
    """
    effects = Counter(finding.cause for finding in findings)
    messages = Counter(finding.message for finding in findings)
    groups: dict[Hashable, list[LocatedFinding]] = {}
    for index, finding in enumerate(findings):
        key: Hashable = index
        if finding.cause and effects[finding.cause] > 1:
            key = finding.cause
        elif not joins_similar and messages[finding.message] >= _REPEATED:
            key = (finding.rule, finding.severity, finding.message)
        elif joins_similar:
            is_common = messages[finding.message] >= _COMMON
            key = (finding.rule, finding.severity, finding.message if is_common else shape(finding.message))
        groups.setdefault(key, []).append(finding)
    found = (CauseGroup(_typical_first(own), key if isinstance(key, Cause) else None) for key, own in groups.items())
    return sorted(found, key=lambda group: (SEVERITIES.index(group.severity), -len(group.findings)))


def _typical_first(findings: list[LocatedFinding]) -> list[LocatedFinding]:
    """Among several rules, one with a single finding has the origin. Else the most common finding leads."""
    rules, messages = Counter(each.rule for each in findings), Counter(each.message for each in findings)
    return sorted(
        findings, key=lambda f: (SEVERITIES.index(f.severity), rules[f.rule] > 1, -rules[f.rule], -messages[f.message])
    )


def in_turns(groups: Iterable[CauseGroup]) -> list[CauseGroup]:
    """For a reader that may not get to the end: within a severity, each rule has a turn before any has its next."""
    turns: Counter[tuple[Severity, str]] = Counter()

    def turn(group: CauseGroup) -> tuple[int, int]:
        turns[group.severity, group.lead.rule] += 1
        return SEVERITIES.index(group.severity), turns[group.severity, group.lead.rule]

    return sorted(groups, key=turn)
