import pytest

from component_support import HOOKS, SERVERS, found, hooks, plugin, write
from support import skill

FATAL, DROPPED = ["error registry/invalid-field"], ["servers/invalid-server"]
SOUND, UNTYPED = {"command": "npx", "args": ["-y", "@harbour/tides.js"]}, {"url": "https://example.org/mcp"}
GO = {"command": "gopls", "extensionToLanguage": {".go": "go"}}


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({SERVERS: {"$schema": "x", "a": SOUND, "b": {"type": "http", "url": ""}}}, []),
        ({SERVERS: {"a": SOUND, "b": UNTYPED}}, DROPPED),
        ({SERVERS: {"b": UNTYPED}}, FATAL),
        ({SERVERS: {"servers": {"a": SOUND}}}, FATAL),
        ({SERVERS: "{"}, ["error registry/invalid-syntax"]),
        ({SERVERS: {"a": {"command": "npx tides"}}}, DROPPED),
        ({SERVERS: {"a": SOUND | {"timeout": 30}}}, DROPPED),
        ({SERVERS: {"a": {"type": "http", "url": "${HOST}/mcp", "headers": {"a": "${CLAUDE_KEY}"}}}}, []),
        ({SERVERS: {"a": {"command": "node", "args": ["${PLUGIN_ROOT}/a.js"]}}}, ["servers/unset-variable"]),
        (
            {
                SERVERS: {"a": {"command": "uv", "args": ["run", "--directory", "${CLAUDE_PLUGIN_ROOT}", "a.py"]}},
                "a.py": "",
            },
            [],
        ),
        (
            {SERVERS: {"a": {"command": "sh", "args": ["-c", 'node "${CLAUDE_PLUGIN_ROOT}/a.js"']}}},
            ["servers/missing-file"],
        ),
        ({".lsp.json": {"a": GO, "b": {"command": "pylsp"}}}, DROPPED),
        ({".lsp.json": {"a": GO, "b": GO}}, DROPPED),
    ],
)
def test_a_plugins_files(repo, files, expected):
    assert found(plugin(repo, files)) == expected


def test_one_bad_server_in_the_manifest_loses_the_plugin(repo):
    assert found(plugin(repo, {}, mcpServers={"a": SOUND, "b": UNTYPED})) == FATAL


def test_another_hosts_file_is_not_held_to_claude_codes_shape(repo):
    write(repo, {".codex-plugin/plugin.json": {"name": "a", "mcpServers": "./.mcp.json"}, SERVERS: {"b": UNTYPED}})
    assert found(repo) == []
    assert found(plugin(repo, {}, mcpServers={"b": UNTYPED | {"type": "http"}})) == []


def test_a_projects_file_needs_its_wrapper(repo):
    assert found(write(repo, {SERVERS: {"a": SOUND}})) == FATAL
    assert found(write(repo, {SERVERS: {"mcpServers": {"workspace": SOUND}}})) == DROPPED


def test_a_channel_declares_options(repo):
    files = {SERVERS: {"a": SOUND | {"env": {"KEY": "${user_config.key}"}}}}
    assert plugin(repo, files, channels=[{"server": "a", "userConfig": {"key": {}}}]).lint("servers") == []


@pytest.mark.parametrize(
    ("files", "count"),
    [
        ({HOOKS: hooks(matcher="mcp__sea_tides__.*")}, 1),
        ({HOOKS: hooks(type="mcp_tool", server="sea.tides", tool="next")}, 1),
        ({HOOKS: hooks(matcher="mcp__sea_tides__.*|mcp__plugin_sailing_sea_tides__.*")}, 0),
        ({"agents/a.md": skill("a", extra="tools: [mcp__sea_tides__a, mcp__sea_tides__b, mcp__other__c]\n")}, 1),
        ({".claude/skills/a/SKILL.md": skill("a", extra="allowed-tools: mcp__sea_tides__next\n")}, 0),
    ],
)
def test_the_prefix_of_a_plugins_own_tools(repo, files, count):
    assert len(plugin(repo, {SERVERS: {"sea.tides": SOUND}, **files}).lint("servers/tool-prefix")) == count


MARKET = {
    ".claude-plugin/marketplace.json": {
        "name": "harbour",
        "owner": {"name": "Ada"},
        "plugins": [{"name": "sailing", "source": "./"}, {"name": "tides", "source": "./"}],
    }
}


@pytest.mark.parametrize(
    ("path", "files", "count"),
    [
        ("bin/tides", {"bin/.gitignore": "tides\n"}, 0),
        ("bin/tides", {"bin/.gitignore": "*.log\n"}, 1),
        ("dist/tides", {}, 0),
        ("dist/tides", MARKET, 1),
        ("dist/tides", MARKET | {HOOKS: hooks("make", event="SessionStart")}, 0),
    ],
)
def test_a_file_that_is_made_later(repo, path, files, count):
    plugin(repo, {SERVERS: {"a": {"command": f"${{CLAUDE_PLUGIN_ROOT}}/{path}"}}} | files)
    assert len(repo.lint("servers/missing-file")) == count


@pytest.mark.parametrize(
    ("ids", "count"),
    [
        ("sailing@port tides@port", 2),
        ("sailing@port", 0),
        ("sailing@port winds@port", 0),
        ("sailing@claude-code-plugins tides@claude-code-plugins", 0),
    ],
)
def test_settings_that_keep_the_marketplaces_former_name(repo, ids, count):
    plugin(repo, MARKET | {".claude/settings.json": {"enabledPlugins": dict.fromkeys(ids.split(), True)}})
    assert len(repo.lint("settings/unknown-plugin")) == count


@pytest.mark.parametrize(("files", "severities"), [({}, []), (MARKET, ["info"])])
def test_a_file_that_git_ignores(repo, files, severities):
    plugin(repo, {SERVERS: {"a": {"command": "${CLAUDE_PLUGIN_ROOT}/made/tides"}}, ".gitignore": "made/\n"} | files)
    assert [each.severity for each in repo.lint("servers/missing-file")] == severities


@pytest.mark.parametrize(("start", "count"), [("@echo off", 0), (": << 'BATCH'", 1)])
def test_a_batch_file_needs_no_run_bit(repo, start, count):
    plugin(repo, {SERVERS: {"a": {"command": "${CLAUDE_PLUGIN_ROOT}/run.cmd"}}, "run.cmd": f"{start}\n"})
    assert len(repo.lint("servers/not-executable")) == count
