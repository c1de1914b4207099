import json
import os
from pathlib import PurePosixPath

import pytest

from support import git, skill

ENTRY, SCRIPT = "skills/knots/SKILL.md", "skills/knots/scripts/tie"


@pytest.mark.parametrize(
    ("code", "is_broken"),
    [
        ("print 'tied'", True),
        ("def tie():\nreturn 1", True),
        ('print(f"{1}"', True),
        ("\ufeffprint('tied')\r\n", False),
        ("# coding: latin-1\nprint('n\xe6')".encode("latin-1"), False),
        ("type Rope = int", False),
        ("def tie[T](rope: T): ...", False),
        ('print(f"{rope["end"]}")', False),
        ("class {{ name }}: ...", False),
        ("(" * 5000 + ")" * 5000, True),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_python_must_parse_in_some_version(repo, code, is_broken):
    assert bool(repo.write({ENTRY: skill(), f"{SCRIPT}.py": code}).lint("bundled")) == is_broken


def test_crlf_counts_only_where_git_stores_it(repo):
    repo.write({ENTRY: skill(), SCRIPT: "#!/usr/bin/env bash\r\necho\r\n"})
    assert repo.after_fix("bundled") == ("unsafe", {SCRIPT: b"#!/usr/bin/env bash\necho\n"})
    assert repo.write({".gitattributes": "tie text eol=crlf\n"}).commit().lint("bundled") == []


def test_a_conflict_in_a_script_is_reported_and_the_code_of_an_application_is_not(repo):
    conflict = "<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n"
    repo.write({"SKILL.md": skill(), "README.md": "# Knots", "scripts/tie.js": conflict, "src/app.js": conflict})
    assert repo.places("file") == ["scripts/tie.js:1:1 error file/merge-conflict"]


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot make these files")
@pytest.mark.parametrize(("name", "count"), [("CONIN$", 1), ("com².txt", 1), ("console.txt", 0)])
def test_names_of_devices(repo, name, count):
    assert len(repo.write({ENTRY: skill(), f"skills/knots/{name}": ""}).lint("bundled/unportable-name")) == count


def test_names_that_differ_in_case_alone(repo):
    repo.write({ENTRY: skill(), "skills/knots/a.txt": "", "skills/knots/A.txt": ""})
    if len(list((repo.root / "skills/knots").iterdir())) < 3:
        pytest.skip("this file system ignores case")
    assert repo.places("bundled") == ["skills/knots/a.txt:1:1 warning bundled/unportable-name"]


@pytest.mark.parametrize("link", [".claude/skills/knots", ".claude/skills/knots/SKILL.md"])
def test_a_dangling_skill_names_its_target_and_where_that_went(repo, link):
    end = link.removeprefix(".claude/skills/")
    repo.write({ENTRY: skill(), link: PurePosixPath("../" * link.count("/"), "skills", end)}).commit()
    git(repo.root, "mv", "skills", "rope")
    (finding,) = repo.lint("file")
    assert (finding.location.path, finding.rule, finding.severity) == (link, "file/unreadable", "error")
    assert (f"`skills/{end}`" in finding.message, f"`rope/{end}`" in finding.help) == (True, True)


def test_a_link_that_climbs_out_of_the_repository(repo):
    repo.write({ENTRY: skill(), "skills/knots/notes": PurePosixPath("../../../notes")}).commit()
    assert repo.places("bundled") == ["skills/knots/notes:1:1 warning bundled/personal-symlink"]


def test_a_link_to_ones_own_disk_counts_once_git_has_it(repo):
    repo.write({ENTRY: skill()}).commit().write({".claude/skills/mine": PurePosixPath("/home/ada/mine")})
    assert repo.lint("bundled") == []
    assert repo.commit().places("bundled") == [".claude/skills/mine:1:1 warning bundled/personal-symlink"]


@pytest.mark.parametrize(
    ("change", "is_missed"),
    [
        ({f"sea/{ENTRY}": skill(body="Pull.")}, True),
        ({"sea/hooks/start.sh": "echo"}, True),
        ({f"sea/{ENTRY}": skill().replace("\n", "\r\n")}, False),
        ({"sea/README.md": "# Sea", "sea/tests/test_a.py": "", "other.txt": ""}, False),
    ],
)
def test_a_change_that_the_marketplaces_version_keeps_from_users(repo, change, is_missed):
    plugins = [{"name": "sea", "source": "./sea", "version": "1.0.0"}]
    market = json.dumps({"name": "shop", "owner": {"name": "Ada"}, "plugins": plugins})
    repo.write({f"sea/{ENTRY}": skill(), ".claude-plugin/marketplace.json": market}).commit().write(change)
    assert repo.report("--select", "releases")["findings"] == []
    assert len(repo.report("--select", "releases", "--since", "HEAD")["findings"]) == is_missed


@pytest.mark.parametrize(("program", "count"), [("python3", 1), ("bash", 0)])
def test_a_script_without_an_ending_is_python_by_its_first_line(repo, program, count):
    repo.write({"skills/knots/SKILL.md": skill(), "skills/knots/scripts/tie": f"#!/usr/bin/env {program}\ndef f(:\n"})
    assert len(repo.lint("bundled/python-syntax")) == count


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_shell_script_is_converted_to_plain_utf8(repo, encoding):
    path, text = "skills/knots/scripts/tie", "#!/bin/sh\necho Überhand\n"
    repo.write({"skills/knots/SKILL.md": skill(), path: text.encode(encoding)})
    assert repo.after_fix("bundled/script-encoding")[1] == {path: text.encode()}


def test_a_python_script_in_utf16_is_told_so(repo):
    repo.write({"skills/knots/SKILL.md": skill(), "skills/knots/scripts/tie.py": "print(1)\n".encode("utf-16")})
    assert ["UTF-16" in finding.message for finding in repo.lint("bundled")] == [True]


def test_a_memory_file_in_utf16_is_a_warning(repo):
    repo.write({".claude/skills/knots/SKILL.md": skill(), "CLAUDE.md": "# Rope\n".encode("utf-16")})
    assert repo.places("file/not-utf8") == ["CLAUDE.md:1:1 warning file/not-utf8"]
