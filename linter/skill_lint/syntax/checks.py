"""The checks of syntax and encoding that every kind of file shares. `noun` is what to call the file."""

from collections.abc import Iterator, Sequence

from skill_lint.syntax import splices
from skill_lint.syntax.data import DataFile
from skill_lint.syntax.document import span_at
from skill_lint.syntax.nodes import Node
from skill_lint.text.patterns import pattern
from skill_lint.text.problem import Cause, Edit, Problem, Related, safe_fix
from skill_lint.text.source import Source, encoding_name
from skill_lint.text.span import Span
from skill_lint.text.wording import quoted

_MARKER = pattern(r"(?m)^\ufeff?(<{7}|>{7})(?: [^\r\n]*)?(?=\r?$)")
# What git writes after one: a branch, a commit with its subject, or a side of a stash.
_LABEL = pattern(r" ++(?:\S++|(?:parent of )?[0-9a-f]{7,40}+(?: \(|\.\.\. ).*+|Updated upstream|Stashed changes) *+")


def syntax_problems(data: DataFile, noun: str) -> Iterator[Problem]:
    """All of the below, for a group that has one rule for them. Some come with a safe fix."""
    yield from parse_fault(data, noun)
    yield from bad_encoding(data, noun)
    yield from lenient_syntax(data, noun)
    yield from byte_order_mark(data, noun)
    yield from duplicate_keys(data, noun)


def parse_fault(data: DataFile, noun: str) -> Iterator[Problem]:
    source, language = data.source, "JSON" if data.is_json else "YAML"
    if data.fault:
        if source.fault or data.fault.is_limit:
            message = f"The {noun} is not checked, because {data.fault.reason}."
            yield Problem(message, data.fault.span, f"Make it a readable {language} file of ordinary size.")
        else:
            message = f"The {noun} is not valid {language}, so nothing in it can be used: {data.fault.reason}."
            yield Problem(message, data.fault.span, "Correct the syntax here or just before.")


def bad_encoding(data: DataFile, noun: str) -> Iterator[Problem]:
    source, language = data.source, "JSON" if data.is_json else "YAML"
    if data.fault:
        return
    if source.encoding != "utf-8":
        message = f"The {noun} is {encoding_name(source.encoding)}, which most {language} readers reject."
        yield Problem(message, help="Save the file as UTF-8.")
    elif spans := source.bad_bytes():
        byte = source.encode(source.exact[spans[0].start])[0]
        message = f"Byte 0x{byte:02X} of the {noun} is not UTF-8, so readers reject or garble it."
        yield Problem(message, spans[0], "Save the file as UTF-8.")


def lenient_syntax(data: DataFile, noun: str) -> Iterator[Problem]:
    """The first comment and the first trailing comma, which our parser reads past."""
    for kind, name in (("comment", "comment"), ("trailing-comma", "trailing comma")):
        if spans := [quirk.span for quirk in data.quirks if quirk.kind == kind]:
            yield Problem(
                f"JSON allows no {name}, so a strict parser rejects the whole {noun}.",
                spans[0],
                f"Remove the {name}{'s' if len(spans) > 1 else ''}.",
                related=tuple(Related(f"another {name}", span) for span in spans[1:]),
            )


def byte_order_mark(data: DataFile, noun: str) -> Iterator[Problem]:
    """A warning with a safe fix. YAML allows the mark."""
    if data.is_json and data.source.start and data.source.encoding == "utf-8":
        yield Problem(
            f"The {noun} starts with a byte order mark, which `JSON.parse` and Python's `json.load` reject.",
            Span(0, 1),
            "Save the file as UTF-8 without a byte order mark.",
            fix=safe_fix("Remove the byte order mark", Edit(Span(0, 1), "")),
            severity="warning",
        )


def duplicate_keys(data: DataFile, noun: str) -> Iterator[Problem]:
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
                cause=None if is_exact else repeated_key(source, parent.pairs[first][0]),
            )


def repeated_key(source: Source, first: Node) -> Cause:
    """It is also the cause of the references into the value that is lost."""
    place = f"line {source.line_of(first.span.start)} of {quoted(source.path, 160)}"
    message = f"The key {quoted(first.raw)} on {place} is given again, so its first value is lost."
    return Cause(message, "Merge the values under one key, or rename one key.")


def conflict_markers(text: str, samples: Sequence[Span] = ()) -> list[Span]:
    """The first marker of each conflict outside the `samples`. Without a label, a marker needs its partner."""
    if "<<<<<<<" not in text and ">>>>>>>" not in text:
        return []
    markers = [found for found in _MARKER.finditer(text) if not span_at(samples, found.start())]
    spans: list[Span] = []
    for before, marker, after in zip([None, *markers], markers, [*markers[1:], None], strict=False):
        opens = marker[1][0] == "<"
        is_paired = bool(after and after[1][0] == ">") if opens else bool(before and before[1][0] == "<")
        has_label = _LABEL.fullmatch(marker[0], marker.end(1) - marker.start()) is not None
        if (opens and (is_paired or has_label)) or (not opens and not is_paired and has_label):
            spans.append(Span(marker.start(1), marker.end()))
    return spans
