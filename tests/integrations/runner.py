"""Run the steps of action.yml as GitHub's runner does: its shell, its variables and its files."""

import os
import platform
import re
import shutil
import subprocess
import sys
from typing import NamedTuple

from ruamel.yaml import YAML

_EXPRESSION = re.compile(r"\$\{\{ *(\S+) *\}\}")
_OUTPUT = re.compile(r"^([\w-]+)(?:=(.*)|<<(.+)\n((?s:.*?))\n\3)$", re.MULTILINE)


class Result(NamedTuple):
    code: int
    log: str
    outputs: dict
    summary: str


def read_action(folder):
    return YAML(typ="safe").load(folder / "action.yml")


def run_action(folder, temp, workspace, inputs, variables, python=sys.executable):
    """`variables` are the runner's for this event. `python` stands in for setup-python's."""
    action = read_action(folder)
    assert inputs.keys() <= action["inputs"].keys()
    context = {f"inputs.{name}": inputs.get(name, spec["default"]) for name, spec in action["inputs"].items()}
    summary, outputs, script = (workspace.parent / name for name in ("summary.md", "outputs.txt", "step.sh"))
    summary.write_bytes(b"")
    environment = {
        **os.environ,
        "CI": "true",
        "GITHUB_ACTIONS": "true",
        "GITHUB_ACTION_PATH": str(folder),
        "GITHUB_WORKSPACE": str(workspace),
        "GITHUB_OUTPUT": str(outputs),
        "GITHUB_STEP_SUMMARY": str(summary),
        "RUNNER_OS": platform.system().replace("Darwin", "macOS"),
        "RUNNER_TEMP": str(temp),
        **variables,
    }

    def expand(text):
        return _EXPRESSION.sub(lambda found: context.get(found[1], ""), text)

    code, log = 0, ""
    for step in action["runs"]["steps"]:
        if "uses" in step:
            assert step["uses"].startswith("actions/setup-python@")
            context[f"steps.{step['id']}.outputs.python-path"] = str(python)
            continue
        assert (step["shell"], step.get("if")) == ("bash", None)
        outputs.write_bytes(b"")
        script.write_bytes(expand(step["run"]).encode())
        done = subprocess.run(
            [shutil.which("bash"), "--noprofile", "--norc", "-e", "-o", "pipefail", script.as_posix()],
            cwd=workspace / expand(step.get("working-directory", ".")),
            env=environment | {name: expand(value) for name, value in step["env"].items()},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            check=False,
        )
        code, log = done.returncode, log + done.stdout
        for name, line, _, block in _OUTPUT.findall(outputs.read_text("utf-8")):
            context[f"steps.{step['id']}.outputs.{name}"] = line or block
        if code:
            break
    values = {name: expand(spec["value"]) for name, spec in action["outputs"].items()}
    return Result(code, log, values, summary.read_text("utf-8"))
