"""What is meant that way, or is for another place, is at most advice. Its twin that is a defect stays one."""

import json
from pathlib import Path, PurePath

import pytest

from support import skill

PLUGIN = {".claude-plugin/plugin.json": json.dumps({"name": "rope"})}
AGENT = "---\nname: rigger\ndescription: Rigs a mast.\n{}---\n"
KNOTS = "skills/knots/SKILL.md"
OWN = ".claude/skills/knots/SKILL.md"


def severities(repo, rule, files, **flags):
    return [finding.severity for finding in repo.write(files).lint(rule, **flags)]


@pytest.mark.parametrize(
    ("folder", "is_linted"),
    [
        ("tests/skills/bad", False),
        ("src/__tests__/bad", False),
        ("src/test/resources/skills/bad", False),
        ("spec/fixtures/bad", False),
        ("test-fixtures/bad", False),
        ("fixtures/audit/bad", False),
        ("fixtures/league", True),
        ("internal/skills/testdata/bad", False),
        ("skills/fixtures/league", True),
        ("test/unit", True),
        ("skills/tests/unit", True),
        ("plugins/test/skills/unit", True),
    ],
)
def test_test_data_is_told_from_a_category_called_test(repo, folder, is_linted):
    files = {KNOTS: skill(), f"{folder}/SKILL.md": "No frontmatter."}
    assert severities(repo, "frontmatter/missing", files) == ["error"] * is_linted


@pytest.mark.parametrize(("body", "found"), [("Read [the step](prepare/SKILL.md).", []), ("", ["error"])])
def test_a_step_that_its_skill_reads_by_path_needs_no_frontmatter(repo, body, found):
    files = {KNOTS: skill(body=body), "skills/knots/prepare/SKILL.md": "# Prepare\n"}
    assert severities(repo, "frontmatter/missing", files) == found


@pytest.mark.parametrize(
    ("path", "text", "found"),
    [
        ("site/cli/skill.md", "---\ntitle: Skill\ndescription: The skill command.\n---\n", []),
        ("site/public/skill.md", skill(), []),
        ("knots/skill.md", skill(), ["warning"]),
    ],
)
def test_a_web_page_called_skill_is_no_miscased_skill(repo, path, text, found):
    assert severities(repo, "file/entry-name-case", {path: text}) == found


@pytest.mark.parametrize(
    ("folder", "severity"),
    [
        ("templates/basic", "info"),
        ("templates/skill-skeleton/skills/name", "info"),
        ("templates/claude/skills/knots", "error"),
        ("new/{{name}}", "info"),
        ("skills/knots", "error"),
    ],
)
@pytest.mark.parametrize(
    ("rule", "value"), [("frontmatter/wrong-type", "{{summary}}"), ("frontmatter/invalid-yaml", "[What] and when")]
)
def test_the_slots_of_a_template(repo, folder, severity, rule, value):
    assert severities(repo, rule, {f"{folder}/SKILL.md": skill(description=value)}) == [severity]


@pytest.mark.parametrize(("target", "severity"), [("../../../made/api.md", "info"), ("made/api.md", "warning")])
def test_a_project_may_link_to_what_it_generates_but_a_skill_must_ship_its_own(repo, target, severity):
    files = {OWN: skill(body=f"Read [the API]({target})."), ".gitignore": "made/\n"}
    assert severities(repo, "links/missing-file", files) == [severity]


@pytest.mark.parametrize(("target", "severity"), [("../../../docs/ropes.md", "info"), ("references/a.md", "error")])
def test_a_host_folder_among_templates_links_into_the_users_project(repo, target, severity):
    files = {f"cli/assets/{OWN}": skill(body=f"Read [this]({target}).")}
    assert severities(repo, "links/missing-file", files) == [severity]


def test_a_plugin_may_cite_the_repositorys_papers(repo):
    files = {
        "rope/.claude-plugin/plugin.json": json.dumps({"name": "rope"}),
        f"rope/{KNOTS}": skill(body="Read [this](references/why.md) and [that](../../../shared/a.md)."),
        "rope/skills/knots/references/why.md": "[Decision](../../../../docs/a.md)",
        "docs/a.md": "# A\n",
        "shared/a.md": "# A\n",
    }
    assert severities(repo, "links/leaves-plugin", files) == ["warning", "info"]


