"""A problem together with its rule, file and severity, before lines and columns are worked out."""

from collections.abc import Callable
from traceback import extract_tb
from typing import NamedTuple

from skill_lint.rulebook.rule import Rule
from skill_lint.rulebook.selection import is_wanted, severity_of
from skill_lint.settings.values import Settings
from skill_lint.text.credentials import MASK, masked
from skill_lint.text.limits import MAX_FINDINGS
from skill_lint.text.problem import Cause, Edit, Fix, Problem, Related
from skill_lint.text.severity import Severity
from skill_lint.text.span import Span


class RawFinding(NamedTuple):
    rule: str
    severity: Severity
    path: str
    span: Span
    message: str
    help: str
    related: tuple[Related, ...]
    fix: Fix | None
    cause: Cause | None = None


class RuleCrash(NamedTuple):
    """A rule raised an exception. `path` is empty if it was not looking at one file."""

    rule: str
    path: str
    reason: str

    @classmethod
    def of(cls, rule: str, path: str, error: Exception) -> "RuleCrash":
        frame = extract_tb(error.__traceback__)[-1]
        module = "/".join(frame.filename.replace("\\", "/").split("/")[-2:])
        return cls(rule, path, masked(f"{type(error).__name__}: {error} ({module}:{frame.lineno})"))


def run_rule(
    rule: Rule, subject: object, path: str, settings_for: Callable[[str], Settings], crashes: list[RuleCrash]
) -> list[RawFinding]:
    """A crash is noted, and what the rule had found until then is kept.

    Findings are limited for each severity by itself, so that no number of warnings hides an error.
    """
    findings = []
    counts: dict[tuple[str, Severity], int] = {}
    try:
        for problem in rule.check(subject):
            own = problem.path or path
            settings = settings_for(own)
            severity = problem.severity or rule.severity
            count = counts[own, severity] = counts.get((own, severity), 0) + 1
            if count <= MAX_FINDINGS + 1 and is_wanted(rule, settings, severity):
                findings.append(_finding(rule, problem if count <= MAX_FINDINGS else _rest(problem), own, settings))
    except Exception as error:
        crashes.append(RuleCrash.of(rule.id, path, error))
    return findings


def _rest(problem: Problem) -> Problem:
    message = f"The file has more than {MAX_FINDINGS:,} findings of this rule, and the rest are not shown."
    return Problem(message, problem.span, "Mend those that are shown, and lint again.", severity=problem.severity)


def _finding(rule: Rule, problem: Problem, path: str, settings: Settings) -> RawFinding:
    fix = problem.fix
    # A fix that copies a credential could not be stored, and one made from a stored fact would write its mask.
    if fix and any(MASK in masked(edit.text) for edit in fix.edits):
        fix = None
    if fix:
        fix = fix._replace(edits=tuple([Edit(edit.span, edit.text, edit.path or path) for edit in fix.edits]))
    related = tuple([Related(other.message, other.span, other.path or path) for other in problem.related])
    severity = severity_of(rule, settings, problem.severity)
    return RawFinding(
        rule.id, severity, path, problem.span, problem.message, problem.help.strip(), related, fix, problem.cause
    )
