"""Syntax trouble in a JSON or YAML file, for every group that reads one.

Each function takes what a data rule is given. `noun` says what the file is, such as "registry".
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from skill_lint.api import Edit, Problem, Related, Span, quoted, safe_fix
from skill_lint.syntax import splices

if TYPE_CHECKING:
    from skill_lint.syntax.data import DataFile


def syntax_problems(data: "DataFile", noun: str) -> Iterator[Problem]:
    """All of the below, for a group that has one rule for them. Some come with a safe fix."""
    yield from invalid_syntax(data, noun)
    yield from byte_order_mark(data, noun)
    yield from duplicate_keys(data, noun)


def invalid_syntax(data: "DataFile", noun: str) -> Iterator[Problem]:
    """Why the file cannot be parsed; else its encoding, first comment and first trailing comma. No fixes."""
    source, language = data.source, "JSON" if data.is_json else "YAML"
    if data.fault:
        if source.fault or data.fault.is_limit:
            message = f"The {noun} is not checked, because {data.fault.reason}."
            yield Problem(message, data.fault.span, f"Make it a readable {language} file of ordinary size.")
        else:
            message = f"The {noun} is not valid {language}, so nothing in it can be used: {data.fault.reason}."
            yield Problem(message, data.fault.span, "Correct the syntax here or just before.")
        return
    if source.encoding != "utf-8":
        message = f"The {noun} is {source.encoding[:6].upper()}, which most {language} readers reject."
        yield Problem(message, help="Save the file as UTF-8.")
    elif source.exact != source.text:
        start = next(index for index, character in enumerate(source.exact) if "\udc80" <= character <= "\udcff")
        message = f"The {noun} holds bytes that are not UTF-8, so readers reject or garble it."
        yield Problem(message, Span(start, start + 1), "Save the file as UTF-8.")
    for kind, name in (("comment", "comment"), ("trailing-comma", "trailing comma")):
        if spans := [quirk.span for quirk in data.quirks if quirk.kind == kind]:
            yield Problem(
                f"JSON allows no {name}, so a strict parser rejects the whole {noun}.",
                spans[0],
                f"Remove the {name}{'s' if len(spans) > 1 else ''}.",
                related=tuple(Related(f"another {name}", span) for span in spans[1:]),
            )


def byte_order_mark(data: "DataFile", noun: str) -> Iterator[Problem]:
    """A warning with a safe fix. YAML allows the mark."""
    if data.is_json and data.source.start and data.source.encoding == "utf-8":
        yield Problem(
            f"The {noun} starts with a byte order mark, which `JSON.parse` and Python's `json.load` reject.",
            Span(0, 1),
            "Save the file as UTF-8 without a byte order mark.",
            fix=safe_fix("Remove the byte order mark", Edit(Span(0, 1), "")),
            severity="warning",
        )


def duplicate_keys(data: "DataFile", noun: str) -> Iterator[Problem]:
    """Each repeat of a key. One that is repeated exactly has a safe fix."""
    if not data.root:
        return
    source = data.source
    for parent in data.root.walk():
        seen: dict[str, tuple[int, int]] = {}
        for index, (key, value) in enumerate(parent.pairs):
            first, previous = seen.get(key.raw, (index, index))
            seen[key.raw] = (first, index)
            if first == index:
                continue
            # Only the repeat before this one takes over when this one goes.
            earlier = parent.pairs[previous][1]
            is_exact = source.slice(earlier.span) == source.slice(value.span) and earlier.plain() == value.plain()
            splice = splices.removal(source, parent, index) if is_exact else None
            outcome = "with the same value" if is_exact else "and readers keep only one value or reject the file"
            yield Problem(
                f"The key {quoted(key.raw)} is repeated in the {noun}, {outcome}.",
                key.span,
                "Remove one of them." if is_exact else "Keep the value that is meant, or rename one key.",
                related=(Related("first given here", parent.pairs[first][0].span),),
                fix=safe_fix(f"Remove the repeated {quoted(key.raw)}", Edit(*splice)) if splice else None,
                severity="warning" if is_exact and data.is_json else None,
            )
