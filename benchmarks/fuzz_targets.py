"""What must hold for any input. Each target imports its own code, since only that is to be instrumented."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

Check = Callable[[bytes], None]
PARTS = ("headings", "sections", "paragraphs", "fences", "list_items", "tables", "links", "prose", "html_anchors")


class Target(NamedTuple):
    load: Callable[[], Check]
    instrumented: list[str]


def _text(data: bytes) -> str:
    return data.decode(errors="ignore")


def _modules(package: str, names: str) -> list[str]:
    return [f"skill_lint.{package}.{name}" for name in names.split()]


def yaml_parsers() -> Check:
    from unittest.mock import patch

    from skill_lint.syntax import yaml_nodes
    from skill_lint.syntax.nodes import ParseError

    def check(data: bytes) -> None:
        text = _text(data)
        try:
            either = yaml_nodes.parse_yaml(text, 4)
        except ParseError:
            return
        with patch.object(yaml_nodes, "CParser", None):
            # Equality would take 1 for 1.0 and for True.
            assert repr(yaml_nodes.parse_yaml(text, 4)) == repr(either), text

    return check


def frontmatter() -> Check:
    import skill_lint.syntax.recovery  # noqa: F401
    from skill_lint.syntax.data import parse_data
    from skill_lint.syntax.frontmatter import parse_frontmatter
    from skill_lint.syntax.yaml_lapses import yaml_lapses
    from skill_lint.text.source import Source
    from skill_lint.text.span import Span

    def check(data: bytes) -> None:
        source = Source.decode("a.yaml", data)
        if not (block := parse_frontmatter(source, is_expected=True)):
            if root := parse_data(source).root:
                root.plain()
            return
        assert block.span.start <= block.content.start <= block.content.end <= block.span.end <= len(source.text), data
        assert isinstance(block.root.plain(), dict), data
        if not block.fault and (lapses := yaml_lapses(source, block.root)):
            spaces = [(Span(each.span.start, each.span.start), " " * each.missing) for each in lapses]
            mended = block.reread(source.text, spaces)
            assert repr(mended and mended.plain()) == repr(block.root.plain()), data
        for node in block.root.walk():
            assert block.content.start <= node.span.start <= node.span.end <= block.content.end + 1, (node, data)

    return check


def json_reader() -> Check:
    from skill_lint.syntax.json_nodes import parse_json
    from skill_lint.syntax.nodes import ParseError

    def standard(text: str) -> str | None:
        """The value written out again, with lone surrogates replaced as our reader replaces them."""
        try:
            value = json.loads(text, parse_constant=int)
        except ValueError:
            return None
        return json.dumps(json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace")))

    def check(data: bytes) -> None:
        text = _text(data)
        try:
            root, quirks = parse_json(f"\ufeff{text}", 1)
            read = None if quirks else json.dumps(root.plain())
        except ParseError as error:
            read = standard(text) if error.fault.is_limit else None
        assert read == standard(text), text

    return check


def markdown() -> Check:
    from skill_lint.syntax import fast_parser, reference_parser
    from skill_lint.syntax.markdown import parse_markdown
    from skill_lint.text.source import Source

    def check(data: bytes) -> None:
        source = Source.decode("a.md", _text(data).encode())
        for parser in (fast_parser, reference_parser):
            document = parse_markdown(source, parser=parser.outline)
            for part in PARTS:
                getattr(document, part)
            for element in (*document.headings, *document.links, *document.fences, *document.tables):
                assert 0 <= element.span.start <= element.span.end <= len(source.text), (parser, element, data)

    return check


def file_rules() -> Check:
    from skill_lint.engine.analysis import Analyser, Job
    from skill_lint.engine.schedule import schedule
    from skill_lint.model.roles import Role
    from skill_lint.rulebook.selection import Selection
    from skill_lint.settings.values import Settings
    from skill_lint.syntax import fast_parser, recovery  # noqa: F401
    from skill_lint.syntax.files import Markdown

    selection = Selection(Settings({"profile": "strict", "targets": ["claude-code", "claude-upload"]}))
    analyser = Analyser(selection, schedule(selection).by_role)

    def check(data: bytes) -> None:
        for role in (Role.SKILL, Role.ORCHESTRATOR):
            crashes = analyser.analyse(Job("a/SKILL.md", Markdown, role, content=data)).crashes
            assert not crashes, (crashes, data)

    return check


def suppressions() -> Check:
    from skill_lint.syntax.files import Markdown, Yaml
    from skill_lint.text.source import Source

    def check(data: bytes) -> None:
        is_yaml = data.startswith(b"#")
        source = Source.decode("a.yaml" if is_yaml else "a.md", _text(data).encode())
        found = (Yaml if is_yaml else Markdown)(source).suppressions()
        for comment in found:
            assert all(source.slice(span) == name for name, span in comment.selectors), data
            assert all(span.start <= span.end for span in comment.covers), data
            assert len(comment.covers) in (0, len(comment.selectors)), data

    return check


def dependencies() -> Check:
    from skill_lint.model.graph.dependencies import read_dependencies
    from skill_lint.model.located import Located
    from skill_lint.model.versions import rank, satisfies
    from skill_lint.syntax.json_nodes import parse_json
    from skill_lint.syntax.nodes import ParseError

    def check(data: bytes) -> None:
        version, _, text = _text(data).partition("\n")
        satisfies(version, text)
        sorted(map(rank, (version, text, "1.0.0-a")))
        for written in (text, json.dumps(text)):
            with suppress(ParseError):
                for dependency in read_dependencies({"dependencies": Located("a.json", parse_json(written)[0])}):
                    satisfies(version, dependency.range)
                    assert dependency.place.span.end <= len(written), data

    return check


def globs() -> Check:
    from pathspec import GitIgnoreSpec

    from skill_lint.workspace.globs import Globs, is_valid_glob

    def check(data: bytes) -> None:
        # Short, since pathspec's own expressions backtrack.
        path, *patterns = (line[:24] for line in _text(data).split("\n")[:3])
        # No path of a listing has an empty part.
        path = "/".join(filter(None, path.split("/")))
        usable = [glob for glob in patterns if glob.strip() and is_valid_glob(glob)]
        expected = GitIgnoreSpec.from_lines(usable, backend="simple").check_file(path).include
        # Unlike git, pathspec lets a negated class or a range match a slash, so it is no oracle there.
        is_comparable = "/" not in path or not any(re.search(r"\[(?:[!^]|.*-)", glob) for glob in usable)
        assert Globs(patterns).verdict(path) == expected or not is_comparable, (path, patterns)

    return check


def reports() -> Check:
    from skill_lint.gates.reading.citations import is_attribution
    from skill_lint.gates.reading.entries import entries_in, footnotes
    from skill_lint.gates.reading.report import AgentReport
    from skill_lint.gates.reading.sources import list_sources
    from skill_lint.text.span import Span

    def check(data: bytes) -> None:
        report = AgentReport(_text(data))
        entries_in(report, Span(0, len(report.text)))
        list(footnotes(report))
        list_sources(report, tuple(report.parts))
        is_attribution(report.text)
        assert all(part.span.start <= part.span.end <= len(report.text) for part in report.parts), data

    return check


def expressions() -> Check:
    from skill_lint.model.gate_files.expressions import expression_fault

    def check(data: bytes) -> None:
        expression_fault(_text(data))

    return check


TARGETS = {
    "yaml": Target(yaml_parsers, ["ruamel.yaml", *_modules("syntax", "yaml_nodes yaml_scanner")]),
    "frontmatter": Target(frontmatter, _modules("syntax", "frontmatter recovery yaml_nodes data")),
    "json": Target(json_reader, _modules("syntax", "json_nodes")),
    "markdown": Target(markdown, _modules("syntax", "markdown document fast_parser reference_parser links cells")),
    "rules": Target(
        file_rules, ["skill_lint_rules", *_modules("model", "calls gates.markdown gates.mentions gates.templates")]
    ),
    "suppressions": Target(suppressions, _modules("syntax", "suppressions")),
    "dependencies": Target(dependencies, ["semantic_version", *_modules("model", "graph.dependencies versions")]),
    "globs": Target(globs, ["pathspec", *_modules("workspace", "globs")]),
    "reports": Target(reports, _modules("gates.reading", "report entries sources citations roles labels tiers")),
    "expressions": Target(expressions, ["jmespath", *_modules("model", "gate_files.expressions")]),
}
