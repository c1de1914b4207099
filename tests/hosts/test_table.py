import pytest

from skill_lint.views.hosts import host_report, host_table
from support import skill


@pytest.mark.parametrize(
    ("text", "verdicts"),
    [
        (skill(), "loads loads loads loads loads loads"),
        (skill(extra="disable-model-invocation: true\n"), "loads dropped loss loads loads loss"),
        ("\ufeff" + skill(), "loads loads dropped loads loads dropped"),
        (skill(description="Use when: tying"), "loads dropped loads dropped loads loads"),
        (skill(extra="name: knots\n"), "loss dropped dropped dropped loads loads"),
        (skill("hitches"), "loads loads loads dropped loads loads"),
        ("---\ndescription: Ties.\n---\n", "loads dropped loads dropped dropped dropped"),
        ("# Knots\n", "loss dropped dropped dropped dropped dropped"),
    ],
)
def test_verdicts(repo, text, verdicts):
    report = host_report(repo.write({"skills/knots/SKILL.md": text}).load())
    assert report["hosts"] == ["claude-code", "claude-upload", "codex", "copilot", "cursor", "gemini"]
    cells = report["skills"][0]["hosts"].values()
    assert [cell["verdict"] for cell in cells] == verdicts.split()
    assert all(cell["reasons"] for cell in cells if cell["verdict"] != "loads")


def test_the_table_gives_each_reason_once(repo):
    repo.write(
        {".claude/skills/knots/SKILL.md": skill(), "skills/bends/SKILL.md": skill("bends", extra="model: opus\n")}
    )
    assert host_table(repo.load(targets=["claude-code", "codex", "gemini"])).splitlines() == [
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
