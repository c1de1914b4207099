"""The scout and the quick imports may change the speed and nothing else."""

import os
import shutil
import subprocess
import sys

import pytest

from support import PROJECT, skill

START = "from skill_lint.cli.main import main; main()"
FAULTS = {
    "no fork": "import os; os.fork = lambda: os.close(-1)",
    "a fork that dies": "from skill_lint.engine import scout; scout._explore = lambda *_: 1 / 0",
    "another root": "from skill_lint.engine import scout; scout._explore = lambda *_: [('elsewhere', None)]",
    "children reaped by the system": "import signal; signal.signal(signal.SIGCHLD, signal.SIG_IGN)",
}


def python(folder, code, *arguments, **variables):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")} | variables
    command = [sys.executable, "-c", code, *arguments]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, encoding="utf-8", check=False)
    return done.returncode, done.stdout, done.stderr


@pytest.fixture
def harbour(repo):
    body = "[a](new.md) [b](ignored.md) [c](gone.md)"
    repo.write({"skills/a/SKILL.md": skill("a"), "skills/b/SKILL.md": skill("a", body), ".gitignore": "ignored.md"})
    return repo.commit().write({"skills/b/new.md": "# New\n", "skills/b/ignored.md": ""})


@pytest.mark.skipif(sys.platform != "linux", reason="the scout is for Linux")
@pytest.mark.parametrize("paths", [[], ["skills/b/SKILL.md"], ["--no-cache", "skills/b/SKILL.md"]])
def test_the_scout_does_the_listing_and_the_result_is_the_same(harbour, paths):
    only_the_fork_may_list = (
        "import os; from skill_lint.engine import scout; from skill_lint.workspace import workspace as w;"
        "scout.usable_cores = lambda: 2; parent, walk = os.getpid(), w.walk;"
        "w.walk = lambda root: 1 / 0 if os.getpid() == parent else walk(root);"
    )
    alone = harbour.run("--jobs", "1", *paths)
    assert all(rule in alone.stdout for rule in ("untracked-file", "missing-file", "duplicate-name"))
    assert python(harbour.root, only_the_fork_may_list + START, *paths) == (1, alone.stdout, "")


@pytest.mark.skipif(sys.platform != "linux", reason="the scout is for Linux")
@pytest.mark.parametrize("fault", FAULTS)
def test_a_scout_that_fails_changes_nothing(harbour, fault):
    assert python(harbour.root, f"{FAULTS[fault]}; {START}") == (1, harbour.run("--jobs", "1").stdout, "")


def test_bytecode_that_is_stale_or_damaged_is_not_run(repo, tmp_path):
    package = shutil.copytree(PROJECT / "rules/skill_lint_rules", tmp_path / "copy/skill_lint_rules")
    rule = package / "links/missing_file.py"
    repo.write({"knots/SKILL.md": skill(body="[a](gone.md)")})

    def output():
        return python(repo.root, START, "--no-cache", PYTHONPATH=str(package.parent))[1]

    assert "leads nowhere" in output()
    rule.write_bytes(rule.read_bytes().replace(b"leads nowhere", b"is a dead end, sadly"))
    assert "a dead end" in output()
    (compiled,) = rule.parent.glob(f"__pycache__/missing_file.{sys.implementation.cache_tag}.pyc")
    compiled.write_bytes(b"0000" + compiled.read_bytes()[4:].replace(b"a dead end", b"a wrong go"))
    assert "a dead end" in output()
