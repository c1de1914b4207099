"""Registries that keep to a convention of their own."""

import json

import pytest

from support import skill

HARNESS = {
    "skills/main.md": skill("crossing", "Invoke `sub-tides`, then `sub-advice`.\n"),
    "skills/sub-tides.md": skill("sub-tides"),
    "skills/sub-advice.md": skill("sub-advice"),
}


@pytest.mark.parametrize(
    ("skills", "faults"),
    [
        ("[{id: sub-tides}, {id: sub-advice, name: Final Advice}]", 0),
        ("[{id: SK-1, name: Sub-Tides}, {id: 2, name: sub-advice}]", 0),
        ("{steps: [{id: sub-tides}, {id: sub-advice}], _comment: In order}", 0),
        ("[{name: sub-tides, kind: sub-skill}, {name: sub-advice, type: sub_skill}]", 0),
        ("[{name: sub-tides, category: research}, {name: sub-advice, category: writing}]", 0),
        ("[{name: sub-tides, category: sub}, {name: sub-advice, category: writing}]", 1),
        ("[{name: sub-tides, type: sub-skil}, {name: sub-advice, type: sub-skil}]", 2),
        ("[{name: sub-tides, priority: high}, {name: sub-advice, priority: low}]", 0),
        ("[{name: sub-tides, priority: high}, {name: sub-advice, priority: 2}]", 1),
        ("[sub-tides, sub-advice, {name: mail, path: ~/skills/mail.md}]", 0),
    ],
)
def test_entries(repo, skills, faults):
    repo.write({**HARNESS, "config/skill_registry.yaml": f"skills: {skills}\n"})
    assert [finding.rule for finding in repo.lint("registry")] == ["registry/invalid-field"] * faults


def test_a_new_entry_gets_an_id_but_no_invented_label(repo):
    repo.write({**HARNESS, "skill-registry.json": '{"skills": [{"id": "sub-tides", "name": "Tide Reader"}]}'})
    _, changed = repo.after_fix("registry/unregistered-skill")
    assert json.loads(changed["skill-registry.json"])["skills"][1] == {"id": "sub-advice"}


@pytest.mark.parametrize(
    ("folder", "name", "is_read"),
    [("knots/assets/starter", "starter", False), ("scaffold", "{{name}}", False), ("plugins/templates", "forms", True)],
)
def test_a_template_is_no_manifest(repo, folder, name, is_read):
    manifest = json.dumps({"name": name, "skills": "./gone"})
    repo.write({"knots/SKILL.md": skill(), f"{folder}/.claude-plugin/plugin.json": manifest})
    assert [finding.rule for finding in repo.lint("registry")] == ["registry/missing-path"] * is_read


def test_an_agent_module_may_be_typescript(repo):
    registry = "skills: [sub-advice, {name: sub-tides, agent_module: agents.tides}]\n"
    assert not repo.write({**HARNESS, "skill_registry.yaml": registry, "src/agents/tides.ts": ""}).lint("registry")


def test_a_short_name_that_points_at_another_step(repo):
    repo.write({**HARNESS, "skill_registry.yaml": "skills: [sub-tides, {name: advice, file: skills/sub-tides.md}]\n"})
    assert repo.places("registry/name-drift") == ["skill_registry.yaml:1:42 warning registry/name-drift"]
