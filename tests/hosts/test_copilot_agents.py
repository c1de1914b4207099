"""Copilot's custom agents."""

import pytest

from support import skill


@pytest.mark.parametrize(
    ("keys", "count"),
    [
        ("description: Use when: at sea", 1),
        ("description: Lays a course.\ntitle: Pilot", 1),
        ("description: Lays a course.\ntitle: Pilot\nname: pilot", 0),
        ("description: Lays a course.\nagent: agent\nauthor: Ann\ntools: [anything]", 0),
    ],
)
def test_the_frontmatter(repo, keys, count):
    repo.write({"skills/knots/SKILL.md": skill(), ".github/agents/pilot.agent.md": f"---\n{keys}\n---\nGo.\n"})
    assert len(repo.lint("hosts/copilot-agent")) == count