@pytest.mark.parametrize(("name", "severity"), [("rope-knots", "info"), ("old-knots", "warning")])
def test_a_name_may_start_with_its_plugins(repo, name, severity):
    assert severities(repo, "frontmatter/name-mismatch", {**PLUGIN, KNOTS: skill(name)}) == [severity]


def test_the_specification_does_not_name_subagents_or_linked_pages(repo):
    files = {
        ".claude/agents/explore.md": skill("Explore"),
        "personas/lead.md": skill("Team Lead"),
        ".gemini/skills/lead/SKILL.md": PurePath("../../../personas/lead.md"),
    }
    assert severities(repo, "frontmatter/invalid-name", files) == ["info", "info"]


@pytest.mark.parametrize(
    ("path", "extra", "severity"),
    [
        (OWN, "argument-hint: [rope]\n", "info"),
        (KNOTS, "argument-hint: [rope]\n", "info"),
        (KNOTS, "when_to_use:\n  topics: a\n  avoid: b\n", "info"),
        (KNOTS, "when_to_use:\n  Use it for: rope\n", "warning"),
        (KNOTS, "arguments:\n  - name: rope\n", "info"),
    ],
)
def test_types_that_claude_code_puts_up_with(repo, path, extra, severity):
    files = {**PLUGIN, "CLAUDE.md": "# Rope\n", path: skill(extra=extra)}
    assert severities(repo, "frontmatter/wrong-type", files) == [severity]


@pytest.mark.parametrize(("mode", "severity"), [("default", "info"), ("plan", "warning")])
def test_an_ignored_default_changes_nothing(repo, mode, severity):
    files = {**PLUGIN, "agents/rigger.md": AGENT.format(f"permissionMode: {mode}\n")}
    assert severities(repo, "hosts/ignored-field", files) == [severity]


@pytest.mark.parametrize(
    ("path", "key", "severity"),
    [("rigger.md", "description", "info"), ("rigger.md", "name", "warning"), ("shared/rigger.md", "name", "info")],
)
def test_a_plugins_subagent_goes_by_its_file_but_needs_a_description(repo, path, key, severity):
    files = {**PLUGIN, f"agents/{path}": f"---\n{key}: rigger\n---\n"}
    assert severities(repo, "frontmatter/missing-field", files) == [severity]


@pytest.mark.parametrize(
    ("call", "severity"), [("Task(mast-rigger)", "info"), ('subagent_type="mast-rigger"', "warning")]
)
def test_a_sketch_of_a_call_needs_no_prefix(repo, call, severity):
    files = {**PLUGIN, "agents/mast-rigger.md": skill("mast-rigger"), KNOTS: skill(body=call)}
    assert severities(repo, "graph/missing-prefix", files) == [severity]


@pytest.mark.parametrize(("folder", "severity"), [("examples", "info"), ("references", "warning")])
def test_a_name_in_a_sample(repo, folder, severity):
    files = {**PLUGIN, KNOTS: skill(), f"skills/knots/{folder}/day.md": "Run `/rope:splice`.\n"}
    assert severities(repo, "graph/dangling-reference", files) == [severity]


def test_a_spare_copy_beside_the_manifest_loses_nothing(repo):
    files = {**PLUGIN, f".claude-plugin/{KNOTS}": skill()}
    assert severities(repo, "registry/misplaced-component", files) == ["warning"]
    assert severities(repo, "registry/misplaced-component", {KNOTS: skill()}) == ["info"]


@pytest.mark.parametrize(("name", "found"), [("knots", []), ("synced", ["info"]), ("hitches", ["warning"])])
def test_evals_may_name_the_folder(repo, name, found):
    files = {KNOTS: skill("synced-knots"), "skills/knots/evals/evals.json": json.dumps({"skill_name": name})}
    assert severities(repo, "scenarios/evals-name-mismatch", files) == found


def test_an_estimate_that_is_barely_over_the_listing_is_advice(repo):
    seen = []
    for number in range(16):
        files = {f".claude/skills/k{number}/SKILL.md": skill(f"k{number}", description="Ties a knot in a rope. " * 35)}
        seen += severities(repo, "budget/long-listing", files)
    assert list(dict.fromkeys(seen)) == ["info", "warning"]


