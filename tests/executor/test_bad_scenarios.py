"""A mistake is a located error for its own scenario, and the linter finds it too where no run is needed."""

import pytest

from support import skill

GOOD = "steps:\n  knots:\n    - report: Use a bowline.\nexpect:\n  status: success\n"
SHAPE, REFERENCE = "scenarios/invalid-file", "scenarios/broken-reference"
CASES = {
    "syntax": ("steps: [\n", "2:1", SHAPE, "cannot be read"),
    "empty": ("", "1:1", SHAPE, "object"),
    "misspelt key": (GOOD.replace("expect", "expcet"), "4:1", SHAPE, "Did you mean `expect`?"),
    "misspelt expectation": (GOOD.replace("status", "staus"), "5:3", SHAPE, "Did you mean `status`?"),
    "misspelt value": (GOOD.replace("success", "sucess"), "5:11", SHAPE, "Did you mean `success`?"),
    "misspelt input": (GOOD + "input: {langauge: vi}\n", "6:9", SHAPE, "Did you mean `language`?"),
    "no expectation": (GOOD.replace("\n  status: success", " {}"), "4:9", SHAPE, "at least one"),
    "hollow expectation": (GOOD + "  gates: {}\n", "6:10", SHAPE, "at least one gate"),
    "repeated key": (GOOD + "  status: failed\n", "6:3", SHAPE, "repeated"),
    "newer version": (GOOD + "version: 2\nnovel: 1\n", "6:10", SHAPE, "Upgrade"),
    "bare attempt": (GOOD.replace("- report", "report"), "3:5", SHAPE, "List the step's attempts"),
    "empty attempt": (GOOD.replace("report: Use a bowline.", "tokens: 3"), "3:7", SHAPE, "gives nothing"),
    "rivals": (GOOD.replace("- report", "- error: timeout\n      report"), "4:7", SHAPE, "only one"),
    "missing file": (GOOD.replace("report: Use a bowline.", "report_file: x.md"), "3:20", REFERENCE, "does not exist"),
    "outside file": (GOOD.replace("report: Use a bowline.", "report_file: ../x.md"), "3:20", REFERENCE, "outside"),
    "unknown skill": (GOOD + "skill: knot\n", "6:8", REFERENCE, "Did you mean `knots`?"),
    "unknown step": (GOOD + "  attempts: {knot: 0}\n", "6:14", REFERENCE, "Did you mean `knots`?"),
    "unknown gate": (GOOD + "  gates: {U1: unchecked}\n", "6:11", REFERENCE, "not a gate"),
    "no attempt": ("steps:\n  knots: []\nexpect:\n  status: failed\n", "2:3", None, "no recorded attempt"),
}


@pytest.mark.parametrize(("text", "place", "rule", "words"), CASES.values(), ids=CASES)
def test_a_bad_scenario_is_located_and_the_others_run(repo, text, place, rule, words):
    repo.write({"skills/knots/SKILL.md": skill(), "bad.scenario.yaml": text, "good.scenario.yaml": GOOD})
    bad, good = repo.report("test")["scenarios"]
    assert (bad["outcome"], good["outcome"]) == ("error", "passed")
    (fault,) = bad["faults"]
    assert f"{fault['path']}:{fault['line']}:{fault['column']}" == f"bad.scenario.yaml:{place}"
    assert words in f"{fault['message']} {fault['help']}"
    assert repo.places("scenarios") == ([f"bad.scenario.yaml:{place} error {rule}"] if rule else [])


SLOW = {"G1": {"description": "Slow", "check": {"matches": {"pattern": "(a|aa)+$"}}}}


@pytest.mark.parametrize(
    ("build", "path", "words"),
    [
        (
            {"reader": {"dependencies": ["sub-planner"]}, "planner": {"dependencies": ["sub-reader"]}},
            "config/skill_registry.json",
            "cycle",
        ),
        ({"gates": {"G1": {"check": {"matches": {"pattern": "("}}}}}, "gates.json", "pattern"),
        ({"gates": SLOW}, "gates.json", "takes more than"),
        ({"reader": {"output_schema": {"$ref": "gone.json"}}}, "config/skill_registry.json", "cannot be used"),
    ],
    ids=["cycle", "bad pattern", "slow pattern", "bad schema"],
)
def test_a_broken_harness_is_an_error_at_its_own_place(tides, build, path, words):
    result = tides.build(**build).scenario(advisor=[{"report": "a" * 60 + "!"}]).result()
    assert (result.outcome, result.faults[0].path) == ("error", path)
    assert words in result.faults[0].message


def test_a_recorded_output_that_does_not_parse_is_located_in_its_file(tides):
    result = tides.write({"tests/scenarios/out.json": '{\n"a": }'}).scenario([{"output_file": "out.json"}]).result()
    assert result.faults[0][:3] == ("tests/scenarios/out.json", 2, 6)


def test_another_tools_scenario_is_not_linted(repo):
    foreign = "steps:\n  - click: Login\n"
    repo.write({"knots/SKILL.md": skill(), "e2e/login.scenario.yaml": foreign})
    assert repo.places("scenarios") == []
    assert repo.write({"tests/scenarios/login.scenario.yaml": foreign}).places("scenarios") != []
