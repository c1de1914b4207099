"""With no target, a skill's place says which hosts it is meant for, and that decides severities."""

import json
import sys

import pytest

from support import skill

MAIN = "claude-code codex copilot gemini opencode"
MANIFEST = '{"name": "sailing"}'
NAMELESS = "---\ndescription: Ties.\n---\n"


@pytest.mark.parametrize(
    ("folder", "others", "hosts"),
    [
        ("skills", {}, MAIN),
        ("skills", {"CLAUDE.md": "# Notes\n", ".claude/settings.json": "{}"}, MAIN),
        (".claude/skills", {}, "claude-code"),
        (".claude/skills", {".cursor/rules/a.mdc": "a"}, "claude-code"),
        (".claude/skills", {".github/copilot-instructions.md": "a"}, "claude-code copilot"),
        ("app/.gemini/skills", {}, "gemini"),
        (".cursor/skills", {}, "cursor"),
        (".opencode/skill", {}, "opencode"),
        (".agents/skills", {}, "codex copilot gemini opencode"),
        (".agents/skills", {".codex/config.toml": "a = 1"}, "codex"),
        ("skills", {".claude-plugin/plugin.json": MANIFEST}, "claude-code"),
        (
            "skills",
            {".claude-plugin/plugin.json": MANIFEST, "skills/knots/agents/openai.yaml": "{}"},
            "claude-code codex",
        ),
        ("skills", {".codex-plugin/plugin.json": MANIFEST, "gemini-extension.json": MANIFEST}, "codex gemini"),
        ("skills", {"README.md": "Copy it to `~/.claude/skills`.\n"}, "claude-code"),
        ("skills", {"README.md": "Copy it to `~/.claude/skills`. It works in Codex too.\n"}, "claude-code codex"),
        ("skills", {"README.md": "For Cursor, copy it to `.agents/skills`.\n"}, MAIN),
        ("skills", {"README.md": "Copy it to `~/.claude/skills`, or run `npx skills add rope`.\n"}, MAIN),
        ("skills", {"README.md": "The installer links it all into `~/.claude`.\n"}, "claude-code"),
        ("skills", {"README.md": "Written with Claude.\n"}, MAIN),
        ("skills-codex", {".claude/skills/knots/SKILL.md": skill()}, "claude-code codex"),
        ("ports/gemini/skills", {".claude/skills/knots/SKILL.md": skill()}, "claude-code gemini"),
        ("skills/gemini", {}, MAIN),
        (".kiro/skills", {".codex/skills/knots/SKILL.md": skill(), ".codex/config.toml": "a = 1"}, "codex"),
    ],
)
def test_the_hosts_follow_from_folders_and_manifests(repo, folder, others, hosts):
    outcome = repo.write({f"{folder}/knots/SKILL.md": skill(), **others}).outcome("frontmatter")
    assert [host.id for host in outcome.assumed_hosts] == hosts.split()


@pytest.mark.skipif(sys.platform == "win32", reason="needs symlinks")
def test_a_link_from_a_host_s_folder_is_evidence(repo):
    repo.write({".claude/skills/knots/SKILL.md": NAMELESS, ".gemini/settings.json": "{}"})
    (repo.root / ".gemini/skills").symlink_to("../.claude/skills")
    (finding,) = repo.lint("frontmatter")
    assert (finding.severity, finding.message) == (
        "error",
        "`name` is missing, so the skill does not load in Gemini CLI.",
    )


def test_the_report_names_them_unless_there_is_a_target(repo):
    repo.write({".claude/skills/knots/SKILL.md": skill(), ".codex/skills/bends/SKILL.md": skill("bends")})
    assert "Hosts assumed: claude-code, codex;" in repo.run().stdout
    assert repo.report()["assumed_hosts"] == ["claude-code", "codex"]
    assert repo.report("--target", "codex")["assumed_hosts"] == []


def test_a_plugin_that_only_copilot_sells_is_not_for_claude_code(repo):
    def market(source):
        return json.dumps({"name": "dock", "plugins": [{"name": "sailing", "source": source}]})

    files = {".claude-plugin/marketplace.json": market("./one"), ".github/plugin/marketplace.json": market("./two")}
    files |= {f"{name}/.claude-plugin/plugin.json": MANIFEST for name in ("one", "two")}
    files["two/agents/pilot.agent.md"] = (
        "---\nname: pilot\ndescription: Steers.\nmodel: claude-opus-4.5\ntools: read\n---\n"
    )
    repo.write({**files, "two/skills/knots/SKILL.md": skill()})
    assert [host.id for host in repo.outcome("frontmatter").assumed_hosts] == ["copilot"]
    assert {finding.severity for finding in repo.lint("hosts")} == {"info"}


def test_a_new_manifest_changes_a_cached_severity(repo):
    assert repo.write({"skills/knots/SKILL.md": NAMELESS}).run().returncode == 1
    assert repo.write({".claude-plugin/plugin.json": MANIFEST}).run().returncode == 0


