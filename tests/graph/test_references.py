"""Names by which skills, commands and subagents call each other. The host's answers are Claude Code 2.1.358's."""

import json

import pytest

from support import git, skill

CALLER = "sailing/skills/crossing/SKILL.md"
PLUGINS = {
    ".claude-plugin/marketplace.json": json.dumps(
        {"name": "harbour", "plugins": [{"name": name, "source": f"./{name}"} for name in ("sailing", "fishing")]}
    ),
    "sailing/.claude-plugin/plugin.json": '{"name": "sailing"}',
    "sailing/skills/tide-tables/SKILL.md": skill("tide-tables"),
    "sailing/skills/rope-care/SKILL.md": skill("rope-care"),
    "sailing/skills/abandon-ship/SKILL.md": skill("abandon-ship", extra="disable-model-invocation: true\n"),
    "sailing/commands/set-sail.md": "Cast off.\n",
    "sailing/commands/log/add-entry.md": "Write it down.\n",
    "sailing/agents/hand.md": skill("deck-hand"),
    "fishing/skills/net-mending/SKILL.md": skill("net-mending"),
}


def found(repo, **flags):
    return [finding.rule.removeprefix("graph/") for finding in repo.lint("graph", **flags)]


def calling(repo, body, extra=""):
    return repo.write({**PLUGINS, CALLER: skill("crossing", f"{body}\n", extra)})


@pytest.mark.parametrize(
    "text",
    [
        "Run `/sailing:set-sail`, /sailing:tide-tables, `/sailing:log:add-entry` and /fishing:net-mending.",
        'Skill(tide-tables), Skill(skill: "sailing:set-sail") and subagent_type="sailing:Deck_Hand"',
        "subagent_type: general-purpose, then Task(subagent_type='Explore')",
        "Run `/set-sail`, `/tide-tables`, `/compact` and `/security-review`.",
        'Use `/elsewhere:rope-care`, Skill(star-maps), `Skill("star-maps")` or the `star-maps` skill.',
        "Write `/sailing:<name>`, `/sailing:*`, `/sailing:command-name` or `/sailing:log:{verb}`.",
        "Pull `sailing:latest`, run `npm run sailing:build`, and open https://x.example/sailing:gone.",
        "`/sailing:gone` was removed. For example, a plugin might have `/sailing:demo`.",
        "<!-- /sailing:gone -->",
        "The tool installs the `tide-table` skill.\n\nUse the `tide-table` skill.",
        "GET `/tide-table` returns JSON.",
        "Both `/set-sail` and `/rope-care` keep a file in `/tmp`.",
        "Run `/sailing:set-sail+fast`.",
        "With `rope-care` and `tide-tables`, watch for `knots`/missing-ends in `@boat/server` and `/client`.",
        "```yaml\ndisabled:\n  - skill: sailing:abandon-ship\n  - skill: sailing:gone\n```",
        "## Skills\n\n- **argument-hint**: a field\n\n```\n| /set-sail |\n| /rope-care |\n```",
        "```csharp\npublic async Task Load(int id)\n```",
        "Run `/sailing:abandon-ship`. Ask the user to invoke the `abandon-ship` skill.",
    ],
)
def test_a_sound_or_foreign_name_is_left_alone(repo, text):
    assert found(calling(repo, text)) == []


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("Run `/sailing:gone`.", "dangling-reference"),
        ("```\n/sailing:gone --fast\n```", "dangling-reference"),
        ("请运行/sailing:gone命令", "dangling-reference"),
        ("使用 `sailing:gone` 技能。", "dangling-reference"),
        ("`tide-table`スキルを使う。", "dangling-reference"),
        ('Skill("sailing:gone")', "dangling-reference"),
        ('Skill({ skill: "sailing:gone" })', "dangling-reference"),
        ("Use the sailing:star-maps skill.", "dangling-reference"),
        ('Call the Skill tool:\n\n```\nskill: "sailing:gone"\n```', "dangling-reference"),
        ("Hand over to `sailing:read-the-stars`.", "dangling-reference"),
        ('"subagent_type": "sailing:hand"', "dangling-reference"),
        ("subagent_type: look-out", "dangling-reference"),
        ("subagent_type: sailing:tide-tables", "dangling-reference"),
        ("/sailing:add-entry", "dangling-reference"),
        ("Skill(sailing:deck-hand)", "dangling-reference"),
        ("Use `/deck-hand` for that.", "dangling-reference"),
        ("See the `tide-table` skill.", "dangling-reference"),
        ("See the `read-tide-tables` skill.", "dangling-reference"),
        ("After `rope-care` and `tide-tables`, use the `star-maps` skill.", "dangling-reference"),
        ("Run `/set-sail`.\n\nRun `/rope-care`.\n\nRun `/star_maps`.", "dangling-reference"),
        ("## Related skills\n\n- `rope-care`\n- **tide-tables**: tides\n- `star-maps`", "dangling-reference"),
        (
            "|Skill|Use|\n|-|-|\n|`rope-care`|a|\n|`tide-tables`|`b-c`|\n|`star-maps`|d|",
            "dangling-reference",
        ),
        ('subagent_type="deck-hand"', "missing-prefix"),
        ("- Task deck-hand(swab)", "missing-prefix"),
        ("Skill(set-sail)", "missing-prefix"),
        ('Skill("abandon-ship")', "uninvocable-skill"),
        ("Then invoke the `sailing:abandon-ship` skill.", "uninvocable-skill"),
    ],
)
def test_a_broken_reference(repo, text, rule):
    assert found(calling(repo, text)) == [rule]


