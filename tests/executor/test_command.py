import json
import shutil
from xml.etree import ElementTree

import pytest

from skill_lint.executor import Executor
from skill_lint.executor.selection import selector
from support import FIXTURES, run, skill

WRONG = {
    "status": "degraded",
    "skill": "other",
    "language": "vi",
    "route": ["sub-reader"],
    "attempts": {"sub-reader": 2},
    "degradation": 1,
    "gates": {"G1": "passed"},
    "verdict": "Wait",
    "report_contains": ["noon"],
    "report_lacks": ["10:40"],
    "events": ["after_harness", "before_harness"],
    "errors": ["TIMEOUT"],
}


@pytest.mark.parametrize("name", ["harness", "gated-skill"])
def test_the_fixtures_pass_and_every_gate_can_fail(name):
    done = run(FIXTURES / name, "test", "--mutate", "--format=json")
    assert done.returncode == 0, done.stdout + done.stderr
    report = json.loads(done.stdout)
    (coverage,) = report["coverage"]
    assert all(gate["passes"] and gate["failures"] for gate in coverage["gates"])
    assert coverage["steps_never_run"] == []
    assert report["mutation"]["caught"] >= len(coverage["gates"])


def test_the_fixture_harness_passes_in_every_mode_and_is_deterministic():
    for mode in ("parallel", "streaming"):
        runs = [run(FIXTURES / "harness", "test", "-v", "--mode", mode, env={"PYTHONHASHSEED": s}) for s in "12"]
        assert runs[0].returncode == 0, runs[0].stdout
        assert runs[0].stdout == runs[1].stdout


def test_every_expectation_can_fail(tides):
    result = tides.build(main_gates="| G1 | Prose |\n").scenario(expect=WRONG).result()
    assert [difference.key.partition(".")[0] for difference in result.differences] == list(WRONG)


def test_a_failure_shows_expected_against_actual_and_the_coverage(tides):
    tides.build(main_gates="| G1 | Prose |\n", reader={"fallback_skill": "sub-spare"})
    done = tides.scenario(name="Friday", expect={"gates": {"G1": "passed"}}).run("test")
    assert done.returncode == 1
    for line in (
        "FAILED tests/scenarios/case.scenario.json: Friday",
        "  expected: passed",
        "  actual:   unchecked",
        "G1    no            no            1",
        "Steps that never ran: sub-spare.",
        "Gate results: 0 passed, 0 fixed, 0 failed, 1 unchecked.",
        "1 failed",
    ):
        assert line in done.stdout.splitlines()


def test_the_trace_the_report_and_the_log_come_on_request(tides):
    plain = tides.scenario().run("test").stdout
    full = tides.run("test", "--verbose", "--show-report", "--log", "out/log.jsonl").stdout
    for text in ("sub-reader: Routed: its step is 1", "Cross at 10:40."):
        assert text in full
        assert text not in plain
    events = [json.loads(line) for line in tides.read("out/log.jsonl").splitlines()]
    assert (events[0]["name"], events[-1]["data"]["status"]) == ("before_load", "success")


def test_ci_formats_keep_repository_text_as_text(tides):
    tides.scenario(name="<a> \x1b[31m ##[group]", expect={"verdict": "x\n::error::y"})
    done = tides.run("test", "--report=junit:out.xml", env={"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": "sum.md"})
    commands = [line for line in done.stdout.splitlines() if line.startswith("::")]
    assert len(commands) == 1
    assert commands[0].startswith("::error file=tests/scenarios/case.scenario.json,line=")
    assert "\x1b" not in done.stdout
    assert "##[" not in done.stdout
    assert ElementTree.fromstring(tides.read("out.xml")).find(".//failure").get("message").startswith("verdict:")
    assert b"1 failed" in tides.read("sum.md")


def test_mutation_finds_a_gate_that_cannot_fail(tides):
    gates = {
        "G1": {"description": "Lax", "step": "sub-planner", "check": {"count": {"path": "windows", "min": 0}}},
        "G2": {"description": "Sound", "step": "sub-planner", "check": {"count": {"path": "windows", "min": 1}}},
    }
    assert tides.build(gates=gates).scenario().run("test").returncode == 0
    done = tides.run("test", "--mutate", "--report=json:out.json", "--report=junit:out.xml")
    assert done.returncode == 1
    assert "The gate `G1` stays green" in done.stdout
    assert {survivor["gate"] for survivor in json.loads(tides.read("out.json"))["mutation"]["survivors"]} == {"G1"}
    assert b'type="mutation"' in tides.read("out.xml")


def test_finding_no_scenario_exits_2(tides):
    done = tides.run("test")
    assert (done.returncode, "No scenario found" in done.stderr) == (2, True)
    assert tides.scenario().run("test", "skills").returncode == 2
    assert tides.run("test", "-k", "neap").returncode == 2


def test_k_selects_by_name_or_file(harness):
    summary = harness.report("test", "-k", "degradation- and not (nothing or -1)")["summary"]
    assert summary["scenarios"] == 2
    assert summary["deselected"] > 20


@pytest.mark.parametrize(
    ("expression", "wanted"),
    [("TIMES OUT", True), ("tide and not once", False), ("neap or (tide and out)", True), ("does not fail", True)],
)
def test_the_expression_of_k(expression, wanted):
    assert selector(expression)("The tide service times out once and does not fail") is wanted


def test_corpus_harnesses_run_with_no_settings(corpus, tmp_path):
    mains = [main for main in sorted(corpus.glob("*/skills/main.md")) if b"U6" in main.read_bytes()]
    assert len(mains) >= 10
    for main in mains:
        folder = shutil.copytree(main.parent.parent, tmp_path / main.parent.parent.name)
        steps = Executor(folder).execution_order("main")
        assert {"sub-gather-requirements", "sub-evidence-collector", "sub-knowledge-updater"} < set(steps)
        attempts = {step: [{"report": "# Report\n\n## Executive Summary\n\nFine.\n"}] for step in steps}
        (folder / "a.scenario.json").write_text(json.dumps({"steps": attempts, "expect": {"status": "partial"}}))
        played = Executor(folder).run("a.scenario.json").run
        assert {"U1", "U2", "U3", "U4", "U5", "U6", "G1", "G4"} < set(played.gates)
        assert all(states[-1] == "retired" for states in played.lifecycle.values())
        # Those with schemas rightly refuse a scenario as bare as this one.
        if not any(error.category == "validation" for error in played.errors):
            assert (played.status, played.route, played.gates["U5"].status) == ("partial", tuple(steps), "failed")


def test_triggers_runs_the_trigger_tests_instead(repo):
    queries = [{"query": "pick a knot", "should_trigger": True}, {"query": "tax return", "should_trigger": True}]
    repo.write({"knots/SKILL.md": skill(), "knots/evals/eval_queries.json": json.dumps(queries)})
    done = repo.run("test", "--triggers")
    assert (done.returncode, "1 passed, 1 failed" in done.stdout) == (1, True)
    assert repo.run("test", "--triggers", "--mutate").returncode == 2


def test_a_scenario_named_outside_git_finds_its_harness(tides):
    (tides.scenario().root / "skill-lint.toml").unlink()
    for path in ("tests/scenarios", "tests/scenarios/case.scenario.json"):
        assert tides.run("test", path).stdout.endswith("1 passed\n")