@pytest.mark.parametrize(
    ("text", "rule", "claude_only", "for_all"),
    [
        (NAMELESS, "missing-field", "info", "error"),
        ("---\nname: knots\n---\n", "missing-field", "warning", "error"),
        ("# Knots\n", "missing", "warning", "error"),
        (skill(description="a" * 1025), "field-length", "info", "error"),
        (skill(extra=f"compatibility: {'a' * 501}\n"), "field-length", "info", "warning"),
        (skill(extra="argument-hint: [rope]\n"), "wrong-type", "info", "error"),
        (skill(description="Use when: tying"), "invalid-yaml", "error", "error"),
        (skill("hitches"), "name-mismatch", "warning", "warning"),
        (skill("Knots"), "invalid-name", "warning", "warning"),
        (skill("rope/knots"), "invalid-name", "warning", "error"),
    ],
)
def test_severity_follows_consequence(repo, text, rule, claude_only, for_all):
    repo.write({".claude/skills/knots/SKILL.md": text, "skills/knots/SKILL.md": text + "Not a copy.\n"})
    found = [(finding.rule, finding.severity) for finding in repo.lint("frontmatter")]
    assert found == [(f"frontmatter/{rule}", claude_only), (f"frontmatter/{rule}", for_all)]
    if rule != "wrong-type":
        assert {finding.severity for finding in repo.lint(f"frontmatter/{rule}", profile="strict")} == {"error"}


def test_a_quoted_switch_is_unquoted_for_copilot(repo):
    repo.write({".github/skills/knots/SKILL.md": skill(extra='user-invocable: "no"\n')})
    after = {".github/skills/knots/SKILL.md": skill(extra="user-invocable: false\n").encode()}
    assert repo.after_fix("frontmatter") == ("safe", after)


@pytest.mark.parametrize(
    ("names", "severity"),
    [
        ({"knots": "rope-knots", "bends": "rope-bends"}, "info"),
        ({"knots": "rope:knots", "bends": "rope:bends"}, "info"),
        ({"01-knots": "knots", "02-bends": "bends"}, "info"),
        ({"a-knot": "A Knot", "a-bend": "A Bend", "a-loop": "A Loop"}, "warning"),
        ({"knots": "knots-guide", "bends": "bends-guide", "loops": "loops", "eyes": "eyes"}, "warning"),
        ({"knots": "rope-knots", "bends": "bends"}, "warning"),
        ({"a_knot": "rope-a_knot", "A-bend": "rope-A-bend"}, "warning"),
        ({"knots": "hitches", "bends": "splices", "loops": "eyes"}, "warning"),
    ],
)
def test_a_convention_among_siblings_is_advice(repo, names, severity):
    repo.write({f"skills/{folder}/SKILL.md": skill(name) for folder, name in names.items()})
    assert {finding.severity for finding in repo.lint("frontmatter")} == {severity}


@pytest.mark.parametrize("form", ["sea-{1}", "{1}-guide", "sea:{0}:{1}"])
@pytest.mark.parametrize(("count", "severity"), [(2, "warning"), (3, "info")])
def test_a_convention_may_span_plugins(repo, form, count, severity):
    for plugin, folder in [("rope", "knots"), ("sail", "reefs"), ("hull", "seams")][:count]:
        repo.write({f"{plugin}/skills/{folder}/SKILL.md": skill(form.format(plugin, folder))})
    assert {finding.severity for finding in repo.lint("frontmatter")} == {severity}


@pytest.mark.parametrize(("folder", "host"), [(".gemini", None), (".claude", "Claude Code"), (".codex", "Codex")])
def test_a_listing_is_held_to_the_budget_of_its_own_host(repo, folder, host):
    described = json.dumps("Ties a knot in a rope. " * 40)
    repo.write({f"{folder}/skills/k{n}/SKILL.md": skill(f"k{n}", description=described) for n in range(30)})
    found = [(finding.severity, host in finding.message) for finding in repo.lint("budget/long-listing")]
    assert found == ([("warning", True)] if host else [])


@pytest.mark.parametrize(
    ("folder", "severity"),
    [(".claude/skills/rope", "error"), (".claude/skills/archive", "info"), (".agents/skills/rope", "info")],
)
def test_a_skill_that_none_of_its_hosts_finds_is_an_error_unless_it_is_set_aside(repo, folder, severity):
    repo.write({f"{folder}/knots/SKILL.md": skill()})
    assert [finding.severity for finding in repo.lint("hosts/misplaced-skill")] == [severity]


@pytest.mark.parametrize(("length", "cost"), [(1100, "passes in Claude Code"), (1600, "Claude Code cuts")])
def test_a_long_description_is_judged_by_its_own_host_first(repo, length, cost):
    (finding,) = repo.write({".claude/skills/knots/SKILL.md": skill(description="a" * length)}).lint("frontmatter")
    assert cost in finding.message
