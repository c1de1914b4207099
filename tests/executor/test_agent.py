"""`--agent` and `--record`, with real programs."""

import json
import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skill_lint.executor.recording import record
from skill_lint.model.scenarios.types import ScenarioError
from skill_lint.syntax.yaml_nodes import parse_yaml
from support import COMMAND, skill

PRELUDE = "import json, os, pathlib, subprocess, sys, time\nrequest = json.load(sys.stdin)\n"
ANSWER = 'print(json.dumps({"output": {"verdict": "Safe"}, "report": "# Knots\\n\\nUse a bowline.\\n"}))\n'
SPAWN = """
nap = [sys.executable, "-c", "import time; time.sleep(90)"]
kids = [subprocess.Popen(nap, start_new_session=own) for own in (0, 1)]
with open("pids", "a") as file:
    print(os.getpid(), *(kid.pid for kid in kids), file=file)
time.sleep(0.2)
"""
STARTER = """\
# Mooring
name: 'Mooring'   # odd spacing
steps:
  # the only step
  knots: []  # to be recorded

# What counts
expect: {status: success,   verdict: Safe}
"""
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def agent(repo, code):
    repo.write({"agent.py": PRELUDE + code})
    words = [sys.executable, "agent.py"]
    return "--agent=" + (subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words))


@pytest.fixture
def knots(repo):
    settings = "[executor.attempts]\ntimeout = 1\nexecution = 1\nvalidation = 1\n"
    return repo.write({"skills/knots/SKILL.md": skill(), "a.scenario.yaml": STARTER, "skill-lint.toml": settings})


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)
    return condition()


def all_gone(repo):
    def is_gone(pid):
        try:
            return Path(f"/proc/{int(pid)}/stat").read_text().rpartition(")")[2].split()[0] == "Z"
        except OSError:
            return True

    pids = repo.read("pids").split()
    return len(pids) >= 3 and eventually(lambda: all(map(is_gone, pids)))


def test_the_agent_is_told_what_the_failed_gate_said(tides):
    gate = {"description": "A window", "step": "sub-planner", "check": {"count": {"path": "windows", "min": 1}}}
    tides.build(gates={"G1": gate}, planner={"output_schema": {"type": "object"}})
    code = """
print(json.dumps(request), file=open("requests", "a"))
print(json.dumps({"output": {"windows": ["10:40"] * (request["attempt"] - 1)}}))
"""
    done = tides.scenario(steps={}, expect={"gates": {"G1": "fixed"}}).run("test", agent(tides, code))
    assert done.returncode == 0, done.stdout
    _, first, second, last = map(json.loads, tides.read("requests").splitlines())
    assert (first["version"], first["step"], first["attempt"], first["feedback"]) == (1, "sub-planner", 1, None)
    assert first["skill_text"] == tides.read("skills/sub-planner.md").decode()
    assert (first["outputs"], first["output_schema"]) == ({"sub-reader": {"windows": []}}, {"type": "object"})
    assert second["feedback"].startswith("G1: ")
    assert (first["orchestrator_text"], last["orchestrator_text"]) == (None, tides.read("skills/main.md").decode())


@pytest.mark.parametrize("mode", ["parallel", "streaming"])
def test_independent_steps_really_run_together(tides, mode):
    meet = """
pathlib.Path(request["step"] + ".here").touch()
while not (os.path.exists("sub-reader.here") and os.path.exists("sub-planner.here")):
    time.sleep(0.01)
"""
    tides.build(advisor={"dependencies": ["sub-reader", "sub-planner"]}).scenario(mode=mode, expect={"errors": []})
    done = tides.run("test", agent(tides, meet + ANSWER), "--agent-timeout=20")
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize(
    ("code", "error", "words"),
    [
        ("sys.exit('No key.')", "AGENT_CRASHED", "No key."),
        ("print('Sure! Here it is.')", "INVALID_RESULT", "Sure!"),
        ("sys.stdout.buffer.write(b'\\xff\\x00{')", "INVALID_RESULT", "not UTF-8"),
        ("print('[' * 9000)", "INVALID_RESULT", "one JSON object"),
        ('print(\'{"report_file": "agent.py"}\')', "INVALID_RESULT", "report_file"),
        ("while True: print('x' * 9000)", "AGENT_OVERFLOW", "bytes"),
    ],
)
def test_a_crash_or_garbage_is_a_failed_attempt(knots, code, error, words):
    first = knots.report("test", agent(knots, code))["scenarios"][0]["run"]["errors"][0]
    assert (first["code"], words in first["message"]) == (error, True)


@on_linux
@pytest.mark.parametrize(("ending", "errors"), [("time.sleep(90)", ["AGENT_TIMEOUT"]), (ANSWER, [])])
def test_no_process_is_left_behind(knots, ending, errors):
    report = knots.report("test", agent(knots, SPAWN + ending), "--agent-timeout=3")
    assert [error["code"] for error in report["scenarios"][0]["run"]["errors"]][:1] == errors
    assert all_gone(knots)


