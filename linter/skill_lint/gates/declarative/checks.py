"""The checks that read something."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

from skill_lint.gates.declarative.scope import Check, Scope, Subject, read, shown, text_of
from skill_lint.gates.declarative.terms import named_in, quantities_in, quantity_of, term_pattern
from skill_lint.gates.reading.content import is_filled
from skill_lint.gates.reading.report import AgentReport
from skill_lint.gates.types import Judgement
from skill_lint.gates.words import folded, lowered, typed
from skill_lint.syntax.conformance import errors_in
from skill_lint.text.normal_forms import normalize
from skill_lint.text.patterns import pattern
from skill_lint.text.span import Span
from skill_lint.text.user_patterns import find_user_pattern
from skill_lint.text.wording import counted, listed, quoted

_LIST_NUMBER = pattern(r"(?m)^[ >]{0,8}\d{1,3}[.)] ")
_EMPHASISED = pattern(r"\*\*[^*]+\*\*")
_CLAUSE_END = pattern(r"[.;!—–]| - ")


def present(arguments: Check, scope: Scope) -> Judgement:
    subject = read(arguments, scope)
    holds = is_filled(subject.value) if subject.span else bool(text_of(subject.value).strip())
    return subject.says(holds, "is filled in" if holds else "is absent" if subject.value is None else "is empty")


def matches(arguments: Check, scope: Scope) -> Judgement:
    subject = read(arguments, scope)
    if subject.value is None:
        return subject.says(False, "is absent")
    text = normalize("NFC", text_of(subject.value))
    plain, evidence = folded(text), []
    every, one = arguments.get("all", ()), arguments.get("any", ())
    found = [term for term in (*every, *one) if any(term_pattern(w).search(plain) for w in scope.form.wordings(term))]
    if missing := [term for term in every if term not in found]:
        return subject.says(False, f"lacks {_each(missing)}")
    if one and not set(one) & set(found):
        return subject.says(False, f"does not mention {_each(one, 'or')}")
    if one and len(mentioned := [term for term in one if term in found]) < arguments.get("min", 1):
        return subject.says(
            False, f"mentions only {_each(mentioned)}, but must mention {arguments['min']} of {_each(one)}"
        )
    if found:
        evidence.append(f"mentions {_each(found)}")
    if expression := arguments.get("pattern"):
        if not any(find_user_pattern(expression, each, first_only=True) for each in {text, typed(text)}):
            return subject.says(False, f"does not match {quoted(expression)}")
        evidence.append(f"matches {quoted(expression)}")
    if subject.span and found:
        subject = _at_term(subject, scope, found[0])
    return subject.says(True, listed(evidence))


def count(arguments: Check, scope: Scope) -> Judgement:
    subject = read(arguments, scope)
    items = items_in(scope.report, subject.span) if subject.span else subject.value
    if not isinstance(items, list | dict | None):
        return subject.says(False, f"is {shown(items)}, not a list")
    size = len(items or ())
    holds, evidence = _in_range(size, arguments), "is absent" if items is None else f"has {counted(size, 'item')}"
    return subject.says(holds, evidence if holds else f"{evidence}, but must have {_range(arguments)}")


def number(arguments: Check, scope: Scope) -> Judgement:
    subject, unit = read(arguments, scope), arguments.get("unit", "")
    if subject.span:
        found = list(quantities_in(_LIST_NUMBER.sub("", subject.value), unit))
    else:
        values = subject.value if isinstance(subject.value, list) and subject.value else [subject.value]
        found = list(filter(None, map(quantity_of, values)))
        if len(found) < len(values):
            return subject.says(False, f"is {shown(subject.value)}, not a number")
    if not found:
        return subject.says(False, f"states no number{unit and f' in {quoted(unit)}'}")
    for quantity in found:
        if unit and quantity.unit and quantity.unit != unit:
            return subject.says(False, f"gives {quantity}, which is not in {quoted(unit)}")
        if not _in_range(quantity.amount, arguments):
            return subject.says(False, f"gives {quantity}, but must give {_range(arguments)}")
    # A bare number has its unit in the name of its key, if anywhere: `height_m`.
    is_in_key = lowered(arguments.get("path", "")).endswith(f"_{lowered(unit)}")
    if unit and not is_in_key and (bare := next((quantity for quantity in found if not quantity.unit), None)):
        return subject.says(False, f"gives {bare}, without the unit {quoted(unit)}")
    return subject.says(True, f"gives {listed(map(str, found[:5]))}")


def one_of(arguments: Check, scope: Scope) -> Judgement:
    subject, values = read(arguments, scope), arguments["values"]
    choices = _each(values, "or")
    if not subject.span:
        holds = any(_is_same(subject.value, value, scope) for value in values)
        return subject.says(holds, f"is {shown(subject.value)}" + ("" if holds else f", not {choices}"))
    named = [values[index] for index in _stated(subject.value, [scope.form.wordings(text_of(v)) for v in values])]
    if len(named) > 1:
        return subject.says(False, f"names {_each(named)}, but must name only one")
    return subject.says(bool(named), f"names {_each(named)}" if named else f"does not name {choices}")


def order(arguments: Check, scope: Scope) -> Judgement:
    if "sections" in arguments:
        parts = [read({"section": title}, scope) for title in arguments["sections"]]
        for first, second in pairwise(parts):
            if (first.line or 0) >= (second.line or 0):
                return first.says(False, f"does not come before {second.name}")
        return Judgement("passed", f"{_each(arguments['sections'])} come in that order.", parts[0].line)
    subject = read(arguments, scope)
    if "direction" in arguments:
        return _sorted(subject, arguments["direction"])
    values = arguments["values"]
    named = named_in(text_of(subject.value), [scope.form.wordings(text_of(value)) for value in values])
    if missing := [value for index, value in enumerate(values) if index not in named]:
        return subject.says(False, f"lacks {_each(missing)}")
    return subject.says(named == sorted(named), f"has {_each([values[index] for index in named])}, in that order")


def schema(arguments: Check, scope: Scope) -> Judgement:
    """Loading has put a validator in the place of the schema."""
    subject = read({"path": "@", **arguments}, scope)
    errors = errors_in(subject.value, arguments["schema"], len(repr(subject.value)))
    if not errors:
        return subject.says(True, "fits the schema")
    first = min(errors, key=lambda error: (error.json_path, error.message))
    return subject.says(False, f"does not fit the schema at {quoted(first.json_path)}: {first.message[:160]}")


CHECKS: dict[str, Callable[[Check, Scope], Judgement]] = {
    check.__name__: check for check in (present, matches, count, number, one_of, order, schema)
}


def items_in(report: AgentReport, span: Span) -> list[Span]:
    """The outer list items and the table rows in a section."""
    rows = (block.span for block in report.blocks_in(span) if block.table)
    return sorted((*rows, *(item for item in report.outer_items if span.covers(item.start))))


def _is_same(value: Any, allowed: Any, scope: Scope) -> bool:
    if isinstance(value, str) and isinstance(allowed, str):
        return typed(value).strip() in map(typed, scope.form.wordings(allowed))
    return bool(value == allowed) and isinstance(value, bool) == isinstance(allowed, bool)


def _stated(text: str, wordings: Sequence[Sequence[str]]) -> list[int]:
    """The verdict is on the first line to name any: in bold, else in the first clause that does."""
    line = next((line for line in text.splitlines() if named_in(line, wordings)), "")
    in_full = named_in(line, wordings, affirmed=True)
    pieces = (" ".join(_EMPHASISED.findall(line)), *_CLAUSE_END.split(line))
    narrower = (named_in(piece, wordings, affirmed=True) for piece in pieces)
    return next((named for named in narrower if named and set(named) <= set(in_full)), in_full)


def _sorted(subject: Subject, direction: str) -> Judgement:
    items = subject.value
    if not isinstance(items, list) or not any(all(isinstance(i, kind) for i in items) for kind in (str, int | float)):
        return subject.says(False, f"is {shown(items)}, not a list of numbers or of texts")
    holds = items == sorted(items, reverse=direction == "descending")
    return subject.says(holds, f"is {shown(items)}, which is {'' if holds else 'not '}in {direction} order")


def _at_term(subject: Subject, scope: Scope, term: str) -> Subject:
    assert subject.span
    found = term_pattern(term).search(scope.report.source.text, *subject.span)
    return subject._replace(line=scope.report.line(Span(*found.span()))) if found else subject


def _in_range(amount: float, arguments: Check) -> bool:
    return bool(arguments.get("min", amount) <= amount <= arguments.get("max", amount))


def _range(arguments: Check) -> str:
    least, most = arguments.get("min"), arguments.get("max")
    return f"at least {least}" if most is None else f"at most {most}" if least is None else f"{least} to {most}"


def _each(values: Sequence[Any], conjunction: str = "and") -> str:
    return listed(map(shown, values), conjunction)
