"""Write what an agent gave into a scenario, and change nothing else in the file."""

import io
import json
import os
import textwrap
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.representer import SafeRepresenter

from skill_lint.model.scenarios.shape import shape_problems
from skill_lint.model.scenarios.types import ScenarioError
from skill_lint.syntax.data import parse_data
from skill_lint.syntax.document import blanked
from skill_lint.syntax.nodes import Node
from skill_lint.text.changes import Change, changed
from skill_lint.text.patterns import pattern
from skill_lint.text.problem import Problem
from skill_lint.text.source import Source
from skill_lint.text.span import FILE_START, Span
from skill_lint.workspace.atomic import staged
from skill_lint.workspace.workspace import read_file

Tables = Mapping[str, Mapping[str, Any]]
_COMMENT = pattern(r"(?<!\S)#[^\r\n]*")


def record(root: Path, path: str, tables: Tables) -> None:
    """Set keys of the top-level `tables`, such as `steps`. Raises `ScenarioError`, and then writes nothing.

    The file is read again, since it may have been edited while the agent was at work.
    """
    file = root / path
    data = parse_data(Source.decode(path, read_file(file)))
    if problems := shape_problems(data):
        raise ScenarioError(*problems)
    assert data.root
    content = _edited(data.source, data.root, tables)
    try:
        with staged(file, content) as spare:
            os.replace(spare, file)
    except OSError as error:
        raise ScenarioError(
            Problem(f"The recording cannot be written: {error.strerror}.", FILE_START, path=path)
        ) from error


def _edited(source: Source, root: Node, tables: Tables) -> bytes:
    """An edit counts only if the result reads back as intended. Quoted text is the safer and uglier spelling."""
    before = root.plain()
    wanted = {**before, **{name: {**before.get(name, {}), **table} for name, table in tables.items()}}
    for representer in (_LiteralText, _QuotedText):
        edits = _flow_edits(source, root, tables) if root.style == "flow" else _block(source, root, tables, representer)
        text = changed(source.exact, ((span, new.replace("\n", source.newline)) for span, new in edits))
        content = source.encode(text)
        after = parse_data(Source.decode(source.path, content))
        if after.root and _canonical(after.root.plain()) == _canonical(wanted) and not shape_problems(after):
            return content
    if after.fault and after.fault.is_limit:
        reason, advice = f"with it {after.fault.reason}", "Ask the agent for less, or use a JSON scenario."
    else:
        reason, advice = "the rest of the file would change its meaning", "Remove the YAML anchors from `steps`."
    raise ScenarioError(Problem(f"The recording was not written: {reason}.", FILE_START, advice, source.path))


def _canonical(value: Any) -> str:
    return json.dumps(value, sort_keys=True)


def _flow_edits(source: Source, root: Node, tables: Tables) -> Iterator[Change]:
    """JSON, which is YAML too."""
    first = root.pairs[0][0].span.start
    margin = source.text[source.line_at(first).start : first]
    margin = margin if margin.isspace() else ""
    for name, table in tables.items():
        old = root.get(name)
        text = json.dumps({**(old.plain() if old else {}), **table}, indent=margin or None, ensure_ascii=False)
        text, end = text.replace("\n", f"\n{margin}"), root.pairs[-1][1].span.end
        lead = f"\n{margin}" if margin else " "
        yield (old.span, text) if old else (Span(end, end), f',{lead}"{name}": {text}')


def _block(source: Source, root: Node, tables: Tables, representer: type[SafeRepresenter]) -> Iterator[Change]:
    whole = {}
    for name, table in tables.items():
        old = root.get(name)
        if old and old.style == "block":
            yield from _set_pairs(source, old, table, representer)
        else:
            whole[name] = {**(old.plain() if old else {}), **table}
    yield from _set_pairs(source, root, whole, representer)


def _set_pairs(
    source: Source, parent: Node, values: Mapping[str, Any], representer: type[SafeRepresenter]
) -> Iterator[Change]:
    """Replace or append pairs of a block map. The comments within a replaced pair move to its head."""
    margin = " " * (source.position(parent.pairs[-1][0].span.start).column - 1)
    end = source.line_at(_tokens(*parent.pairs[-1])[-1].end - 1).end
    for name, value in values.items():
        head, _, rest = _yaml({name: value}, representer).partition("\n")
        key, old = parent.key(name), parent.get(name)
        if key and old:
            tokens = _tokens(key, old)
            span = Span(key.span.start, source.line_at(tokens[-1].end - 1).end)
            scalars = (token.shift(-span.start) for token in tokens if source.text[token.start] not in "[{")
            for comment in _COMMENT.finditer(blanked(source.exact[span.start : span.end], scalars)):
                is_beside_key = span.start + comment.start() < source.line_at(span.start).end
                head += f"  {comment[0]}" if is_beside_key else f"\n{margin}  {comment[0]}"
        else:
            span, head = Span(end, end), f"\n{margin}{head}"
        yield span, head + (rest and "\n" + textwrap.indent(rest, margin, lambda line: line != "\n"))


def _tokens(key: Node, value: Node) -> list[Span]:
    """The scalars and bracketed values of a pair, by where they end. An alias lies elsewhere, and is left out."""
    nodes = [key, *(part for node in value.walk() for part in (node, *(name for name, _ in node.pairs)))]
    spans = {node.span for node in nodes if node.style != "block" and node.span.start >= key.span.start}
    return sorted(spans, key=lambda span: span.end)


def _yaml(value: Any, representer: type[SafeRepresenter]) -> str:
    dumper, stream = YAML(typ="safe", pure=True), io.StringIO()
    dumper.Representer = representer
    dumper.default_flow_style = False
    dumper.sort_base_mapping_type_on_output = False  # type: ignore[assignment]
    dumper.width = 1 << 30
    dumper.indent(mapping=2, sequence=4, offset=2)
    dumper.dump(value, stream)
    return stream.getvalue().removesuffix("\n")


class _QuotedText(SafeRepresenter):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_text(self, text: str) -> Any:
        return self.represent_scalar("tag:yaml.org,2002:str", text, style=self.style_for(text))

    def style_for(self, text: str) -> str | None:
        return '"'


class _LiteralText(_QuotedText):
    """A report is kept line for line, so that a diff of the recording can be read."""

    def style_for(self, text: str) -> str | None:
        if not text.replace("\n", "").isprintable() or text.endswith("\n\n") or text[:1].isspace():
            return '"'
        return "|" if "\n" in text else None


_QuotedText.add_representer(str, _QuotedText.represent_text)
