"""A plugin that holds skills and loads none. Claude Code 2.1.358 lists no skill for the layouts that are reported."""

import json

import pytest

from support import skill

MANIFEST = "rope/.claude-plugin/plugin.json"


def market(*entries):
    plugins = [{"name": name, "source": f"./{name}", **fields} for name, fields in entries]
    return {".claude-plugin/marketplace.json": json.dumps({"name": "yard", "owner": {"name": "Y"}, "plugins": plugins})}


@pytest.mark.parametrize("folder", ["knots", "skill/knots"])
@pytest.mark.parametrize("others", [{MANIFEST: '{"name": "rope"}', "rope/skills/.gitkeep": ""}, market(("rope", {}))])
def test_a_skill_outside_skills_is_not_installed(repo, folder, others):
    (finding,) = repo.write({f"rope/{folder}/SKILL.md": skill(), **others}).lint("places")
    assert (finding.rule, finding.severity) == ("places/stray-skill", "warning")
    assert f"`./{folder}`" in finding.help


def test_it_is_reported_once_beside_a_sound_plugin(repo):
    files = {"rope/knots/SKILL.md": skill(), "sail/skills/trim/SKILL.md": skill("trim")}
    found = repo.write({**files, **market(("rope", {}), ("sail", {}))}).lint("places", "registry")
    assert [finding.rule for finding in found] == ["places/stray-skill"]


@pytest.mark.parametrize(
    ("folder", "others"),
    [
        ("knots", {MANIFEST: '{"name": "rope", "skills": "./"}'}),
        ("knots", market(("rope", {"skills": ["./knots"]}))),
        ("knots", {"rope/skills/bends/SKILL.md": skill("bends")}),
        ("knots", {"rope/SKILL.md": skill("rope")}),
        ("knots", {"rope/commands/tie.md": "Read `${CLAUDE_PLUGIN_ROOT}/knots/SKILL.md`.\n"}),
        ("codex/knots", {"rope/.codex-plugin/plugin.json": '{"name": "rope", "skills": "./codex/"}'}),
        ("examples/knots", {}),
        (".claude/skills/knots", {}),
        ("meta/skills/knots", {}),
    ],
)
def test_what_is_left_alone(repo, folder, others):
    repo.write({MANIFEST: '{"name": "rope"}', f"rope/{folder}/SKILL.md": skill(), **others})
    assert repo.lint("places/stray-skill") == []