@pytest.mark.parametrize(
    ("path", "extra", "expected"),
    [
        (CALLER, "agent: sailing:deck-hand\n", []),
        (CALLER, "agent: Explore\n", []),
        (CALLER, "agent: deck-hand\n", ["missing-prefix"]),
        (CALLER, "agent: look-out\n", ["dangling-reference"]),
        (CALLER, "skills: [star-maps]\nallowed-tools: Skill(abandon-ship)\n", []),
        ("sailing/agents/cook.md", "skills: [rope-care, fishing:net-mending, elsewhere:stews, pdf]\n", []),
        ("sailing/agents/cook.md", "skills: rope-care, star-maps\n", ["dangling-reference"]),
        ("sailing/agents/cook.md", "skills:\n  - abandon-ship\n", ["uninvocable-skill"]),
    ],
)
def test_a_name_in_the_frontmatter(repo, path, extra, expected):
    assert found(repo.write({**PLUGINS, path: skill("crossing", extra=extra)})) == expected


def test_a_project_needs_no_prefix_and_its_folders_are_namespaces(repo):
    repo.write({".claude/agents/hand.md": skill("deck-hand"), ".claude/commands/log/add.md": "Write.\n"})
    repo.write({".claude/skills/a/SKILL.md": skill("a", "subagent_type: deck-hand\n\n/log:add /log:gone\n")})
    assert repo.places("graph") == [".claude/skills/a/SKILL.md:7:11 warning graph/dangling-reference"]


def test_folders_are_part_of_a_name_unless_the_manifest_lists_the_file(repo):
    calling(repo, "subagent_type: sailing:cook").write({"sailing/agents/crew/cook.md": skill("cook")})
    assert repo.after_fix("graph")[1][CALLER].endswith(b"sailing:crew:cook\n")
    repo.write({"sailing/.claude-plugin/plugin.json": '{"name": "sailing", "agents": ["./agents/crew/cook.md"]}'})
    assert found(repo) == []


def test_a_bundled_file_is_read_too(repo):
    calling(repo, "").write({"sailing/skills/crossing/references/steps.md": "Run /sailing:gone.\n"})
    assert repo.places("graph") == ["sailing/skills/crossing/references/steps.md:1:6 warning graph/dangling-reference"]


