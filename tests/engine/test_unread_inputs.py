"""What is there, and cannot be read, stops the run or is named."""

import shutil
from pathlib import PurePath

import pytest

from support import FIXTURES, skill


def test_settings_that_link_to_nothing(repo):
    done = repo.write({"skills/knots/SKILL.md": skill(), "skill-lint.toml": PurePath("gone.toml")}).run()
    assert done.returncode == 2
    assert "skill-lint.toml: the settings cannot be read" in done.stderr


@pytest.mark.parametrize("name", ["skill_lint", "skilllint", "Skill-Lint"])
def test_a_misspelt_table_of_settings(repo, name):
    done = repo.write({"skills/knots/SKILL.md": skill(), "pyproject.toml": f"\n[tool.{name}]\nignore = []\n"}).run()
    assert done.returncode == 2
    assert f"pyproject.toml:2:7: `tool.{name}` is not read" in done.stderr


@pytest.mark.parametrize("target", ["gone.yaml", "../../outside.yaml"])
def test_a_gates_file_that_links_to_nothing_in_the_repository(repo, target):
    shutil.copytree(FIXTURES / "harness", repo.root, dirs_exist_ok=True, ignore=shutil.ignore_patterns("gates.yaml"))
    done = repo.write({"config/gates.yaml": PurePath(target)}).run("gate", "tests/scenarios/reports/standard.en.md")
    assert done.returncode == 2
    assert "config/gates.yaml" in done.stderr
    assert repo.places("gates/invalid-file") == ["config/gates.yaml:1:1 error gates/invalid-file"]


@pytest.mark.parametrize("command", ["list", "budget", "graph", "resolve knots", "test"])
def test_every_command_names_the_skills_that_it_did_not_read(repo, command):
    repo.write({"skills/knots/SKILL.md": skill(), "skills/tides/SKILL.md": bytes(300)})
    told = repo.write({"skills/sails": PurePath("../../elsewhere/sails")}).run(*command.split()).stderr
    assert "Not read: skills/sails: it is a symlink to `../elsewhere/sails`, outside the repository" in told
    assert "Not read: skills/tides/SKILL.md: it is full of zero bytes" in told