@pytest.mark.parametrize(("settings", "severity"), [("", "info"), ('targets = ["claude-code"]', "warning")])
def test_a_large_plugin_is_advice_until_it_has_targets(repo, settings, severity):
    files = {f"skills/k{n}/SKILL.md": skill(f"k{n}", description="Ties a knot in a rope. " * 35) for n in range(32)}
    assert severities(repo, "budget/long-listing", files | PLUGIN | {"skill-lint.toml": settings}) == [severity]


def test_one_entry_may_stand_for_a_folder_of_skills(repo):
    names = ("bend", "hitch", "loop", "splice", "lash")
    files = {f"skills/{name}/SKILL.md": skill(name) for name in names} | {"skills/nets/mesh/SKILL.md": skill("mesh")}
    page = "# Skills\n\n" + "".join(f"- [{name}](skills/{name}/)\n" for name in names)
    assert severities(repo, "pages/catalogue-drift", {**files, "README.md": page}) == ["warning"]
    assert severities(repo, "pages/catalogue-drift", {"README.md": page + "- [nets](skills/nets/)\n"}) == []


def test_a_port_counts_its_own_agents(repo):
    files = {f"agents/a{number}.md": skill(f"a{number}") for number in range(4)}
    files |= {**PLUGIN, "README.md": "[Port](port/README.md)", "port/README.md": "# Port\n\n## Agents (3)\n"}
    assert severities(repo, "pages/stale-count", files) == ["warning"]
    assert severities(repo, "pages/stale-count", {"port/agents/a0.md": skill("a0")}) == []


@pytest.mark.parametrize(("path", "severity"), [("shared/scores.md", "info"), ("sub-scores.md", "error")])
def test_a_shared_page_of_a_harness_is_no_step(repo, path, severity):
    files = {
        "skills/main.md": skill("main", "## Role\nA\n## Workflow\nB\n"),
        f"skills/{path}": skill("s", "## Role\nA\n"),
    }
    assert severities(repo, "sections/missing-required", files) == [severity]


def test_the_front_page_has_its_fences_checked(repo):
    files = {KNOTS: skill(), "README.md": "# Knots\n\n```bash\ninstall\n\n## Use\n\nTie it.\n"}
    assert severities(repo, "markdown/unclosed-fence", files) == ["warning"]


@pytest.mark.parametrize(
    ("path", "text", "severity"),
    [
        ("commands/whip.md", "Whips the end of a rope.\n", "warning"),
        ("commands/whip.md", '---\ndescription: ""\n---\nWhip it.\n', "info"),
        (".claude/commands/whip.md", "# Whip\n", "info"),
        ("commands/ends/whip.md", "# Whip\n", "info"),
    ],
)
def test_only_a_plugins_command_needs_a_description(repo, path, text, severity):
    files = {**PLUGIN, "commands/tie.md": skill("tie"), ".claude/commands/cut.md": skill("cut"), path: text}
    assert severities(repo, "frontmatter/undescribed-command", files) == [severity]


@pytest.mark.parametrize(("value", "found"), [("Read, Grep", ["warning"]), ("[Bash]", ["warning"]), ("[awl]", [])])
def test_a_skill_may_list_tools_of_its_own(repo, value, found):
    assert severities(repo, "frontmatter/misspelt-key", {KNOTS: skill(extra=f"tools: {value}\n")}) == found


@pytest.mark.parametrize(("servers", "severity"), [("[tides]", "info"), ("[{tides: {command: tides}}]", "warning")])
def test_a_server_that_is_only_named_starts_elsewhere(repo, servers, severity):
    files = {**PLUGIN, "agents/rigger.md": AGENT.format(f"mcpServers: {servers}\n")}
    assert severities(repo, "hosts/ignored-field", files) == [severity]


@pytest.mark.parametrize(
    ("command", "count"),
    [
        ("cd rope && cat knots.txt 2>/dev/null", 1),
        ("ls rope 2>/dev/null || true", 0),
        ("ls rope 2>/dev/null | head", 0),
        ("ls -la rope 2>/dev/null", 1),
        ("ls -la 2>/dev/null", 0),
        ("grep knot rope 2>/dev/null", 0),
    ],
)
def test_only_the_last_command_can_cancel_a_skill(repo, command, count):
    assert len(severities(repo, "hosts/failing-command", {OWN: skill(body=f"Stock: !`{command}`")})) == count