def test_a_name_among_its_kin_is_the_repositorys_own(repo):
    repo.write({f"skills/sea-{name}/SKILL.md": skill(f"sea-{name}") for name in ("knots", "tides", "sails")})
    repo.write({"skills/port/SKILL.md": skill("port", "## Next\n\n- `sea-knots`\n- `sea-stars`\n")})
    assert repo.places("graph") == ["skills/port/SKILL.md:8:4 warning graph/dangling-reference"]


@pytest.mark.parametrize(("extra", "severity"), [("context: fork\n", "warning"), ("", "info")])
def test_only_a_fork_looks_its_agent_up(repo, extra, severity):
    assert [finding.severity for finding in calling(repo, "", f"agent: deck-hand\n{extra}").lint("graph")] == [severity]


def test_a_plugins_skills_load_whatever_they_depend_on(repo):
    calling(repo, "", "requires: [rope-care]\n")
    repo.write({"sailing/skills/rope-care/SKILL.md": skill("rope-care", extra="requires: [crossing]\n")})
    assert [finding.severity for finding in repo.lint("graph/cycle")] == ["info"]


def test_a_skill_that_is_linked_into_a_plugin_has_its_prefix(repo):
    calling(repo, "Run /sailing:net-mending.")
    assert found(repo) == ["dangling-reference"]
    (repo.root / "sailing/skills/net-mending").symlink_to("../../fishing/skills/net-mending")
    assert found(repo) == []


@pytest.mark.parametrize(
    ("written", "fixed"),
    [
        ("/sailing:net-mending", "/fishing:net-mending"),
        ("/harbour:set-sail", "/sailing:set-sail"),
        ("subagent_type: deck-hand", "subagent_type: sailing:deck-hand"),
    ],
)
def test_the_same_name_under_its_true_prefix_is_the_fix(repo, written, fixed):
    assert calling(repo, written).after_fix("graph") == ("unsafe", {CALLER: skill("crossing", f"{fixed}\n").encode()})


def test_a_similar_name_is_only_advice(repo):
    [finding] = calling(repo, "/sailing:set-sails").lint("graph")
    assert (finding.help, finding.fix) == ("Did you mean `sailing:set-sail`?", None)


def test_a_rename_that_git_knows_is_the_fix(repo):
    calling(repo, "/sailing:set-sail").commit()
    git(repo.root, "mv", "sailing/commands/set-sail.md", "sailing/commands/depart.md")
    assert repo.commit().after_fix("graph")[1] == {CALLER: skill("crossing", "/sailing:depart\n").encode()}


def test_one_wrong_prefix_is_one_cause(repo):
    findings = calling(repo, "/harbour:set-sail and /harbour:rope-care").lint("graph")
    assert (len(findings), len({finding.cause for finding in findings})) == (2, 1)


def test_skills_that_name_each_other_form_no_cycle(repo):
    calling(repo, "Run /sailing:set-sail.").write({"sailing/commands/set-sail.md": "Use the `crossing` skill.\n"})
    assert found(repo) == []


@pytest.mark.parametrize(
    "text", ["Use the `net-mending` skill.", "Run /net-mending.", "Skill(net-mending)", "See `net-mending`."]
)
def test_since_shows_that_a_name_was_the_repositorys_own(repo, text):
    calling(repo, text).commit()
    git(repo.root, "rm", "-r", "fishing/skills/net-mending")
    assert found(repo) == []
    [finding] = repo.report("--since", "HEAD", "--select", "graph")["findings"]
    assert (finding["path"], "has been removed" in finding["message"]) == (CALLER, True)


def test_since_shows_that_a_dependency_was_a_skill(repo):
    calling(repo, "", "requires: [net-mending]\n").commit()
    git(repo.root, "rm", "-r", "fishing/skills/net-mending")
    assert [finding["severity"] for finding in repo.report("--since", "HEAD", "--select", "graph")["findings"]] == [
        "error"
    ]


