"""The fix loop, driven by made-up rules so that each way of going wrong can be provoked."""

import re

import pytest

from skill_lint.api import Edit, Fix, Problem, Span, file_rule, repository_rule, safe_fix, unsafe_fix
from skill_lint.engine.linter import Linter
from skill_lint.engine.project import open_project
from skill_lint.fixing.loop import plan_fixes
from skill_lint.rulebook.catalog import Catalog
from support import skill

KNOTS, SAILS = "knots/SKILL.md", "sails/SKILL.md"


def replacing(name, old, new=None, severity="warning", make=safe_fix):
    @file_rule(f"made-up/{name}", severity)
    def check(file):
        for found in re.finditer(old, file.document.text):
            span = Span(*found.span())
            yield Problem(f"`{found[0]}` is wrong.", span, fix=None if new is None else make(name, Edit(span, new)))

    return check


@repository_rule("made-up/both", "warning")
def both_files(repository):
    spans = {path: re.search("rope", repository.source(path).text) for path in (KNOTS, SAILS)}
    if spans[KNOTS]:
        edits = [Edit(Span(*found.span()), "line", path) for path, found in spans.items()]
        yield Problem("Say line.", path=KNOTS, fix=safe_fix("Say line", *edits))


def plan(repo, *rules, paths=(".",), flags=None, **options):
    project = open_project([repo.root / path for path in paths], flags=flags)
    project.selection.catalog = Catalog(rules)
    project.selection.catalog.rules = list(rules)
    return plan_fixes(Linter(project), **options)


def bodies(result):
    return {
        path: change.after.decode().partition("---\n")[2].partition("---\n")[2] for path, change in result[0].items()
    }


def reasons(result):
    return [reason for _, reason in result.withheld]


def test_a_fix_that_uncovers_another_is_followed_up(repo):
    repo.write({KNOTS: skill(body="AAA AAA\n")})
    result = plan(repo, replacing("a", "AAA", "BBB"), replacing("b", "BBB", "CCC"))
    assert bodies(result) == {KNOTS: "CCC CCC\n"}
    assert (len(result.fixed), result.after.findings) == (4, [])
    assert repo.read(KNOTS).endswith(b"AAA AAA\n")


def test_overlapping_fixes_land_one_after_the_other(repo):
    repo.write({KNOTS: skill(body="XYZ\n")})
    assert bodies(plan(repo, replacing("a", "XY", "y"), replacing("b", "Y?Z", "z"))) == {KNOTS: "yz\n"}


def test_one_edit_that_two_findings_ask_for_is_made_once(repo):
    repo.write({KNOTS: skill(body="X\n")})
    result = plan(repo, replacing("a", "(?<!>)(?=X)", ">"), replacing("b", "(?<!>)(?=X)", ">"))
    assert (bodies(result), len(result.fixed)) == ({KNOTS: ">X\n"}, 2)


def test_fixes_that_undo_each_other_leave_that_file_alone(repo):
    repo.write({KNOTS: skill(body="AAA\n"), SAILS: skill(body="XXX\n")})
    result = plan(repo, replacing("a", "AAA", "BBB"), replacing("b", "BBB", "AAA"), replacing("x", "XXX", "x"))
    assert bodies(result) == {SAILS: "x\n"}
    assert reasons(result) == ["the fixes undo each other"]
    assert [fixed.path for fixed in result.fixed] == [SAILS]


def test_a_fix_that_never_ends_is_cut_off(repo):
    repo.write({KNOTS: skill(body="AAA\n")})
    result = plan(repo, replacing("a", "AAA", "AAAb"))
    assert (result.changes, reasons(result)) == ({}, ["the fixes do not come to an end"])


def test_many_fixes_at_one_spot_all_land(repo):
    @file_rule("made-up/unlisted", "warning")
    def unlisted(file):
        text = file.document.text
        for item in (f"<{number}>" for number in range(30) if f"<{number}>" not in text):
            yield Problem(f"`{item}` is not listed.", fix=safe_fix("List it", Edit(Span(len(text), len(text)), item)))

    repo.write({KNOTS: skill()})
    assert bodies(plan(repo, unlisted))[KNOTS].count("<") == 30


def test_a_refused_fix_is_tried_again_once_the_others_have_landed(repo):
    repo.write({KNOTS: skill(body="AAA XXX\n")})
    rules = replacing("a", "AAA", "a"), replacing("clash", "a XXX"), replacing("x", "XXX", "x", make=unsafe_fix)
    assert bodies(plan(repo, *rules, unsafe=True)) == {KNOTS: "a x\n"}


@pytest.mark.parametrize(("old", "new"), [("Picks", "[Picks"), (r"\A---\n(?=name)", ""), ("BODY", "\0" * 50)])
def test_a_fix_that_breaks_parsing_is_withheld_and_the_others_land(repo, old, new):
    repo.write({KNOTS: skill(body="BODY XXX\n")})
    result = plan(repo, replacing("bad", old, new), replacing("good", "XXX", "x"))
    assert result.changes[KNOTS].after == skill(body="BODY x\n").encode()
    assert reasons(result) == ["knots/SKILL.md would no longer parse"]
    assert [finding.fix for finding in result.after.findings] == [None]


def test_a_fix_that_causes_a_finding_is_withheld(repo):
    repo.write({KNOTS: skill(body="AAA\n")})
    result = plan(repo, replacing("a", "AAA", "BBB"), replacing("b", "BBB"))
    assert (result.changes, reasons(result)) == ({}, ["it would cause made-up/b in knots/SKILL.md"])


