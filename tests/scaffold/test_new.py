import json
import os
import shutil
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skill_lint.scaffold.filling import yaml_string
from skill_lint.syntax.yaml_nodes import parse_yaml
from support import FIXTURES, run, skill

ABOUT = ("--description", "Picks a splice for a rope. Use when joining two lines.")
KNOTS = {"skills/knots/SKILL.md": skill(body="Tie it.\n")}


def new(repo, *arguments):
    done = repo.run("new", *arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout


def groups(repo, **flags):
    return {finding.rule.partition("/")[0] for finding in repo.lint(show="warning", **flags)}


@pytest.mark.parametrize("profile", ["default", "strict"])
@pytest.mark.parametrize("kind", [(), ("--harness",)])
def test_what_is_made_has_placeholders_and_nothing_else(repo, kind, profile):
    told = new(repo, "splices", *ABOUT, *kind)
    assert groups(repo, profile=profile) == {"placeholders"}
    todos = sum(file.read_text("utf-8").count("TODO") for file in repo.root.rglob("*") if file.is_file())
    assert len(repo.lint("placeholders", show="warning")) == todos
    assert f"Replace {todos} TODOs" in told


def test_a_new_harness_takes_steps_scenarios_and_sources(repo):
    new(repo, "splices", *ABOUT, "--harness")
    assert "Added an entry to splices/config/skill_registry.json" in new(repo, "check", *ABOUT, "--sub-skill")
    assert "Created splices/tests/scenarios/01-standard-run.scenario.yaml" in new(repo, "--scenarios")
    assert repo.run().returncode == 0
    for _ in range(2):
        updater = [sys.executable, "splices/tools/knowledge_updater.py", "Ropes", "https://example.org", "--tier", "1"]
        subprocess.run(updater, cwd=repo.root, check=True)
    assert repo.read("splices/SECOND-KNOWLEDGE-BRAIN.md").count(b"- [Ropes](https://example.org), tier 1") == 1


@given(st.text() | st.text("ay1: #'\"-é"))
def test_any_text_survives_yaml(text):
    assert parse_yaml(f"key: {yaml_string(text)}\n", 0).plain() == {"key": text}


def test_a_name_and_a_description_that_need_quotes(repo):
    new(repo, "123", "--description", 'Costs $5: "cheap" #1 結び\nUse it.')
    (made,) = repo.load().skills
    assert (made.frontmatter.text("name"), made.description) == ("123", 'Costs $5: "cheap" #1 結び Use it.')


@pytest.mark.parametrize(
    ("files", "start", "arguments", "home"),
    [
        ({}, "", (), "skills"),
        ({".claude/skills/knots/SKILL.md": skill()}, "", (), ".claude/skills"),
        (KNOTS, "skills/knots", (), "skills"),
        ({"knots/SKILL.md": skill()}, "", (), "."),
        ({"a/skills/knots/SKILL.md": skill(), "b/skills/knots/SKILL.md": skill()}, "b", (), "b/skills"),
        (KNOTS, "", ("--in", "other/place"), "other/place"),
        ({"skill-lint.toml": "targets = ['codex']\n"}, "", (), ".agents/skills"),
    ],
)
def test_a_skill_goes_where_its_neighbours_are(repo, files, start, arguments, home):
    repo.write({"skill-lint.toml": "", **files})
    assert run(repo.root / start, "new", "splices", *ABOUT, *arguments).returncode == 0
    assert (repo.root / home / "splices/SKILL.md").is_file()


def test_it_is_added_to_a_list_in_that_lists_own_style(repo):
    manifest = '{\r\n\t"name": "ropes",\r\n\t"skills": [\r\n\t\t"./skills/knots"%s\r\n\t]\r\n}'
    new(repo.write({**KNOTS, ".claude-plugin/plugin.json": manifest % ""}), "splices", *ABOUT)
    assert repo.read(".claude-plugin/plugin.json").decode() == manifest % ',\r\n\t\t"./skills/splices"'
    assert groups(repo) == {"placeholders"}


def test_a_sub_skill_is_registered_and_has_no_errors(repo):
    shutil.copytree(FIXTURES / "harness", repo.root, dirs_exist_ok=True)
    assert 'Skill("sub-splices")' in new(repo, "splices", *ABOUT, "--sub-skill")
    entry = json.loads(repo.read("config/skill_registry.json"))["skills"][-1]
    assert (entry["name"], entry["path"]) == ("sub-splices", "skills/sub-splices.md")
    assert repo.outcome().total("error") == 0


def test_a_sub_skill_gets_a_definition_where_the_others_have_one(repo):
    repo.write({"skills/main.md": skill("ropes"), "skills/definitions/main.json": '{"name": "ropes"}'})
    new(repo, "sub-splices", *ABOUT, "--sub-skill")
    (harness,) = repo.load().harnesses
    assert harness.member("sub-splices").entry.place.path == "skills/definitions/sub-splices.json"


def test_the_sections_that_the_settings_require_are_there(repo):
    new(repo.write({"skill-lint.toml": "[sections]\nrequired = ['Safety', 'Example']\n"}), "splices", *ABOUT)
    assert groups(repo) == {"placeholders"}


def test_what_only_the_author_can_add_is_told(repo):
    rule = "[house-rules.owner]\nfield = 'owner'\nrequire = '.'\nmessage = 'Name an owner.'\nseverity = 'error'\n"
    assert "Name an owner." in new(repo.write({"skill-lint.toml": rule}), "splices", *ABOUT)


@pytest.mark.parametrize(
    ("files", "arguments", "message"),
    [
        (KNOTS, ("knots", *ABOUT), "skills/knots already exists"),
        ({"skills/old/SKILL.md": skill()}, ("knots", *ABOUT), "already exists, in skills/old/SKILL.md"),
        ({"skills/main.md": skill(), "skills/sub-a.md": ""}, ("a", "--sub-skill", *ABOUT), "already exists"),
        ({"ropes/notes.txt": ""}, ("ropes", "--harness", *ABOUT), "ropes already exists"),
        ({}, ("Eye Splice", *ABOUT), "Did you mean `eye-splice`?"),
        ({}, ("../out", *ABOUT), "not a valid name"),
        ({}, ("a" * 65, *ABOUT), "longer than 64"),
        ({}, ("nul", *ABOUT), "Windows"),
        ({"skill-lint.toml": "targets = ['claude-upload']"}, ("claude-tips", *ABOUT), "That name cannot be used"),
        ({}, ("splices", "--description", "word " * 300), "That description cannot be used"),
        ({}, ("splices", "--description", " "), "Give a NAME and a --description"),
        ({}, ("splices", "--harness", "--sub-skill", *ABOUT), "Choose one of"),
        (KNOTS, ("splices", "--sub-skill", *ABOUT), "no harness here"),
        ({"a/skills/main.md": "", "b/skills/main.md": ""}, ("x", "--sub-skill", *ABOUT), "several harnesses"),
        ({"a/skills/x/SKILL.md": "", "b/skills/x/SKILL.md": ""}, ("splices", *ABOUT), "Choose one with --in"),
        ({"skills": "a file"}, ("splices", *ABOUT), "cannot be written"),
        ({"skill-lint.toml": "plugins = ['absent']"}, ("splices", *ABOUT), "is not installed"),
    ],
)
def test_bad_input_changes_nothing(repo, disk, files, arguments, message):
    repo.write(files)
    before = disk()
    done = repo.run("new", *arguments)
    assert (done.returncode, done.stdout, disk()) == (2, "", before)
    assert message in done.stderr


@pytest.mark.skipif(os.name == "nt", reason="needs symlinks")
def test_a_symlink_does_not_lead_it_out_of_the_repository(repo, tmp_path):
    (tmp_path / "outside").mkdir()
    (repo.root / "skills").symlink_to(tmp_path / "outside")
    assert repo.run("new", "splices", *ABOUT).returncode == 2
    assert list((tmp_path / "outside").iterdir()) == []
