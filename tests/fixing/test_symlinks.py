"""A symlink whose target moved is pointed at the new place."""

import os

import pytest

from support import git, skill

LINKS = {".gemini/skills/knots/SKILL.md": "../../../crew/knots/SKILL.md", ".codex/skills/knots": "../../crew/knots"}


@pytest.fixture
def moved(repo):
    repo.write({"crew/skills/knots/SKILL.md": skill()})
    for link, target in LINKS.items():
        (repo.root / link).parent.mkdir(parents=True)
        try:
            os.symlink(target, repo.root / link)
        except OSError:
            pytest.skip("this system does not allow symlinks")
    return repo.commit()


def targets(repo):
    return {link: (repo.root / link).readlink().as_posix() for link in LINKS}


MENDED = {link: target.replace("crew/", "crew/skills/") for link, target in LINKS.items()}


def test_only_an_unsafe_fix_relinks(moved):
    assert moved.run("--fix").returncode == 1
    assert targets(moved) == LINKS
    assert moved.run("--fix", "--unsafe-fixes").returncode == 0
    assert targets(moved) == MENDED
    assert git(moved.root, "status", "--short").count("\n") == len(LINKS)


def test_git_applies_the_patch(moved, tmp_path_factory):
    patch = tmp_path_factory.mktemp("patch") / "links.diff"
    patch.write_bytes(moved.run("--diff", "--unsafe-fixes").stdout.encode())
    assert targets(moved) == LINKS
    git(moved.root, "apply", str(patch))
    assert targets(moved) == MENDED


def test_a_link_with_two_candidates_stays(moved):
    moved.write({"crew/old/knots/SKILL.md": skill()})
    assert moved.run("--diff", "--unsafe-fixes").stdout == ""
