import json
from xml.etree import ElementTree

import pytest

from skill_lint.cli.triggers import run_triggers
from skill_lint.errors import SkillLintError
from support import skill

QUERIES = "skills/knots/evals/eval_queries.json"
SKILLS = {
    "skills/knots/SKILL.md": skill("knots", description="Picks a knot for tying rope to a post."),
    "skills/rope-care/SKILL.md": skill("rope-care", description="Washes, dries and stores rope."),
}


def queries(*pairs):
    return json.dumps([{"query": query, "should_trigger": expected} for query, expected in pairs], indent=1)


def results(repo):
    return [(result.test.skill.name, result.rank, result.passed) for result in run_triggers(repo.load()).results]


def test_rank_decides_not_the_threshold(repo):
    tests = queries(("which knot holds my hammock tonight", True), ("wash this rope", False), ("store rope", True))
    assert results(repo.write({**SKILLS, QUERIES: tests})) == [
        ("knots", 1, True),
        ("knots", 2, True),
        ("knots", 2, False),
    ]
    repo.write({"skill-lint.toml": "[resolver]\ntrigger-rank = 2\n"})
    assert [passed for _, _, passed in results(repo)] == [True, False, True]


def test_coming_first_on_next_to_nothing_is_no_trigger(repo):
    tests = queries(("bake bread", False), ("post holiday photos, videos, captions, tags, dates online", False))
    assert [passed for _, _, passed in results(repo.write({**SKILLS, QUERIES: tests}))] == [True, True]


def test_only_skills_that_are_installed_together_compete(repo):
    elsewhere = {"other/rope-care/SKILL.md": SKILLS["skills/rope-care/SKILL.md"]}
    repo.write(
        {"skills/knots/SKILL.md": SKILLS["skills/knots/SKILL.md"], **elsewhere, QUERIES: queries(("store rope", True))}
    )
    assert results(repo) == [("knots", 1, True)]


def test_a_manual_skill_triggers_only_by_name(repo):
    manual = skill(extra="disable-model-invocation: true\n")
    repo.write({"skills/knots/SKILL.md": manual, QUERIES: queries(("pick a knot", False), ("/knots", True))})
    assert run_triggers(repo.load()).failed == 0


@pytest.mark.parametrize(
    ("path", "content"),
    [
        ("skills/knots/evals/trigger-eval.json", queries(("a knot", True))),
        ("evals/knots.json", queries(("a knot", True))),
        ("knots-workspace/eval_queries.json", queries(("a knot", True))),
        ("tests/all.triggers.yaml", "skill_name: knots\nqueries:\n  - {query: a knot, should_trigger: true}\n"),
    ],
)
def test_a_file_finds_its_skill(repo, path, content):
    other_evals = {"skills/knots/evals/evals.json": '{"skill_name": "knots", "evals": [{"id": 1, "prompt": "x"}]}'}
    assert results(repo.write({**SKILLS, **other_evals, path: content})) == [("knots", 1, True)]


@pytest.mark.parametrize(
    ("path", "content", "message"),
    [
        ("README.md", "", "No trigger tests found"),
        (QUERIES, "[{", "eval_queries.json:1:3: The trigger tests cannot be read"),
        (QUERIES, "[]", "no list of trigger tests"),
        (QUERIES, '[\n{"query": "x", "should_trigger": "yes"}]', "eval_queries.json:2:34: .*true or false"),
        (QUERIES, '["x"]', "needs a `query`"),
        (QUERIES, '{"skill_name": "knotz", "queries": [1]}', "Did you mean `knots`"),
        ("eval_queries.json", queries(("x", True)), "not clear which skill"),
    ],
)
def test_unusable_tests_never_pass(repo, path, content, message):
    with pytest.raises(SkillLintError, match=message):
        run_triggers(repo.write({**SKILLS, path: content}).load())


def test_every_format_gives_the_failure_and_says_that_it_approximates(repo):
    run = run_triggers(repo.write({**SKILLS, QUERIES: queries(("a knot", True), ("store rope", True))}).load())
    text, report, junit = map(run.render, ("text", "json", "junit"))
    assert "eval_queries.json:6: ranks 2 of 2 with 0.50; `rope-care` leads with 1.00" in text
    assert all("approximation" in each for each in (text, report, junit))
    assert json.loads(report)["summary"] == {"tests": 2, "passed": 1, "failed": 1}
    assert ElementTree.fromstring(junit).get("failures") == "1"
