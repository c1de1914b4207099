import json
import os

import pytest
from hypothesis import HealthCheck, given, settings, strategies

from component_support import HOOKS, MANIFEST, SETTINGS, found, hooks, plugin, write
from support import git, skill

FATAL = ["error registry/invalid-field"]
ROOT = "${CLAUDE_PLUGIN_ROOT}"
SCRIPT = {"hooks/log.sh": "date\n"}
FLAT = [{"type": "command", "command": "date"}]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (hooks(), []),
        ({"hooks": {"_comment": "None yet.", "PreModelSwitch": []}}, []),
        (hooks()["hooks"], FATAL),
        ({"hooks": {"on-edit": {"event": "edit", "command": "date"}}}, ["hooks/unknown-event"]),
        ({"hooks": {"PreToolUse": FLAT}}, FATAL),
        ({"hooks": {"Stop": FLAT}}, ["hooks/invalid-entry"]),
        (hooks(timeout="5"), FATAL),
        (hooks(event="Stop", timeout="5"), ["hooks/invalid-entry"]),
        (hooks(event="SessionStart", type="prompt", prompt="Hello."), ["hooks/invalid-entry"]),
        (hooks("echo ${user_config.port}"), ["servers/undeclared-option", "hooks/invalid-entry"]),
        ('{"hooks": {},}', ["error registry/invalid-syntax"]),
        ('\ufeff{"hooks": {}}', ["error registry/byte-order-mark"]),
        (hooks(timeout=3600), []),
        (hooks(timout=5), ["hooks/ignored-field"]),
        (hooks(**{"if": "Bash(a *) || Bash(b *)"}), ["hooks/dead-condition"]),
        (hooks(matcher="Edit", **{"if": "Bash(a *)"}), ["hooks/dead-condition"]),
        (hooks(event="SessionStart", matcher="init"), ["hooks/dead-matcher"]),
        (hooks(event="Stop", matcher="*"), []),
    ],
)
def test_a_plugins_file(repo, content, expected):
    assert sorted(found(plugin(repo, {HOOKS: content}))) == sorted(expected)


@pytest.mark.parametrize(("runner", "expected"), [("bash", ["hooks/unreachable-script"]), ("npx", [])])
def test_a_shell_runs_a_script_without_an_ending(repo, runner, expected):
    assert found(plugin(repo, {HOOKS: hooks(f"{runner} hooks/guard"), "hooks/guard": "date\n"})) == expected


@pytest.mark.parametrize(
    "matcher", ["bash", "^bash$", "(edit|write)", "*.md", "mcp__tides", "Bash(git *)", r"\.py$", 'tool == "Bash"']
)
def test_dead_matchers(repo, matcher):
    assert found(plugin(repo, {HOOKS: hooks(matcher=matcher)})) == ["hooks/dead-matcher"]


@pytest.mark.parametrize("matcher", ["Edit, write", "Task(Get|List)", "mcp__tides__.*", "NewerTool", "Bash(a b)|Edit"])
def test_a_matcher_lives_if_one_alternative_may_match(repo, matcher):
    assert found(plugin(repo, {HOOKS: hooks(matcher=matcher)})) == []


