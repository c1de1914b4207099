"""The fixes and messages for manifests. tests/hosts/test_conformance.py has which of them a host refuses."""

import json

import pytest

from support import skill

PATH = ".claude-plugin/plugin.json"
FILES = {"skills/knots/SKILL.md": skill(), "hooks/hooks.json": '{"hooks": {}}', "hooks/more.json": '{"hooks": {}}'}


def manifest(**fields):
    return json.dumps({"name": "sailing", **fields})


@pytest.mark.parametrize(
    ("hooks", "rule", "after"),
    [
        ("./hooks/hooks.json", "default-hooks", {}),
        (["./hooks/hooks.json"], "default-hooks", {}),
        (["./hooks/more.json", "./hooks/hooks.json"], "default-hooks", {"hooks": ["./hooks/more.json"]}),
        ("hooks/hooks.json", "invalid-path", {}),
        ("./hooks", "invalid-path", {}),
        ("${CLAUDE_PLUGIN_ROOT}/hooks/hooks.json", "invalid-path", {}),
        ("${CLAUDE_PLUGIN_ROOT}/hooks/more.json", "invalid-path", {"hooks": "./hooks/more.json"}),
    ],
)
def test_the_entry_for_the_default_hooks_file_is_dropped_and_not_polished(repo, hooks, rule, after):
    repo.write({**FILES, PATH: manifest(hooks=hooks)})
    assert [finding.rule for finding in repo.lint("registry")] == [f"registry/{rule}"]
    assert repo.after_fix("registry") == ("safe", {PATH: manifest(**after).encode()})


@pytest.mark.parametrize("agents", ["./crew", ["./crew/"]])
def test_a_folder_of_subagents_becomes_a_list_of_files(repo, agents):
    crew = {f"crew/{name}.md": skill(name) for name in ("bosun", "cook", "README")}
    repo.write({**FILES, **crew, PATH: manifest(agents=agents)})
    after = manifest(agents=["./crew/bosun.md", "./crew/cook.md"])
    assert repo.after_fix("registry") == ("unsafe", {PATH: after.encode()})


@pytest.mark.parametrize(
    ("owner", "found"), [({"name": "Harbour"}, ["error"]), ({"name": "A", "email": "a@anthropic.com"}, [])]
)
def test_a_reserved_marketplace_name_is_left_to_anthropic(repo, owner, found):
    market = {"name": "agent-skills", "owner": owner, "plugins": [{"name": "sailing", "source": "./"}]}
    repo.write({**FILES, ".claude-plugin/marketplace.json": json.dumps(market)})
    assert [finding.severity for finding in repo.lint("registry")] == found


@pytest.mark.parametrize("fields", [{"name": "claude-knots"}, {"name": "Knots"}, {"version": "1.0"}])
def test_the_form_of_a_name_or_version_that_loads_is_advice(repo, fields):
    repo.write({**FILES, PATH: manifest(**fields)})
    assert [each.severity for each in repo.lint("registry")] == ["info"]
    assert [each.severity for each in repo.lint("registry", profile="strict")] == ["warning"]


def test_a_field_that_the_host_drops_is_a_warning(repo):
    repo.write({**FILES, PATH: manifest(author="A")})
    assert [(each.severity, each.rule) for each in repo.lint("registry")] == [("warning", "registry/invalid-field")]


def test_a_copilot_plugin_beside_its_listed_siblings_must_be_listed(repo):
    market = {"name": "harbour", "plugins": [{"name": "sailing", "source": "./plugins/sailing"}]}
    manifests = {f"{folder}/plugin.json": manifest(name=folder[8:]) for folder in ("plugins/sailing", "plugins/rowing")}
    repo.write({".github/plugin/marketplace.json": json.dumps(market), "grafana/panel/plugin.json": "{}", **manifests})
    assert repo.places("registry") == ["plugins/rowing/plugin.json:1:10 warning registry/unregistered-plugin"]
