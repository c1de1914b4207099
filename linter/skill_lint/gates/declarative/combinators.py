"""Evaluate a check. What cannot be decided stays `unchecked`, unless the rest settles the matter."""

from collections.abc import Callable, Sequence
from typing import Any

from skill_lint.gates.declarative.checks import CHECKS
from skill_lint.gates.declarative.scope import Check, Scope, SettledError, read, shown
from skill_lint.gates.types import Judgement, Status
from skill_lint.text.wording import counted

_MOST_EVIDENCE = 3
_OPPOSITE: dict[Status, Status] = {"passed": "failed", "failed": "passed", "unchecked": "unchecked"}


def evaluate(check: Check, scope: Scope) -> Judgement:
    """Raises `PatternError` and `UnusableSchemaError`."""
    [(kind, arguments)] = check.items()
    try:
        return (CHECKS.get(kind) or _COMBINATORS[kind])(arguments, scope)
    except SettledError as settled:
        return settled.judgement


def item_scope(scope: Scope, path: str, index: int, item: Any) -> Scope:
    return scope._replace(data=item, prefix=f"{scope.name(path)}[{index}]")


def _all(checks: Sequence[Check], scope: Scope) -> Judgement:
    return _first_of([evaluate(check, scope) for check in checks], "failed", "unchecked", "passed")


def _any(checks: Sequence[Check], scope: Scope) -> Judgement:
    return _first_of([evaluate(check, scope) for check in checks], "passed", "unchecked", "failed")


def _not(check: Check, scope: Scope) -> Judgement:
    inner = evaluate(check, scope)
    note = " That is not allowed." if inner.status == "passed" else ""
    return Judgement(_OPPOSITE[inner.status], inner.message + note, inner.line)


def _each(arguments: Check, scope: Scope) -> Judgement:
    subject = read(arguments, scope)
    if not isinstance(subject.value, list):
        return subject.says(False, f"is {shown(subject.value)}, not a list")
    scopes = (item_scope(scope, arguments["path"], index, item) for index, item in enumerate(subject.value))
    results = [evaluate(arguments["check"], inner) for inner in scopes]
    if all(result.status == "passed" for result in results):
        return subject.says(True, f"has {counted(len(results), 'item')}, and none fails")
    return _first_of(results, "failed", "unchecked")


def _when(arguments: Check, scope: Scope) -> Judgement:
    condition = evaluate(arguments["if"], scope)
    if condition.status == "unchecked":
        return condition
    branch = arguments.get("then" if condition.status == "passed" else "else")
    if branch is None:
        return Judgement("passed", f"The condition does not hold: {condition.message}", condition.line)
    return evaluate(branch, scope)


def _first_of(results: Sequence[Judgement], *statuses: Status) -> Judgement:
    """The results with the first of the statuses that any has, as one."""
    alike = next(filter(None, ([result for result in results if result.status == status] for status in statuses)))
    messages = list(dict.fromkeys(result.message for result in alike))
    more = len(messages) - _MOST_EVIDENCE
    message = " ".join(messages[:_MOST_EVIDENCE]) + (f" And {more} more." if more > 0 else "")
    return Judgement(alike[0].status, message, next(filter(None, (result.line for result in alike)), None))


_COMBINATORS: dict[str, Callable[[Any, Scope], Judgement]] = {
    "all": _all,
    "any": _any,
    "not": _not,
    "each": _each,
    "when": _when,
}
