"""Input at the limits, and input that fuzzing found."""

import os

import pytest

from skill_lint.workspace.globs import Globs
from support import skill

ENTRY = "skills/knots/SKILL.md"
NEIGHBOUR = {"skills/rope/SKILL.md": skill("rope", "[a](gone.md)")}
ALIAS_BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 12))
PAST_A_LIMIT = {
    "file size": skill(body="A line of text.\n" * 140_000),
    "line length": skill(body="[a](" * 50_000),
    "frontmatter size": skill(extra="key: value\n" * 4000),
    "aliases": skill(extra=ALIAS_BOMB),
    "YAML nesting": skill(extra="a: " + "[" * 5000 + "]" * 5000 + "\n"),
    "Markdown nesting": skill(body=">" * 50_000 + " a"),
}


def rules(repo):
    return [(finding["path"].split("/")[1], finding["rule"]) for finding in repo.report()["findings"]]


@pytest.mark.parametrize("parser", ["", "markdown-it"])
@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_a_file_past_a_limit_is_one_finding_and_the_rest_is_linted(repo, monkeypatch, limit, parser):
    monkeypatch.setenv("SKILL_LINT_PARSER", parser)
    repo.write({ENTRY: PAST_A_LIMIT[limit], **NEIGHBOUR})
    assert rules(repo) == [("knots", "file/too-large"), ("rope", "links/missing-file")]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_named_pipe_is_not_waited_for(repo):
    (repo.write(NEIGHBOUR).root / ENTRY).parent.mkdir()
    os.mkfifo(repo.root / ENTRY)
    assert rules(repo) == [("knots", "file/unreadable"), ("rope", "links/missing-file")]


@pytest.mark.parametrize("info", ["\x0c", "\xa0", "\u2028"])
def test_a_fence_whose_info_is_odd_white_space_crashes_no_rule(repo, info):
    repo.write({ENTRY: skill(body=f"```{info}\nTie it.\n\n## Next\n")})
    assert repo.places("markdown/unclosed-fence") == [f"{ENTRY}:5:1 warning markdown/unclosed-fence"]


def test_a_late_directive_for_an_unknown_version_of_yaml_is_a_finding(repo):
    repo.write({"SKILL.md": skill(), "gates.yaml": ":\n%YAML 1.0\n---\nb: 0o7\n"})
    assert repo.places("gates/invalid-file") == ["gates.yaml:1:1 error gates/invalid-file"]


@pytest.mark.parametrize(
    ("glob", "path", "is_matched"),
    [
        ("/*a[!\x0c\x00a\x00a]*]**", "a\x0fa/`[!a]", False),
        ("a[!b]c", "a/c", False),
        ("a[+-9]c", "a/c", False),
        ("a[!b]c", "a.c", True),
        ("\\[a][]b]*", "[a]]", True),
    ],
)
def test_a_class_in_a_glob_matches_no_slash(glob, path, is_matched):
    assert Globs([glob]).match(path) is is_matched