@pytest.mark.parametrize(
    ("text", "severity"),
    [
        ("Run `/sailing:gone`.", "warning"),
        ("See the `tide-table` skill.", "warning"),
        ("- `sailing:rope-care`\n- `sailing:set-sail`\n- `sailing:star-maps`", "warning"),
        ('Skill("abandon-ship")', "warning"),
        ("Send `harbour:deck-hand`.", "warning"),
        ("Use the `read-tide-tables` skill.", "warning"),
        ("See `sailing:star-maps`.", "warning"),
        ("| Date | Change |\n|-|-|\n| 2024-05-01 | Mention `/sailing:gone` |", "info"),
        ("| Legacy | Today |\n|-|-|\n| `/sailing:gone` | `/sailing:set-sail` |", "info"),
        ("After `/sailing:set-sail`, file it under `sailing:log-notes`.", "info"),
        ("End the block with `<!-- /sailing:notes -->`.", "info"),
        ("Pass `/No-Wake` to `/set-sail` and `/rope-care`.", "info"),
        ("| 旧 | 新 |\n|-|-|\n| `/sailing:gone` | `/sailing:set-sail --now` |", "info"),
        ("| A | B |\n|-|-|\n| `/sailing:gone` | `/sailing:set-sail` |\n| `/sailing:rope-care` | |", "warning"),
        ("`/harbour:set-sail` → `/sailing:set-sail`", "info"),
        ("`/sailing:gone` → `/sailing:set-sail`", "warning"),
        ("Utilise la compétence `tide-table`.", "warning"),
        ("Utilise la compétence `abandon-ship`.", "info"),
        ("See `rope-care` and `tide-tables`.\n\nUse the `star-maps` skill.", "info"),
        ("subagent_type: look-out", "info"),
        ('Fail with "Invoke the `abandon-ship` skill first."', "info"),
    ],
)
def test_weak_evidence_is_advice(repo, text, severity):
    assert [finding.severity for finding in calling(repo, f"## Steps\n\n{text}").lint("graph")] == [severity]


def test_a_stranger_in_a_list_of_related_skills_is_advice(repo):
    calling(repo, "## Related skills\n\n- `rope-care`\n- `tide-tables`\n- `set-sail`\n- `star-maps`\n- `tide-table`")
    assert [finding.severity for finding in repo.lint("graph")] == ["info", "warning"]


def test_a_subagent_of_another_plugin_may_be_the_users_own(repo):
    calling(repo, "subagent_type: gutter").write({"fishing/agents/gutter.md": skill("gutter")})
    assert [(finding.rule, finding.severity) for finding in repo.lint("graph")] == [("graph/missing-prefix", "info")]


def test_a_marketplaces_name_is_no_prefix_in_a_project_either(repo):
    repo.write({**PLUGINS, ".claude/commands/go.md": "Run `/harbour:set-sail`.\n"})
    assert found(repo) == ["dangling-reference"]


def test_a_skill_in_an_absent_submodule_is_there(repo):
    repo.write({**PLUGINS, "sailing/agents/cook.md": skill("cook", extra="skills: [star-maps]\n")})
    (repo.root / "sailing/skills/star-maps").symlink_to("../../vendor/star-maps")
    assert found(repo.commit()) == ["dangling-reference"]
    repo.write({".gitmodules": '[submodule "vendor"]\n\tpath = vendor\n\turl = ../vendor\n'})
    (repo.root / "vendor").mkdir()
    git(repo.root, "update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},vendor")
    assert found(repo) == []


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ('echo "Run \\`/sailing:gone\\` now."', ["unknown-command"]),
        ('echo "Run /sailing:set-sail, /sailing:log:add-entry or /elsewhere:gone."', []),
        ('# Answers /sailing:gone\necho "Run /sailing:set-$what or /sailing:log:$verb."', []),
    ],
)
def test_a_command_that_a_hook_offers(repo, script, expected):
    hook = {"type": "command", "command": "sh ${CLAUDE_PLUGIN_ROOT}/greet.sh"}
    hooks = json.dumps({"hooks": {"Stop": [{"hooks": [hook]}]}})
    assert found(repo.write({**PLUGINS, "sailing/hooks/hooks.json": hooks, "sailing/greet.sh": script})) == expected


