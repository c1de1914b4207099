"""The verdicts here are those of npm's `yaml` 2.9 and js-yaml 5.6."""

import pytest

from skill_lint.syntax.nodes import ParseError
from skill_lint.syntax.yaml_nodes import parse_yaml
from support import skill

PATH = "skills/knots/SKILL.md"
RULE = "frontmatter/unportable-yaml"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("a: b\t", "b"),
        ("a:\tb", "b"),
        ("a\t: b", "b"),
        ("a: b\tc \t d", "b\tc \t d"),
        ('a: "b"\t# c', "b"),
        ("a: b\t\n  \tc", "b c"),
        ("a: b\n\t\n\t# c", "b"),
        ("a:\n-\tb", ["b"]),
        ("a: [b\tc,\td]\t", ["b\tc", "d"]),
        ("a: !!str\t1", "1"),
        ("a: |\t# c\n  b\t\n  \tc", "b\t\n\tc\n"),
        ("a: >\n \n  b\n  c", "\nb c\n"),
    ],
)
def test_white_space_that_yaml_allows(text, value, newline):
    assert parse_yaml(f"{text}\n".replace("\n", newline)).plain() == {"a": value}


@pytest.mark.parametrize(
    "text", ["\ta: b", "a:\n\tb: c", "a:\n  \tb: c", "a: b\n\tc", "a:\n-\tb: c", "a: |\n\tb", "a: >\n    \n  b"]
)
def test_white_space_that_yaml_forbids(text):
    with pytest.raises(ParseError):
        parse_yaml(text)


def test_a_skill_with_tabs_has_no_finding(repo):
    assert repo.write({PATH: skill(name="\tknots\t", extra="license:\tMIT\tor ISC\t\n")}).lint("frontmatter") == []


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("before", "after", "severity"),
    [
        ("license: 'MIT\nor\n\n# ISC'", "license: 'MIT\n  or\n\n  # ISC'", "warning"),
        ("paths: [a,\n# why\nb\n]", "paths: [a,\n# why\n  b\n  ]", "warning"),
        ('metadata:\n  a: "b\n  c"', 'metadata:\n  a: "b\n    c"', "warning"),
        ('paths:\n- "a\nb"', 'paths:\n- "a\n  b"', "warning"),
        ("license:\n>\n  MIT", "license:\n  >\n  MIT", "warning"),
        ('license: "MIT"# why', 'license: "MIT" # why', "warning"),
        ("paths: [a#b,# why\n  c]# so", "paths: [a#b, # why\n  c] # so", "warning"),
        ("paths: [\n  a\n]", "paths: [\n  a\n  ]", "info"),
    ],
)
def test_what_javascript_refuses_is_mended_with_spaces(repo, before, after, severity, newline):
    before, after = (skill(extra=f"{lines}\n").replace("\n", newline) for lines in (before, after))
    assert [finding.severity for finding in repo.write({PATH: before}).lint(RULE)] == [severity]
    assert repo.after_fix(RULE) == ("safe", {PATH: after.encode()})
    assert parse_yaml(before.split("---")[1]).plain() == parse_yaml(after.split("---")[1]).plain()
    assert repo.write({PATH: after}).lint(RULE) == []


@pytest.mark.parametrize("lines", ['license: "MIT\ncompatibility: none"', 'license: "Clause"#7'])
def test_text_that_may_be_meant_otherwise_has_no_fix(repo, lines):
    assert [finding.fix for finding in repo.write({PATH: skill(extra=f"{lines}\n")}).lint(RULE)] == [None]


@pytest.mark.parametrize("lines", ['license: "a#b\n c" # d', "paths:\n  [a,\n b]", "a: &a [b,\n c]\nd:\n  e: *a"])
def test_what_every_reader_accepts(repo, lines):
    assert repo.write({PATH: skill(extra=f"{lines}\n")}).lint(RULE) == []
