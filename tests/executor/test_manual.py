"""The manual's examples of a scenario and of the executor work."""

import re
import textwrap

from support import PROJECT


def example(page, language):
    text = (PROJECT / "docs" / page).read_text(encoding="utf-8")
    return textwrap.dedent(re.search(rf"(?s)```{language}\n(.*?) *```\n", text)[1])


def test_the_first_scenario_passes(harness):
    harness.write({"tests/scenarios/first.scenario.yaml": example("testing.md", "yaml")})
    assert harness.report("test", "-k", "first.")["summary"]["passed"] == 1


def test_the_api_example_runs(monkeypatch):
    monkeypatch.chdir(PROJECT)
    names = {}
    exec(example("extending.md", "python"), names)
    assert names["result"].run.outputs["sub-gather-requirements"]["assumptions"] == ["12:10"]
