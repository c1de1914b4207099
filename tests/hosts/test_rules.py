import os

import pytest

from support import skill

PATH = "skills/knots/SKILL.md"
CLAUDE = ".claude/skills/knots/SKILL.md"
HOOK = "hooks:\n  Stop:\n    - hooks:\n        - type: {}\n          command: date\n"


def found(repo, *targets):
    findings = repo.lint("hosts", **({"targets": list(targets)} if targets else {}))
    return [f"{finding.severity} {finding.rule.removeprefix('hosts/')}" for finding in findings]


@pytest.mark.parametrize(
    ("extra", "targets", "expected"),
    [
        ("model: opus\n", [], ["info ignored-field", "info rejected-field"]),
        ("model: opus\n", ["claude-code"], []),
        ("model: opus\n", ["claude-upload", "copilot"], ["error rejected-field"]),
        ("model: opus\n", ["copilot"], ["warning ignored-field"]),
        ("model: opus\n", ["copilot", "claude-code"], ["info ignored-field"]),
        ("model: opus\n", ["cursor"], ["info ignored-field"]),
        ("owner: me\n", ["claude-upload"], ["error rejected-field"]),
        ("license: MIT\n", ["copilot", "cursor"], []),
        ("model: sonet\n", ["claude-code"], ["warning invalid-value"]),
        ("model: claude-opus-4-1\n", ["claude-code"], []),
        ("context: main\n", ["claude-code"], ["info invalid-value"]),
        ("background: false\n", ["claude-code"], ["info contradictory-fields"]),
        ("background: true\n", ["claude-code"], ["warning contradictory-fields"]),
        ("context: forked\nagent: Plan\n", ["claude-code", "copilot"], ["warning invalid-value", "info ignored-field"]),
        (f"when_to_use: {'x' * 1500}\n", ["claude-code"], ["warning rejected-value"]),
        ("allowed-tools: Bash(make lint *) Read, Task mcp__db__* Skill(a)\n", ["claude-code"], []),
        ("allowed-tools: [Bash(echo a, b), WebFetch(domain:example.org)]\n", ["claude-code"], []),
        ("allowed-tools: Bash (git *)\n", ["claude-code"], ["warning malformed-tool"]),
        ("allowed-tools: mcp__* Bash(git:* push)\n", ["claude-code"], ["warning malformed-tool"] * 2),
        ("allowed-tools: Write(src/**) MultiEdit\n", ["claude-code"], ["info malformed-tool", "info unknown-tool"]),
        ("allowed-tools: Raed sql\n", ["claude-code"], ["warning unknown-tool"] * 2),
        ("allowed-tools: sql\n", ["claude-code", "copilot"], ["info unknown-tool"]),
        ("allowed-tools: sql\n", ["copilot"], []),
        ("allowed-tools: Bash(ls)\ndisallowed-tools: Bash\n", ["claude-code"], ["warning contradictory-fields"]),
        ("allowed-tools: Bash\ndisallowed-tools: Bash(rm *)\n", ["claude-code"], []),
        ("agent: Plan\n", ["claude-code"], ["warning contradictory-fields"]),
        (HOOK.format("command"), ["claude-code"], []),
        (HOOK.format("shell"), ["claude-code"], ["warning invalid-hook"]),
        ("hooks:\n  Stop: ./check.sh\n", ["claude-code"], ["warning invalid-hook"]),
    ],
    ids=lambda value: str(value)[:30],
)
def test_fields(repo, extra, targets, expected):
    assert found(repo.write({CLAUDE: skill(extra=extra)}), *targets) == expected


def test_upload_limits_are_advice_until_it_is_a_target(repo):
    repo.write({"skills/claude-knots/SKILL.md": skill("claude-knots", description="Rope -> knot.")})
    assert found(repo) == ["info reserved-word", "info angle-bracket"]
    assert found(repo, "claude-upload") == ["error reserved-word", "error angle-bracket"]


def test_an_unverified_limit_is_no_error(repo):
    repo.write({".agents/skills/nœud/SKILL.md": skill("nœud")})
    assert found(repo, "cursor") == ["warning rejected-value"]
    assert found(repo, "cursor", "copilot") == ["error rejected-value"]


def test_what_a_frontmatter_rule_reports_is_not_repeated(repo):
    repo.write({CLAUDE: skill(description="x" * 1600, extra="argument-hint: [rope]\n")})
    assert [(finding.rule, finding.severity) for finding in repo.lint("frontmatter", "hosts", targets=["copilot"])] == [
        ("frontmatter/field-length", "error"),
        ("frontmatter/wrong-type", "error"),
    ]


