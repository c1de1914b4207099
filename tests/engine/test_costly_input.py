"""Input that takes a shortcut to stay linear still gives the right answer."""

import math
import unicodedata

import pytest

from skill_lint.gates.declarative.terms import term_pattern
from skill_lint.syntax.data import parse_data
from skill_lint.syntax.markdown import parse_markdown
from skill_lint.text.normal_forms import normalize
from skill_lint.text.source import Source
from skill_lint.workspace.globs import Globs
from support import skill


@pytest.mark.parametrize(("path", "is_matched"), [("a" * 60, False), ("x/" + "a" * 60 + "b", True), ("aab", False)])
def test_a_glob_of_many_stars(path, is_matched):
    assert Globs(["# a comment", "*a" * 20 + "*b"]).match(path) is is_matched


@pytest.mark.parametrize(("text", "is_found"), [("*" * 300, False), ("* ** * * * * * x", True)])
def test_a_term_made_of_markup(text, is_found):
    assert bool(term_pattern("* * * * * * x").search(text)) is is_found


def test_long_text_is_normalised_as_a_whole():
    text = "Ke\u0302\u0301t lua\u0302\u0323n " * 50
    assert normalize("NFC", text) == unicodedata.normalize("NFC", text)


@pytest.mark.parametrize(("row", "is_refused"), [("a", True), ("|" * 301, False)])
def test_tables_may_not_leave_out_too_many_cells(row, is_refused):
    table = "|a" * 300 + "\n" + "|-" * 300 + "\n" + f"{row}\n" * 200
    assert bool(parse_markdown(Source("a.md", table)).source.fault) is is_refused


@pytest.mark.parametrize(
    "text",
    [
        "```text\n" + "|-" * 20 + "|\n" + "a log line\n" * 3000 + "```\n",
        "|a" * 12 + "\n" + "|-" * 12 + "\n```csv\n" + "a,b\n" * 5000 + "```\n",
        "|a" * 12 + "\n" + "|-" * 12 + "\n## Data\n" + "a,b\n" * 5000,
        "|a" * 12 + "\n" + "|-" * 12 + "\n" + "- a\n" * 5000,
    ],
    ids=["in code", "before code", "before a heading", "before a list"],
)
def test_lines_that_are_no_table_rows_leave_out_no_cells(text):
    assert not parse_markdown(Source("a.md", text)).source.fault


def test_long_headings_are_compared_whole(repo):
    start = "## " + "word " * 120
    repo.write({"knots/SKILL.md": skill(body=f"{start}one {{#here}}\n\n{start}two\n\n[x](#here) [y](#gone)\n")})
    assert repo.places("links/dead-anchor", "sections/repeated-heading") == [
        "knots/SKILL.md:9:16 warning links/dead-anchor"
    ]


@pytest.mark.parametrize("unit", ["# a\n", "- a\n", "- - - - a\n", "[a](b) " * 9 + "\n", "|a|b|\n", "*a* " * 9 + "\n"])
def test_markdown_of_too_many_elements_is_refused(unit):
    text = "|a|b|\n|-|-|\n" + unit * (2_000_000 // len(unit))
    assert "150,000 lines and marks" in parse_markdown(Source("a.md", text)).source.fault.reason


@pytest.mark.parametrize(
    ("unit", "name"),
    [("# a\n", "headings"), ("[a](b)\n", "links"), ("~~~\n~~~\n", "code blocks"), ("a/b/c.md\n", "paths of files")],
)
def test_the_dearest_elements_have_a_lower_limit(unit, name):
    assert not parse_markdown(Source("a.md", unit * 20_000)).source.fault
    assert parse_markdown(Source("a.md", unit * 20_001)).source.fault.reason == f"it has more than 20,000 {name}"


def test_the_findings_of_one_rule_in_one_file_are_limited(repo):
    repo.write({"knots/SKILL.md": skill(body="## Uses\n\n" + "[a](#uses-)\n" * 1200)})
    *shown, last = repo.lint("links/dead-anchor")
    assert len(shown) == 1000
    assert last.message == "The file has more than 1,000 findings of this rule, and the rest are not shown."
    assert last.severity == shown[0].severity


def test_json_of_too_many_comments_is_refused():
    assert parse_data(Source("a.json", "{}" + "//\n" * 20_001)).fault.is_limit


def test_two_megabytes_of_prose_are_read():
    assert not parse_markdown(Source("a.md", f"# Knots\n\n{'Tie it and pull it tight. ' * 40}\n\n" * 1900)).source.fault


@pytest.mark.parametrize("name", ["a.json", "a.yaml"])
def test_data_of_too_many_values_is_refused(name):
    fault = parse_data(Source(name, "[" + "1," * 100_000 + "1]")).fault
    assert (fault.reason, fault.is_limit) == ("it holds more than 100,000 keys and values", True)


@pytest.mark.parametrize(
    "number", ["0x" + "f" * 5000, "0o" + "7" * 5000, "0b" + "1" * 15000, "9" * 5000, "9" * 400], ids=len
)
def test_a_number_too_large_for_a_float_is_infinite(repo, number):
    assert parse_data(Source("a.yaml", f"[{number}, -{number}]")).root.plain() == [math.inf, -math.inf]
    assert not number.isdigit() or parse_data(Source("a.json", number)).root.value == math.inf
    repo.write({"knots/SKILL.md": skill(extra=f"version: {number}\n"), "knots/gates.yaml": f"version: {number}\n"})
    assert repo.run().returncode == 1


@pytest.mark.parametrize("line", ["version = 0x{}", "ignore = [0o{}]"])
def test_an_oversized_number_in_the_settings_is_located(repo, line):
    done = repo.write({"knots/SKILL.md": skill(), "skill-lint.toml": "\n" + line.format("7" * 5000)}).run()
    assert done.returncode == 2
    assert "skill-lint.toml:2:1: The number is too large" in done.stderr


def test_a_link_deeper_than_any_path_is_just_dead(repo):
    repo.write({".gitignore": "a/\n", "skills/knots/SKILL.md": skill(body=f"[a]({'a/' * 20_000}b.md)")})
    assert [finding.severity for finding in repo.lint("links/missing-file")] == ["error"]
