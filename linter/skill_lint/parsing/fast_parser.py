"""The accelerator: pulldown-cmark, through pyromark. It must agree with the reference parser."""

import re
from bisect import bisect_right
from collections.abc import Callable
from typing import Any

import pyromark

from skill_lint.parsing.outline import LinkKind, Outline, TooDeepError
from skill_lint.text.limits import MAX_NESTING
from skill_lint.text.patterns import pattern

_PARSER = pyromark.Markdown(options=pyromark.Options.ENABLE_TABLES)
_MARK_CONTINUATIONS = bytes(0x80 <= byte < 0xC0 for byte in range(256))
# Spelt with a literal first, which the regex engine searches for far faster than a class.
_MARKED_RUN = re.compile(b"\x01\x01*")
_NOT_SPACE = pattern(r"[^ \t\n>]")
_INLINE_TAGS = frozenset(("Emphasis", "Strong", "Link", "Image"))


def outline(text: str) -> Outline:
    """`text` has LF line endings and ends with one."""
    return _Reader(text).read()


def _offset_converter(text: str) -> Callable[[int], int]:
    """From byte offsets to code points, by counting the continuation bytes that come before."""
    if text.isascii():
        return int
    byte_ends, surplus = [], [0]
    for run in _MARKED_RUN.finditer(text.encode().translate(_MARK_CONTINUATIONS)):
        start, end = run.span()
        surplus.append(surplus[-1] + end - start)
        byte_ends.append(end)
    return lambda offset: offset - surplus[bisect_right(byte_ends, offset)]


class _Reader:
    def __init__(self, text: str) -> None:
        self._text = text
        self._offset = _offset_converter(text)
        self._events: Any = iter(_PARSER.events_with_range(text, merge_text=True))
        self._found = Outline()
        self._depth = 0

    def read(self) -> Outline:
        event, place = next(self._events, (None, None))
        while event:
            event, place = self._block(event, place) or next(self._events, (None, None))
        if "]:" in self._text:
            definitions = _PARSER.reference_definitions(self._text).values()
            self._found.definitions = sorted(self._offset(found["span"]["start"]) for found in definitions)
        return self._found

    def _block(self, event: Any, place: Any) -> tuple[Any, Any] | None:
        """Read one block. The text of a tight list item has no end event, so the event after it is handed back."""
        if event == "Rule":
            return None
        if "End" in event:
            closed = event["End"]
            self._depth -= closed == "Item" or "BlockQuote" in closed
            return None
        tag: Any = event.get("Start", "Emphasis") if type(event) is dict else "Emphasis"
        name = tag if type(tag) is str else next(iter(tag))
        start = self._offset(place["start"])
        if name in _INLINE_TAGS:
            return self._tight_paragraph(start, event, place)
        end, found = self._offset(place["end"]), self._found
        if name == "Paragraph":
            found.paragraphs.append((start, end, self._depth))
            self._inline(*next(self._events))
        elif name in ("Item", "BlockQuote"):
            self._container(name, start, end)
        elif name == "Heading":
            pieces: list[str] = []
            event, place = next(self._events)
            self._inline(event, place, pieces)
            found.headings.append((start, end, self._depth, int(tag[name]["level"][1]), "".join(pieces)))
        elif name == "CodeBlock":
            self._code(tag[name] != "Indented", start, end)
        elif name == "Table":
            self._table()
        elif name == "HtmlBlock":
            found.html.append((start, end))
            self._skip_text(place)
        return None

    def _container(self, name: str, start: int, end: int) -> None:
        if name == "Item":
            marker = _NOT_SPACE.search(self._text, start)
            self._found.items.append((marker.start() if marker else start, end, self._depth))
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise TooDeepError

    def _tight_paragraph(self, start: int, event: Any, place: Any) -> tuple[Any, Any]:
        event, place, end = self._inline(event, place)
        # The text of an escaped character starts after its backslash.
        start -= self._text[start - 1] == "\\"
        self._found.paragraphs.append((start, self._text.index("\n", self._offset(end) - 1), self._depth))
        return event, place

    def _skip_text(self, place: Any) -> int:
        """Pass over a leaf block, and give the byte offset at which its last text ends."""
        last: int = place["start"]
        for event, inner in self._events:
            if "End" in event:
                break
            last = inner["end"]
        return last

    def _code(self, is_fenced: bool, start: int, end: int) -> None:
        content_end = self._offset(self._skip_text({"start": 0}))
        if is_fenced:
            after = max(content_end, self._text.index("\n", start))
            self._found.fences.append((start, end, self._depth, self._text[start] * 3 in self._text[after:end]))
        else:
            self._found.indented_code.append((start, end))

    def _table(self) -> None:
        rows: list[int] = []
        self._found.tables.append(rows)
        for event, place in self._events:
            tag = event.get("Start")
            if tag == "TableCell":
                self._inline(*next(self._events))
            elif tag:
                rows.append(self._offset(place["start"]))
            elif event["End"] == "Table":
                return

    def _inline(self, event: Any, place: Any, pieces: list[str] | None = None) -> tuple[Any, Any, int]:
        """Read up to the next block event. Gives that event, and the byte offset where the last inline one ends."""
        events, last, images = self._events, place, 0
        while event != "Rule":
            if type(event) is str:
                text = "\n"
            elif (text := event.get("Text")) is None:
                ((kind, value),) = event.items()
                name = value if type(value) is str else next(iter(value))
                if kind in ("Start", "End"):
                    if name not in _INLINE_TAGS:
                        break
                    images += (name == "Image") * (1 if kind == "Start" else -1)
                self._note(kind, name, place)
                text = value if kind == "Code" else ""
            if pieces is not None and not images:
                pieces.append(text)
            last = place
            event, place = next(events)
        return event, place, last["end"]

    def _note(self, kind: str, name: str, place: Any) -> None:
        if kind == "Code":
            self._found.code_spans.append((self._offset(place["start"]), self._offset(place["end"])))
        elif kind == "InlineHtml":
            self._found.html.append((self._offset(place["start"]), self._offset(place["end"])))
        elif kind == "Start" and name in ("Link", "Image"):
            start, end = self._offset(place["start"]), self._offset(place["end"])
            link_kind: LinkKind = "autolink" if self._text[end - 1] == ">" else "reference"
            if self._text[end - 1] == ")":
                link_kind = "image" if name == "Image" else "inline"
            elif link_kind == "reference" and self._text.startswith("[]", end):
                end += 2
            self._found.links.append((start, end, link_kind))
