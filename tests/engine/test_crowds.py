"""Among many skills, files or names, the indexes and shortlists give the answers that a full search would."""

import json
from itertools import product
from zlib import crc32

import pytest
from pathspec import GitIgnoreSpec

from skill_lint.text import paths
from skill_lint.text.wording import nearest
from skill_lint.workspace.globs import Globs
from support import skill

WORDS = [f"{crc32(bytes([number])):08x}-knot" for number in range(70)]
MEANT = "reef-bowline"
NAMES = [*WORDS, MEANT]
SKILLS = {f"skills/{name}/SKILL.md": skill(name) for name in NAMES}
STEPS = {
    "skills/main.md": skill("lead", "## Workflow\n\n" + "".join(f'Skill("sub-{name}")\n' for name in NAMES)),
    **{f"skills/sub-{name}.md": skill(f"sub-{name}") for name in NAMES},
}
SCENARIO = "tests/scenarios/a.scenario.yaml"
EXPECT = "expect: {status: success}\n"


def crowds(wrong):
    """By case: the rule, the files, and the name that it should offer."""
    return {
        "skill": (
            "scenarios/broken-reference",
            {**SKILLS, SCENARIO: f"skill: {wrong}\nsteps: {{a: [{{report: a}}]}}\n{EXPECT}"},
            MEANT,
        ),
        "step": (
            "scenarios/broken-reference",
            {**STEPS, SCENARIO: f"skill: lead\nsteps: {{sub-{wrong}: [{{report: a}}]}}\n{EXPECT}"},
            f"sub-{MEANT}",
        ),
        "recorded file": (
            "scenarios/broken-reference",
            {
                "SKILL.md": skill(),
                SCENARIO: f"steps: {{knots: [{{report_file: ../reports/{wrong}.txt}}]}}\n{EXPECT}",
                **{f"tests/reports/{name}.txt": "a" for name in NAMES},
            },
            f"../reports/{MEANT}.txt",
        ),
        "step in prose": (
            "scenarios/unknown-sub-skill",
            {**STEPS, "tests/test-scenarios.md": f'Skill("sub-{wrong}")\n'},
            f"sub-{MEANT}",
        ),
        "file of an eval": (
            "scenarios/missing-eval-file",
            {
                "SKILL.md": skill(),
                "evals/evals.json": json.dumps({"evals": [{"files": [f"evals/{wrong}.txt"]}]}),
                **{f"evals/{name}.txt": "a" for name in NAMES},
            },
            f"evals/{MEANT}.txt",
        ),
        "step of a gate": (
            "gates/invalid-file",
            {**SKILLS, "gates.yaml": f"gates:\n  G1:\n    step: {wrong}\n"},
            MEANT,
        ),
        "schema": (
            "schemas/missing-file",
            {
                "SKILL.md": skill(extra=f"input_schema: schemas/{wrong}.json\n"),
                **{f"schemas/{name}.json": '{"type": "object"}' for name in NAMES},
            },
            f"schemas/{MEANT}.json",
        ),
        "anchor": (
            "links/dead-anchor",
            {"SKILL.md": skill(body=f"[a](#{wrong})\n" + "".join(f"## {name}\n" for name in NAMES))},
            f"#{MEANT}",
        ),
    }


@pytest.mark.parametrize("wrong", ["reef-bowlin", "beef-bowline"])
@pytest.mark.parametrize("case", crowds(""))
def test_a_misspelling_at_either_end_is_recognised(repo, case, wrong):
    rule, files, meant = crowds(wrong)[case]
    assert [finding.help for finding in repo.write(files).lint(rule)] == [f"Did you mean `{meant}`?"]


@pytest.mark.parametrize(
    ("word", "expected"), [("Bowlin", "bowline"), ("hitcx", "hitch"), ("bend-x", "bend-b"), ("hitch", None), ("", None)]
)
def test_the_nearest_word(word, expected):
    assert nearest(word, ["bend-b", "bend-a", "bowline", "hitch"]) == expected


@pytest.mark.parametrize(
    ("near", "expected"),
    [("b/c/a.yaml", "b/c/y.md"), ("b/d/a.yaml", "b/x.md"), ("bb/a.yaml", "a/x.md"), ("b/c/z.md", "b/c/z.md")],
)
def test_the_closest_namesake_is_the_first_that_shares_the_most_folders(near, expected):
    assert paths.closest(paths.grouped(["a/x.md", "b/x.md", "b/c/y.md", "b/c/z.md"], str), near) == expected


@pytest.mark.parametrize(("path", "is_matched"), [("a/" * 60 + "c", False), ("a/" * 60 + "b", True), ("a/b", False)])
def test_a_glob_of_many_double_stars(path, is_matched):
    assert Globs(["**/a/" * 20 + "b"]).match(path) is is_matched


@pytest.mark.parametrize("glob", ["**/a/**/b", "a/**/a/b/**/a/", "**/*a*b/**/*/**/b", "**/a/**/a/**", "/*/**/a/**/?"])
def test_double_stars_match_what_they_do_in_pathspec(glob):
    patterns = ["b", f"!{glob}"]
    ours, theirs = Globs(patterns), GitIgnoreSpec.from_lines(patterns)
    for depth in range(1, 7):
        for path in map("/".join, product(("a", "b", "ab"), repeat=depth)):
            assert ours.verdict(path) == theirs.check_file(path).include, path
