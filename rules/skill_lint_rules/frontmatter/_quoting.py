"""Edits that make YAML read a value as the text that was written. They only insert, so no byte is lost."""

from collections.abc import Iterable

from skill_lint.api import Edit, Source, Span, pattern

_UNINDENTED_LINE = pattern(r"(?<=[\r\n])[^\s]")
_LINE_WITH_TEXT = pattern(r"(?<=[\r\n])(?=[^\r\n])")
_APOSTROPHE = pattern("'")
_ESCAPE_OR_QUOTE = pattern(
    r"""(?P<valid>\\(?:["\\/ 0abefnrtvNLP_\t\r\n]|x\w\w|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}))|["\\]"""
)
_BACKSLASH_OR_QUOTE = pattern(r'\\"|(["\\])')
_APOSTROPHES = pattern("''|(')")
_CLOSED_PHRASE = pattern(r"""(["'])(?:(?!\1).)*+(?<=[^\s(\[=])\1(?!\w)""")


def quote(source: Source, span: Span) -> list[Edit]:
    """Put quotes round the text, choosing the kind that needs the fewest escapes."""
    written = source.slice(span)
    if has_unindented_line(written):
        # Quotes do not help lines at the margin, but a literal block keeps them as they are.
        starts = (found.start() for found in _LINE_WITH_TEXT.finditer(source.text, *span))
        return [*_insert(f"|-{source.newline}  ", [span.start]), *_insert("  ", starts)]
    if '"' not in written and "\\" not in written:
        return _insert('"', span)
    apostrophes = [found.start() for found in _APOSTROPHE.finditer(source.text, *span)]
    edits = _insert("'", [*apostrophes, span.end])
    if apostrophes[:1] == [span.start]:
        return [edits[0]._replace(text="''"), *edits[1:]]
    return [*_insert("'", [span.start]), *edits]


def has_unindented_line(written: str) -> bool:
    return bool(_UNINDENTED_LINE.search(written))


def has_outer_quotes(written: str) -> bool:
    """Whether the author quoted the whole value, unlike in `"A" or "B"`."""
    if len(written) < 2 or written[0] not in "\"'" or written[-1] != written[0]:
        return False
    phrase = _CLOSED_PHRASE.match(written)
    is_balanced = written.count(written[0]) % 2 == 0
    return not phrase or phrase.end() == len(written) or not is_balanced


def escape_inside(source: Source, span: Span) -> list[Edit]:
    """Escape the quotes within a quoted value. If one backslash is no escape, all of them are taken as text."""
    text, inner = source.text, (span.start + 1, span.end - 1)
    if text[span.start] == "'":
        return _insert("'", (found.start() for found in _APOSTROPHES.finditer(text, *inner) if found[1]))
    stray = [found for found in _ESCAPE_OR_QUOTE.finditer(text, *inner) if not found["valid"]]
    if any(found[0] == "\\" for found in stray):
        stray = [found for found in _BACKSLASH_OR_QUOTE.finditer(text, *inner) if found[1]]
    return _insert("\\", (found.start() for found in stray))


def mixes_escapes(written: str) -> bool:
    """Whether some backslashes are escapes and some are not, so that the meaning is in doubt."""
    kinds = {bool(found["valid"]) for found in _ESCAPE_OR_QUOTE.finditer(written[1:-1]) if found[0][0] == "\\"}
    return written[0] == '"' and len(kinds) == 2


def _insert(text: str, offsets: Iterable[int]) -> list[Edit]:
    return [Edit(Span(offset, offset), text) for offset in offsets]