@pytest.mark.parametrize(
    ("text", "severity"),
    [
        ("Run `/deck-hand`.", "warning"),
        ("Start `deck-hand` (`/deck-hand` in Cursor).", "info"),
        ("船長/deck-hand の報告を読む。", "info"),
    ],
)
def test_a_slash_before_a_subagent(repo, text, severity):
    calling(repo, text)
    assert [each.severity for each in repo.lint("graph/dangling-reference")] == [severity]


def test_a_subagent_that_shows_how_it_is_called(repo):
    repo.write({**PLUGINS, "sailing/agents/hand.md": skill("deck-hand", "Use `subagent_type: deck-hand`.\n")})
    assert [each.severity for each in repo.lint("graph/missing-prefix")] == ["info"]


def test_a_workflow_script_is_a_command(repo):
    calling(repo, "Run /sailing:muster.").write({"sailing/workflows/muster.js": "export const meta = {}\n"})
    assert found(repo) == []


def test_a_bundled_page_cannot_be_preloaded(repo):
    repo.write({**PLUGINS, "sailing/agents/cook.md": skill("cook", extra="skills: [stews]\n")})
    assert found(repo.write({"sailing/skills/rope-care/references/stews.md": "Stir.\n"})) == ["dangling-reference"]


def test_a_dependency_may_name_a_plugin(repo):
    assert found(calling(repo, "", "dependencies: [rope-care, fishing]\n")) == []


def test_skills_that_call_each_other_are_advice(repo):
    calling(repo, 'Skill("rope-care")')
    repo.write({"sailing/skills/rope-care/SKILL.md": skill("rope-care", 'Skill("crossing")\n')})
    assert [finding.severity for finding in repo.lint("graph/cycle")] == ["info"]


def test_a_prefix_outlives_its_plugin(repo):
    repo.write({"skills/knots/SKILL.md": skill("knots", "Start with `/sailing:knots`.\n")})
    assert [(finding.severity, finding.help) for finding in repo.lint("graph")] == [
        ("warning", "It is called `knots`.")
    ]


def test_a_prefix_is_not_doubled(repo):
    calling(repo, "/harbour:moor").write({"sailing/skills/moor/SKILL.md": skill("sailing:moor")})
    assert repo.after_fix("graph")[1][CALLER].endswith(b"/sailing:moor\n")


@pytest.mark.parametrize(
    ("text", "files", "severity"),
    [
        ("/sailing:status", {"fishing/commands/status.md": "Count.\n"}, "warning"),
        ("/harbour:set-sail, now /sailing:set-sail", {}, "info"),
        ("subagent_type: deck-hand", {"install.sh": 'ln -s "$PWD"/sailing/agents/* ~/.claude/agents/\n'}, "info"),
        ("", {"sailing/skills/crossing/references/opencode.md": "subagent_type: deck-hand\n"}, "info"),
    ],
)
def test_a_fix_that_would_guess_is_withheld(repo, text, files, severity):
    [finding] = calling(repo, text).write(files).lint("graph")
    assert (finding.severity, finding.fix) == (severity, None)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Invoke the `abandon-ship` skill.", 1),
        ("Use the Skill tool to run `sailing:abandon-ship`.", 1),
        ('Call the Skill tool with `skill: "sailing:abandon-ship"`.', 1),
        ("Never invoke `abandon-ship`.", 0),
        ("You must not invoke `/abandon-ship` yourself.", 0),
        ("1. If the hull leaks, invoke `/abandon-ship`.", 1),
        ('Stop with: "No crew. Invoke the `abandon-ship` skill first."', 0),
        ("This is started through the Skill tool by `sailing:abandon-ship`.", 0),
        ("**Sub-skill:** Use `sailing:sea-anchor`", 1),
        ("Use the `sailing:sea-anchor` and `star-maps` skills.", 1),
        ("Starte diese Agenten:\n\n- `sailing:sea-anchor`", 1),
        ("Give the issue the label `sailing:sea-anchor`, and then go on with this skill.", 0),
    ],
)
def test_prose_is_a_warning_where_it_plainly_calls(repo, text, count):
    assert len(found(calling(repo, text), show="warning")) == count
