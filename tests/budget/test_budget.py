import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skill_lint.model.costs import budget_for
from skill_lint.model.tokens import estimate_tokens
from skill_lint.settings.values import Settings
from support import FIXTURES, run, skill

SENTENCE = "Pass the working end around the post and tuck it under the standing part.\n"


@pytest.mark.parametrize(
    ("text", "tekken"),
    [
        ("Read the tide table, then say when the causeway is safe to cross.\n", 160),
        ("Lis la table des marées, puis indique quand la chaussée est sûre.\n", 170),
        ("Hãy đọc bảng thủy triều rồi cho biết khi nào có thể qua đường an toàn.\n", 200),
        ("اقرأ جدول المد والجزر ثم أخبرني متى يكون الطريق آمنا للعبور.\n", 180),
        ("| `height_m` | 1.25 | [table](references/tides.md) |\n", 210),
    ],
)
def test_the_estimate_is_near_a_real_tokenizers_count(text, tekken):
    assert estimate_tokens(text * 10) == pytest.approx(tekken, rel=0.25)


@given(st.text(st.characters(codec="ascii")))
def test_ascii_stays_below_two_tokens_a_character_with_any_line_ending(text):
    assert 0 <= estimate_tokens(text) <= 2 * len(text)
    assert estimate_tokens(text.replace("\n", "\r\n")) == estimate_tokens(text)


def test_a_call_and_an_allocation():
    budget = budget_for(Settings())
    assert budget.call_cost(1000, 101) == 1251
    assert budget.allocate(4, 14_096) == (14_096, 4096, 6000, 1000)
    assert budget.allocate(0, 14_096).orchestrator == 10_000
    assert budget.allocate(4, 100) == (100, 100, 0, 0)


def test_each_part_is_counted_where_it_is_loaded(repo):
    bundled = {"references/a.md": SENTENCE * 7, "references/b.csv": SENTENCE, "references/c.png": b"\x89PNG\0\0\xff"}
    bundled |= {
        "README.md": SENTENCE,
        "scripts/tie.py": SENTENCE,
        "SKILL.md": skill(description="Ties.", body=SENTENCE * 3),
    }
    repo.write({f"skills/knots/{path}": text for path, text in bundled.items()} | {"skills/a/SKILL.md": skill("a")})
    report = repo.report("budget")
    knots, small = report["skills"]
    assert (knots["always"], knots["on_use"]) == (estimate_tokens("knots: Ties."), estimate_tokens(SENTENCE * 3))
    assert knots["on_demand"] == estimate_tokens(SENTENCE * 7) + estimate_tokens(SENTENCE)
    assert report["summary"]["total"] == report["bundles"][0]["total"] == knots["total"] + small["total"]
    assert [each["name"] for each in repo.report("budget", "--sort", "always")["skills"]] == ["a", "knots"]
    assert [each["name"] for each in repo.report("budget", "skills/a")["skills"]] == ["a"]


def test_a_plugin_counts_its_commands_and_is_held_to_the_listing_limits():
    report = json.loads(run(FIXTURES / "plugin", "budget", "--format", "json", "--context-window", 3000).stdout)
    (plugin,) = report["bundles"]
    assert (plugin["kind"], plugin["skills"]) == ("plugin", ["seed-calendar"])
    assert plugin["always"] > report["summary"]["always"]
    limits = [(use["host"], use["limit"], use["over"]) for use in plugin["listings"]]
    assert limits == [("claude-code", 30, True)]


def test_a_manual_skill_is_listed_only_by_a_host_that_ignores_the_field(repo):
    repo.write({"skills/knots/SKILL.md": skill(extra="disable-model-invocation: true\n")})
    listings = repo.report("budget")["bundles"][0]["listings"]
    assert {use["host"] for use in listings if use["used"]} == {"codex"}


def test_a_harness_shows_its_allocation():
    done = run(FIXTURES / "harness", "budget", "--context-window", 8096)
    rows = [line.split() for line in done.stdout.partition("Allocation")[2].splitlines()]
    assert [(row[2], row[-1] == "over") for row in rows[2:8]] == [("2,400", False), *[("320", True)] * 5]


@pytest.mark.parametrize(("encoding", "bar"), [("utf-8", "▓" * 20), ("cp1252", "=" * 20)])
def test_bars_suit_the_console(repo, encoding, bar):
    repo.write({"skills/knots/SKILL.md": skill(body=SENTENCE * 50), "skills/a/SKILL.md": skill("a")})
    lines = repo.run("budget", "--top", "1", env={"PYTHONIOENCODING": encoding}).stdout.splitlines()
    assert lines[1].startswith("knots")
    assert bar in lines[1]
    assert lines[2] == "and 1 more"


def crowd(folder):
    return {f"{folder}/s{n}/SKILL.md": skill(f"s{n}", description=SENTENCE.strip() * 8) for n in range(25)}


@pytest.mark.parametrize(
    ("files", "rule", "limit", "lifted"),
    [
        ({"k/SKILL.md": skill(body=SENTENCE * 400)}, "long-body", "max-body-tokens = 4000", "max-body-tokens = 0"),
        ({"k/SKILL.md": skill(body="a\n" * 497)}, "long-body", "max-lines = 500", "max-lines = 501"),
        (
            {"k/SKILL.md": skill(description=SENTENCE.strip() * 15)},
            "long-description",
            "max-description-tokens = 100",
            "max-description-tokens = 400",
        ),
        (
            {"k/SKILL.md": skill(), "k/references/a.md": SENTENCE * 1500},
            "long-reference",
            "max-reference-tokens = 100",
            "max-reference-tokens = 0",
        ),
        (crowd(".claude/skills"), "long-listing", "max-listing-tokens = 100", "max-listing-tokens = 9000"),
        (
            {"skills/main.md": skill(body=SENTENCE * 9000), "skills/sub-a.md": skill("sub-a")},
            "over-allocation",
            "context-window = 100000",
            "context-window = 1000000",
        ),
    ],
)
def test_a_rule_is_info_until_the_repository_sets_a_limit(repo, files, rule, limit, lifted):
    repo.write(files)
    for setting, expected in (
        ("", ["warning" if rule == "long-listing" else "info"]),
        (limit, ["warning"]),
        (lifted, []),
    ):
        repo.write({"skill-lint.toml": f"[budget]\n{setting}\n"})
        assert [finding.severity for finding in repo.lint(f"budget/{rule}")] == expected


def test_a_collection_is_not_taken_to_be_installed_whole(repo):
    assert repo.write(crowd("skills")).lint("budget/long-listing") == []