@pytest.mark.parametrize(
    ("tools", "body", "count"),
    [
        ("Read", "Call `Skill(knots)`.", 1),
        ("Read, Skill", "Call `Skill(knots)`.", 0),
        ("Read", "Never call `Skill(knots)`.", 0),
        ("Read\ndisallowedTools: Skill", "Others call `Skill(knots)`.", 0),
        ("Read", 'You are started by `Agent(subagent_type="rigger")`.', 0),
        ("Read", '```bash\n"${CLAUDE_PLUGIN_ROOT}/rig.sh"\n```\n', 1),
        ("Read", "```bash\nnpm install rope\n```\n", 0),
    ],
)
def test_a_step_needs_its_tool(repo, tools, body, count):
    files = {**PLUGIN, "agents/rigger.md": AGENT.format(f"tools: {tools}\n") + body}
    assert len(severities(repo, "hosts/unlisted-tool", files)) == count


@pytest.mark.parametrize(
    ("folder", "others", "severity"),
    [
        ("vendor/kit/bends", {KNOTS: skill()}, "info"),
        ("archive/bends", {KNOTS: skill(), **PLUGIN}, "info"),
        ("archive/bends", {}, "error"),
        ("skills/archive", {KNOTS: skill()}, "error"),
        (".agents/skills/archive/bends", {KNOTS: skill()}, "error"),
        ("vendor/bends", {KNOTS: skill(body="Follow `vendor/bends/SKILL.md`.")}, "error"),
        (
            "vendor/bends",
            {KNOTS: skill(), ".claude-plugin/plugin.json": json.dumps({"name": "rope", "skills": ["./vendor/bends"]})},
            "error",
        ),
    ],
)
def test_a_skill_that_is_put_away_gets_advice(repo, folder, others, severity):
    files = {f"{folder}/SKILL.md": "---\nname: bends\ndescription: [Joins\n---\n", **others}
    assert severities(repo, "frontmatter/invalid-yaml", files) == [severity]


@pytest.mark.parametrize(("outer", "severity"), [("knots", "info"), ("rope", "error")])
def test_translations_inside_a_skill_share_its_name(repo, outer, severity):
    files = {"SKILL.md": skill().replace("knots", outer), "i18n/en/SKILL.md": skill(), "i18n/es/SKILL.md": skill()}
    assert severities(repo, "frontmatter/duplicate-name", files) == [severity]


@pytest.mark.parametrize(
    ("labels", "found"),
    [
        ("Step 7.5,Step 7.55,Step 7.6", []),
        ("Step 7.9,Step 7.11,Step 7.2", ["info"]),
        ("P1,P2,P3,P2,P4,P4", []),
        ("Q1,Q2,Q2,Q3", ["warning"]),
    ],
)
def test_decimals_and_ranks_are_in_order(repo, labels, found):
    body = "".join(f"## {label}: Tie {'x' * i}\n\nPull.\n\n" for i, label in enumerate(labels.split(","), 1))
    assert severities(repo, "sections/step-order", {KNOTS: skill(body=body)}) == found


@pytest.mark.parametrize(("folder", "severity"), [("skills/shared", "info"), ("skills", "warning")])
def test_a_folder_of_sub_skills_that_the_workflow_never_enters_is_a_library(repo, folder, severity):
    page = "---\nname: {}\ndescription: Ties a knot.\n---\n{}\n"
    files = {f"{folder}/sub-{name}.md": page.format(f"sub-{name}", "Pull.") for name in ("bend", "hitch")}
    files["skills/main.md"] = page.format("rope", 'Call Skill("sub-tie").')
    files["skills/sub-tie.md"] = page.format("sub-tie", "Pull.")
    assert severities(repo, "graph/unreached-skill", files) == [severity] * 2


@pytest.mark.parametrize(("folder", "severity"), [("templates", "info"), ("references", "warning")])
def test_filler_deep_in_a_site_that_is_copied(repo, folder, severity):
    files = {KNOTS: skill(), f"skills/knots/{folder}/site/content/docs/a.md": "Lorem ipsum dolor sit amet.\n"}
    assert severities(repo, "placeholders/lorem-ipsum", files) == [severity]


@pytest.mark.parametrize(("name", "severity"), [("reuse-map", "warning"), ("sub-tie", "error")])
def test_a_note_beside_the_steps_breaks_nothing_without_a_workflow(repo, name, severity):
    page = "---\nname: {}\ndescription: Ties a knot.\n---\n## Purpose\n\nTie.\n"
    files = {
        "skills/main.md": page.format("rope") + "\n## Workflow\n\n1. Pull.\n",
        f"skills/{name}.md": page.format(name),
    }
    assert severities(repo, "sections/missing-required", files) == [severity]


