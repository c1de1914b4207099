"""What `skill_lint.lint` returns. The fields are those of the JSON report, and as stable."""

from dataclasses import dataclass
from typing import Literal

from skill_lint.text.severity import Severity


@dataclass(frozen=True, kw_only=True)
class _Placed:
    """`path` is relative to the working directory. Positions start at 1, count code points, and end exclusively."""

    path: str
    line: int
    column: int
    end_line: int
    end_column: int
    message: str


@dataclass(frozen=True, kw_only=True)
class Related(_Placed):
    """Another place that bears on a finding."""


@dataclass(frozen=True, kw_only=True)
class Fix:
    """What `--fix` would do; an unsafe fix also needs `--unsafe-fixes`."""

    safety: Literal["safe", "unsafe"]
    title: str


@dataclass(frozen=True, kw_only=True)
class FindingCause:
    """Findings with the same `id` have the same cause."""

    id: str
    message: str
    help: str


@dataclass(frozen=True, kw_only=True)
class Finding(_Placed):
    """One defect."""

    rule: str
    severity: Severity
    help: str
    related: tuple[Related, ...]
    fix: Fix | None
    cause: FindingCause | None = None
