"""The hooks, installed by the real pre-commit and set off by a real `git commit`."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from support import FIXTURES, git, skill

KNOTS, HITCHES = "skills/knots/SKILL.md", "skills/knots/hitches.md"
LINKED = skill(body="Read [the hitches](hitches.md).\n")


@pytest.fixture
def hook(repo, release, installations):
    """Installs a hook in the repository, and gives a function that commits what is staged."""
    environment = {**os.environ, "PRE_COMMIT_HOME": str(installations / "pre-commit")}

    def start(*command):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8", "errors": "replace"}
        return subprocess.run(command, cwd=repo.root, env=environment, check=False, **options)

    def install(hook_id):
        source = {"repo": str(release), "rev": git(release, "rev-parse", "HEAD").strip(), "hooks": [{"id": hook_id}]}
        repo.write({".pre-commit-config.yaml": json.dumps({"repos": [source]})}).commit()
        done = start(sys.executable, "-m", "pre_commit", "install", "--install-hooks")
        assert done.returncode == 0, done.stdout
        return commit

    def commit(files=None):
        if files:
            git(repo.write(files).root, "add", *files)
        identity = ("-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
        return start("git", *identity, "commit", "--message=change")

    return install


def test_a_clean_commit_passes_and_a_broken_one_is_stopped(repo, hook):
    commit = hook("skill-lint")
    done = commit({KNOTS: LINKED, HITCHES: "# Hitches\n"})
    assert done.returncode == 0, done.stdout
    done = commit({KNOTS: skill(body="[a](gone.md)\n")})
    assert (done.returncode, "error[links/missing-file]" in done.stdout) == (1, True)
    assert git(repo.root, "show", f"HEAD:{KNOTS}") == LINKED


def test_the_warnings_of_a_passing_commit_are_shown(hook):
    done = hook("skill-lint")({KNOTS: skill("Knots")})
    assert (done.returncode, "warning[frontmatter/invalid-name]" in done.stdout) == (0, True)


@pytest.mark.parametrize("change", [("rm", HITCHES), ("mv", HITCHES, "skills/knots/other.txt")])
def test_a_commit_that_only_deletes_or_renames_a_linked_file_is_stopped(repo, hook, change):
    repo.write({KNOTS: LINKED, HITCHES: "# Hitches\n"})
    commit = hook("skill-lint")
    git(repo.root, *change)
    done = commit()
    assert (done.returncode, "error[links/missing-file]" in done.stdout) == (1, True)


def test_a_link_to_a_file_that_was_never_added_is_stopped(repo, hook):
    commit = hook("skill-lint")
    repo.write({HITCHES: "# Hitches\n"})
    done = commit({KNOTS: LINKED})
    assert (done.returncode, "error[links/untracked-file]" in done.stdout) == (1, True)


def test_the_fix_hook_repairs_and_the_next_attempt_passes(repo, hook):
    commit = hook("skill-lint-fix")
    done = commit({KNOTS: LINKED.replace("hitches.md", "Hitches.md"), HITCHES: "# Hitches\n"})
    assert (done.returncode, repo.read(KNOTS).decode()) == (1, LINKED)
    git(repo.root, "add", KNOTS)
    assert commit().returncode == 0


def test_the_test_hook_stops_a_commit_whose_scenario_fails(repo, hook):
    shutil.copytree(FIXTURES / "harness", repo.root, dirs_exist_ok=True)
    commit = hook("skill-lint-test")
    done = commit({"notes.txt": "Nothing of note.\n"})
    assert done.returncode == 0, done.stdout
    scenario = next(path for path in repo.root.rglob("*.scenario.yaml") if b"status: success" in path.read_bytes())
    failing = scenario.read_bytes().replace(b"status: success", b"status: failed")
    done = commit({scenario.relative_to(repo.root).as_posix(): failing})
    assert (done.returncode, "exit code: 1" in done.stdout) == (1, True), done.stdout


def test_file_names_work_as_lefthook_and_lint_staged_pass_them(repo):
    files = {
        "skill-lint.toml": 'exclude = ["vendor/"]\n',
        KNOTS: skill(body="See [the sails](../sails/SKILL.md).\n"),
        "vendor/oars/SKILL.md": "no frontmatter\n",
        "src/main.py": "",
    }
    repo.write({**files, "skills/sails/SKILL.md": skill("sails", "[a](gone.md)\n")}).commit()
    for names in (files, ["src/main.py"], ["vendor/oars/SKILL.md"]):
        done = repo.run(*names, "--select", "links/missing-file,frontmatter")
        assert (done.returncode, done.stderr) == (0, "")
    assert repo.run("src/main.py", "skills/sails/SKILL.md").returncode == 1


def test_an_untracked_draft_does_not_stop_an_unrelated_commit(repo, hook):
    commit = hook("skill-lint")
    assert commit({KNOTS: skill()}).returncode == 0
    repo.write({"skills/draft/SKILL.md": skill("draft", "[a](gone.md)")})
    done = commit({"app.py": ""})
    assert done.returncode == 0, done.stdout
