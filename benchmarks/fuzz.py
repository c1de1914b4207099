"""Fuzz the parsing code and the file rules. Needs atheris, and takes libFuzzer's options.

    python benchmarks/fuzz.py -max_total_time=300 -max_len=600

Keep each input that it finds as a test in tests/engine/test_odd_input.py.
"""

import json
import sys

import atheris

with atheris.instrument_imports(include=["skill_lint", "skill_lint_rules"]):
    from skill_lint.engine.analysis import Analyser
    from skill_lint.model.roles import Role
    from skill_lint.parsing import fast_parser, reference_parser
    from skill_lint.parsing.data import parse_data
    from skill_lint.parsing.markdown import parse_markdown
    from skill_lint.parsing.simple_yaml import parse_simple_yaml
    from skill_lint.parsing.yaml_nodes import parse_yaml
    from skill_lint.rulebook.selection import Selection
    from skill_lint.settings.values import Settings
    from skill_lint.text.source import Source
    from skill_lint.text.span import Span

    ANALYSER = Analyser(Selection(Settings({"profile": "strict", "targets": ["claude-code", "claude-upload"]})))

# Half of all bytes stand for a piece of syntax, so that structure turns up in short inputs.
PIECES = [
    *("---\n", "name: ", "description: ", "\n", "\n\n", "\r\n", "  ", "    ", "\t", "> ", "- ", "1. ", "## ", "```"),
    *(
        "~~~",
        "| a ",
        "|---",
        "|\n",
        "[a]",
        "(b.md)",
        "]: ",
        "![",
        "<!--",
        "-->",
        "<a href=",
        "é",
        "🪢",
        "\ufeff",
        "===\n",
    ),
    *("TODO", "references/a.md", "skill-lint: disable ", "&a ", "*a", ": ", " #", "Step 1", "Workflow", "metadata:\n "),
]
PARTS = ("headings", "sections", "paragraphs", "fences", "list_items", "tables", "links", "prose", "html_anchors")


def check(data: bytes) -> None:
    content = b"".join(PIECES[byte % len(PIECES)].encode() if 0x80 <= byte < 0xF8 else bytes([byte]) for byte in data)
    source = Source.decode("a/SKILL.md", content)
    for parser in (fast_parser, reference_parser):
        document = parse_markdown(source, expects_frontmatter=True, parser=parser.outline)
        for part in PARTS:
            getattr(document, part)
        for role in (Role.SKILL, Role.ORCHESTRATOR):
            crashes = ANALYSER.analyse(document, role).crashes
            assert not crashes, (crashes, content)
    parse_data(Source.decode("a.yaml", content))
    parsed = parse_data(Source.decode("a.json", content))
    if parsed.root and not parsed.quirks:
        json.loads(source.text[source.start :])
    simple = parse_simple_yaml(source.text, Span(0, len(source.text)))
    assert simple is None or simple == parse_yaml(source.text), content


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
