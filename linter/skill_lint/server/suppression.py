"""Place a suppression comment where it changes nothing else.

A comment in the wrong place ends a table, splits a list or becomes part of a value. So places are tried from
the narrowest to the widest, and the first is taken at which the file still means what it did, to a renderer
and to the file rules.
"""

import json
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from skill_lint.engine.analysis import Analyser, FileResult, Job
from skill_lint.engine.schedule import schedule
from skill_lint.model.roles import ENTRY_ROLES, Role
from skill_lint.queries.codec import restorer
from skill_lint.rulebook.selection import Selection
from skill_lint.syntax.files import Markdown, PlainText, Syntax, Yaml
from skill_lint.syntax.nodes import Node
from skill_lint.syntax.suppressions import MARK, Suppression
from skill_lint.text.patterns import pattern
from skill_lint.text.problem import Edit
from skill_lint.text.source import Source
from skill_lint.text.span import Span

_MARKDOWN = MarkdownIt("commonmark").enable("table")
_OWN_COMMENT = pattern(rf"<!-- {MARK}: (?:(?!<!--).)*? -->")
_SPACE_AROUND_TAGS = pattern(r"(?<!\s)\s++(?=<)|(?<=>)\s+")
_CONTAINERS = pattern(r"(?:[ \t>]|(?:[-+*]|\d{1,9}[.)])(?=[ \t]))*")
_LIST_MARKER = pattern(r"[^ \t>]")
_INDENT = pattern(r"[ \t]*")
_IN_YAML, _IN_HTML = Yaml.comment, Markdown.comment


class Silence(NamedTuple):
    """`reach` completes "Suppress this rule ..."."""

    reach: str
    edits: tuple[Edit, ...]


class _Reading(NamedTuple):
    """`findings` are the rule and the offset of each finding of the file rules, suppressed or not."""

    meaning: object
    suppressions: tuple[Suppression, ...]
    findings: tuple[tuple[str, int], ...] = ()


class SuppressionWriter:
    def __init__(self, source: Source, syntax: Syntax, role: Role | None, selection: Selection) -> None:
        self._analyser = Analyser(selection, schedule(selection).by_role)
        self._source = source
        self._job = Job(source.path, syntax, role)

    def silence(self, rule: str, offset: int) -> Silence | None:
        """None where the file can hold no comment, as in JSON."""
        if self._source.fault or not self._job.syntax.comment:
            return None
        return next((found for found in self._candidates(rule, offset) if self._works(found, rule, offset)), None)

    def _candidates(self, rule: str, offset: int) -> Iterator[Silence]:
        source, parsed = self._source, self._parsed(self._source)
        if not isinstance(parsed, Markdown):
            yield from self._in_yaml(rule, offset, parsed.data.root if isinstance(parsed, Yaml) else None)
            yield self._whole_file(rule, source.start, _IN_YAML)
            return
        document = parsed.document
        header = document.frontmatter
        if header and header.content.covers(offset):
            yield from self._in_yaml(rule, offset, header.root)
        elif offset >= document.body.start and offset > source.start:
            yield from self._in_markdown(rule, offset, document.body.start)
        if header:
            yield self._whole_file(rule, header.content.start, _IN_YAML)
        yield self._whole_file(rule, document.body.start, _IN_HTML)

    def _in_yaml(self, rule: str, offset: int, root: Node | None) -> Iterator[Silence]:
        line = self._source.line_at(offset)
        indent = _INDENT.match(self._source.text, *line)
        yield self._next_line(rule, line.start, (indent[0] if indent else "") + _IN_YAML)
        for key, value in root.pairs if root else ():
            if key.span.start <= offset <= value.span.end:
                last = self._source.line_at(max(value.span.end - 1, key.span.start), ending=True)
                yield self._around(rule, Span(self._source.line_at(key.span.start).start, last.end), _IN_YAML)

    def _in_markdown(self, rule: str, offset: int, body_start: int) -> Iterator[Silence]:
        source = self._source
        line = source.line_at(offset)
        containers = _CONTAINERS.match(source.text, *line)
        prefix = containers[0] if containers else ""
        # Above a list item, the comment is the end of the item before it, or else stands before the whole list.
        outside = _LIST_MARKER.split(prefix)[0]
        for indent in dict.fromkeys((outside, _LIST_MARKER.sub(" ", prefix))):
            yield self._next_line(rule, line.start, indent + _IN_HTML)
        first = source.line_of(body_start)
        for block in _blocks(source.text[body_start:]):
            start, end = (source.line(first + number).start for number in block.map or (0, 0))
            if start <= offset < end:
                end = source.line_at(start + len(source.text[start:end].rstrip()) - 1, ending=True).end
                yield self._around(rule, Span(start, end), _IN_HTML)

    def _next_line(self, rule: str, at: int, form: str) -> Silence:
        return Silence("on this line", (self._comment(at, form, f"disable-next-line {rule}"),))

    def _around(self, rule: str, block: Span, form: str) -> Silence:
        edits = self._comment(block.start, form, f"disable {rule}"), self._comment(block.end, form, f"enable {rule}")
        return Silence("in this block", edits)

    def _whole_file(self, rule: str, at: int, form: str) -> Silence:
        return Silence("in this file", (self._comment(at, form, f"disable-file {rule}"),))

    def _comment(self, at: int, form: str, directive: str) -> Edit:
        source, comment = self._source, form.format(f"{MARK}: {directive}")
        starts_line = source.line_at(at).start == at
        return Edit(Span(at, at), comment + source.newline if starts_line else source.newline + comment, source.path)

    def _works(self, silence: Silence, rule: str, offset: int) -> bool:
        text, moved = self._source.text, offset
        for (at, _), comment, _ in reversed(silence.edits):
            text = text[:at] + comment + text[at:]
            moved += len(comment) if at <= offset else 0
        before, after = self._before, self._read(Source(self._source.path, text))
        if after.meaning != before.meaning or [finding[0] for finding in after.findings] != [
            finding[0] for finding in before.findings
        ]:
            return False
        # A finding at the top of the body moves up to a comment that is put there.
        moved = dict(zip(before.findings, after.findings, strict=True)).get((rule, offset), (rule, moved))[1]
        return any(
            name == rule and covered.covers(moved)
            for suppression in after.suppressions
            for (name, _), covered in zip(suppression.selectors, suppression.covers, strict=False)
        )

    @cached_property
    def _before(self) -> _Reading:
        return self._read(Source(self._source.path, self._source.text))

    def _parsed(self, source: Source) -> PlainText:
        return self._job.syntax(source, expects_frontmatter=self._job.role in ENTRY_ROLES)

    def _read(self, source: Source) -> _Reading:
        parsed = self._parsed(source)
        if not isinstance(parsed, Markdown):
            # A script's first line says what runs it.
            meaning = (
                parsed.data.root and parsed.data.root.plain() if isinstance(parsed, Yaml) else source.text[:2] == "#!"
            )
            return _Reading(meaning, parsed.suppressions())
        document = parsed.document
        header = document.frontmatter
        rendered = _OWN_COMMENT.sub("", _MARKDOWN.render(source.slice(document.body)))
        meaning = (header and (header.root.plain(), header.is_closed), _SPACE_AROUND_TAGS.sub("", rendered).strip())
        result: FileResult = restorer(FileResult)(json.loads(self._analyser.analyse(self._job, parsed).result))
        return _Reading(meaning, result.suppressions, tuple((each.rule, each.span.start) for each in result.findings))


def _blocks(markdown: str) -> list[Token]:
    return [token for token in _MARKDOWN.parse(markdown) if token.level == 0 and token.map]
