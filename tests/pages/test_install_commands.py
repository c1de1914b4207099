"""Install commands in other forms and at other times."""

import json

import pytest

from support import skill

MANIFEST = {"name": "rope", "repository": "https://github.com/yard/kit"}
MARKET = {"name": "boat", "owner": {"name": "Yard"}, "plugins": [{"name": "rope", "source": "./"}]}
FILES = {
    "skills/knots/SKILL.md": skill(),
    ".claude-plugin/plugin.json": json.dumps(MANIFEST),
    ".claude-plugin/marketplace.json": json.dumps(MARKET),
}


@pytest.mark.parametrize(
    ("title", "commands", "expected"),
    [
        ("Install", "claude-code plugins:install rope", ["Claude Code has no command `plugins:install`"]),
        ("Install", "/plugin marketplace add yard/kit\n/plugin install cord@kit", ["The marketplace `boat` lists no"]),
        ("Install", "/plugin marketplace add yard/kit\n/plugin install cord@theirs", []),
        ("Install", "claude plugin add yard/kit", ["Claude Code has no command `plugin add`"]),
        ("2026-03-31: first release", "claude plugin add yard/kit", []),
    ],
)
def test_commands(repo, title, commands, expected):
    page = f"# Rope\n\n## About\n\n## Use\n\n## {title}\n\n```\n{commands}\n```\n"
    found = repo.write({**FILES, "README.md": page}).lint("pages/unknown-name")
    assert len(found) == len(expected)
    assert all(finding.message.startswith(start) for finding, start in zip(found, expected, strict=True))
