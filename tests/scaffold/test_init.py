import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from support import COMMAND, run, skill

BROKEN = {"skills/knots/SKILL.md": skill(body="[Gone](gone.md)\n")}
HOOKS, WORKFLOW = ".pre-commit-config.yaml", ".github/workflows/skill-lint.yml"
EVERYTHING = ("init", "--pre-commit", "--workflow", "--baseline")


def tool(repo, *arguments):
    path = f"{Path(COMMAND).parent}{os.pathsep}{os.environ['PATH']}"
    env = {**os.environ, "PATH": path, "PRE_COMMIT_HOME": str(repo.root.parent / "pre-commit")}
    command = [sys.executable, "-m", *arguments]
    return subprocess.run(command, cwd=repo.root, env=env, capture_output=True, encoding="utf-8", check=False)


@pytest.mark.parametrize(
    ("files", "found", "settings"),
    [
        ({}, "no skills", {}),
        (BROKEN, "1 Agent Skill", {}),
        ({".claude/skills/knots/SKILL.md": skill()}, "1 Agent Skill", {"targets": ["claude-code"]}),
        ({".claude/skills/knots/SKILL.md": skill(), **BROKEN}, "2 Agent Skills", {}),
        ({".codex-plugin/plugin.json": "{}", **BROKEN}, "1 Agent Skill and 1 plugin", {"targets": ["codex"]}),
        ({"skills/main.md": skill()}, "1 harness", {"profile": "default"}),
    ],
)
def test_the_settings_follow_the_layout(repo, files, found, settings):
    assert repo.write(files).run("init").stdout.startswith(f"Found {found}.\nCreated skill-lint.toml\n")
    assert tomllib.loads(repo.read("skill-lint.toml").decode()) == {
        "version": 1,
        "exclude": [],
        "ignore": [],
        **settings,
    }
    assert repo.run("rules").returncode == 0
    assert not (repo.root / HOOKS).exists()


def test_everything_goes_to_the_root_and_works(repo):
    repo.write(BROKEN).commit()
    told = run(repo.root / "skills", *EVERYTHING).stdout
    assert all(f"Created ../{path}\n" in told for path in ("skill-lint.toml", HOOKS, WORKFLOW))
    assert "replace OWNER" in told
    assert tool(repo, "check_jsonschema", "--builtin-schema", "vendor.github-workflows", WORKFLOW).returncode == 0
    assert tool(repo.commit(), "pre_commit", "run", "--all-files").returncode == 0
    repo.write({"skills/ropes/SKILL.md": skill("ropes", "[Lost](lost.md)\n")}).commit()
    done = tool(repo, "pre_commit", "run", "--all-files")
    assert (done.returncode, "lost.md" in done.stdout, "gone.md" in done.stdout) == (1, True, False)


def test_nothing_is_overwritten(repo, disk):
    own = {"pyproject.toml": "[tool.skill-lint]\n", WORKFLOW: "mine", "skill-lint-baseline.json": "mine"}
    repo.write({**BROKEN, **own, HOOKS: "repos:\n- repo: local\n  hooks:\n  - id: skill-lint-fix\n"})
    before = disk()
    done = repo.run(*EVERYTHING)
    assert (done.returncode, done.stdout.count("Kept "), disk()) == (0, 4, before)


@pytest.mark.parametrize(("indent", "newline"), [("", "\n"), ("  ", "\r\n")])
def test_the_hook_joins_an_existing_list(repo, indent, newline):
    head = f"# ours\nrepos:\n{indent}- repo: meta\n{indent}  hooks:\n{indent}  - id: identity  # first\n"
    head, tail = (text.replace("\n", newline).encode() for text in (head, "\n# last\nfail_fast: true\n"))
    assert f"Added an entry to {HOOKS}" in repo.write({HOOKS: head + tail}).run("init", "--pre-commit").stdout
    assert repo.read(HOOKS).startswith(head + f"{indent}- repo: local{newline}".encode())
    assert repo.read(HOOKS).endswith(f"verbose: true{newline}".encode() + tail)
    assert tool(repo, "pre_commit", "validate-config", HOOKS).returncode == 0


@pytest.mark.parametrize("text", ["repos: [{repo: meta, hooks: []}]\n", "repos: [\n"])
def test_a_list_that_cannot_take_it_is_kept_and_the_entry_is_printed(repo, text):
    assert "- id: skill-lint\n" in repo.write({HOOKS: text}).run("init", "--pre-commit").stdout
    assert repo.read(HOOKS).decode() == text


def test_an_install_from_github_pins_that_commit(repo, tmp_path):
    record = {"url": "ssh://git@github.com/riggers/skill-lint.git", "vcs_info": {"vcs": "git", "commit_id": "12ab"}}
    files = {"METADATA": "Name: skill-lint\nVersion: 1\n", "direct_url.json": json.dumps(record)}
    type(repo)(tmp_path / "site/skill_lint-1.dist-info").write(files)
    repo.run(*EVERYTHING, env={"PYTHONPATH": str(tmp_path / "site")})
    assert b"uses: riggers/skill-lint@12ab\n" in repo.read(WORKFLOW)
    assert b'repo: https://github.com/riggers/skill-lint\n    rev: "12ab"\n' in repo.read(HOOKS)


def test_a_failed_write_leaves_nothing_behind(repo, disk):
    repo.write({**BROKEN, ".github": "a file"})
    before = disk()
    done = repo.run(*EVERYTHING)
    assert (done.returncode, disk()) == (2, before)
    assert f"{WORKFLOW} cannot be written" in done.stderr


def test_the_hook_and_the_workflow_of_a_subfolder_go_to_the_top(repo):
    files = {"skill-lint.toml": 'fail-on = "warning"\n', **BROKEN}
    repo.write({f"my agents/{path}": text for path, text in files.items()}).commit()
    assert f"Created ../{HOOKS}\n" in run(repo.root / "my agents", *EVERYTHING).stdout
    assert repo.read(WORKFLOW).endswith(b"        with:\n          working-directory: my agents\n")
    assert tool(repo, "check_jsonschema", "--builtin-schema", "vendor.github-workflows", WORKFLOW).returncode == 0
    assert tool(repo.commit(), "pre_commit", "run", "--all-files").returncode == 0
    repo.write({"my agents/skills/ropes/SKILL.md": skill("ropes", "TODO: write this.\n")}).commit()
    assert tool(repo, "pre_commit", "run", "--all-files").returncode == 1
