"""The reference Markdown parser: markdown-it-py, taught to report columns.

It gives lines for blocks and nothing for inline elements. So its rules are wrapped to note where they
matched, and inline text is parsed from the source itself, with container marks blanked.
"""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from skill_lint.syntax.cells import cell_ranges
from skill_lint.syntax.outline import LinkKind, Outline, TooDeepError
from skill_lint.text.limits import MAX_NESTING
from skill_lint.text.patterns import pattern

_INLINE_TOKENS = {
    "backticks": "code_inline",
    "link": "link_open",
    "image": "image",
    "autolink": "link_open",
    "html_inline": "html_inline",
}
_MAY_HOLD_INLINE = pattern(r"[`\[<]")


def _noting_block(rule: Callable[..., bool], name: str) -> Callable[..., bool]:
    def noting(state: StateBlock, line: int, last: int, silent: bool) -> bool:
        first = len(state.tokens)
        if not rule(state, line, last, silent):
            return False
        if not silent:
            # The rule has restored the marks, so they describe the lines as this container sees them.
            starts = {n: state.bMarks[n] + state.tShift[n] for n in range(line, state.line)}
            level = state.tokens[first].level
            for token in state.tokens[first:]:
                if token.map and (name != "list" or token.level == level + 1):
                    token.meta["starts"] = [starts[n] for n in range(*token.map)[: 1 if name == "list" else None]]
        return True

    return noting


def _noting_inline(rule: Callable[..., bool], kind: str) -> Callable[..., bool]:
    def noting(state: StateInline, silent: bool) -> bool:
        start, first = state.pos, len(state.tokens)
        if not rule(state, silent):
            return False
        token = next((token for token in state.tokens[first:] if token.type == kind), None)
        if token:
            token.meta["range"] = (start, state.pos)
        return True

    return noting


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": 2 * MAX_NESTING + 8, "inline_definitions": True}).enable("table")
    parser.validateLink = lambda url: True  # type: ignore[method-assign]
    parser.normalizeLink = lambda url: url  # type: ignore[method-assign]
    for rule in list(parser.block.ruler.__rules__):
        if rule.name not in ("blockquote", "hr"):
            parser.block.ruler.at(rule.name, _noting_block(rule.fn, rule.name), {"alt": rule.alt})
    for inline in list(parser.inline.ruler.__rules__):
        if inline.name in _INLINE_TOKENS:
            parser.inline.ruler.at(inline.name, _noting_inline(inline.fn, _INLINE_TOKENS[inline.name]))
    return parser


def outline(text: str) -> Outline:
    """`text` has LF line endings and ends with one."""
    try:
        return _TokenReader(text).read()
    except RecursionError as error:
        raise TooDeepError from error


class _TokenReader:
    def __init__(self, text: str) -> None:
        self._text = text
        self._line_starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        self._env: dict[str, Any] = {}
        self._found = Outline()
        self._depth = 0

    def read(self) -> Outline:
        parser = _parser()
        tokens: list[Token] = []
        parser.block.parse(self._text, parser, self._env, tokens)
        for token in tokens:
            if token.type in ("list_item_close", "blockquote_close"):
                self._depth -= 1
            elif token.map and "starts" in token.meta:
                self._block(token, token.meta["starts"], token.map)
            if token.type in ("list_item_open", "blockquote_open"):
                self._depth += 1
                if self._depth > MAX_NESTING:
                    raise TooDeepError
        return self._found

    def _block(self, token: Token, starts: list[int], lines: list[int]) -> None:
        found, start, end = self._found, starts[0], self._line_starts[lines[1]]
        match token.type:
            case "paragraph_open":
                found.paragraphs.append((start, end, self._depth))
                self._inline(start, self._joined(starts))
            case "heading_open":
                self._heading(token, starts, end)
            case "fence":
                is_closed = len(starts) == token.content.count("\n") + 2
                found.fences.append((start, end, self._depth, is_closed))
            case "code_block":
                found.indented_code.append((start, end))
            case "html_block":
                found.html.append((start, end))
            case "list_item_open":
                found.items.append((start, end, self._depth))
            case "table_open":
                self._table([start, *starts[2:]])
            case "definition" if self._env["references"][token.meta["id"]]["map"] == lines:
                found.definitions.append(start)

    def _line_from(self, start: int) -> str:
        return self._text[start : self._text.index("\n", start)]

    def _joined(self, starts: list[int]) -> str:
        """The text of these lines, with spaces for the container marks between them."""
        lines = [self._line_from(start) for start in starts]
        gaps = [after - start - len(line) - 1 for start, after, line in zip(starts, starts[1:], lines, strict=False)]
        return "".join(f"{line}\n{' ' * gap}" for line, gap in zip(lines, [*gaps, 0], strict=True)).rstrip()

    def _heading(self, token: Token, starts: list[int], end: int) -> None:
        if token.markup.startswith("#"):
            offset = starts[0] + len(token.markup)
            content = self._line_from(offset).rstrip()
            if (bare := content.rstrip("#"))[-1:] in (" ", "\t"):
                content = bare.rstrip()
        else:
            offset, content = starts[0], self._joined(starts[:-1])
        text = "".join(_rendered(child) for child in self._inline(offset, content, always=True))
        self._found.headings.append((starts[0], end, self._depth, int(token.tag[1]), text))

    def _table(self, rows: list[int]) -> None:
        self._found.tables.append(rows)
        columns = len(cell_ranges(self._line_from(rows[0])))
        for row in rows:
            line = self._line_from(row)
            for start, end in cell_ranges(line)[:columns]:
                self._inline(row + start, line[start:end])

    def _inline(self, offset: int, content: str, *, always: bool = False) -> list[Token]:
        tokens: list[Token] = []
        if always or _MAY_HOLD_INLINE.search(content):
            parser = _parser()
            parser.inline.parse(content, parser, self._env, tokens)
            self._collect(offset, tokens)
        return tokens

    def _collect(self, offset: int, tokens: Sequence[Token]) -> None:
        for token in tokens:
            if "range" not in token.meta:
                continue
            start, end = (offset + edge for edge in token.meta["range"])
            if token.type == "code_inline":
                self._found.code_spans.append((start, end))
            elif token.type == "html_inline":
                self._found.html.append((start, end))
            else:
                self._found.links.append((start, end, _link_kind(token, self._text[end - 1])))
                self._collect(start + len("!["), token.children or ())


def _link_kind(token: Token, last_character: str) -> LinkKind:
    if last_character == ")":
        return "image" if token.type == "image" else "inline"
    return "autolink" if last_character == ">" else "reference"


def _rendered(token: Token) -> str:
    if token.type in ("softbreak", "hardbreak"):
        return "\n"
    return token.content if token.type in ("text", "text_special", "code_inline") else ""