@pytest.mark.parametrize(("folder", "count"), [("skills/knots/python", 0), (".crew-templates", 0), ("skills/bends", 1)])
def test_a_lower_case_skill_file_may_be_a_page_or_a_form(repo, folder, count):
    assert len(severities(repo, "file/entry-name-case", {KNOTS: skill(), f"{folder}/skill.md": skill()})) == count


@pytest.mark.parametrize(("folder", "found"), [("locales/de", []), ("skills/bends", ["error"]), ("bends", ["error"])])
def test_a_skill_that_is_a_repository_may_read_a_page_called_skill(repo, folder, found):
    files = {
        "README.md": "# Knots\n",
        "SKILL.md": skill(body=f"Read `{folder}/SKILL.md`."),
        f"{folder}/SKILL.md": "# Go\n",
    }
    assert severities(repo, "frontmatter/missing", files) == found


def test_a_message_names_no_host_for_which_the_skill_is_not_meant(repo):
    (finding,) = repo.write({OWN: "---\ndescription: Ties.\n---\n"}).lint("frontmatter/missing-field")
    assert finding.message.endswith("That passes in Claude Code, but stricter hosts and tools refuse the skill.")


@pytest.mark.parametrize(
    ("tools", "severity"),
    [
        ("Read, tides/lookup", "warning"),
        ("Read, run_query", "warning"),
        ("Read, teleport", "warning"),
        ("Read, Teleport", "info"),
        ("tides/lookup", "info"),
    ],
)
def test_a_tool_in_another_style_beside_those_of_claude_code(repo, tools, severity):
    files = PLUGIN | {"agents/rigger.md": AGENT.format(f"tools: {tools}\n")}
    assert severities(repo, "hosts/unknown-tool", files) == [severity]


@pytest.mark.parametrize(("comment", "severity"), [("constraint TIE-FIRST", "info"), ("ignore file/empty", "warning")])
def test_a_marker_may_be_another_tools(repo, comment, severity):
    files = {KNOTS: skill(body=f"<!-- skill-lint: {comment} -->\n")}
    assert severities(repo, "config/invalid-suppression", files) == [severity]


@pytest.mark.parametrize(("rest", "severity"), [("", "info"), ("/tie.sh", "warning")])
def test_a_variable_alone_in_backticks_is_spoken_of(repo, rest, severity):
    files = {OWN: skill(body=f"Look for `${{CLAUDE_PLUGIN_ROOT}}{rest}`.")}
    assert severities(repo, "hosts/plugin-variable", files) == [severity]


@pytest.mark.parametrize(("code", "severity"), [('serve("shown")', "info"), ("serve()", "error")])
def test_a_librarys_example_may_read_skills_as_data(repo, code, severity):
    files = {
        "pyproject.toml": "",
        "examples/serve.py": code,
        "examples/shown/knots/SKILL.md": "---\ndescription: Ties.\n---\n",
    }
    assert severities(repo, "frontmatter/missing-field", files) == [severity]


@pytest.mark.parametrize(("name", "severity"), [("_template", "info"), ("rope", "warning")])
def test_a_template_plugin_holds_no_skill_yet(repo, name, severity):
    manifest = json.dumps({"name": "rope", "skills": "./skills"})
    files = {f"{name}/.claude-plugin/plugin.json": manifest, f"{name}/skills/.gitkeep": ""}
    assert severities(repo, "registry/missing-path", files) == [severity]


@pytest.mark.parametrize(("form", "severity"), [("{}s", "warning"), ("{}-rope", "info")])
def test_plural_names_are_no_convention(repo, form, severity):
    files = {f"skills/{name}/SKILL.md": skill(form.format(name)) for name in ("knot", "bend")}
    assert severities(repo, "frontmatter/name-mismatch", files) == [severity] * 2


@pytest.mark.parametrize(("name", "severity"), [("test_tie.py", "info"), ("tie.py", "warning")])
def test_a_key_in_a_test_file(repo, name, severity):
    files = {KNOTS: skill(), f"skills/knots/scripts/{name}": "KEY = 'AK" + "IAQ7ZW3NRT5KV2MJHD'\n"}
    assert severities(repo, "security/credential", files) == [severity]


