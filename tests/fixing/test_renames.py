"""A rename carries its references, and is never made for the sake of a file's place."""

import os

import pytest

from support import skill


def test_a_rename_reaches_the_scenarios(repo):
    scenario = "skill: NAME\ninput: {query: rope-crafts}\nsteps:\n  NAME: {output: 1}\nexpect:\n  route: [NAME]\n"
    path = "skills/knots/tests/tie.scenario.yaml"
    repo.write({"skills/knots/SKILL.md": skill("rope-craft"), path: scenario.replace("NAME", "rope-craft")})
    assert repo.after_fix("frontmatter/name-mismatch")[1][path].decode() == scenario.replace("NAME", "knots")


@pytest.mark.parametrize(
    ("name", "path", "text", "has_fix"),
    [
        ("rope-craft", "README.md", "Ask for rope-craft.", False),
        ("rope-craft", "install.sh", "cp -r . ~/.claude/skills/rope-craft", False),
        ("rope-craft", "CHANGELOG.md", "Added rope-craft.", True),
        ("rope", "README.md", "Type /sailing:rope.", False),
        ("rope", "README.md", "It needs a rope.", True),
        ("Rope Craft", "README.md", "# Rope Craft", True),
    ],
)
def test_a_rename_is_withheld_while_the_old_name_is_in_use(repo, name, path, text, has_fix):
    (finding,) = repo.write({"skills/knots/SKILL.md": skill(name), path: text}).lint("frontmatter")
    assert (finding.fix is not None, f"also used in `{path}`" not in finding.help) == (has_fix, has_fix)


def test_a_use_is_found_among_many_faulty_names(repo):
    repo.write({f"skills/knot-{n}/SKILL.md": skill(f"Knot_{n}") for n in range(60)})
    findings = repo.write({"README.md": "Ask for Knot_7."}).lint("frontmatter/invalid-name")
    assert ["`Knot_7`" in finding.message for finding in findings if not finding.fix] == [True]


def test_a_snapshot_keeps_the_name_of_its_skill(repo):
    repo.write({"skills/knots/SKILL.md": skill(), "skills/knots-trials/before/SKILL.md": skill(body="Older.")})
    assert [(finding.severity, finding.fix) for finding in repo.lint("frontmatter")] == [("info", None)]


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
