"""Damage what a check reads, in each way that the check exists to catch."""

from collections.abc import Iterator, Sequence
from typing import Any

from skill_lint.gates.declarative.attempts import to_fail, to_pass
from skill_lint.gates.declarative.combinators import evaluate, item_scope
from skill_lint.gates.declarative.rewriting import REMOVED, with_value
from skill_lint.gates.declarative.scope import Check, Scope, SettledError, Subject, read, text_of
from skill_lint.gates.reading.edits import edited, heading_like, insertion
from skill_lint.gates.types import Status
from skill_lint.text.wording import quoted

Turns = Iterator[tuple[str, Scope]]


def turns(check: Check, scope: Scope, goal: Status = "failed") -> Turns:
    """Changes that ought to bring the check to `goal`. One that does not shows a check that cannot get there."""
    [(kind, arguments)] = check.items()
    try:
        if kind == "not":
            yield from turns(arguments, scope, "passed" if goal == "failed" else "failed")
        elif kind in ("all", "any") and (kind == "all") == (goal == "failed"):
            for inner in arguments:
                yield from turns(inner, scope, goal)
        elif kind in ("all", "any"):
            yield from _together(arguments, scope, goal)
        elif kind == "when":
            yield from _when(arguments, scope, goal)
        elif kind == "each":
            yield from _each(arguments, scope, goal)
        elif "sections" in arguments:
            yield from _rearranged(arguments["sections"], scope, goal)
        else:
            yield from _leaf(kind, arguments, scope, goal)
    except SettledError:
        return


def _together(checks: Sequence[Check], scope: Scope, goal: Status) -> Turns:
    """`any` fails only once every branch does. Damage to one may mend another, so there is a second round."""
    descriptions = []
    for check in (*checks, *checks):
        if evaluate(check, scope).status != goal:
            options = list(turns(check, scope, goal))
            if not options:
                return
            description, scope = next((each for each in options if evaluate(check, each[1]).status == goal), options[0])
            descriptions.append(description)
    if descriptions:
        yield ", and ".join(dict.fromkeys(descriptions)), scope


def _when(arguments: Check, scope: Scope, goal: Status) -> Turns:
    holds = evaluate(arguments["if"], scope).status == "passed"
    branch = arguments.get("then" if holds else "else")
    if branch is None:
        yield from _together([{"not": arguments["if"]}, arguments["then"]], scope, goal)
        return
    # Damage that only lifts the condition leaves the gate nothing to catch, unless there is no other.
    options = list(turns(branch, scope, goal))
    yield from [
        (description, changed)
        for description, changed in options
        if (evaluate(arguments["if"], changed).status == "passed") == holds
        or evaluate({"when": arguments}, changed).status == goal
    ] or options


def _each(arguments: Check, scope: Scope, goal: Status) -> Turns:
    subject, path = read(arguments, scope), arguments["path"]
    if goal == "passed" and subject.value and isinstance(subject.value, list):
        for description, inner in turns(arguments["check"], item_scope(scope, path, 0, subject.value[0]), goal):
            mended = _with(arguments, subject, scope, [inner.data])
            if evaluate({"each": arguments}, mended).status == goal:
                yield description, mended
                return
    if goal == "passed" or not subject.value or not isinstance(subject.value, list):
        verb, value = ("empty", list[Any]()) if goal == "passed" else ("remove", REMOVED)
        yield f"{verb} {subject.name}", _with(arguments, subject, scope, value)
        return
    for description, inner in turns(arguments["check"], item_scope(scope, path, 0, subject.value[0]), goal):
        changed = scope._replace(data=with_value(scope.data, path, [inner.data, *subject.value[1:]]), text=inner.text)
        # A damaged item may drop out of a filter or a projection, and is then no longer the gate's concern.
        if changed != scope and len(read(arguments, changed).value or ()) == len(subject.value):
            yield description, changed


def _rearranged(titles: Sequence[str], scope: Scope, goal: Status) -> Turns:
    for title in titles[:1] if goal == "failed" else titles:
        report = scope.report
        if part := scope.form.find(report, title):
            moved = [(part.span, ""), insertion(report, len(report.text), report.slice(part.span))]
            scope = scope._replace(text=edited(report, moved))
    yield f"move the section {quoted(titles[0 if goal == 'failed' else -1])} to the end", scope


def _leaf(kind: str, arguments: Check, scope: Scope, goal: Status) -> Turns:
    arguments = {"path": "@", **arguments} if kind == "schema" else arguments
    if evaluate({kind: arguments}, scope).status == goal:
        return
    if "section" in arguments and not scope.form.find(scope.report, arguments["section"]):
        heading = heading_like(scope.report, arguments["section"])
        scope = scope._replace(text=edited(scope.report, [insertion(scope.report, len(scope.report.text), heading)]))
    subject = read(arguments, scope)
    attempts = to_fail(kind, arguments, subject, scope) if goal == "failed" else to_pass(kind, arguments, subject)
    for description, values in attempts:
        options = [_with(arguments, subject, scope, value) for value in values]
        reaching = next((option for option in options if evaluate({kind: arguments}, option).status == goal), None)
        # What should pass and does not was a poor guess. What should fail and does not is the finding.
        changed = (option for option in options if goal == "failed" and (option != scope or not subject.value))
        if chosen := reaching or next(changed, None):
            yield description, chosen


def _with(arguments: Check, subject: Subject, scope: Scope, value: Any) -> Scope:
    if subject.span is None:
        return scope._replace(data=with_value(scope.data, arguments["path"], value))
    text = "" if value is REMOVED else text_of(value).strip()
    return scope._replace(text=edited(scope.report, [(subject.span, f"\n{text}\n\n")]))