@on_linux
@pytest.mark.parametrize("mode", ["sequential", "parallel"])
def test_ending_the_command_ends_the_agent(knots, mode):
    command = [COMMAND, "test", agent(knots, SPAWN + "time.sleep(90)"), "--mode", mode]
    with subprocess.Popen(command, cwd=knots.root, stderr=subprocess.DEVNULL) as process:
        assert eventually(lambda: (knots.root / "pids").exists() and knots.read("pids"))
        process.send_signal(signal.SIGTERM)
        assert process.wait(30) == 130
    assert all_gone(knots)


def test_only_the_flag_starts_a_program(knots):
    flag = agent(knots, "pathlib.Path('started').touch()")
    assert knots.run("test", env={"SKILL_LINT_AGENT": flag.partition("=")[2]}).returncode == 1
    assert knots.write({"skill-lint.toml": '[executor]\nagent = "python agent.py"\n'}).run("test").returncode == 2
    assert not (knots.root / "started").exists()


@pytest.mark.parametrize("arguments", [["--record"], ["--agent=no-such-program"], ["--agent="], ["--agent='open"]])
def test_bad_usage_exits_2(knots, arguments):
    done = knots.run("test", *arguments)
    assert (done.returncode, "--agent" in done.stderr) == (2, True)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_recording_keeps_the_file_replays_and_goes_stale(knots, newline):
    knots.write({"a.scenario.yaml": STARTER.replace("\n", newline)})
    assert knots.run("test", agent(knots, ANSWER), "--record").returncode == 0
    recorded = knots.read("a.scenario.yaml")
    attempt = "    - output:\n        verdict: Safe\n      report: |\n        # Knots\n\n        Use a bowline.\n"
    wanted = STARTER.replace("knots: []  # to be recorded\n", f"knots:  # to be recorded\n{attempt}")
    assert recorded.startswith(f"{wanted}recorded:\n  knots: sha256:".replace("\n", newline).encode())
    assert knots.run("test", agent(knots, ANSWER), "--record").returncode == 0
    assert knots.read("a.scenario.yaml") == recorded

    knots.write({"skills/knots/SKILL.md": skill().replace("\n", "\r\n")})
    assert knots.run("test").stdout.endswith("1 passed\n")
    knots.write({"skills/knots/SKILL.md": skill(body="Prefer a hitch.\n")})
    done = knots.run("test")
    assert (done.returncode, "The recording of `knots` is stale" in done.stdout) == (0, True)
    assert knots.run("test", "--fail-on-stale").returncode == 1
    assert [finding.rule for finding in knots.lint("scenarios")] == ["scenarios/stale-recording"]


def test_an_agent_that_never_answers_overwrites_nothing(knots):
    done = knots.run("test", agent(knots, "sys.exit(1)"), "--record")
    assert (done.returncode, "Nothing was recorded" in done.stdout) == (1, True)
    assert knots.read("a.scenario.yaml") == STARTER.encode()


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("yaml", "expect: {errors: []}", "expect: {errors: []}\nsteps:\n  a:\n    - output: 2"),
        ("yaml", "steps: {}\nexpect: {errors: []}\n", "steps:\n  a:\n    - output: 2\nexpect: {errors: []}\n"),
        (
            "yaml",
            "steps:\n  a:\n  - report: '# no comment'  # why\n  # next\n  b: [{output: 1}]\nexpect: {errors: []}\n",
            "steps:\n  a:\n    # why\n    - output: 2\n  # next\n  b: [{output: 1}]\nexpect: {errors: []}\n",
        ),
        ("json", '{"expect": {"errors": []}}', '{"expect": {"errors": []}, "steps": {"a": [{"output": 2}]}}'),
    ],
)
def test_recording_edits_only_the_step(repo, name, before, after):
    path = f"a.scenario.{name}"
    record(repo.write({path: before}).root, path, {"steps": {"a": [{"output": 2}]}})
    assert repo.read(path).decode() == after
    assert os.listdir(repo.root) == [path]


def test_recording_refuses_to_break_an_alias(repo):
    before = "steps:\n  a: &same [{output: 1}]\n  b: *same\nexpect: {errors: []}\n"
    with pytest.raises(ScenarioError, match="not written"):
        record(repo.write({"a.scenario.yaml": before}).root, "a.scenario.yaml", {"steps": {"a": [{"output": 2}]}})
    assert repo.read("a.scenario.yaml").decode() == before


TEXTS = st.text() | st.text("#:-|>'\"{[ \n\ta1") | st.sampled_from(["<<", "null", "1.10", "10:40", "2024-01-01", "="])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | TEXTS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=3),
    max_leaves=6,
)


@given(output=VALUES, report=TEXTS)
def test_whatever_is_recorded_reads_back(tmp_path_factory, output, report):
    folder, attempts = tmp_path_factory.mktemp("record"), [{"output": output, "report": report}]
    (folder / "a.scenario.yaml").write_bytes(STARTER.encode())
    for _ in range(2):
        record(folder, "a.scenario.yaml", {"steps": {"knots": attempts}})
        text = (folder / "a.scenario.yaml").read_bytes().decode()
        assert parse_yaml(text).plain()["steps"] == {"knots": attempts}
        assert text.endswith("\n# What counts\nexpect: {status: success,   verdict: Safe}\n")