def test_a_plugins_subagent_has_its_prefix(repo):
    plugin(repo, {"agents/rigger.md": skill("rigger"), HOOKS: hooks(event="SubagentStop", matcher="rigger")})
    assert found(repo) == ["hooks/dead-matcher"]
    assert found(write(repo, {HOOKS: hooks(event="SubagentStop", matcher="sailing:rigger")})) == []


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        (f'sh "{ROOT}"/hooks/log.sh', None),
        ('sh "${CLAUDE_PLUGIN_ROOT:-.}/hooks/log.sh"', None),
        (f'R={ROOT}; [[ -d {ROOT} ]] && sh "$R/hooks/log.sh"', None),
        (f"""sh -c 'sh "{ROOT}/hooks/log.sh"'""", None),
        (f'[ -f "{ROOT}/own.sh" ] && sh "{ROOT}/own.sh"', None),
        (f'cd "{ROOT}" && sh hooks/log.sh', None),
        (f'node "{ROOT}/dist/main.js" > "{ROOT}/run.log"', None),
        ("sh scripts/of-the-user.sh", None),
        ('TOOL_NAME=$(jq -r .tool_name); echo "$TOOL_NAME $API_KEY ${TOOL_INPUT:-}"', None),
        ("if ( unclosed", None),
        ("if ( 'unclosed", "unclosed-quote"),
        (f'A=1 env python3 -u "{ROOT}/hooks/gone.py"', "missing-script"),
        (f'sh "{ROOT}/hooks/Log.sh"', "missing-script"),
        (f'sh "{ROOT}/../shared/log.sh"', "unreachable-script"),
        ('sh "$CLAUDE_PROJECT_DIR/hooks/log.sh"', "unreachable-script"),
        ("sh .claude/hooks/log.sh", "unreachable-script"),
        ("sh /Users/ann/log.sh", "unreachable-script"),
        ("""sh -c 'echo "$CLAUDE_FILE_PATHS"'""", "unset-variable"),
        ("echo 'Read ${PLUGIN_DIR}/notes.md'", "unset-variable"),
    ],
)
def test_commands(repo, command, expected):
    assert found(plugin(repo, {HOOKS: hooks(command), **SCRIPT})) == ([f"hooks/{expected}"] if expected else [])


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (f"echo é; sh {ROOT}/hooks/log.sh {ROOT}/*.md", f'echo é; sh "{ROOT}/hooks/log.sh" "{ROOT}"/*.md'),
        (f"sh '{ROOT}/hooks/log.sh' go", f'sh "{ROOT}/hooks/log.sh" go'),
        (f"sh ${{OTHER:-{ROOT}}}/hooks/log.sh", f'sh "${{OTHER:-{ROOT}}}/hooks/log.sh"'),
        ("sh ./log.sh go", f'sh "{ROOT}/hooks/log.sh" go'),
    ],
)
def test_fixes_to_a_command(repo, before, after):
    plugin(repo, {HOOKS: hooks(before), **SCRIPT}).run("--fix")
    assert json.loads(repo.read(HOOKS)) == hooks(after)


def test_the_place_is_exact_after_escapes(repo):
    (finding,) = plugin(repo, {HOOKS: hooks('echo "é⛵" "$TOOL_NAME"')}).lint("hooks")
    at = finding.location
    assert repo.read(HOOKS).decode().splitlines()[at.line - 1][at.column - 1 : at.end_column - 1] == "$TOOL_NAME"


def test_wrapping_keeps_the_layout_and_the_description(repo):
    bare = json.dumps({"description": "Logs.", **hooks()["hooks"]}, indent=2)
    assert plugin(repo, {HOOKS: bare.replace("\n", "\r\n")}).run("--fix").returncode == 0
    assert repo.read(HOOKS).decode() == json.dumps({"description": "Logs.", **hooks()}, indent=2).replace("\n", "\r\n")


def test_a_script_that_never_reads_its_input(repo):
    plugin(repo, {HOOKS: hooks(f'sh "{ROOT}/hooks/log.sh"'), "hooks/log.sh": 'echo "$TOOL_INPUT"\n'})
    assert repo.places("hooks") == ["hooks/log.sh:1:7 warning hooks/unset-variable"]


def test_the_run_bit_is_that_of_the_index_and_a_cached_run_follows_it(repo):
    plugin(repo, {HOOKS: hooks(f'"{ROOT}/hooks/log.sh"'), **SCRIPT}).commit()
    (repo.root / "hooks/log.sh").chmod(0o755)
    assert [each["rule"] for each in repo.report("--select", "hooks")["findings"]] == ["hooks/not-executable"]
    (repo.root / "hooks/log.sh").chmod(0o644)
    git(repo.root, "add", "--chmod=+x", "hooks/log.sh")
    assert repo.report("--select", "hooks")["findings"] == []


