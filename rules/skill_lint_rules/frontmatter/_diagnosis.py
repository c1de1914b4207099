"""Why a value breaks YAML, in plain words, and how to mend it."""

from typing import NamedTuple

from skill_lint.api import Edit, Node, Source, Span, pattern, quoted
from skill_lint_rules.frontmatter._fields import PROSE_KEYS
from skill_lint_rules.frontmatter._quoting import (
    escape_inside,
    has_outer_quotes,
    has_unindented_line,
    mixes_escapes,
    quote,
)

_TEXT_KEYS = (*PROSE_KEYS, "compatibility")
_COLON = pattern(r":(?=\s|\Z)[ \t]?")
_COMMENT = pattern(r"\s#(?:\s|\Z)|[\r\n][ \t]*#")
_TAB_INDENT = pattern(r"(?<=[\r\n]) *\t")
_INDENTED_KEY = pattern(r"(?<=[\r\n])[ \t]+([a-z][\w-]*):(?=\s|\Z)")
_LINE_BREAK = pattern(r"[\r\n]")
_ITEM_WITH_KEY = pattern(r"(?<=- )[a-z][\w-]*:\s")
_ITEM_AFTER_QUOTE = pattern(r"[\"'][ \r]*+\n *+(-) ")
_BLOCK_HEADER = pattern(r"[|>][+\-0-9]{0,2}(?:\s|\Z)")
_TEXT_AFTER_HEADER = pattern(r"\S+[ \t]+[^\s#]")
_KEY_IN_LINE = pattern(r"(?<=\S) ([a-z][\w-]*+):(?=\s|\Z)")
_SPECIAL_FIRST = "[]{}*&!%@`|>,?-"
_QUOTE_IT = "Put the whole value in quotes."


class Diagnosis(NamedTuple):
    """`cause` completes "The frontmatter is not valid YAML: ...". Without `edits`, only the author can mend it."""

    cause: str
    span: Span
    help: str
    edits: tuple[Edit, ...] = ()
    is_certain: bool = True


def diagnose(source: Source, key: Node, value: Node, known_keys: frozenset[str]) -> Diagnosis | None:
    name, written, span = quoted(key.raw), source.slice(value.span), value.span
    if not written:
        return None
    if found := _layout(source, key, value, known_keys):
        return found
    if source.text.startswith(":\xa0", key.span.end):
        space = Span(key.span.end + 1, key.span.end + 2)
        cause = f"a no-break space follows the colon of {name}"
        return Diagnosis(cause, space, "Use an ordinary space.", (Edit(space, " "),))
    if source.text[span.start - 1] == ":":
        edits = quote(source, span) if _COLON.search(written) else [Edit(Span(span.start, span.start), "")]
        edits[0] = edits[0]._replace(text=" " + edits[0].text)
        cause, colon = f"no space follows the colon of {name}", Span(span.start - 1, span.start)
        return Diagnosis(cause, colon, "Add the space.", tuple(edits), key.raw in known_keys)
    if written[0] in "\"'":
        return _quotes(source, name, span)
    return _plain(source, key, span)


def _layout(source: Source, key: Node, value: Node, known_keys: frozenset[str]) -> Diagnosis | None:
    """Faults that quotes would only bury."""
    text, name, span = source.text, quoted(key.raw), value.span
    if tab := _TAB_INDENT.search(text, key.span.end, span.end):
        return Diagnosis("a line is indented with a tab", Span(tab.end() - 1, tab.end()), "Indent with spaces.")
    if _BLOCK_HEADER.match(text, *span):
        sign, first = quoted(text[span.start]), Span(span.start, span.start + 1)
        if _TEXT_AFTER_HEADER.match(text, *span):
            cause = f"{name} has text right after {sign}, which must be the last thing on its line"
            return Diagnosis(cause, first, f"Move the text to the next line and indent it, or remove the {sign}.")
        advice = f"Start the text on the line after {sign}, and indent all its lines alike."
        return Diagnosis(f"the block of text under {name} is not indented", first, advice)
    for word in _KEY_IN_LINE.finditer(text, *span):
        # In a sentence, `tools:` or `context:` is more likely a word than a key.
        if word[1] in known_keys and (key.raw == "name" or (key.raw in known_keys and "-" in word[1])):
            cause = f"{quoted(word[1])} stands on the line of {name}"
            return Diagnosis(cause, Span(*word.span(1)), "Give each key a line of its own.")
    for line in _INDENTED_KEY.finditer(text, *span):
        if line[1] in known_keys or key.raw not in _TEXT_KEYS:
            cause = f"{quoted(line[1])} is indented, so it counts as part of the value of {name}"
            return Diagnosis(cause, Span(*line.span(1)), "Line it up with the keys beside it.")
    if key.raw not in _TEXT_KEYS and _LINE_BREAK.search(text, *span) and text[span.start] not in "[{":
        line_start = source.line_at(span.start, ending=True).end
        cause = f"the line after {name} does not fit in with it"
        return Diagnosis(
            cause, source.line_at(line_start), "Add a missing colon or quotes, or correct the indentation."
        )
    return None


