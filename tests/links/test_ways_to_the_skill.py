"""Paths that reach the skill's folder through a variable or its name."""

import pytest

from support import skill

FILES = {"skills/knots/scripts/tie.py": "", "skills/knots/rules/dress.md": "# Dress\n"}


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("Run `python $SKILL_DIR/scripts/gone.py`.", ["links/missing-bundled-file"]),
        ("```sh\npython <skill-dir>/scripts/gone.py\n```", ["links/missing-bundled-file"]),
        ("Run `python knots/checker/check.py`.", ["links/missing-bundled-file"]),
        ("Read `rules/set-firmly.md`.", ["links/missing-bundled-file"]),
        ("Run `python {SKILL_DIR}/scripts/tie.py` or `python $PROJECT_DIR/scripts/gone.py`.", []),
        ("Run `./build.sh`, and read `docs/design.md`.", []),
    ],
)
def test_a_path(repo, text, rules):
    repo.write({**FILES, "skills/knots/SKILL.md": skill(body=f"\n{text}\n")})
    assert [found.rule for found in repo.lint("links") if found.severity != "info"] == rules


@pytest.mark.parametrize(("name", "count"), [("tie.py", 0), ("gone.py", 1)])
def test_a_skill_that_is_the_repository_names_its_installed_place(repo, name, count):
    body = f"\nRun `python ~/.claude/skills/knots/scripts/{name}`.\n"
    repo.write({"SKILL.md": skill(body=body), "scripts/tie.py": "", "README.md": "# Knots\n"})
    assert len(repo.lint("links/missing-bundled-file")) == count


def test_a_skill_that_is_the_repository_is_installed_under_any_name(repo):
    repo.write({"SKILL.md": skill(body="Run `python ~/.claude/skills/ties/scripts/tie.py`."), "scripts/tie.py": ""})
    assert not repo.lint("links/missing-bundled-file")
