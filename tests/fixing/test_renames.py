"""A rename carries its references, and is never made for the sake of a file's place."""

import os

import pytest

from support import skill


def test_a_rename_reaches_the_scenarios(repo):
    scenario = "skill: NAME\ninput: {query: rope-craft}\nsteps:\n  NAME: {output: 1}\nexpect:\n  route: [NAME]\n"
    path = "skills/knots/tests/tie.scenario.yaml"
    repo.write({"skills/knots/SKILL.md": skill("rope-craft"), path: scenario.replace("NAME", "rope-craft")})
    assert repo.after_fix("frontmatter/name-mismatch")[1][path].decode() == scenario.replace("NAME", "knots")


def test_a_skill_is_not_named_after_the_skills_folder(repo):
    repo.write({"skills/SKILL.md": skill("knots"), "README.md": "# Knots\n"})
    findings = repo.lint(show="warning")
    assert [finding.fix for finding in findings] == [None]
    assert "`skills/knots/SKILL.md`" in findings[0].help


@pytest.mark.parametrize("folder", ["commands", ".claude/commands"])
def test_a_file_is_not_renamed_for_its_symlink(repo, folder):
    repo.write({f"{folder}/coil.md": skill("coil"), ".gemini/skills/cmd-coil/.keep": ""})
    try:
        os.symlink(f"../../../{folder}/coil.md", repo.root / ".gemini/skills/cmd-coil/SKILL.md")
    except OSError:
        pytest.skip("this system does not allow symlinks")
    assert repo.run("--diff", "--unsafe-fixes", "--profile", "strict").stdout == ""
