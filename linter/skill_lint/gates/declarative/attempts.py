"""Values that may turn one check's result. Each attempt has a description, and alternatives to try in turn."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from skill_lint.gates.declarative.checks import items_in
from skill_lint.gates.declarative.rewriting import REMOVED
from skill_lint.gates.declarative.scope import Check, Scope, Subject, shown, text_of
from skill_lint.gates.declarative.terms import quantity_of, quantity_pattern, term_pattern
from skill_lint.gates.words import typed
from skill_lint.text.patterns import pattern
from skill_lint.text.wording import counted

Attempts = Iterator[tuple[str, Sequence[Any]]]
_JUNK = "Zzz"
_MOST_ITEMS = 10_000
_SHORTHAND = {"d": "1", "w": "a", "s": " ", "S": "a", "b": "", "A": "", "Z": ""}
_SYNTAX = pattern(r"\\(.)|\(\?[a-z]+\)|\(\?:|\|[^|()]*|[\^$()?*+]")


def to_fail(kind: str, arguments: Check, subject: Subject, scope: Scope) -> Attempts:
    return _TO_FAIL[kind](arguments, subject, scope)


def to_pass(kind: str, arguments: Check, subject: Subject) -> Attempts:
    """For a check under `not`, and for the condition of `when`."""
    values: list[Any] = []
    description = f"make {subject.name} pass `{kind}`"
    if kind == "present":
        description, values = f"fill in {subject.name}", [_JUNK]
    elif kind == "matches":
        some = arguments.get("any", ())[: int(arguments.get("min", 1))]
        terms = [*arguments.get("all", ()), *some, _example(arguments.get("pattern", ""))]
        added = " ".join(filter(None, terms))
        description, values = f"add {shown(added)} to {subject.name}", [f"{text_of(subject.value)}\n{added}", added]
    elif kind == "count":
        size = min(int(arguments.get("min", 0)), _MOST_ITEMS)
        values = [f"- {_JUNK}\n" * size if subject.span else [_JUNK] * size]
    elif kind == "number":
        amount = arguments.get("min", arguments.get("max", 1))
        values = [amount, f"{amount} {arguments.get('unit', '')}"]
        if isinstance(subject.value, dict):
            values.insert(
                0, {**subject.value, "value": amount} | {key: arguments[key] for key in arguments.keys() & {"unit"}}
            )
    elif kind == "schema":
        values = [{}, [], _JUNK, 1, True, None]
    elif "values" in arguments:
        values = [arguments["values"][0], arguments["values"]]
    elif isinstance(subject.value, list):
        values = [subject.value[:1]]
    yield description, values


def _present(arguments: Check, subject: Subject, scope: Scope) -> Attempts:
    yield f"{'empty' if subject.span else 'remove'} {subject.name}", [REMOVED]


def _matches(arguments: Check, subject: Subject, scope: Scope) -> Attempts:
    for terms in (*([term] for term in arguments.get("all", ())), *filter(None, [arguments.get("any")])):
        yield f"strike {shown(', '.join(terms))} from {subject.name}", [_struck(subject.value, terms, scope), REMOVED]
    if "pattern" in arguments:
        # Taking the value away would fail even a pattern that matches everything.
        texts = (_JUNK, "", "!", "0", "a b\nc")
        yield f"replace {subject.name} with other text", [[t] if isinstance(subject.value, list) else t for t in texts]


def _count(arguments: Check, subject: Subject, scope: Scope) -> Attempts:
    least, most = int(arguments.get("min", 0)), arguments.get("max")
    if least or most is None:
        size = max(least - 1, 0)
        yield f"cut {subject.name} to {counted(size, 'item')}", [_resized(subject, scope, size), REMOVED]
    if most is not None and most < _MOST_ITEMS:
        size = int(most) + 1
        yield f"grow {subject.name} to {counted(size, 'item')}", [_resized(subject, scope, size)]


def _number(arguments: Check, subject: Subject, scope: Scope) -> Attempts:
    unit = arguments.get("unit", "")
    for key, sign in (("min", -1), ("max", 1)):
        if key in arguments:
            amount = arguments[key] + sign * max(1, abs(arguments[key]) // 10)
            yield f"set {subject.name} to {amount}", [_with_amount(subject, amount, unit)]
    if unit:
        other = f"{arguments.get('min', arguments.get('max', 1))} {_JUNK}"
        yield f"change the unit of {subject.name}", [other, [other]]
    yield f"replace {subject.name} with a word", [_JUNK, [_JUNK], REMOVED]


def _one_of(arguments: Check, subject: Subject, scope: Scope) -> Attempts:
    if subject.span:
        struck = _struck(subject.value, list(map(text_of, arguments["values"])), scope)
        yield f"strike the allowed values from {subject.name}", [struck]
    else:
        yield f"give {subject.name} a value that is not allowed", [_JUNK, REMOVED]


def _order(arguments: Check, subject: Subject, scope: Scope) -> Attempts:
    backwards = arguments.get("values", subject.value)[::-1]
    is_list = isinstance(subject.value, list)
    yield f"reverse the order in {subject.name}", [backwards if is_list else text_of(backwards), [1, 2, 1], REMOVED]


def _schema(arguments: Check, subject: Subject, scope: Scope) -> Attempts:
    fields = subject.value if isinstance(subject.value, dict) else {}
    falsified = [{**fields, key: wrong} for key in list(fields)[:100] for wrong in (None, _JUNK)]
    yield f"give {subject.name} another shape", [{}, *falsified, [None], _JUNK, -1, None]


_TO_FAIL: dict[str, Callable[[Check, Subject, Scope], Attempts]] = {
    attempts.__name__[1:]: attempts for attempts in (_present, _matches, _count, _number, _one_of, _order, _schema)
}


def _struck(value: Any, terms: Sequence[str], scope: Scope) -> Any:
    if isinstance(value, dict):
        return {key: _struck(item, terms, scope) for key, item in value.items()}
    if isinstance(value, list):
        return [_struck(item, terms, scope) for item in value]
    text = typed(text_of(value))
    for wording in (wording for term in terms for wording in scope.form.wordings(term)):
        text = term_pattern(wording).sub(_JUNK, text)
    return text


def _resized(subject: Subject, scope: Scope, size: int) -> Any:
    if subject.span is None:
        items = subject.value if isinstance(subject.value, list) else []
        return [*items, *(items[-1:] or [_JUNK]) * size][:size]
    dropped = items_in(scope.report, subject.span)[size:]
    return scope.report.text[subject.span.start : dropped[0].start] if dropped else f"- {_JUNK}\n" * size


def _with_amount(subject: Subject, amount: float, unit: str) -> Any:
    def changed(value: Any) -> Any:
        if isinstance(value, dict):
            return {**value, "value": amount}
        quantity = quantity_of(value)
        return f"{amount} {quantity.unit}".strip() if quantity and isinstance(value, str) else amount

    if subject.span:
        return quantity_pattern(unit).sub(str(amount), subject.value)
    return list(map(changed, subject.value)) if isinstance(subject.value, list) else changed(subject.value)


def _example(expression: str) -> str:
    """Text that a simple pattern matches. It is only a guess, which the check itself then tries."""

    def literal(found: re.Match[str]) -> str:
        return _SHORTHAND.get(found[1], found[1]) if found[1] else ""

    return _SYNTAX.sub(literal, expression)
