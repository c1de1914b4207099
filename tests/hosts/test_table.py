import pytest

from skill_lint.views.hosts import host_report, host_table
from support import skill


@pytest.mark.parametrize(
    ("text", "verdicts"),
    [
        (skill(), "loads loads loads loads loads loads loads"),
        (skill(extra="disable-model-invocation: true\n"), "loads dropped loss loads loads loss loss"),
        ("\ufeff" + skill(), "loads loads dropped loads loads loads loads"),
        (skill(description="Use when: tying"), "loads dropped loads dropped loads loads loads"),
        (skill(extra="name: knots\n"), "loads dropped dropped dropped loads loads dropped"),
        (skill("hitches"), "loads loads loads loads loads loads loads"),
        ("---\ndescription: Ties.\n---\n", "loads dropped loads loads dropped dropped dropped"),
        ("# Knots\n", "loss dropped dropped dropped dropped dropped dropped"),
    ],
)
def test_verdicts(repo, text, verdicts):
    report = host_report(repo.write({"skills/knots/SKILL.md": text}).load())
    assert report["hosts"] == ["claude-code", "claude-upload", "codex", "copilot", "cursor", "gemini", "opencode"]
    cells = report["skills"][0]["hosts"].values()
    assert [cell["verdict"] for cell in cells] == verdicts.split()
    assert all(cell["reasons"] for cell in cells if cell["verdict"] != "loads")


def test_the_table_gives_each_reason_once(repo):
    repo.write(
        {".claude/skills/knots/SKILL.md": skill(), "skills/bends/SKILL.md": skill("bends", extra="model: opus\n")}
    )
    assert host_table(repo.load(targets=["claude-code", "codex", "gemini"])).splitlines() == [
        "host         loads  loss  dropped  facts",
        "claude-code  2      0     0        observed in 2.1.358",
        "codex        0      1     1        observed in 0.177.4",
        "gemini       0      1     1        observed in 0.72.0",
        "",
        "skill  claude-code  codex    gemini",
        "knots  loads        dropped  dropped",
        "    codex, gemini: `.claude/skills` is not searched",
        "bends  loads        loss     loss",
        "    codex, gemini: `model` is ignored",
        "",
        "In no host's folder, and judged as if installed: 1 skill.",
    ]


def test_the_command_prints_both_forms(repo):
    repo.write({".claude/skills/knots/SKILL.md": skill()})
    assert "knots  dropped" in repo.run("list", "--hosts", "--target", "codex").stdout
    assert repo.report("list", "--hosts")["skills"][0]["hosts"]["copilot"] == {"verdict": "loads", "reasons": []}


def test_a_host_that_was_never_run_is_marked(repo):
    repo.write({"skills/knots/SKILL.md": skill(), "skill-lint.toml": '[hosts.mine]\nextends = "codex"\n'})
    observed = repo.report("list", "--hosts")["observed"]
    assert [host for host, version in observed.items() if not version] == ["claude-upload", "cursor", "mine"]
    assert repo.run("list", "--hosts").stdout.count("never run") == 3


def test_of_many_skills_only_those_with_a_reason_are_listed(repo):
    repo.write({f"skills/knot-{n}/SKILL.md": skill(f"knot-{n}", extra="model: opus\n" * (n == 7)) for n in range(30)})
    assert repo.run("list", "--hosts").stdout.count("knot-") == 1
    assert repo.run("list", "--hosts", "--all").stdout.count("knot-") == 30


def test_many_skills_with_one_reason_share_a_line(repo):
    repo.write({f"skills/knot-{n}/SKILL.md": skill(f"knot-{n}", extra="model: opus\n") for n in range(40)})
    repo.write({"skills/bends/SKILL.md": "\ufeff" + skill("bends")})
    assert host_table(repo.load(targets=["claude-code", "codex"])).splitlines()[4:7] == [
        "verdict  skills  reason",
        "dropped  1       codex: the file starts with a byte order mark (bends)",
        "loss     40      codex: `model` is ignored (as in knot-0)",
    ]
    assert repo.run("list", "--hosts", "--all").stdout.count("knot-") == 40


def test_the_rarest_of_many_reasons_are_counted(repo):
    repo.write({f"skills/knot-{n}/SKILL.md": skill(f"knot-{n}", extra=f"key-{n}: a\n") for n in range(70)})
    assert "And 10 more reasons." in host_table(repo.load(targets=["claude-upload"]))
