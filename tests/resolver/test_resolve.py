import json

import pytest

from skill_lint.resolver.ranking import Resolver
from support import FIXTURES, run, skill

SKILLS = {
    "skills/knots/SKILL.md": skill("knots", description="Picks a knot for tying rope to a post."),
    "skills/tides/SKILL.md": skill("tides", description="Reads charts.", extra="triggers: [high water, tide table]\n"),
    "skills/rope-care/SKILL.md": skill("rope-care", description="Washes, dries and stores rope."),
}


def resolved(repo, *arguments):
    done = repo.run("resolve", *arguments, "--format", "json")
    return done.returncode, json.loads(done.stdout)


def ranking(repo, query, embedder=None):
    repository = repo.load()
    return Resolver(repository, repository.graph.skills, embedder).rank(query)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("Rope-Care", ("rope-care", "name", 1)),
        ("/knots at high water", ("knots", "name", 1)),
        ("When is HIGH  water, and which knot?", ("tides", "trigger", 1)),
        ("how do I wash and store ropes", ("rope-care", "score", 1)),
        ("water table", ("tides", "score", 1)),
        ("wash a boat", None),
        ("thigh waterproofs", None),
        ("charts", None),
        ("what is it", None),
    ],
)
def test_the_winner(repo, query, expected):
    winner = ranking(repo.write(SKILLS), query).winner
    assert (winner and (winner.skill.name, winner.reason, winner.score)) == expected


SCANNERS = {
    "semgrep": "Runs a Semgrep scan with published rule sets. Use when asked to scan code or to find vulnerabilities.",
    "semgrep-rule-creator": "Makes a new Semgrep rule for a bug pattern. Use when writing rules.",
    "semgrep-rule-porter": "Ports an existing Semgrep rule to another language.",
    "query-tuner": "Speeds up slow SQL. Do not use for finding injection or writing scanner rules.",
}


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("write a semgrep rule that finds SQL injection", "semgrep-rule-creator"),
        ("our release is due and legal wants proof, so scan the payment code for vulnerabilities", "semgrep"),
        ("finding injection", None),
        ("write a haiku about rain", None),
    ],
)
def test_a_plain_skill_is_chosen_by_its_telling_words(repo, query, expected):
    repo.write({f"skills/{name}/SKILL.md": skill(name, description=text) for name, text in SCANNERS.items()})
    winner = ranking(repo, query).winner
    assert (winner and winner.skill.name) == expected


def test_a_harness_keeps_the_share_of_keywords(repo):
    repo.write({"skills/main.md": SKILLS["skills/rope-care/SKILL.md"]})
    assert [(m.score, m.relevance) for m in ranking(repo, "wash dry rope boat deck").matches] == [(0.6, None)]


def test_the_terms_are_weighted(repo):
    class Half:
        name = "half"

        def similarities(self, query, texts):
            return [0.5] * len(texts)

    assert ranking(repo.write(SKILLS), "wash a boat", Half()).matches[0].score == 0.7 * 0.5 + 0.3 * 0.5
    repo.write({"skill-lint.toml": "[resolver]\nkeyword-weight = 0.2\nsemantic-weight = 0.4\nthreshold = 0.3\n"})
    assert ranking(repo, "wash a boat", Half()).winner.score == 0.3


def test_a_repository_adds_stop_words(repo):
    repo.write({**SKILLS, "skill-lint.toml": '[resolver]\nstop-words = ["boats"]\n'})
    assert ranking(repo, "wash a boat").winner.score == 1


def test_the_longer_trigger_wins(repo):
    repo.write({**SKILLS, "skills/zones/SKILL.md": skill("zones", extra="triggers: [very high water]\n")})
    assert ranking(repo, "very high water").winner.skill.name == "zones"


def test_the_command_shows_each_term_and_fails_below_the_threshold(repo):
    done = repo.write(SKILLS).run("resolve", "wash a boat")
    assert done.returncode == 1
    assert "0.500       1/2         -  rope-care  wash" in done.stdout
    assert "no embeddings" in done.stdout
    assert "No skill reaches the threshold of 0.6" in done.stdout
    code, report = resolved(repo, "wash a boat", "--top", "1")
    assert (code, report["winner"], report["weights"]) == (1, None, {"keyword": 1, "semantic": 0})
    assert [(each["name"], each["keyword"], each["semantic"]) for each in report["ranking"]] == [
        ("rope-care", 0.5, None)
    ]


def test_paths_narrow_the_candidates(repo):
    _, report = resolved(repo.write(SKILLS), "rope", "skills/knots")
    assert [each["name"] for each in report["ranking"]] == ["knots"]


def test_the_winners_dependencies_are_checked_all_the_way(repo):
    needs = "dependencies: [rope-care@^2, {type: package, spec: numpy}]\n"
    care = "version: 1.0.0\ndependencies: [{type: file, spec: soap.md}]\n"
    repo.write(
        {"skills/knots/SKILL.md": skill(extra=needs), "skills/rope-care/SKILL.md": skill("rope-care", extra=care)}
    )
    code, report = resolved(repo, "knots")
    assert code == 1
    assert [(need["skill"], need["name"], need["status"]) for need in report["needs"]] == [
        ("knots", "rope-care ^2", "missing"),
        ("knots", "numpy", "unchecked"),
        ("rope-care", "soap.md", "missing"),
    ]
    repo.write({"skills/knots/SKILL.md": skill(extra=needs.replace("^2", "^1")), "skills/rope-care/soap.md": "Soap."})
    assert resolved(repo, "knots")[0] == 0


def test_a_dependency_cycle_cannot_run(repo):
    repo.write(
        {f"skills/{a}/SKILL.md": skill(a, extra=f"dependencies: [{b}]\n") for a, b in (("a-a", "b-b"), ("b-b", "a-a"))}
    )
    done = repo.run("resolve", "a-a")
    assert done.returncode == 1
    assert "form a cycle" in done.stdout


def test_a_tool_is_missing_only_from_a_given_list(repo):
    repo.write({"skills/knots/SKILL.md": skill(extra="allowed-tools: Bash(git log:*) mcp__rope__tie\n")})
    code, report = resolved(repo, "knots")
    assert (code, [(n["name"], n["status"]) for n in report["needs"]]) == (
        0,
        [("Bash", "found"), ("mcp__rope__tie", "unchecked")],
    )
    code, report = resolved(repo, "knots", "--tool", "Bash")
    assert (code, [need["status"] for need in report["needs"]]) == (1, ["found", "missing"])


def test_the_harness_fixture_resolves_with_its_steps():
    done = run(FIXTURES / "harness", "resolve", "May I cross the causeway on Friday?")
    assert done.returncode == 0
    assert "`causeway-crossing-advisor` is chosen" in done.stdout
    assert done.stdout.count("found  skill") == 5


def test_bad_usage_exits_2(repo):
    assert "No skill found" in repo.run("resolve", "knots").stderr
    assert repo.write(SKILLS).run("resolve", " ").returncode == 2


def test_names_stay_text(repo):
    done = repo.write({"skills/knots/SKILL.md": skill('"a\\e[2Jb"')}).run("resolve", "rope")
    assert "a\\x1b[2Jb" in done.stdout


def test_a_choice_says_why(repo):
    repository = repo.write(SKILLS).load()
    resolver = Resolver(repository, repository.graph.skills)
    assert resolver.rank("a tide table").winner.skill.name == "tides"
    assert (resolver.rank("cake").winner, resolver.rank("cake").verdict) == (None, "No skill matches the query.")
