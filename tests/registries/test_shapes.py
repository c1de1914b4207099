"""Every shape and spelling is read into one model, and what is not a registry is left alone."""

import json

import pytest
from jsonschema import Draft202012Validator

import skill_lint_schemas
from skill_lint_rules.registry._files import shaped_files
from support import FIXTURES, Repo, skill

SHAPES = FIXTURES / "registries"
MAIN = {"skills/main.md": skill("crossing", 'Invoke `Skill("sub-tides")`.'), "skills/sub-tides.md": skill("sub-tides")}


@pytest.mark.parametrize("folder", sorted(path.name for path in SHAPES.iterdir()))
def test_a_fixture_is_clean_and_its_schemas_are_valid(folder):
    repo = Repo(SHAPES / folder)
    assert repo.places("registry", "graph") == []
    assert repo.places(show="warning") == []
    for shape in shaped_files(repo.load()).values():
        Draft202012Validator.check_schema(skill_lint_schemas.load(f"{shape}.schema.json"))


@pytest.mark.parametrize(
    ("folder", "steps"),
    [
        ("manifest-list", ["sub-router", "sub-tides", "sub-advice"]),
        ("yaml-list", ["sub-tides", "sub-advice"]),
        ("json-map", ["sub-tides", "sub-advice"]),
        ("definitions", ["sub-tides", "sub-advice", "final_check"]),
        ("versions", ["almanac", "sub-tides", "sub-advice"]),
    ],
)
def test_each_harness_shape_gives_its_steps(folder, steps):
    repository = Repo(SHAPES / folder).load()
    [harness] = repository.harnesses
    assert harness.orchestrator.name == "crossing"
    assert harness.member("sub-tides").entry
    assert [step.name for step in repository.graph.execution_order(harness).steps] == steps


def test_plugins_and_indexes_are_told_apart_by_folder():
    found = {r.path: r.shape for folder in ("plugins", "indexes") for r in Repo(SHAPES / folder).load().registries}
    assert found == {
        "plugins/sailing/.claude-plugin/plugin.json": "claude-plugin",
        "plugins/sailing/.codex-plugin/plugin.json": "codex-plugin",
        "plugins/sailing/.cursor-plugin/plugin.json": "cursor-plugin",
        "plugins/sailing/plugin.json": "agent-plugin",
        ".claude-plugin/marketplace.json": "claude-marketplace",
        ".agents/plugins/marketplace.json": "codex-marketplace",
        ".cursor-plugin/marketplace.json": "cursor-marketplace",
        ".github/plugin/marketplace.json": "copilot-marketplace",
        ".well-known/agent-skills/index.json": "skills-index",
        ".well-known/skills/index.json": "skills-index-0.1",
    }


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("registry.json", '{"components": []}'),
        ("registry.json", '{"skills": [{"name": "fireball", "type": "spell"}]}'),
        ("registry.json", "{not json"),
        ("tests/fixtures/skill_registry.json", '{"skills": [{"name": "x", "path": "gone.md"}]}'),
        ("grafana/plugin.json", '{"id": "panel"}'),
        ("shop/marketplace.json", "[]"),
    ],
)
def test_a_file_about_something_else_is_left_alone(repo, path, text):
    assert repo.write({**MAIN, path: text}).load().registries == ()


@pytest.mark.parametrize("path", ["skill-registry.json", "registry.json", "skills/definitions/tides.json"])
def test_an_unparseable_registry_is_one_finding(repo, path):
    main = skill("crossing", 'Invoke `Skill("sub-only-registered")`.')
    repo.write({**MAIN, "skills/main.md": main, path: '{"skills": [\n  {"name" "x"}]}'})
    assert repo.places("registry", "graph") == [f"{path}:2:11 error registry/invalid-syntax"]


ODD_VALUES = [None, 1, "", "x", [], [None, 1, [], {}], {}, {"source": {}, "name": [], "type": 1, "spec": {}}]
KEYS = (
    "name source path skills dependencies tools step version metadata url files digest sub_skills agent_module strict"
)


@pytest.mark.parametrize("value", ODD_VALUES, ids=json.dumps)
def test_values_of_any_type_crash_nothing(repo, value):
    entries = [value, dict.fromkeys(KEYS.split(), value), {**dict.fromkeys(KEYS.split(), value), "name": "sub-tides"}]
    listing = json.dumps({"skills": entries, "plugins": entries, "metadata": value})
    names = ("skill_manifest.json", ".claude-plugin/marketplace.json", ".well-known/skills/index.json")
    repo.write({**MAIN, **dict.fromkeys(names, listing), "skills/definitions/a.json": json.dumps(value)})
    repo.write({".claude-plugin/plugin.json": json.dumps(entries[1]), ".codex-plugin/plugin.json": json.dumps(value)})
    assert "registry/invalid-field" in {finding.rule for finding in repo.lint("registry", "graph")}


def test_a_gemini_extension_that_lists_skills_crashes_no_rule(repo):
    manifest = '{"name": "rope", "version": "1.0.0", "skills": ["skills/knots"]}'
    repo.write({"gemini-extension.json": manifest, "skills/knots/SKILL.md": skill()})
    assert repo.lint("registry/misspelt-key") == []
