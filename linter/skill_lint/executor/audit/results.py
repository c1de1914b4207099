"""What an audit of one harness found."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from skill_lint.executor.runner import Fault
from skill_lint.gates.types import DerivedCheck
from skill_lint.text.problem import Problem

Topic = Literal["steps", "gates", "protocol", "samples"]
AuditStatus = Literal["ok", "defect", "warning", "unchecked"]


class Observation(NamedTuple):
    """The problem has a `path` where there is something to change."""

    status: AuditStatus
    subject: str
    problem: Problem


class AuditRow(NamedTuple):
    topic: Topic
    status: AuditStatus
    subject: str
    fault: Fault
    derived: Sequence[DerivedCheck] = ()


class Audit(NamedTuple):
    """`report` is the synthetic one."""

    skill: str
    path: str
    rows: Sequence[AuditRow]
    report: str | None = None

    @property
    def has_defects(self) -> bool:
        return any(row.status == "defect" for row in self.rows)


def said(status: AuditStatus, subject: str, message: str) -> Observation:
    return Observation(status, subject, Problem(message))