def test_among_bare_fences_both_suspects_are_named(repo):
    (finding,) = repo.write({KNOTS: skill(body="```\ntie\n\n```\nPull it tight.\n```\n\n## Next\n")}).lint("markdown")
    assert "or the one on line 10 is too many" in finding.message


@pytest.mark.parametrize(
    ("folder", "text", "severity"),
    [
        ("parts/knots", "# Go\n", "info"),
        ("skills/bends", "# Go\n", "warning"),
        ("parts/knots", "description: Go\n", "error"),
    ],
)
def test_a_page_called_skill_away_from_the_real_ones(repo, folder, text, severity):
    files = {**PLUGIN, KNOTS: skill(), f"{folder}/SKILL.md": text}
    assert severities(repo, "frontmatter/missing", files) == [severity]


@pytest.mark.parametrize(("share", "found"), [(0.05, []), (0.01, ["warning"]), ("all", ["warning"])])
def test_a_project_may_give_the_listing_more_room(repo, share, found):
    files = {f".claude/skills/k{n}/SKILL.md": skill(f"k{n}", description="Ties a knot. " * 60) for n in range(32)}
    files[".claude/settings.json"] = json.dumps({"skillListingBudgetFraction": share})
    assert severities(repo, "budget/long-listing", files) == found


@pytest.mark.parametrize(("own", "severity"), [("first", "info"), (1, "warning")])
def test_evals_may_follow_a_schema_of_their_own(repo, own, severity):
    evals = {"skill": "knots", "evals": [{"id": own, "prompt": "Which knot?", "expected_output": "A bend."}]}
    files = {KNOTS: skill(), "skills/knots/evals/evals.json": json.dumps(evals)}
    assert severities(repo, "scenarios/invalid-evals", files) == [severity]


def test_a_symlink_to_the_root_offers_no_stray_page(repo):
    repo.write({**PLUGIN, KNOTS: skill(), "parts/knots/SKILL.md": "# Go\n"})
    (repo.root / "parts/all").symlink_to("..")
    assert severities(repo, "frontmatter/missing", {}) == ["info"]


def test_once_is_worth_moving_in_a_skill(repo):
    hooks = "hooks:\n  Stop:\n    - once: true\n      hooks: [{type: command, command: date}]\n"
    (finding,) = repo.write({OWN: skill(extra=hooks)}).lint("hooks/ignored-field")
    assert (finding.severity, finding.help) == ("warning", "Move it to the handler.")


@pytest.mark.parametrize("extra", ['metadata: {"icon": "\\ud83e\\udea2"}\n', 'license: "MIT \\uD83E\\uDEA2"\n'])
def test_an_escape_from_json_is_named_as_the_cause(repo, extra):
    (finding,) = repo.write({KNOTS: skill(extra=extra)}).lint("hosts/rejected-value")
    assert finding.message == (
        "A character is escaped in two halves, as only JSON allows, so the skill does not load in Codex and Copilot."
    )


@pytest.mark.parametrize(("body", "count"), [("Found at <file:line>.", 0), ("See <file:///srv/knots.md>.", 1)])
def test_a_slot_is_no_file_address(repo, body, count):
    assert len(severities(repo, "links/absolute-path", {KNOTS: skill(body=body)})) == count


@pytest.mark.parametrize(("name", "severity"), [("rigger.agent.md", "info"), ("rigger.md", "warning")])
def test_copilot_spells_a_key_its_own_way(repo, name, severity):
    files = {**PLUGIN, f"agents/{name}": AGENT.format("mcp-servers: {}\n")}
    assert severities(repo, "frontmatter/misspelt-key", files) == [severity]


@pytest.mark.parametrize(("lead", "severity"), [("[More](#load-1).", "info"), ("More below.", "warning")])
def test_a_heading_that_is_linked_to_is_repeated_on_purpose(repo, lead, severity):
    body = f"## Load\n\n{lead}\n\n## Load\n\nHalve it.\n"
    assert severities(repo, "sections/repeated-heading", {KNOTS: skill(body=body)}) == [severity]


@pytest.mark.parametrize(
    ("rest", "count"), [("Get it by `npx skills add\nsea/more --skill\nrope-splices`.", 0), ("", 1)]
)
def test_an_install_command_may_be_wrapped(repo, rest, count):
    files = {f"skills/rope-{name}/SKILL.md": skill(f"rope-{name}") for name in ("bends", "loops", "eyes")}
    files[KNOTS] = skill(body=f"Use the `rope-splices` skill.\n\n{rest}")
    assert len(severities(repo, "graph/dangling-reference", files)) == count