@pytest.mark.parametrize(
    ("folders", "target", "expected"),
    [
        ([".claude/skills/knots"], "codex", ["error misplaced-skill"]),
        ([".claude/skills/knots"], "copilot", []),
        ([".claude/skills/knots", ".agents/skills/knots"], "codex", []),
        (["app/.agents/skills/rope/knots"], "codex", []),
        ([".agents/skills/rope/knots"], "gemini", ["error misplaced-skill"]),
        ([".claude/skills/synced"], "claude-code", ["error misplaced-skill"]),
        (["skills/knots"], "codex", ["info misplaced-skill"]),
        ([".claude/skills/knots"], "claude-upload", []),
    ],
)
def test_places(repo, folders, target, expected):
    assert found(repo.write({f"{folder}/SKILL.md": skill() for folder in folders}), target) == expected


@pytest.mark.skipif(os.name == "nt", reason="symlinks need a privilege on Windows")
def test_a_symlink_puts_a_skill_in_reach(repo):
    repo.write({CLAUDE: skill()})
    (repo.root / ".agents").mkdir()
    (repo.root / ".agents/skills").symlink_to("../.claude/skills")
    assert found(repo, "codex", "claude-code") == []


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        (PATH, skill(body="It costs $5."), ["info accidental-argument"]),
        (CLAUDE, skill(body="It costs $5."), ["info accidental-argument"]),
        (CLAUDE, skill(body="Price $ARGUMENTS. It costs $5."), ["warning accidental-argument"]),
        (CLAUDE, skill(body="It costs \\$5 or $500.\n\n`echo $1`\n"), []),
        (".claude/commands/tie.md", "Tie $0 to $1.\n", []),
        (".claude/commands/tie.md", "Tie $0 for $2.50.\n", ["info accidental-argument"]),
        (".claude/commands/tie.md", "Tie $0 for $2/month.\n", ["warning accidental-argument"]),
    ],
)
def test_arguments(repo, path, text, expected):
    assert found(repo.write({path: text})) == expected


def test_a_price_is_escaped(repo):
    repo.write({CLAUDE: skill(body="> - It costs $5.\r\n")})
    assert repo.after_fix("hosts") == ("unsafe", {CLAUDE: skill(body="> - It costs \\$5.\r\n").encode()})


def test_plugin_variables(repo):
    repo.write({PATH: skill(body="Run `${CLAUDE_PLUGIN_ROOT}/tie.sh`.")})
    assert found(repo) == ["info plugin-variable"]
    assert found(repo.write({"tie.sh": ""})) == ["warning plugin-variable"]
    assert found(repo.write({".claude-plugin/plugin.json": '{"name": "rope"}'})) == []


def test_a_subagent_in_a_plugin_loses_its_permission_mode(repo):
    agent = skill("rigger", extra="permissionMode: plan\n")
    repo.write({".claude-plugin/plugin.json": '{"name": "rope"}', "agents/a.md": agent, ".claude/agents/a.md": agent})
    assert repo.places("hosts") == ["agents/a.md:4:1 warning hosts/ignored-field"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("interface:\n  icon_small: ./assets/icon.svg\n", []),
        ("interface:\n  icon_small: assets/gone.svg\n", ["warning"]),
        ("interface:\n  icon_small: ../icon.svg\n", ["warning"]),
        ("interface:\n  brand_color: #112233\n  display-name: K\n  mascot: K\n", ["warning", "warning", "info"]),
        ("dependencies:\n  tools:\n    - type: mcp\n", ["warning"]),
        ("interface: a: b\n", ["warning"]),
    ],
)
def test_openai_yaml(repo, text, expected):
    repo.write({PATH: skill(), "skills/knots/assets/icon.svg": "", "skills/knots/agents/openai.yaml": text})
    assert found(repo) == [f"{severity} openai-yaml" for severity in expected]


def test_aliases_of_a_third_skill_do_not_compete(repo):
    files = {f"skills/{name}/SKILL.md": skill(name, description="Retired, forwards to tie-knots.") for name in "ab"}
    assert [finding.severity for finding in repo.write(files).lint("hosts/competing-skills")] == ["warning"]
    repo.write({"skills/tie-knots/SKILL.md": skill("tie-knots")})
    assert [finding.severity for finding in repo.lint("hosts/competing-skills")] == ["info"]


def test_a_translation_of_a_plugin_s_skill_may_use_its_variables(repo):
    repo.write({"de/knots/SKILL.md": skill(body="Starte `${CLAUDE_PLUGIN_ROOT}/tie.sh`."), "de/tie.sh": "true\n"})
    assert [finding.severity for finding in repo.lint("hosts/plugin-variable")] == ["warning"]
    repo.write({"rope/.claude-plugin/plugin.json": '{"name": "rope"}', "rope/skills/knots/SKILL.md": skill()})
    assert [finding.severity for finding in repo.lint("hosts/plugin-variable")] == ["info"]
