"""The project's own manifests, and the snippets in its docs, under the tools that define their formats."""

import re
import shutil
import subprocess
import sys

import pytest

from skill_lint.syntax.markdown import parse_markdown
from skill_lint.text.source import Source
from support import PROJECT, Repo

WORKFLOWS = sorted((PROJECT / ".github/workflows").glob("*.yml"))


def passes(*command, folder=PROJECT):
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stdout + done.stderr


def fits(schema, *files):
    passes(sys.executable, "-m", "check_jsonschema", "--builtin-schema", f"vendor.{schema}", *files)


def snippets(folder, mark):
    """Write out the YAML examples that hold `mark`. They use the action from its own folder."""
    page = parse_markdown(Source("", (PROJECT / "docs/integrations.md").read_text("utf-8")))
    texts = [page.source.slice(fence.content) for fence in page.fences if fence.info == "yaml"]
    files = {f"{n}.yml": text.replace("OWNER/skill-lint@main", "./") for n, text in enumerate(texts) if mark in text}
    assert files
    Repo(folder).write(files)
    return [folder / name for name in files]


def test_the_hook_manifest_and_the_hook_settings_are_valid(tmp_path, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path))
    passes(sys.executable, "-m", "pre_commit", "validate-manifest", ".pre-commit-hooks.yaml")
    settings = (".pre-commit-config.yaml", *snippets(tmp_path, "repos:"))
    passes(sys.executable, "-m", "pre_commit", "validate-config", *settings)


def test_the_action_the_workflows_and_the_gitlab_job_fit_their_schemas(tmp_path):
    fits("github-actions", "action.yml")
    fits("github-workflows", *WORKFLOWS, *snippets(tmp_path, "runs-on:"))
    fits("gitlab-ci", *snippets(tmp_path, "codequality:"))


@pytest.mark.skipif(not shutil.which("actionlint"), reason="needs actionlint on PATH")
def test_actionlint_accepts_the_workflows_and_their_use_of_the_action(repo):
    repo.write({path.relative_to(PROJECT): path.read_bytes() for path in (PROJECT / "action.yml", *WORKFLOWS)}).commit()
    snippets(repo.root / ".github/workflows", "runs-on:")
    passes("actionlint", folder=repo.root)


def test_the_workflow_runs_the_static_checks_of_the_local_script():
    script, hooks = ((PROJECT / path).read_text("utf-8") for path in (".ci/run", ".pre-commit-config.yaml"))
    checks = re.findall(r"(?m)^(ruff \w+|mypy.*|lint-imports)", script)
    assert checks
    assert [check for check in checks if f"entry: {check}" not in hooks] == []
    workflow = (PROJECT / ".github/workflows/ci.yml").read_text("utf-8")
    assert "pre_commit run --all-files" in workflow
    assert "[dev,semantic]" in workflow