@pytest.mark.parametrize(("line", "is_error"), [('Good: "[Bends](bends.md)"', False), ("Read [Bends](bends.md)", True)])
def test_a_quoted_link_is_a_sample(repo, line, is_error):
    assert ("error" in severities(repo, "links/missing-file", {KNOTS: skill(body=line)})) == is_error


def test_a_marketplace_inside_a_plugin_answers_for_no_other(repo):
    def market(*entries):
        plugins = [{"name": name, "source": source} for name, source in entries]
        return json.dumps({"name": "port", "owner": {"name": "Ada"}, "plugins": plugins})

    files = {".claude-plugin/marketplace.json": market(("rope", "./rope"), ("sail", "./sail"))}
    files |= {f"{name}/.claude-plugin/plugin.json": json.dumps({"name": name}) for name in ("rope", "sail", "hull")}
    files["rope/.claude-plugin/marketplace.json"] = market(("rope", "../rope"), ("hull", "../hull"))
    (finding,) = repo.write(files).lint("registry/unregistered-plugin")
    assert finding.message.startswith("`hull` is not listed in `.claude-plugin/marketplace.json`")


@pytest.mark.parametrize(("version", "count"), [("8f0778b", 0), ("1.2.0", 1)])
def test_a_hash_is_not_compared_with_a_page(repo, version, count):
    manifest = json.dumps({"name": "rope", "version": version})
    files = {KNOTS: skill(), ".claude-plugin/plugin.json": manifest, "README.md": "# Rope\n\nVersion: 1.1.0\n"}
    assert len(severities(repo, "pages/stale-version", files)) == count


@pytest.mark.parametrize(("name", "count"), [("bend-N.md", 0), ("bend-3.md", 1)])
def test_a_capital_letter_may_stand_for_a_number(repo, name, count):
    files = {KNOTS: skill(body=f"Read `references/{name}`."), "skills/knots/references/bend-1.md": "# Bend\n"}
    assert severities(repo, "links/missing-bundled-file", files).count("warning") == count


@pytest.mark.parametrize(("folder", "severity"), [("adr", "info"), ("steps", "warning")])
def test_a_decision_record_is_not_kept_up(repo, folder, severity):
    files = {KNOTS: skill(), f"skills/knots/{folder}/0001-use-hemp.md": "See [bends](bends.md).\n"}
    assert severities(repo, "links/missing-file", files) == [severity]


@pytest.mark.parametrize(("host", "safety"), [("claude", "safe"), ("codex", "unsafe")])
def test_only_claude_code_is_sure_to_set_the_plugin_root(repo, host, safety):
    hooks = "hooks:\n  Stop:\n    - hooks: [{type: command, command: ../../hooks/coil.sh}]\n"
    files = {f".{host}-plugin/plugin.json": '{"name": "rope"}', KNOTS: skill(extra=hooks), "hooks/coil.sh": "date\n"}
    (finding,) = repo.write(files).lint("hooks/unreachable-script")
    assert finding.fix.safety == safety


def test_a_symlink_keeps_an_old_name_alive(repo):
    files = {f"rope-{name}/SKILL.md": skill(f"rope-{name}") for name in ("bends", "loops", "eyes")}
    files["rope-knots/SKILL.md"] = skill("rope-knots", body="Use the `rope-bend` skill.")
    assert len(severities(repo, "graph/dangling-reference", files)) == 1
    assert severities(repo, "graph/dangling-reference", {"rope-bend": Path("rope-bends")}) == []


@pytest.mark.parametrize(("body", "has_fix"), [("End with `---done---`.", False), ("Tie it.", True)])
def test_a_marker_that_the_body_uses_keeps_its_hyphens(repo, body, has_fix):
    files = {OWN: skill(description="Ends with ---done--- when tied.", body=body)}
    (finding,) = repo.write(files).lint("hosts/hyphens-end-frontmatter")
    assert (finding.fix is not None) == has_fix


def test_an_issue_template_is_no_skill(repo):
    form = "---\nname: New skill\nabout: Suggest a skill\n---\n"
    assert repo.write({KNOTS: skill(), ".github/ISSUE_TEMPLATE/skill.md": form}).lint("frontmatter", "file") == []
