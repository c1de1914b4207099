"""The examples in the executor's pages work."""

import re
import sys
import textwrap

from support import PROJECT, skill


def example(page, language):
    text = (PROJECT / "docs" / page).read_text(encoding="utf-8")
    return textwrap.dedent(re.search(rf"(?s)```{language}\n(.*?) *```\n", text)[1])


def test_the_first_scenario_passes(harness):
    harness.write({"tests/scenarios/first.scenario.yaml": example("scenarios.md", "yaml")})
    assert harness.report("test", "-k", "first.")["summary"]["passed"] == 1


def test_the_api_example_runs(monkeypatch):
    monkeypatch.chdir(PROJECT)
    names = {}
    exec(example("executor-api.md", "python"), names)
    assert names["result"].run.outputs["sub-gather-requirements"]["assumptions"] == ["12:10"]


def test_the_adapter_records_what_a_command_line_answers(repo):
    model = """
import sys
assert "Picks a knot" in sys.stdin.read()
print('Here you are:\\n```json\\n{"output": {"verdict": "Bowline"}}\\n```')
"""
    repo.write({"adapter.py": example("recording.md", "python"), "model.py": model, "knots/SKILL.md": skill()})
    repo.write({"a.scenario.yaml": "input: {query: A knot for mooring}\nexpect: {verdict: Bowline}\n"})
    done = repo.run("test", "--record", "--agent", f'"{sys.executable}" adapter.py "{sys.executable}" model.py')
    assert done.returncode == 0, done.stdout
    assert repo.run("test").returncode == 0
