import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skill_lint.syntax import reference_parser
from skill_lint.syntax.data import parse_data
from skill_lint.syntax.markdown import parse_markdown
from skill_lint.syntax.slugs import Slugger
from skill_lint.text.source import Source

SAMPLE = """\ufeff---
name: é
---
# Größe *2* `x` ![i](i.png) #

> 1. 結び [a](a\\_b.md "t") and `code
>    span` <a href="h.md" id=top>
>    ~~~py
>    [no](link.md)
>    ~~~

| a | b \\| c |
|---|---|
| [d][] | <https://e.org> |

Under
---

[d]: <d e.md>

    indented

```
open
"""
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=12,
)


@pytest.mark.parametrize("parser", [None, reference_parser.outline], ids=["default", "reference"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"], ids=["LF", "CRLF", "CR"])
def test_every_part_has_its_exact_span(parser, newline):
    document = parse_markdown(Source("a.md", SAMPLE.replace("\n", newline)), parser=parser)

    def texts(spans):
        return [document.source.slice(span).replace(newline, "\n") for span in spans]

    assert texts([document.frontmatter.root.get("name").span]) == ["é"]
    assert [(h.level, h.anchor, h.is_setext) for h in document.headings] == [
        (1, "größe-2-x", False),
        (2, "under", True),
    ]
    assert texts(link.span for link in document.links) == ["i.png", "a\\_b.md", "h.md", "https://e.org", "d e.md"]
    assert document.links[1].target == "a_b.md"
    assert document.source.position(document.links[1].span.start) == (6, 13)
    assert texts(document.reference_links) == ["[d][]"]
    assert texts(document.code_spans) == ["`x`", "`code\n>    span`"]
    assert [(fence.language, fence.depth, fence.is_closed) for fence in document.fences] == [
        ("py", 2, True),
        ("", 0, False),
    ]
    assert document.tables[0].header.cells == ("a", "b \\| c")
    assert texts(item.marker for item in document.list_items) == ["1."]
    assert texts(document.indented_code) == ["indented"]
    assert document.html_anchors == ("top",)


def test_anchors_match_github_slugger(shared):
    fixtures = json.loads((shared / "data/github-slugger-fixtures.json").read_text(encoding="utf-8"))
    slugger = Slugger()
    assert [slugger.anchor(fixture["input"]) for fixture in fixtures] == [fixture["expected"] for fixture in fixtures]


@given(json_values, st.sampled_from([None, 2]), st.booleans())
def test_json_reads_as_the_standard_library_does(value, indent, ensure_ascii):
    text = json.dumps(value, indent=indent, ensure_ascii=ensure_ascii)
    root = parse_data(Source("a.json", text)).root
    assert root.plain() == value
    assert all(json.loads(text[slice(*node.span)]) == node.plain() for node in root.walk())


@pytest.mark.parametrize(
    ("name", "text", "line", "reason"),
    [
        ("a.json", '{\n"a": 1\n"b": 2}', 3, "expected `,` or `}`"),
        ("a.json", "{'a': 1}", 1, "a key in double quotes"),
        ("a.json", '["\\q"]', 1, "invalid escape"),
        ("a.json", "", 1, "the end of the file"),
        ("a.yaml", "a: 1\nb: c: d", 2, "mapping values"),
        ("a.yaml", "a:\n\tb: 1", 2, "indented with a tab"),
        ("a.json", "```json\n{}\n```", 1, "Markdown code fence"),
        ("a.yaml", "a:\xa0b\nc: d", 2, "line 1 holds a no-break space"),
        ("a.yaml", "a: &a [*a]", 1, "nested more than"),
    ],
)
def test_a_syntax_fault_is_located(name, text, line, reason):
    data = parse_data(Source(name, text))
    assert data.source.line_of(data.fault.span.start) == line
    assert reason in data.fault.reason


def test_yaml_oddities_stay_plain_values():
    text = 'a: 2026-13-45\nb: 0x_\nc: "\\ud800"\nd: yes\ne: &e {f: 1}\ng: {<<: *e, h: 2}'
    expected = {"a": "2026-13-45", "b": "0x_", "c": "\ufffd", "d": "yes", "e": {"f": 1}, "g": {"f": 1, "h": 2}}
    assert parse_data(Source("a.yaml", text)).root.plain() == expected


@given(st.binary(max_size=60))
def test_any_bytes_survive_decoding(content):
    source = Source.decode("a.md", content)
    assert source.fault or (source.encode(source.exact), len(source.text)) == (content, len(source.exact))
