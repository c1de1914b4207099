import json
import os
import shutil
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from integrations.runner import read_action, run_action
from support import FIXTURES, PROJECT, Repo, git, skill

KNOTS = "knots/SKILL.md"
BROKEN = skill("Knots", body="[a](gone.md)\n")

pytestmark = pytest.mark.skipif(not shutil.which("bash"), reason="the action's steps need bash")


@pytest.fixture
def action(release, installations):
    def run(repo, inputs=None, python=sys.executable, **variables):
        with FileLock(installations / "action.lock"):
            return run_action(release, installations, repo.root, inputs or {}, variables, python)

    return run


def test_a_clean_repository_passes_and_none_of_its_code_runs(repo, action):
    traps = {f"{name}.py": "raise SystemExit(9)\n" for name in ("venv", "pip", "json", "skill_lint")}
    result = action(repo.write({KNOTS: skill(), **traps}).commit())
    assert result.code == 0, result.log
    assert [result.outputs[name] for name in ("errors", "warnings", "sarif-file")] == ["0", "0", ""]
    assert "no problems" in result.summary
    assert git(repo.root, "status", "--short") == ""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the library path")
def test_both_steps_get_the_library_path_that_setup_python_would_export(repo, action, tmp_path):
    tools, log = tmp_path / "python/bin", tmp_path / "libraries.log"
    tools.mkdir(parents=True)
    for name, real in (("python", sys.executable), ("git", shutil.which("git"))):
        (tools / name).write_text(f'#!/bin/sh\necho "{name} $LD_LIBRARY_PATH" >> "{log}"\nexec "{real}" "$@"\n')
        (tools / name).chmod(0o755)
    variables = {"PATH": f"{tools}:{os.environ['PATH']}", "LD_LIBRARY_PATH": "/own"}
    assert action(repo.write({KNOTS: skill()}).commit(), python=tools / "python", **variables).code == 0
    assert set(log.read_text().splitlines()) == {f"{name} {tools.parent}/lib:/own" for name in ("python", "git")}


def test_a_broken_repository_fails_with_annotations_outputs_and_sarif(repo, action):
    repo.write({"pack/skill-lint.toml": "", f"pack/{KNOTS}": BROKEN}).commit()
    result = action(repo, {"working-directory": "pack", "sarif-file": "out/lint.sarif"})
    assert (result.code, result.outputs["errors"], result.outputs["warnings"]) == (1, "1", "1")
    assert result.outputs["infos"].isdigit()
    assert f"::error file=pack/{KNOTS},line=5," in result.log
    assert f"| error | pack/{KNOTS}:5 | links/missing-file |" in result.summary
    assert Path(result.outputs["sarif-file"]) == repo.root / "pack/out/lint.sarif"
    assert len(json.loads(repo.read("pack/out/lint.sarif"))["runs"][0]["results"]) == 2


@pytest.mark.parametrize(
    ("inputs", "code"),
    [
        ({"paths": "two words\nsails"}, 0),
        ({"paths": "sails knots"}, 1),
        ({"paths": "sails", "fail-on": "warning"}, 1),
        ({"paths": "sails", "profile": "strict"}, 1),
        ({"config": "lax.toml"}, 0),
        ({"profile": "harsh"}, 2),
        ({"only-new": "yes"}, 2),
    ],
)
def test_the_step_fails_exactly_when_the_command_would(repo, action, inputs, code):
    files = {KNOTS: BROKEN, "sails/SKILL.md": skill("Sails"), "two words/oars/SKILL.md": skill("oars")}
    result = action(repo.write({**files, "lax.toml": 'ignore = ["links"]\n'}).commit(), inputs)
    assert result.code == code, result.log


def test_inputs_never_reach_a_shell_or_become_options(repo, action):
    assert not any("${{" in step.get("run", "") for step in read_action(PROJECT)["runs"]["steps"])
    repo.write({KNOTS: BROKEN}).commit()
    for inputs in ({"paths": "--fix"}, {"paths": "$(touch ran)", "config": '"; touch ran; "'}):
        result = action(repo, inputs)
        assert (result.code, result.outputs["errors"]) == (2, "")
    assert git(repo.root, "status", "--short") == ""


def test_only_new_works_on_the_shallow_checkout_of_a_pull_request(repo, action, tmp_path):
    git(repo.write({KNOTS: BROKEN}).commit().root, "switch", "--create", "topic")
    git(repo.write({"sails/SKILL.md": skill("sails", "[a](new.md)\n")}).commit().root, "switch", "main")
    git(repo.write({"oars/SKILL.md": skill("oars", "[a](later.md)\n")}).commit().root, "switch", "--detach")
    git(repo.root, "merge", "--no-edit", "topic")
    git(repo.root, "update-ref", "refs/pull/1/merge", "HEAD")
    checkout = Repo(tmp_path.resolve() / "checkout")
    git(tmp_path, "init", "checkout")
    git(checkout.root, "remote", "add", "origin", repo.root.as_uri())
    git(checkout.root, "fetch", "--depth=1", "origin", "+refs/pull/1/merge:refs/remotes/pull/1/merge")
    git(checkout.root, "checkout", "--detach", "refs/remotes/pull/1/merge")
    result = action(checkout, {"only-new": "true"}, GITHUB_BASE_REF="main")
    assert (result.code, result.outputs["errors"]) == (1, "1"), result.log
    assert "::error file=sails/SKILL.md," in result.log
    assert action(checkout, {"only-new": "true"}).outputs["errors"] == "3"


def test_a_failing_scenario_fails_the_step_only_if_scenarios_are_run(repo, action):
    shutil.copytree(FIXTURES / "harness", repo.root, dirs_exist_ok=True)
    result = action(repo, {"run-scenarios": "true"})
    assert result.code == 0, result.log
    scenario = next(path for path in repo.root.rglob("*.scenario.yaml") if b"status: success" in path.read_bytes())
    scenario.write_bytes(scenario.read_bytes().replace(b"status: success", b"status: failed"))
    assert [action(repo, {"run-scenarios": value}).code for value in ("false", "true")] == [0, 1]