def test_a_chain_of_fixes_that_ends_in_harm_is_undone(repo):
    repo.write({KNOTS: skill(body="AAA\n")})
    result = plan(repo, replacing("a", "AAA", "BBB"), replacing("b", "BBB", "CCC"), replacing("c", "CCC"))
    assert (result.changes, result.fixed) == ({}, [])


def test_harm_in_another_file_is_traced_to_its_fix(repo):
    @repository_rule("made-up/needs", "error")
    def needs(repository):
        if "AAA" not in repository.source(KNOTS).text:
            yield Problem("It is gone.", path=SAILS)

    repo.write({KNOTS: skill(body="AAA XXX\n"), SAILS: skill(body="XXX\n")})
    result = plan(repo, needs, replacing("a", "AAA", "a"), replacing("x", "XXX", "x"))
    assert bodies(result) == {KNOTS: "AAA x\n", SAILS: "x\n"}
    assert reasons(result) == ["it would cause made-up/needs in sails/SKILL.md"]


def test_making_a_file_parse_may_bring_findings_to_light(repo):
    repo.write({KNOTS: skill(description="a: b")})
    result = plan(repo, replacing("colon", "a: b", "BBB"), replacing("b", "BBB", severity="error"))
    assert result.changes[KNOTS].after == skill(description="BBB").encode()


@pytest.mark.parametrize(("severity", "expected"), [("warning", {KNOTS: "BBB\n"}), ("error", {})])
def test_an_unsafe_fix_may_trade_its_finding_for_a_warning(repo, severity, expected):
    repo.write({KNOTS: skill(body="AAA\n")})
    rules = replacing("a", "AAA", "BBB", "error", unsafe_fix), replacing("b", "BBB", severity=severity)
    assert bodies(plan(repo, *rules, unsafe=True)) == expected
    assert plan(repo, *rules).changes == {}


def test_only_shown_findings_are_fixed(repo):
    repo.write({KNOTS: skill(body="AAA\n")})
    rule = replacing("a", "AAA", "a", "info")
    assert plan(repo, rule).changes == {}
    assert bodies(plan(repo, rule, flags={"show": "info"})) == {KNOTS: "a\n"}
    assert plan(repo, rule, flags={"show": "info"}, shown=lambda outcome: []).changes == {}


def test_an_overlay_stands_in_for_the_disk(repo):
    repo.write({KNOTS: skill(body="saved\n")})
    typed = skill(body="AAA\n").encode()
    result = plan(repo, replacing("a", "AAA", "a"), overlay={KNOTS: typed})
    assert result.changes == {KNOTS: (typed, skill(body="a\n").encode())}


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"flags": {"exclude": ["sails/"]}}, "it would change sails/SKILL.md, which is excluded"),
        ({"paths": ["knots"]}, "it would also change sails/SKILL.md, which is outside the paths given"),
    ],
)
def test_a_fix_over_two_files_is_withheld_whole_if_one_is_off_limits(repo, options, reason):
    repo.write({"skill-lint.toml": "", KNOTS: skill(), SAILS: skill()})
    assert plan(repo, both_files).groups() == [[KNOTS, SAILS]]
    result = plan(repo, both_files, **options)
    assert (result.changes, reasons(result)) == ({}, [reason])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_file_keeps_its_encoding(repo, encoding):
    mark = "\ufeff" * encoding.startswith("utf")
    repo.write({KNOTS: (mark + skill(body="café AAA\r\nend")).encode(encoding)})
    result = plan(repo, replacing("a", "AAA", "a"))
    assert result.changes[KNOTS].after == (mark + skill(body="café a\r\nend")).encode(encoding)


@pytest.mark.parametrize("new", ['"caf\ufffd"', "café"])
def test_a_fix_that_would_lose_bytes_or_mix_encodings_is_withheld(repo, new):
    repo.write({KNOTS: skill(body="caf").encode() + b"\xe9\n"})
    result = plan(repo, replacing("a", "caf\ufffd", new))
    assert (result.changes, reasons(result)) == ({}, [f"it would lose bytes of {KNOTS}, which is not valid UTF-8"])


def test_re_encoding_lands_alone_and_is_followed_up(repo):
    @file_rule("made-up/wide", "error")
    def wide(file):
        if file.document.source.encoding != "utf-8":
            yield Problem("It is wide.", fix=Fix("safe", "Re-encode", (), to_utf8=True))

    repo.write({KNOTS: ("\ufeff" + skill(body="é AAA\n")).encode("utf-16-le")})
    assert bodies(plan(repo, wide, replacing("a", "AAA", "a"))) == {KNOTS: "é a\n"}


@pytest.mark.parametrize(
    ("edits", "reason"),
    [
        ([Edit(Span(0, 5), "a"), Edit(Span(3, 8), "b")], "its edits overlap or lie outside the file"),
        ([Edit(Span(9000, 9001), "a")], "its edits overlap or lie outside the file"),
        ([Edit(Span(0, 3), "---")], "it changes nothing"),
        ([Edit(Span(0, 0), "a", "../outside.md")], "../outside.md cannot be read as text"),
    ],
)
def test_a_malformed_fix_is_withheld(repo, edits, reason):
    @file_rule("made-up/malformed", "error")
    def malformed(file):
        yield Problem("Wrong.", fix=safe_fix("Mend", *edits))

    repo.write({KNOTS: skill(), "../outside.md": "text"})
    result = plan(repo, malformed)
    assert (result.changes, reasons(result)) == ({}, [reason])
