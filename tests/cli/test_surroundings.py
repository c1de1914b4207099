"""A full disk, a closed stream or a deleted working folder gets a plain message, never an internal error."""

import subprocess
import sys

import pytest

from support import COMMAND, skill

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and a POSIX shell")
GONE = 'mkdir gone && cd gone && rmdir "$PWD" && '


def shell(repo, line):
    command = ["sh", "-c", line, COMMAND, sys.executable]
    folder = repo.write({"knots/SKILL.md": skill()}).root
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("arguments", ["--help", "--version", "list --help", "check", "rules"])
def test_a_full_disk(repo, arguments):
    done = shell(repo, f'"$0" {arguments} > /dev/full')
    assert done.returncode == 2
    assert done.stderr.endswith("No space left on device.\n")
    assert done.stderr.count("\n") == 1


def test_a_usage_error_that_cannot_be_told_still_exits_2(repo):
    assert shell(repo, '"$0" --nonsense 2> /dev/full').returncode == 2


@pytest.mark.parametrize("command", ['"$0"', '"$0" "$OLDPWD"', '"$0" list', '"$0" init', '"$1" -m skill_lint'])
def test_a_deleted_working_folder(repo, command):
    done = shell(repo, GONE + command)
    assert done.returncode == 2
    assert done.stderr == "skill-lint: error: The working folder no longer exists. Change to another one.\n"


@pytest.mark.parametrize("arguments", ["gate -", "server"])
def test_a_closed_standard_input_is_an_empty_one(repo, arguments):
    closed, empty = (shell(repo, f'"$0" {arguments} {redirection}') for redirection in ("<&-", "< /dev/null"))
    assert (closed.returncode, closed.stderr) == (empty.returncode, empty.stderr)


def test_the_function_raises_its_own_error_in_a_deleted_folder(repo):
    done = shell(repo, GONE + '"$1" -c "import skill_lint; skill_lint.lint()"')
    assert "SkillLintError: The working folder" in done.stderr.splitlines()[-1]


@pytest.mark.parametrize("arguments", ["budget", "graph", "--help"])
def test_a_closed_standard_output(repo, arguments):
    done = shell(repo, f'"$0" {arguments} >&-')
    assert (done.returncode, done.stderr) == (0, "")
