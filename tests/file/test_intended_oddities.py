"""Files that look damaged or unfinished, and either are meant to or need only one finding."""

import pytest

GROUPS = "file", "frontmatter", "sections", "placeholders", "links"


def alarms(repo, files):
    repo.write(files)
    return [f"{found.severity} {found.rule}" for group in GROUPS for found in repo.lint(group, show="warning")]


@pytest.mark.parametrize("name", ["<its-name>", "{{name}}"])
@pytest.mark.parametrize(("folder", "is_quiet"), [("_template", True), ("mail-template", False)])
def test_a_template_skill_may_be_unfinished(repo, name, folder, is_quiet):
    text = f"---\nname: {name}\ndescription: [what]\n---\nTODO: fill in\n\nSee [it](references/guide.md).\n"
    assert (alarms(repo, {f"skills/{folder}/SKILL.md": text}) == []) == is_quiet


@pytest.mark.parametrize("text", ["", "../shared/main.md", "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> main\n"])
def test_a_damaged_harness_skill_is_one_finding(repo, text):
    (found,) = alarms(repo, {"skills/main.md": text})
    assert found.startswith("error file/")


def test_a_command_may_be_the_path_of_a_script(repo):
    assert alarms(repo, {".claude/commands/ship.md": "./scripts/ship.sh\n"}) == []


def test_two_bracketed_hints_do_not_fail_a_command(repo):
    command = {".claude/commands/tie.md": "---\nargument-hint: [rope] [knot]\n---\nTie it.\n"}
    assert alarms(repo, command) == ["warning frontmatter/invalid-yaml"]
