"""What the siblings show to have been forgotten."""

import json

import pytest

from support import skill

COMMAND = "---\ndescription: Reads the tide table.\n---\n"
MANIFEST = ".claude-plugin/plugin.json"


def market(*sources):
    plugins = [{"name": source.rpartition("/")[2], "source": source} for source in sources]
    return {".claude-plugin/marketplace.json": json.dumps({"name": "m", "owner": {"name": "A"}, "plugins": plugins})}


def found(repo, files, rule):
    return [(each.location.path, each.severity) for each in repo.write(files).lint(rule)]


def test_a_skill_beside_skills_that_are_plugins(repo):
    files = {f"{name}/SKILL.md": skill(name) for name in ("knots", "tides", "sails")} | market("./knots", "./tides")
    assert found(repo, files, "registry/unregistered-skill") == [("sails/SKILL.md", "warning")]


@pytest.mark.parametrize(("folder", "severity"), [("sails", "warning"), ("examples/sails", "info")])
def test_a_skill_outside_the_plugins(repo, folder, severity):
    files = {"plugins/a/skills/knots/SKILL.md": skill("knots"), f"{folder}/SKILL.md": skill("sails")}
    assert found(repo, files | market("./plugins/a"), "registry/unregistered-skill") == [
        (f"{folder}/SKILL.md", severity)
    ]


def test_a_plugin_without_a_manifest(repo):
    files = {f"plugins/{name}/skills/{name}/SKILL.md": skill(name) for name in ("knots", "tides", "sails")}
    files |= market("./plugins/knots", "./plugins/tides")
    assert found(repo, files, "registry/unregistered-plugin") == [("plugins/sails/skills/sails/SKILL.md", "warning")]


@pytest.mark.parametrize(
    ("listed", "expected"),
    [(["a.md", "b.md"], ["commands/c.md"]), (["a.md", "b.md", "c.md"], []), (["a.md"], []), (["a.md", "b.md", ""], [])],
)
def test_a_command_that_the_manifest_lacks(repo, listed, expected):
    manifest = json.dumps({"name": "boat", "commands": [f"./commands/{name}" for name in listed]})
    files = {MANIFEST: manifest, **{f"commands/{name}.md": COMMAND for name in "abc"}}
    assert [path for path, _ in found(repo, files, "registry/unregistered-component")] == expected


def test_a_command_without_a_description(repo):
    files = {MANIFEST: '{"name": "boat"}', "commands/c.md": "# C\n", "commands/_shared.md": "# Shared\n"}
    files["commands/a.md"] = COMMAND
    assert found(repo, files, "frontmatter/undescribed-command") == [("commands/c.md", "warning")]


def test_broken_json_beside_the_manifest(repo):
    files = {MANIFEST: '{"name": "boat"}', "commands/a.md": COMMAND, ".claude-plugin/more.json": "# Boat\n"}
    assert found(repo, files, "registry/invalid-syntax") == [(".claude-plugin/more.json", "warning")]


@pytest.mark.parametrize(
    ("grants", "command", "count"),
    [
        ("Read", "python3 tides.py", 1),
        ("Bash(git log:*)", "git status && ./tides.sh", 1),
        ("Bash(${CLAUDE_PLUGIN_ROOT}/t.sh)", '"${CLAUDE_PLUGIN_ROOT}/t.sh" $ARGUMENTS', 1),
        ("Bash(${CLAUDE_PLUGIN_ROOT}/t.sh:*)", '"${CLAUDE_PLUGIN_ROOT}/t.sh" $ARGUMENTS', 0),
        ("Bash(python3 *)", "python3 tides.py | head", 0),
        ("Bash", "python3 tides.py", 0),
        ("Read", "git status", 0),
    ],
)
def test_an_injected_command_without_a_grant(repo, grants, command, count):
    text = f"---\ndescription: Reads the tides.\nallowed-tools: {grants}\n---\n\nNow: !`{command}`\n"
    files = {MANIFEST: '{"name": "boat"}', "commands/a.md": text}
    assert len(found(repo, files, "hosts/ungranted-command")) == count


