import json
import os
import signal
import subprocess
import time
from contextlib import contextmanager

import pytest

from support import COMMAND, skill

SKILL = "skills/knots/SKILL.md"
PATIENCE_SECONDS = 60


class Watcher:
    """Its output goes to files inside the watched folder, which must not set it off."""

    def __init__(self, repo, process):
        self.repo, self.process, self.runs = repo, process, 0

    def told(self):
        return self.repo.read("told").decode()

    def next_run(self):
        """The rules of the latest report."""
        self.runs += 1
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self.told().count("watching for changes") < self.runs:
            assert self.process.poll() is None, self.told()
            assert time.monotonic() < deadline, self.told()
            time.sleep(0.02)
        return [finding["rule"] for finding in json.loads(self.repo.read("report.json"))["findings"]]


@contextmanager
def watching(repo, *arguments):
    with (repo.root / "told").open("wb") as told:
        command = [COMMAND, "--watch", "--report", "json:report.json", *arguments]
        process = subprocess.Popen(command, cwd=repo.root, stdout=told, stderr=told)
    try:
        yield Watcher(repo, process)
    finally:
        process.kill()
        process.wait()


def test_every_change_is_linted_and_bad_settings_are_survived(repo):
    with watching(repo.write({SKILL: skill(body="[More](more.md)\n"), "skill-lint.toml": ""})) as watcher:
        assert watcher.next_run() == ["links/missing-file"]
        repo.write({"skills/knots/more.md": "More.\n"})
        assert watcher.next_run() == []
        repo.write({"skill-lint.toml": "selekt = []\n"})
        watcher.next_run()
        assert "Unknown setting `selekt`" in watcher.told()
        repo.write({"skill-lint.toml": "[house-rules.more]\nforbid = 'More[.]'\nmessage = 'No more.'\n"})
        assert watcher.next_run() == ["house/more"]
        (repo.root / "skills/knots/more.md").unlink()
        assert watcher.next_run() == ["links/missing-file"]


def test_ignored_files_and_its_own_output_start_no_run(repo):
    repo.write({SKILL: skill(body="Tie it.\n"), ".gitignore": "build/\n", "build/a.md": "", "run.log": ""}).commit()
    with watching(repo) as watcher:
        watcher.next_run()
        repo.write({"build/a.md": "changed", "run.log": "more"}).commit()
        time.sleep(1)
        assert watcher.told().count("watching for changes") == 1


def test_only_files_that_matter_start_a_run(repo):
    with watching(repo.write({SKILL: skill(body="[a](../../src/new.py)\n"), "src/app.py": ""})) as watcher:
        assert watcher.next_run() == ["links/missing-file"]
        repo.write({"src/app.py": "changed", "src/other.py": ""})
        time.sleep(1)
        assert watcher.told().count("watching for changes") == 1
        repo.run("baseline")
        assert watcher.next_run() == []
        repo.write({SKILL: skill(body="[a](../../src/new.py) More.\n")})
        assert watcher.next_run() == []


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_ends_it_quietly(repo):
    with watching(repo.write({SKILL: skill(body="Tie it.\n")})) as watcher:
        watcher.next_run()
        watcher.process.send_signal(signal.SIGINT)
        assert watcher.process.wait(PATIENCE_SECONDS) == 0
        assert "Traceback" not in watcher.told()


def test_settings_that_are_bad_from_the_start_exit_2(repo):
    done = repo.write({SKILL: skill(), "skill-lint.toml": "selekt = []\n"}).run("--watch")
    assert (done.returncode, "Unknown setting" in done.stderr) == (2, True)
