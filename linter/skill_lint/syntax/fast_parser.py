"""The accelerator: pulldown-cmark, through pyromark. It must agree with the reference parser."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import chain
from typing import Any

import pyromark

from skill_lint.syntax.outline import LinkKind, Outline, TooDeepError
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
    return _EventReader(text).read()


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


class _Outline(Outline):
    """Paragraphs and list items are most of a document and are seldom asked for, so they wait in byte offsets."""

    def __init__(self, text: str, offset: Callable[[int], int]) -> None:
        super().__init__()
        del self.paragraphs, self.items
        self._text = text
        self._offset = offset
        self.raw_paragraphs: list[tuple[int, int, int]] = []
        self.raw_items: list[tuple[int, int, int]] = []

    @cached_property
    def paragraphs(self) -> list[tuple[int, int, int]]:  # type: ignore[override]
        """The text of an escaped character starts after its backslash."""
        text, places = self._text, self._converted(self.raw_paragraphs)
        return [(start - (text[start - 1] == "\\"), text.index("\n", end - 1), depth) for start, end, depth in places]

    @cached_property
    def items(self) -> list[tuple[int, int, int]]:  # type: ignore[override]
        items = []
        for start, end, depth in self._converted(self.raw_items):
            marker = _NOT_SPACE.search(self._text, start)
            items.append((marker.start() if marker else start, end, depth))
        return items

    def _converted(self, places: list[tuple[int, int, int]]) -> Iterator[tuple[int, int, int]]:
        return ((self._offset(start), self._offset(end), depth) for start, end, depth in places)


class _EventReader:
    """Half a million events pass through here in a large repository, so the commonest are tested for first."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._offset = _offset_converter(text)
        self._events: Any = iter(_PARSER.events_with_range(text, merge_text=True))
        self._found = _Outline(text, self._offset)
        self._depth = 0

    def read(self) -> Outline:
        for event, place in self._events:
            name = _name(event["Start"]) if "Start" in event else ""
            if name in _INLINE_TAGS or not (name or event == "Rule" or "End" in event):
                # The text of a tight list item has no events of its own, and ends with the next block event.
                event, place = self._tight_paragraph(event, place)  # noqa: PLW2901
                name = _name(event["Start"]) if "Start" in event else ""
            if name in ("Item", "BlockQuote"):
                if name == "Item":
                    self._found.raw_items.append((place["start"], place["end"], self._depth))
                self._depth += 1
                if self._depth > MAX_NESTING:
                    raise TooDeepError
            elif name:
                self._block(name, event["Start"], place)
            elif event != "Rule" and (event["End"] == "Item" or "BlockQuote" in event["End"]):
                self._depth -= 1
        if "]:" in self._text:
            definitions = _PARSER.reference_definitions(self._text).values()
            self._found.definitions = sorted(self._offset(found["span"]["start"]) for found in definitions)
        return self._found

    def _block(self, name: str, tag: Any, place: Any) -> None:
        found = self._found
        if name == "Paragraph":
            found.raw_paragraphs.append((place["start"], place["end"], self._depth))
            self._inline(self._events)
            return
        start, end = self._offset(place["start"]), self._offset(place["end"])
        if name == "Heading":
            found.headings.append((start, end, self._depth, int(tag[name]["level"][1]), self._heading_text()))
        elif name == "CodeBlock":
            self._code(tag[name] != "Indented", start, end)
        elif name == "Table":
            self._table()
        elif name == "HtmlBlock":
            found.html.append((start, end))
            self._skip_text()

    def _tight_paragraph(self, event: Any, place: Any) -> tuple[Any, Any]:
        start = place["start"]
        rest = self._events if "Text" in event else chain([(event, place)], self._events)
        event, place, last = self._inline(rest, place)
        self._found.raw_paragraphs.append((start, last["end"], self._depth))
        return event, place

    def _skip_text(self) -> int:
        """Pass over a leaf block, and give the offset at which its last text ends."""
        last = 0
        for event, place in self._events:
            if "End" in event:
                break
            last = place["end"]
        return self._offset(last)

    def _code(self, is_fenced: bool, start: int, end: int) -> None:
        content_end = self._skip_text()
        if is_fenced:
            after = max(content_end, self._text.index("\n", start))
            self._found.fences.append((start, end, self._depth, self._text[start] * 3 in self._text[after:end]))
        else:
            self._found.indented_code.append((start, end))

    def _table(self) -> None:
        rows: list[int] = []
        self._found.tables.append(rows)
        for event, place in self._events:
            if "Text" in event:
                continue
            if "End" in event:
                if event["End"] == "Table":
                    return
            elif (tag := event.get("Start")) in ("TableRow", "TableHead"):
                rows.append(self._offset(place["start"]))
            elif tag != "TableCell":
                self._note(event, place)

    def _heading_text(self) -> str:
        pieces, images = [], 0
        for event, place in self._events:
            if type(event) is str:
                pieces.append("" if images else "\n")
            elif "End" in event:
                if "Heading" in event["End"]:
                    break
                images -= event["End"] == "Image"
            else:
                pieces.append("" if images else event.get("Text") or event.get("Code", ""))
                images += "Image" in event.get("Start", ())
                self._note(event, place)
        return "".join(pieces)

    def _inline(self, events: Any, last: Any = None) -> tuple[Any, Any, Any]:
        """Read up to the next block event. Gives that event, its place, and the place of the event before it."""
        event = place = None
        for event, place in events:
            if "Text" in event:
                pass
            elif "End" in event:
                if type(event["End"]) is not str or event["End"] not in _INLINE_TAGS:
                    break
            elif event == "Rule" or ("Start" in event and _name(event["Start"]) not in _INLINE_TAGS):
                break
            elif type(event) is not str:
                self._note(event, place)
            last = place
        return event, place, last

    def _note(self, event: Any, place: Any) -> None:
        if "Code" in event:
            self._found.code_spans.append((self._offset(place["start"]), self._offset(place["end"])))
        elif "InlineHtml" in event:
            self._found.html.append((self._offset(place["start"]), self._offset(place["end"])))
        elif type(tag := event.get("Start")) is dict:  # of the inline tags, only links and images carry data
            start, end = self._offset(place["start"]), self._offset(place["end"])
            kind: LinkKind = "autolink" if self._text[end - 1] == ">" else "reference"
            if self._text[end - 1] == ")":
                kind = "image" if "Image" in tag else "inline"
            elif kind == "reference" and self._text.startswith("[]", end):
                end += 2
            self._found.links.append((start, end, kind))


def _name(tag: Any) -> str:
    name: str = tag if type(tag) is str else next(iter(tag))
    return name