def test_a_subagent_that_reads_a_reference_which_is_not_shipped(repo):
    text = "---\nname: pilot\ndescription: Lays a course.\n---\n\nRead `references/charts.md` first.\n"
    files = {MANIFEST: '{"name": "boat"}', "agents/pilot.md": text}
    assert found(repo, files, "links/missing-bundled-file") == [("agents/pilot.md", "warning")]


@pytest.mark.parametrize(
    ("readme", "home", "severity"),
    [("- sails", "boat", "warning"), ("- sails (deprecated)", "boat", "info"), ("- sails", "sails", "info")],
)
def test_a_plugin_that_is_left_out_on_purpose(repo, readme, home, severity):
    files = {"README.md": readme, "plugins/knots/skills/knots/SKILL.md": skill("knots")} | market("./plugins/knots")
    for name, address in (("knots", "boat"), ("sails", home)):
        files[f"plugins/{name}/{MANIFEST}"] = json.dumps({"name": name, "homepage": f"https://github.com/a/{address}"})
    assert found(repo, files, "registry/unregistered-plugin") == [(f"plugins/sails/{MANIFEST}", severity)]


def test_a_plugin_of_commands_alone(repo):
    files = {f"plugins/{name}/commands/a.md": COMMAND for name in ("knots", "tides", "sails")}
    files |= market("./plugins/knots", "./plugins/tides")
    assert found(repo, files, "registry/unregistered-plugin") == [("plugins/sails/commands/a.md", "warning")]


@pytest.mark.parametrize(("folder", "count"), [("plugins/sea/tides", 1), ("examples/sea/tides", 0)])
def test_a_plugin_in_a_new_category(repo, folder, count):
    files = {f"plugins/deck/knots/{MANIFEST}": '{"name": "knots"}', f"{folder}/{MANIFEST}": '{"name": "tides"}'}
    assert len(found(repo, files | market("./plugins/deck/knots"), "registry/unregistered-plugin")) == count


def test_a_bare_dot_as_the_source(repo):
    files = {MANIFEST: '{"name": "boat"}', **market(".")}
    assert [severity for _, severity in found(repo, files, "registry/invalid-path")] == ["warning"]


def test_a_kind_of_source_in_place_of_the_source(repo):
    text = json.dumps({"name": "m", "plugins": [{"name": "boat", "source": "github", "repo": "ann/boat"}]})
    [finding] = repo.write({".claude-plugin/marketplace.json": text, ".github/a.md": ""}).lint("registry/missing-path")
    assert "taken for a folder" in finding.message


@pytest.mark.parametrize(
    ("fields", "count"),
    [({"category": "sea"}, 1), ({"author": {"version": "1.0.0"}}, 1), ({"author": {"github": "ann"}}, 0)],
)
def test_a_key_in_the_wrong_place(repo, fields, count):
    assert len(found(repo, {MANIFEST: json.dumps({"name": "boat", **fields})}, "registry/misspelt-key")) == count


@pytest.mark.parametrize(("ignored", "severity"), [("built/", "info"), ("/built", "info"), ("*.log", "error")])
def test_a_listed_folder_that_a_build_makes(repo, ignored, severity):
    files = {MANIFEST: json.dumps({"name": "boat", "skills": "./built/"}), ".gitignore": f"{ignored}\n"}
    assert found(repo, files, "registry/missing-path") == [(MANIFEST, severity)]


def test_a_copy_of_a_listed_skill(repo):
    files = {f"skills/{name}/SKILL.md": skill(name) for name in ("knots", "tides", "sails")}
    files |= {"plugins/rig/skills/sails/SKILL.md": skill("sails")}
    files |= market("./skills/knots", "./skills/tides", "./plugins/rig")
    assert found(repo, files, "registry/unregistered-skill") == []


def test_a_site_is_no_plugin(repo):
    files = {f"{name}/commands/go.md": COMMAND for name in ("knots", "tides")} | market("./knots", "./tides")
    files["site/commands/index.md"] = "---\ntitle: Commands\ndescription: All of them.\n---\n"
    assert found(repo, files, "registry/unregistered-plugin") == []


@pytest.mark.parametrize(("unlisted", "severity"), [("bc", "warning"), ("bcdefg", "info")])
def test_a_marketplace_that_is_a_selection(repo, unlisted, severity):
    files = {f"plugins/{name}/{MANIFEST}": json.dumps({"name": name}) for name in f"a{unlisted}"}
    findings = repo.write(files | market("./plugins/a")).lint("registry/unregistered-plugin")
    assert {(each.severity, bool(each.fix)) for each in findings} == {(severity, severity == "warning")}


