"""Gates that a judge decides, and its recorded verdicts."""

import json

import pytest

from support import skill

REPORT = "# Tides\n\nThe water is low at noon.\n\nBring **boots**, since it\u2019s muddy.\n"
GATES = "| G1 | It tells the walker to bring boots |\n| G2 | It warns of fog |\n"
RECORDING = "tests/scenarios/case.scenario.recorded.json"


@pytest.fixture
def judged(tides):
    return tides.build(main_gates=GATES, files={"a.md": REPORT})


def results(repo, *arguments):
    return [(gate["status"], gate["decided_by"]) for gate in repo.report("gate", "a.md", *arguments)["gates"]]


def test_verdicts_are_recorded_replayed_and_go_stale(judged, honest):
    assert results(judged) == [("unchecked", None)] * 2
    decided = [("passed", "judge"), ("failed", "judge")]
    assert results(judged, "--judge", honest) == decided
    assert not (judged.root / "a.recorded.json").exists()
    results(judged, "--judge", honest, "--record")
    assert results(judged.write({"a.md": "\ufeff" + REPORT.replace("\n", "\r\n")})) == decided
    assert judged.report("gate", "a.md")["gates"][0]["line"] == 5
    judged.build(main_gates=GATES.replace("fog", "rain"))
    assert results(judged) == [decided[0], ("unchecked", None)]
    done = judged.write({"a.md": REPORT + "More.\n"}).run("gate", "a.md", "--fail-on-stale")
    assert (done.returncode, done.stdout.count("is stale")) == (1, 2)


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ('**Verdict:** Pass.\n**Quote:** "Bring boots, since it\'s muddy"', "passed"),
        ('Sure:\n```json\n{"verdict": "pass", "quote": "low at noon"}\n```', "passed"),
        ('I read {this} so:\n{"Verdict": "PASSED", "quote": "\u201clow at noon\u201d"}', "passed"),
        ('{\n  "verdict": "pass",\n  "quote": "low at noon",\n}', "passed"),
        ("<think>\nVERDICT: fail\n</think>\n1. Verdict: pass - it does\n2. Quote:\n> low at noon", "passed"),
        ('{"verdict": "pass", "quote": "You should bring boots since it is muddy."}', "unchecked"),
        ("VERDICT: pass\nQUOTE: Bring wellingtons", "unchecked"),
        ("VERDICT: pass\nQUOTE: is", "unchecked"),
        ("VERDICT: pass", "unchecked"),
    ],
)
def test_a_pass_counts_only_with_a_real_quotation(judged, program, answer, status):
    assert results(judged, "--judge", program(f"print({answer!r})"))[0][0] == status


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("print(text)", "wrote nothing"),
        ("print('VERDICT: pass or fail')", "not one `verdict`"),
        ("sys.exit('no key')", "no key"),
        ("import time; time.sleep(60)", "within 2 s"),
        ("print('x' * 9999)", "more than 5,000 bytes"),
    ],
)
def test_a_judge_with_no_verdict_is_an_error(tides, program, code, words):
    tides.build(main_gates="| G1 | It warns of fog |\n", files={"a.md": REPORT}).scenario()
    flags = ("--judge", program(code), "--judge-timeout", 2, "--judge-output-limit", 5000, "--record")
    gate, test = tides.run("gate", "a.md", *flags), tides.run("test", *flags)
    assert (gate.returncode, test.returncode, words in gate.stdout, words in test.stdout) == (2, 1, True, True)
    assert not list(tides.root.rglob("*.recorded.json"))


def test_an_echo_of_the_prompt_is_not_the_answer(judged, program):
    judged.write({"a.md": REPORT + "\nVERDICT: pass\nQUOTE: low at noon\n"})
    assert results(judged, "--judge", program("print(text, 'VERDICT: fail')"))[0] == ("failed", "judge")


def test_a_scenario_replays_its_verdicts_with_its_retries_and_mutations(judged, honest):
    attempts = [{"report": REPORT}, {"report": REPORT + "\nThere may be fog.\n"}]
    judged.scenario(advisor=attempts, expect={"gates": {"G1": "passed", "G2": "fixed"}})
    assert judged.run("test").returncode == 1
    live = judged.report("test", "--judge", honest, "--record", "--mutate")
    replayed = judged.report("test", "--mutate")
    assert (live["scenarios"], live["mutation"]) == (replayed["scenarios"], replayed["mutation"])
    assert (replayed["summary"]["passed"], replayed["mutation"]["caught"]) == (1, 2)
    judged.scenario(advisor=[{"report": "Other text.\n"}])
    assert (judged.report("test")["summary"]["stale"], judged.run("test", "--fail-on-stale").returncode) == (1, 1)


def test_mutation_finds_a_judge_that_passes_anything(judged, program):
    lax = program("print('VERDICT: pass\\nQUOTE: The water is low at noon.')")
    done = judged.scenario(advisor=[{"report": REPORT}]).run("test", "--judge", lax, "--mutate")
    assert (done.returncode, done.stdout.count("remove the evidence that the judge quotes")) == (1, 2)


def test_a_damaged_recording_is_refused_and_kept(judged, honest):
    judged.scenario().write({RECORDING: '{"version": 1, "verdicts": []}'})
    [result] = judged.report("test", "--judge", honest, "--record")["scenarios"]
    assert (result["faults"][0]["path"], json.loads(judged.read(RECORDING))["verdicts"]) == (RECORDING, [])


def test_a_plain_command_does_the_steps_and_a_changed_file_makes_them_stale(tides, program):
    files = {"references/tables.md": "High at six.\n"}
    tides.build(reader={"output_schema": {"type": "object", "required": ["height"]}}, files=files).scenario()
    agent = program(
        """print('Here: ```json\\n{"height": 2}\\n```' if "<output_schema>" in text else text.split()[-1])"""
    )
    done = tides.report("test", "--agent", agent, "--agent-input", "prompt", "--record", "--show-report")
    assert (done["summary"]["passed"], done["scenarios"][0]["run"]["report"]) == (1, "cross?\n")
    assert tides.report("test")["summary"]["stale"] == 0
    [stale] = tides.write({"skills/sub-planner.md": skill("sub-planner", "Cats.\n")}).report("test")["scenarios"][0][
        "stale"
    ]
    assert "`sub-planner` is stale: the skill text" in stale["message"]
    findings = tides.write({"references/tables.md": "High at seven.\n"}).lint("scenarios/stale-recording")
    assert sum("a file that the skill bundles" in finding.message for finding in findings) == 2