def _quotes(source: Source, name: str, span: Span) -> Diagnosis:
    written, opening = source.slice(span), Span(span.start, span.start + 1)
    if has_outer_quotes(written) and (edits := escape_inside(source, span)):
        first = Span(edits[0].span.start, edits[0].span.start + 1)
        backslash = next((edit for edit in edits if source.text[edit.span.start] == "\\"), None)
        if backslash is edits[0]:
            cause = f"a backslash in the double-quoted {name} starts an escape that does not exist"
            return Diagnosis(cause, first, "Double each backslash.", tuple(edits), not mixes_escapes(written))
        advice = "Write it twice." if written[0] == "'" else "Put a backslash before it."
        cause = f"a quote inside {name} ends the value early"
        return Diagnosis(cause, first, advice, tuple(edits), not mixes_escapes(written))
    if written.count(written[0]) == 1:
        closing = Edit(Span(span.end, span.end), written[0])
        return Diagnosis(f"the quote that opens {name} is never closed", opening, "Close it.", (closing,), False)
    if item := _ITEM_AFTER_QUOTE.search(source.text, *span):
        cause = f"a list item follows the finished value of {name}"
        return Diagnosis(cause, Span(*item.span(1)), "Restore the key that the list belongs to, or remove the list.")
    is_certain = _is_all_text(written) and (written[0] == "'" or written.count('"') % 2 == 0)
    cause = f"{name} starts with a quote, and goes on after that quote is closed"
    return Diagnosis(cause, opening, _QUOTE_IT, tuple(quote(source, span)), is_certain)


def _plain(source: Source, key: Node, span: Span) -> Diagnosis | None:
    name, written, first = quoted(key.raw), source.slice(span), Span(span.start, span.start + 1)
    if written[0] in "[{" and key.raw not in _TEXT_KEYS and not written.startswith("{{"):
        cause = (
            f"{name} starts with {quoted(written[0])}, but is no well-formed {'list' if written[0] == '[' else 'map'}"
        )
        return Diagnosis(cause, first, "Close the bracket, and quote each item that holds punctuation.")
    colon = _COLON.search(source.text, *span)
    if written[0] in _SPECIAL_FIRST:
        sign = "a backtick" if written[0] == "`" else quoted(written[0])
        cause, place = f"the unquoted {name} starts with {sign}, which has a meaning in YAML", first
    elif colon:
        cause, place = f"the unquoted {name} contains a colon, which YAML takes for a new key", Span(*colon.span())
    elif has_unindented_line(written):
        cause, place = f"{name} goes on in a line that is not indented", source.line_at(span.end - 1)
    elif "#" in written:
        cause, place = f"a `#` starts a comment in the middle of the unquoted {name}", span
    else:
        return None
    is_certain = _is_all_text(written) and not _ITEM_WITH_KEY.match(source.text, *span)
    return Diagnosis(cause, place, _QUOTE_IT, tuple(quote(source, span)), is_certain)


def _is_all_text(written: str) -> bool:
    """Whether no part of it might be a comment or a key that has gone astray."""
    if has_unindented_line(written):
        return written.endswith("</example>")
    return not _COMMENT.search(written) and not _INDENTED_KEY.search(written)