def test_what_lies_beside_a_subagent_outside_its_folder(repo):
    files = {MANIFEST: json.dumps({"name": "boat", "agents": ["./crew/pilot.md"]})}
    files |= {"crew/pilot.md": skill("pilot"), "crew/rules.md": COMMAND}
    assert found(repo, files, "registry/unregistered-component") == []


def test_a_folder_of_subagents_and_other_files_is_not_listed(repo):
    files = {MANIFEST: json.dumps({"name": "boat", "agents": "./agents/"}), "agents/pilot.md": skill("pilot")}
    (finding,) = repo.write(files | {"agents/rules/style.md": "# Style\n"}).lint("registry/invalid-path")
    assert not finding.fix


@pytest.mark.parametrize(
    ("extra", "severities"),
    [
        ({"skills_folder": "lore"}, ["warning"]),
        ({"helpers": {"plot": "tools/plot.py"}}, ["warning"]),
        ({"category": "travel"}, ["info"]),
        ({"tags": ["sea"]}, ["warning"]),
        ({"icon": "./boat.svg"}, []),
    ],
)
def test_an_unknown_key_of_a_manifest(repo, extra, severities):
    files = {MANIFEST: json.dumps({"name": "boat", **extra})}
    assert [severity for _, severity in found(repo, files, "registry/misspelt-key")] == severities


@pytest.mark.parametrize(("extra", "severity"), [({"hooks": "./guards.json"}, "warning"), ({}, "info")])
def test_a_manifest_at_the_top_of_a_listed_plugin(repo, extra, severity):
    files = {"plugins/a/plugin.json": json.dumps({"name": "a", **extra})} | market("./plugins/a")
    assert found(repo, files, "places/misplaced-manifest") == [("plugins/a/plugin.json", severity)]


def test_a_trailing_comma_in_a_manifest_at_the_top(repo):
    files = {"plugins/a/plugin.json": '{"name": "a",}'} | market("./plugins/a")
    assert found(repo, files, "registry/conflicting-manifest") == [("plugins/a/plugin.json", "error")]


def test_a_marketplace_at_the_root_that_gives_paths(repo):
    files = {"marketplace.json": json.dumps({"name": "m", "plugins": [{"name": "a", "path": "plugins/a"}]})}
    files[f"plugins/a/{MANIFEST}"] = json.dumps({"name": "a"})
    assert found(repo, files, "places/misplaced-manifest") == [("marketplace.json", "warning")]


def test_a_bare_source_under_the_plugin_root(repo):
    ((path, text),) = market("a").items()
    files = {path: json.dumps(json.loads(text) | {"metadata": {"pluginRoot": "./plugins"}})}
    (finding,) = repo.write(files | {"plugins/a/commands/go.md": COMMAND}).lint("registry/invalid-path")
    assert (finding.severity, finding.help) == ("warning", "Write `./plugins/a`.")


@pytest.mark.parametrize(("is_copy", "severity"), [(True, "info"), (False, "warning")])
def test_a_command_that_hides_its_own_copy(repo, is_copy, severity):
    steps = "Loop the end.\nPass it through.\nPull it tight.\nCheck the load.\nTrim the tail.\nCoil the rest.\n"
    files = {MANIFEST: json.dumps({"name": "boat"}), "skills/knots/SKILL.md": skill("knots") + steps}
    files["commands/knots.md"] = COMMAND + (steps if is_copy else "Use the knots skill.\n")
    assert found(repo, files, "places/command-named-as-skill") == [("commands/knots.md", severity)]


@pytest.mark.parametrize(("matcher", "severity"), [("Edit", "info"), ("Edit|Write", "warning")])
def test_a_handler_that_repeats_the_matcher(repo, matcher, severity):
    group = {"matcher": matcher, "hooks": [{"type": "command", "command": "date", "matcher": "Edit"}]}
    files = {
        MANIFEST: json.dumps({"name": "boat"}),
        "hooks/hooks.json": json.dumps({"hooks": {"PostToolUse": [group]}}),
    }
    assert found(repo, files, "hooks/ignored-field") == [("hooks/hooks.json", severity)]
