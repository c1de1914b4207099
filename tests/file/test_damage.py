import os

import pytest

from support import skill

PATH = "skills/knots/SKILL.md"
CONFLICT = "<<<<<<< HEAD\n{}=======\n{}>>>>>>> topic\n"


@pytest.mark.parametrize("path", [PATH, "skills/sub-tie.md"])
@pytest.mark.parametrize(
    ("content", "rule"),
    [
        ("", "file/empty"),
        (" \r\n", "file/empty"),
        (b"\x89PNG\0\0\0\0\0\1", "file/unreadable"),
        (skill(body="x" * 200_000), "file/too-large"),
        ("../../shared/knots/SKILL.md", "file/symlink-stub"),
        (skill(extra=CONFLICT.format("license: MIT\n", "license: ISC\n")), "file/merge-conflict"),
        (CONFLICT.format(skill(), skill()).replace("\n", "\r\n"), "file/merge-conflict"),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_a_damaged_file_is_one_finding(repo, path, content, rule):
    findings = repo.write({path: content}).lint("file", "frontmatter", "hosts")
    assert [(finding.rule, finding.severity) for finding in findings] == [(rule, "error")]


def test_a_stub_in_place_of_a_folder(repo):
    repo.write({PATH: skill(), ".claude/skills/knots": "../../skills/knots", ".agents/skills": "../skills"})
    repo.write({"skills/VERSION": "1.2.0\n"})
    assert [finding.location.path for finding in repo.lint("file")] == [".agents/skills", ".claude/skills/knots"]


@pytest.mark.skipif(os.name == "nt", reason="symlinks need a privilege on Windows")
def test_a_symlink_to_nothing(repo):
    (repo.root / "knots").mkdir()
    (repo.root / "knots/SKILL.md").symlink_to("gone.md")
    assert repo.places("file", "frontmatter") == ["knots/SKILL.md:1:1 error file/unreadable"]


@pytest.mark.skipif(os.name == "nt", reason="symlinks need a privilege on Windows")
def test_a_link_for_a_folder_is_pointed_at_a_folder(repo):
    repo.write({"skills/knots/SKILL.md": skill(), "sea/skills/README.md": "# Sea\n"})
    (repo.root / "sea/skills/knots").symlink_to("old/skills/knots/SKILL.md")
    assert [found.fix.link_to for found in repo.lint("file/unreadable")] == ["skills/knots"]


@pytest.mark.skipif(os.name == "nt" or os.geteuid() == 0, reason="needs a user whom permissions stop")
def test_a_folder_that_cannot_be_listed(repo):
    repo.write({PATH: skill(), "skills/hitches/SKILL.md": skill("hitches")})
    (repo.root / "skills/hitches").chmod(0)
    try:
        assert repo.places("file") == ["skills/hitches:1:1 error file/unreadable"]
    finally:
        (repo.root / "skills/hitches").chmod(0o755)


def test_the_strict_profile_asks_a_harness_for_its_eight_files(repo):
    repo.write({"app/skills/main.md": skill(), "app/readme.md": "# Knots\n", PATH: skill()})
    assert repo.lint("file") == []
    findings = repo.lint("file", profile="strict")
    assert [finding.location.path for finding in findings] == ["app/skills/main.md"] * 7
    assert "Rename `app/readme.md`." in [finding.help for finding in findings]


def test_the_setting_replaces_the_contract(repo):
    repo.write({"skills/main.md": skill(), "NOTES.md": "", "skill-lint.toml": 'required-files = ["NOTES.md", "docs"]'})
    assert [finding.message for finding in repo.lint("file", profile="strict")] == [
        "The required file `docs` is missing."
    ]