@pytest.mark.skipif(os.name == "nt", reason="Windows has no run bit")
def test_outside_git_the_mode_counts(repo):
    assert found(plugin(repo, {HOOKS: hooks(f'"{ROOT}/hooks/log.sh"'), **SCRIPT})) == ["hooks/not-executable"]
    (repo.root / "hooks/log.sh").chmod(0o755)
    assert found(repo) == []


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"tools/hooks.json": "{", "examples/app/.claude/settings.json": "{", SETTINGS: ""}, []),
        ({f"templates/a/{MANIFEST}": {"name": "a"}, f"templates/a/{HOOKS}": hooks(f'sh "{ROOT}/log.sh"')}, []),
        ({SETTINGS: hooks(f'sh "{ROOT}/log.sh"')}, ["hooks/unset-variable"]),
        ({SETTINGS: {"env": {"CLAUDE_TEAM": "a"}, **hooks('echo "$CLAUDE_TEAM"')}}, []),
        ({f"app/{SETTINGS}": hooks("sh .claude/log.sh"), ".claude/log.sh": ""}, ["hooks/missing-script"]),
        ({".codex/hooks.json": {"version": 1, **hooks()}}, FATAL),
        ({".codex/hooks.json": hooks(event="Notification")}, ["hooks/unknown-event"]),
        ({".cursor/hooks.json": '{"hooks": {"newerEvent": [{"command": "date"}]}} // ours'}, []),
        ({".cursor/hooks.json": {"hooks": {"afterFileEdits": FLAT}}}, ["hooks/unknown-event"]),
        ({".github/hooks/a.json": {"hooks": {"preToolUse": [{"bash": "./gone.sh"}]}}}, ["hooks/missing-script"]),
        ({".gemini/settings.json": hooks(event="BeforeTool", timeout=5000)}, []),
        ({".gemini/settings.json": hooks(event="BeforeTool", timeout=5)}, ["hooks/timeout-unit"]),
        (
            {
                "gemini-extension.json": {"name": "a", "version": "1.0.0"},
                MANIFEST: {"name": "a"},
                HOOKS: hooks(event="AfterTool"),
            },
            [],
        ),
        ({MANIFEST: {"name": "a", "hooks": "./own.json"}, "own.json": hooks(timeout=5000)}, ["hooks/timeout-unit"]),
        ({MANIFEST: {"name": "a", "hooks": {"PreToolUse": FLAT}}}, FATAL),
    ],
)
def test_the_place_chooses_the_dialect(repo, files, expected):
    assert found(write(repo, files)) == expected


@pytest.mark.parametrize(
    ("start", "count"),
    [("plugins/boat", 1), ("~/.claude/plugins/boat", 1), ("~/.claude/plugins/marketplaces/m/boat", 0)],
)
def test_a_script_by_the_plugins_own_folder(repo, start, count):
    files = {MANIFEST: {"name": "boat"}, HOOKS: hooks(f"sh {start}/hooks/log.sh"), **SCRIPT}
    write(repo, {f"plugins/boat/{path}": content for path, content in files.items()})
    assert found(repo) == ["hooks/unreachable-script"] * count


def test_frontmatter_is_checked_and_can_suppress(repo):
    text = "hooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: sh ./log.sh\n"
    path = ".claude/skills/knots/SKILL.md"
    repo.write({path: skill(extra=text), ".claude/skills/knots/log.sh": "date\n"})
    assert repo.places("hooks") == [f"{path}:8:23 warning hooks/unreachable-script"]
    assert repo.write({path: skill(extra=text, body="<!-- skill-lint: disable-file hooks -->\n")}).lint("hooks") == []


def test_the_settings_extend_the_facts(repo):
    write(repo, {SETTINGS: hooks('echo "$CLAUDE_TEAM"', "TeamFormed"), ".acme/hooks.json": hooks(timeout=5000)})
    assert found(repo) == ["hooks/unknown-event"]
    own = '[hosts.claude-code]\nhook-events = ["TeamFormed"]\nvariables = ["CLAUDE_TEAM*"]\n'
    own += '[hosts.acme]\nextends = "claude-code"\nhook-files = [".acme/hooks.json"]\n'
    assert found(repo.write({"skill-lint.toml": own})) == ["hooks/timeout-unit"]


def test_a_plugin_without_a_skill_is_linted(repo):
    assert plugin(repo, {HOOKS: hooks()}).run().returncode == 0
    assert plugin(repo, {HOOKS: hooks()["hooks"]}).run().returncode == 1


