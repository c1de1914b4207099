"""Parse a Markdown file with the best parser at hand."""

import os
from collections.abc import Callable
from functools import cache
from itertools import islice

from skill_lint.syntax.document import Document
from skill_lint.syntax.frontmatter import parse_frontmatter
from skill_lint.syntax.outline import Outline, TooDeepError
from skill_lint.syntax.short_rows import omits_too_many_cells
from skill_lint.text.limits import MAX_ELEMENTS, MAX_LINE_CHARACTERS, MAX_MARKDOWN_MARKS, MAX_NESTING, MAX_OMITTED_CELLS
from skill_lint.text.patterns import pattern
from skill_lint.text.source import Source, Unreadable

Parser = Callable[[str], Outline]
PARSER_VARIABLE = "SKILL_LINT_PARSER"
# Every element takes one of these, so counting them bounds what a parser can make of the text.
_MARK = pattern(r"[\n*_`\[<>|\\&]|[-+.)][ \t]")
_BLANK_END = pattern(r"(?<![ \t])[ \t]++(?=\n|\Z)")
_PATH_END = pattern(r"/(?<!//)[\w.-]+?\.[A-Za-z]")


@cache
def _default_parser() -> Parser:
    if os.environ.get(PARSER_VARIABLE) != "markdown-it":
        try:
            from skill_lint.syntax import fast_parser
        except ImportError:
            pass
        else:
            return fast_parser.outline
    from skill_lint.syntax import reference_parser

    return reference_parser.outline


def parse_markdown(
    source: Source, *, expects_frontmatter: bool = False, parser: Parser | None = None, defer_body: bool = False
) -> Document:
    """Past a limit, the result is an empty document whose source has a fault.

    With `defer_body`, the body is parsed only if it is looked at, and counts as empty if it then proves too deep.
    """
    if source.has_overlong_line():
        return _beyond_limit(source, f"it has a line of more than {MAX_LINE_CHARACTERS:,} characters")
    frontmatter = parse_frontmatter(source, is_expected=expects_frontmatter)
    if frontmatter and frontmatter.fault and frontmatter.fault.is_limit:
        return _beyond_limit(source, frontmatter.fault.reason)
    start = frontmatter.span.end if frontmatter else source.start
    if defer_body:
        return Document(source, frontmatter, lambda: _or_empty(_outline(source.text[start:], parser)))
    outline = _outline(source.text[start:], parser)
    if isinstance(outline, str):
        return _beyond_limit(source, outline)
    return Document(source, frontmatter, lambda: outline)


def _or_empty(outline: Outline | str) -> Outline:
    return Outline() if isinstance(outline, str) else outline


def _outline(body: str, parser: Parser | None) -> Outline | str:
    """Past a limit, the reason."""
    # One line ending for both parsers, at the same offsets.
    if "\r" in body or "\0" in body:
        body = body.replace("\r\n", " \n").replace("\r", "\n").replace("\0", "\ufffd")
    # The accelerator does not take a tab for the blank end of a fence or a row.
    if "\t" in body:
        body = _BLANK_END.sub(lambda blanks: " " * len(blanks[0]), body)
    body, parser = body if body.endswith("\n") else body + "\n", parser or _default_parser()
    if len(body) > MAX_MARKDOWN_MARKS and any(islice(_MARK.finditer(body), MAX_MARKDOWN_MARKS, None)):
        return f"it has more than {MAX_MARKDOWN_MARKS:,} lines and marks such as `*`, `[` and `|`"
    try:
        if omits_too_many_cells(body, parser):
            return f"the rows of its tables leave out more than {MAX_OMITTED_CELLS:,} cells"
        outline = parser(body)
    except TooDeepError:
        return f"it is nested more than {MAX_NESTING} levels deep"
    # These cost most, since rules look at each.
    counted = {"headings": len(outline.headings), "links": len(outline.links), "code blocks": len(outline.fences)}
    counted["paths of files"] = len(_PATH_END.findall(body)) if body.count("/") > MAX_ELEMENTS else 0
    crowded = next((name for name, count in counted.items() if count > MAX_ELEMENTS), None)
    return f"it has more than {MAX_ELEMENTS:,} {crowded}" if crowded else outline


def _beyond_limit(source: Source, reason: str) -> Document:
    return Document(Source.decode(source.path, Unreadable("limit", reason)), None, Outline)
