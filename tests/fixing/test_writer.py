"""Whatever goes wrong, each file is old or new, and the files of one fix agree."""

import errno
import os

import pytest

from skill_lint.cli.main import run
from skill_lint.fixing.plan import Change, Fixed, FixPlan
from skill_lint.fixing.writer import write_plan
from support import skill

NAMES = ("a.md", "b.md", "c.md")


@pytest.fixture
def plan(repo):
    """One fix spans a.md and b.md, and another is in c.md."""
    repo.write(dict.fromkeys(NAMES, "old"))
    fixed = [Fixed("a.md", "r", "t", frozenset(NAMES[:2])), Fixed("c.md", "r", "t", frozenset(NAMES[2:]))]
    return FixPlan(dict.fromkeys(NAMES, Change(b"old", b"new")), fixed, [], None, None)


def contents(repo):
    return [path.read_text() for path in sorted(repo.root.iterdir())]


def failures(repo, plan):
    return [failure for _, failure in write_plan(repo.root, plan)]


def fail_on_call(monkeypatch, name, number, error):
    real, calls = getattr(os, name), []

    def failing(*arguments):
        calls.append(arguments)
        if len(calls) == number:
            raise error
        return real(*arguments)

    monkeypatch.setattr(os, name, failing)


def test_a_file_that_changed_since_it_was_read_holds_back_its_fix(repo, plan):
    repo.write({"b.md": "typed"})
    assert failures(repo, plan) == ["b.md has changed since it was read", None]
    assert contents(repo) == ["old", "typed", "new"]


def test_a_read_only_file_holds_back_its_fix(repo, plan):
    (repo.root / "b.md").chmod(0o444)
    assert failures(repo, plan) == ["b.md is read-only", None]
    assert contents(repo) == ["old", "old", "new"]


@pytest.mark.skipif(os.name == "nt", reason="symlinks need a privilege on Windows")
def test_a_file_swapped_for_a_symlink_is_not_followed(repo, plan):
    repo.write({"../outside.md": "old"})
    (repo.root / "c.md").unlink()
    (repo.root / "c.md").symlink_to("../outside.md")
    assert failures(repo, plan) == [None, "c.md has changed since it was read"]
    assert repo.read("../outside.md") == b"old"


@pytest.mark.parametrize(("name", "number"), [("fsync", 1), ("fsync", 4), ("replace", 1), ("replace", 2)])
def test_a_full_disk_at_any_step_leaves_no_half_fix_and_no_litter(repo, plan, monkeypatch, name, number):
    fail_on_call(monkeypatch, name, number, OSError(errno.ENOSPC, "No space left on device"))
    assert failures(repo, plan) == ["writing failed (no space left on device)", None]
    assert contents(repo) == ["old", "old", "new"]


@pytest.mark.parametrize(
    ("name", "number", "expected"),
    [("fsync", 2, "old old old"), ("replace", 2, "old old old"), ("replace", 3, "new new old")],
)
def test_an_interrupt_at_any_step_leaves_no_half_fix_and_no_litter(repo, plan, monkeypatch, name, number, expected):
    fail_on_call(monkeypatch, name, number, KeyboardInterrupt())
    with pytest.raises(KeyboardInterrupt):
        failures(repo, plan)
    assert contents(repo) == expected.split()


def test_the_command_explains_an_interrupt(repo, monkeypatch, capsys):
    repo.write({f"{name}/SKILL.md": "\ufeff" + skill(name) for name in ("knots", "sails")})
    fail_on_call(monkeypatch, "replace", 2, KeyboardInterrupt())
    assert run(["--fix", "--no-cache", str(repo.root)]) == 130
    assert "Each file is either fixed or as it was" in capsys.readouterr().err
    assert repo.read("knots/SKILL.md").decode() == skill("knots")
    assert repo.read("sails/SKILL.md").decode() == "\ufeff" + skill("sails")