def test_so_is_a_marketplace_alone(repo):
    def market(inline):
        entry = {"name": "sailing", "source": {"source": "github", "repo": "a/b"}, "hooks": inline}
        return {".claude-plugin/marketplace.json": {"name": "harbour", "owner": {"name": "H"}, "plugins": [entry]}}

    assert write(repo, market(hooks()["hooks"])).run().returncode == 0
    assert write(repo, market({"PreToolUse": FLAT})).run().returncode == 1


KEYS = [
    "hooks",
    "PreToolUse",
    "Stop",
    "matcher",
    "type",
    "command",
    "args",
    "timeout",
    "if",
    "url",
    "headers",
    "mcpServers",
    "permissions",
    "allow",
]
WORDS = ["command", "http", "", "/", "${", "env", "sh -c ''", f"{ROOT}/..", "[ ]", "(", "Bash(", "x=1 y"]
VALUES = strategies.recursive(
    strategies.sampled_from([*WORDS, None, True, 0, 1e400, 5000]),
    lambda inner: (
        strategies.lists(inner, max_size=2) | strategies.dictionaries(strategies.sampled_from(KEYS), inner, max_size=4)
    ),
    max_leaves=8,
)


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(VALUES, VALUES)
def test_no_value_crashes_a_rule(repo, one, other):
    handler = {"type": "command", "command": one, "timeout": other, "if": other}
    events = {"Stop": one, "PreToolUse": [other, {"matcher": one, "hooks": [one, handler, handler | {"args": other}]}]}
    files = {
        HOOKS: {"hooks": events},
        ".mcp.json": {"a": one, "b": handler},
        ".lsp.json": other,
        ".cursor/hooks.json": one,
    }
    files[SETTINGS] = {"permissions": {"deny": [one, other]}, "enabledPlugins": one, "hooks": other}
    assert not plugin(repo, files, mcpServers=one).outcome("hooks", "servers", "settings", "registry").crashes


@pytest.mark.parametrize(
    ("command", "rule"),
    [
        (f'bun run "{ROOT}/hooks/log.sh --all"', "hooks/missing-script"),
        (f'"{ROOT}/hooks/log.sh -a"', "hooks/missing-script"),
        ("bash {{root}}/hooks/log.sh", "hooks/unset-variable"),
    ],
)
def test_a_path_that_is_not_read_as_it_was_meant(repo, command, rule):
    assert found(plugin(repo, {HOOKS: hooks(command)} | SCRIPT)) == [rule]


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        (f'cd "{ROOT}" && sh hooks/log.sh', []),
        (f'cd "{ROOT}/hooks" && sh log.sh', []),
        (f'cd "{ROOT}" && sh hooks/gone.sh', ["hooks/missing-script"]),
        (f'( cd "{ROOT}" && date ); sh gone.sh', []),
        (f'if true; then cd "{ROOT}"; fi; sh gone.sh', []),
        ('cd "$CLAUDE_PROJECT_DIR" && sh hooks/log.sh', []),
        (f'cd "{ROOT}" && cd "$TMPDIR" && sh gone.sh', []),
        (f'cat | xargs python3 "{ROOT}/gone.py"', ["hooks/missing-script"]),
        ('sh "$(git rev-parse --show-toplevel)/hooks/log.sh"', ["hooks/unreachable-script"]),
    ],
)
def test_a_script_is_followed_from_the_folder_that_the_command_gives(repo, command, expected):
    assert found(plugin(repo, {HOOKS: hooks(command), **SCRIPT})) == expected


@pytest.mark.parametrize(("project", "expected"), [("", ["hooks/missing-script"]), ("app/", [])])
def test_the_top_of_the_work_tree_is_known_only_for_the_project_there(repo, project, expected):
    settings = hooks('python3 "$(git rev-parse --show-toplevel)/gone.py"')
    assert (
        found(write(repo, {project + SETTINGS: settings, f"{project}.claude/skills/knots/SKILL.md": skill()}))
        == expected
    )


@pytest.mark.parametrize("permissions", [{"denied": ["Read(.env)"]}, hooks()])
def test_a_key_that_permissions_do_not_have(repo, permissions):
    assert found(write(repo, {SETTINGS: {"permissions": permissions}})) == ["settings/ignored-key"]
