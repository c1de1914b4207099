import json

import pytest

from support import skill

HEIGHT = {"type": "object", "required": ["height"], "properties": {"height": {"type": "number"}}}
HAS_WINDOW = {"description": "A window", "step": "sub-planner", "check": {"count": {"path": "windows", "min": 1}}}
NO_WINDOW, WINDOW = {"output": {"windows": []}}, {"output": {"windows": ["10:40"]}}
STEPS = ("sub-reader", "sub-planner", "sub-advisor")


def codes(run):
    return [error.code for error in run.errors]


def notes(run):
    return [f"{event.subject}: {event.message}" for event in run.events if event.name == "note"]


def test_a_clean_run_keeps_the_report_as_it_was(tides):
    run = tides.play()
    assert (run.status, run.route, run.verdict, run.degradation) == ("success", STEPS, "Safe", 0)
    assert run.report == "# Tides\n\nCross at 10:40.\n"
    loading = ("unloaded", "discovered", "registered", "validated")
    assert run.lifecycle["sub-reader"] == run.lifecycle["tides"] == (*loading, "active", "executing", "retired")


@pytest.mark.parametrize(
    ("error", "attempts", "waited"),
    [
        ("timeout", 3, 3000),
        ("The service is down.", 3, 3000),
        ("system", 2, 1000),
        ("load", 1, 0),
        ({"category": "timeout", "recoverable": False}, 1, 0),
    ],
)
def test_retries_depend_on_the_category_and_back_off(tides, error, attempts, waited):
    run = tides.play(reader=[{"error": error}])
    assert (run.attempts["sub-reader"], run.metrics.time_ms, run.metrics.retries) == (attempts, waited, attempts - 1)
    assert (run.status, run.degradation) == ("degraded", 3)


def test_settings_change_attempts_backoff_and_levels(tides):
    tides.build(settings="[executor]\nbackoff-ms = 10\nattempts.timeout = 4\ndegradation.missing-step = 2\n")
    run = tides.play(reader=[{"error": "timeout"}])
    assert (run.attempts["sub-reader"], run.metrics.time_ms, run.degradation) == (4, 70, 2)


def test_a_long_attempt_is_a_timeout_or_is_flagged(tides):
    tides.build(
        reader={"timeout_seconds": 2}, settings="[executor.baselines-ms]\nsub-planner = 50\nsub-reader = 1000\n"
    )
    run = tides.play(
        reader=[{"output": 1, "duration_ms": 9000}, {"output": 1, "tokens": 7}],
        planner=[{**WINDOW, "duration_ms": 101}],
    )
    assert (codes(run), run.metrics.time_ms, run.metrics.tokens) == (["TIMEOUT"], 2000 + 1000 + 101, 7)
    assert [name for name, step in run.metrics.steps.items() if step.is_slow] == ["sub-planner"]


def test_a_typed_fallback_lets_the_next_step_run_and_passes_no_gate(tides):
    gate = {"description": "A height", "step": "sub-reader", "check": {"present": {"path": "station"}}}
    schema = {**HEIGHT, "required": ["height", "station"]}
    schema["properties"] = {**HEIGHT["properties"], "station": {"type": "string"}}
    tides.build(reader={"output_schema": schema}, planner={"input_schema": HEIGHT}, gates={"G1": gate})
    run = tides.play(reader=[{"output": {"height": "high", "station": "Harrow"}}])
    assert codes(run) == ["INVALID_OUTPUT"] * 3
    assert run.outputs["sub-reader"] == {
        "height": None,
        "station": "DATA UNAVAILABLE",
        "unavailable": "DATA UNAVAILABLE",
    }
    assert (run.attempts["sub-planner"], run.gates["G1"].status, run.status) == (1, "unchecked", "degraded")
    assert "LIMITATION NOTICE" in run.report.splitlines()[0]


def test_a_fallback_skill_stands_in(tides):
    tides.build(reader={"fallback_skill": "sub-spare"}, planner={"input_schema": HEIGHT})
    run = tides.play(reader=[{"error": "timeout"}], spare=[{"output": {"height": 1}}])
    assert run.route == ("sub-reader", "sub-spare", "sub-planner", "sub-advisor")
    assert (run.status, run.degradation, run.outputs["sub-reader"]) == ("degraded", 1, {"height": 1})


@pytest.mark.parametrize(("fields", "step"), [({"planner": {"critical": True}}, "planner"), ({}, "advisor")])
def test_a_critical_step_halts_the_run(tides, fields, step):
    run = tides.build(**fields).play(**{step: [{"error": "timeout"}]})
    assert (run.status, run.degradation, run.route[-1]) == ("failed", 4, f"sub-{step}")
    assert "Level 4" in run.report


def test_invalid_input_is_not_retried(tides):
    run = tides.build(planner={"input_schema": HEIGHT}).play(reader=[{"output": {"height": "high"}}])
    assert (codes(run), run.degradation, run.attempts.get("sub-planner")) == (["INVALID_INPUT"], 3, None)


def test_a_closed_input_schema_gets_only_its_fields_and_stages(tides):
    closed = {"required": ["reader"], "properties": {"reader": HEIGHT}, "additionalProperties": False}
    assert tides.build(planner={"input_schema": closed}).play().status == "success"


def test_degradation_only_rises_and_four_stops_the_steps(tides):
    run = tides.play(reader=[{"output": 1, "degradation": 2}], planner=[{**WINDOW, "degradation": 1}])
    assert [event.data["level"] for event in run.events if event.name == "degradation"] == [2]
    run = tides.play(reader=[{"output": 1, "report": "A guess.", "degradation": 4}])
    assert (run.status, run.route) == ("degraded", ("sub-reader",))
    assert "A guess" not in run.report


def test_a_skill_that_cannot_be_loaded_is_unavailable_and_the_rest_go_on(tides):
    (tides.root / "skills/sub-reader.md").unlink()
    run = tides.play()
    assert run.lifecycle["sub-reader"] == ("unloaded", "unavailable")
    assert (codes(run), run.status, run.verdict) == (["SKILL_UNAVAILABLE"], "degraded", "Safe")


@pytest.mark.parametrize(
    ("fields", "values", "code"),
    [
        ({"main": {"input_schema": {"required": ["day"]}}}, {}, "INVALID_INPUT"),
        ({}, {"input": {"query": " "}}, "INVALID_INPUT"),
        ({"reader": {"dependencies": [{"type": "file", "spec": "tables.csv"}]}}, {}, "MISSING_DEPENDENCY"),
        ({"reader": {"dependencies": ["sub-gone"]}}, {}, "MISSING_DEPENDENCY"),
        ({"reader": {"version": "1.0.0"}, "planner": {"dependencies": ["sub-reader@^2"]}}, {}, "MISSING_DEPENDENCY"),
        ({"reader": {"tools": ["WebFetch"]}}, {"available_tools": ["Read"]}, "TOOL_UNAVAILABLE"),
        ({"reader": {"permissions": ["network"]}}, {"permissions": []}, "PERMISSION_DENIED"),
    ],
)
def test_a_failed_preflight_ends_the_run_before_any_step(tides, fields, values, code):
    run = tides.build(**fields).play(**values)
    assert (run.status, codes(run), run.route, run.report) == ("failed", [code], (), None)


def test_granted_tools_and_permissions_pass_the_preflight(tides):
    tides.build(reader={"tools": ["Bash(git:*)"], "permissions": ["network"]})
    assert tides.play(available_tools=["Bash"], permissions=["network"]).status == "success"


def test_routing_skips_an_optional_step_and_says_why(tides):
    routing = {"optional": True, "analysis_types": ["comparison"]}
    tides.build(planner={"routing": routing}, advisor={"input_schema": {"required": ["windows"]}})
    run = tides.play(input={"query": "When?", "analysis_type": "single"})
    assert (run.route, run.status) == (("sub-reader", "sub-advisor"), "success")
    assert "sub-planner: Skipped: it is optional, and serves `comparison` but not `single`." in notes(run)
    assert tides.play(input={"query": "When?", "analysis_type": "comparison"}).route == STEPS


@pytest.mark.parametrize("main_gates", ["", "| G1 | A window |\n"], ids=["own gate", "final gate"])
@pytest.mark.parametrize(
    ("planner", "strict", "wanted"),
    [
        ([WINDOW], False, ("passed", "success", 1, 0)),
        ([NO_WINDOW, NO_WINDOW, WINDOW], True, ("fixed", "success", 3, 0)),
        ([NO_WINDOW], False, ("failed", "partial", 3, 1)),
        ([NO_WINDOW], True, ("failed", "failed", 3, 1)),
        ([NO_WINDOW, {"error": "load"}], False, ("failed", "partial", 2, 1)),
    ],
)
def test_a_failing_gate_dispatches_its_step_twice_more(tides, main_gates, planner, strict, wanted):
    run = tides.build(gates={"G1": HAS_WINDOW}, main_gates=main_gates).play(planner=planner, strict=strict)
    assert (run.gates["G1"].status, run.status, run.attempts["sub-planner"], run.degradation) == wanted


def test_a_gate_that_a_later_retry_breaks_does_not_stay_passed(tides):
    gates = {
        "G1": {"description": "A time", "check": {"matches": {"any": ["10:40"]}}},
        "G2": {"description": "A warning", "check": {"matches": {"any": ["fog"]}}},
    }
    run = tides.build(gates=gates).play(advisor=[{"report": "Cross at 10:40."}, {"report": "Mind the fog."}])
    assert [result.status for result in run.gates.values()] == ["failed", "fixed"]


def test_a_pre_gate_bars_its_step(tides):
    gate = {
        "description": "Low",
        "step": "sub-planner",
        "phase": "pre",
        "check": {"number": {"path": "height", "max": 1}},
    }
    run = tides.build(gates={"G1": gate}).play()
    assert (run.gates["G1"].status, run.status, run.attempts.get("sub-planner")) == ("failed", "partial", None)
    assert tides.play(reader=[{"output": {"height": 0.5}}]).gates["G1"].status == "passed"


def test_a_prose_gate_is_unchecked(tides):
    run = tides.build(main_gates="| G2 | The advice suits the walker |\n").play()
    assert (run.gates["G2"].status, run.status) == ("unchecked", "success")


def test_repairs_can_be_switched_off(tides):
    late = [{"report": "## Recommendation\n\nCross.\n\n## Disclosure\n\nTides vary.\n"}]
    assert tides.build(main_gates="| U2 | Order |\n").play(advisor=late).gates["U2"].status == "fixed"
    tides.build(main_gates="| U2 | Order |\n", settings="[executor]\nrepairs = false\ngate-retries = 0\n")
    run = tides.play(advisor=late)
    assert (run.gates["U2"].status, run.attempts["sub-advisor"]) == ("failed", 1)


def test_the_assembled_result_is_held_to_the_orchestrators_schema(tides):
    assert tides.build(main={"output_schema": {"required": ["height", "verdict"]}}).play().status == "success"
    assert tides.build(main={"envelope": "query"}).play().status == "success"
    run = tides.build(main={"output_schema": {"required": ["cost"]}}).play()
    assert (run.status, codes(run)) == ("failed", ["INVALID_OUTPUT"])


@pytest.mark.parametrize(
    ("call", "ok", "level", "code"),
    [
        ({"arguments": {"port": "Harrow"}, "result": {"height": 1}}, True, 0, []),
        ({"arguments": {"port": "Harrow"}, "result": {"height": 1}, "degradation": 2}, True, 2, []),
        ({"arguments": {}, "result": {"height": 1}}, False, 1, ["INVALID_TOOL_ARGUMENTS"]),
        ({"arguments": {"port": "Harrow"}, "result": {}}, False, 1, ["INVALID_TOOL_RESULT"]),
        ({"arguments": {"port": "Harrow"}, "error": "Refused."}, False, 1, ["TOOL_FAILED"]),
    ],
)
def test_a_tool_call_ends_in_an_envelope(tides, call, ok, level, code):
    tool = {"name": "table", "input_schema": {"required": ["port"]}, "output_schema": HEIGHT}
    tides.write({"assets/tool_definitions.json": json.dumps({"tools": [tool]})})
    run = tides.play(reader=[{"output": 1, "tools": [{"name": "table", **call}]}])
    envelope = next(event.data for event in run.events if event.name == "after_tool")
    assert (envelope["ok"], envelope["source"], run.degradation, codes(run)) == (ok, "table", level, code)
    assert run.attempts["sub-reader"] == 1


@pytest.mark.parametrize(
    "reader",
    [[{"output": 1}], [{"error": "timeout"}], [{"output": 1, "degradation": 4}], [{"error": "timeout"}, {"output": 1}]],
)
def test_every_mode_gives_the_same_result(tides, reader):
    tides.build(gates={"G1": HAS_WINDOW}, advisor={"dependencies": ["sub-reader", "sub-planner"]})
    tides.scenario(reader=reader, planner=[{**NO_WINDOW, "degradation": 1}, WINDOW])
    runs = [tides.result(mode=mode).run for mode in ("sequential", "parallel", "streaming", "interactive")]
    told = [(run.attempts, [e.name for e in run.events], run._replace(events=(), metrics=None)) for run in runs]
    assert all(each == told[0] for each in told)


def test_modes_differ_on_the_clock(repo):
    needs = {"a": [], "b": [], "c": ["sub-b"], "d": ["sub-a", "sub-c"]}
    times = {"a": 100, "b": 10, "c": 50, "d": 1}
    repo.write({f"skills/sub-{n}.md": skill(f"sub-{n}", extra=f"dependencies: {needs[n]}\n") for n in needs})
    steps = {f"sub-{name}": [{"output": 1, "duration_ms": time}] for name, time in times.items()}
    repo.write(
        {"skills/main.md": skill("tides"), "a.scenario.json": json.dumps({"steps": steps, "expect": {"errors": []}})}
    )
    reports = [repo.report("test", "--mode", mode) for mode in ("sequential", "parallel", "streaming")]
    assert [report["scenarios"][0]["run"]["metrics"]["time_ms"] for report in reports] == [161, 151, 101]


def test_interactive_mode_asks_before_each_step(tides):
    done = tides.scenario(expect={"degradation": 3, "errors": ["DECLINED"]}).run(
        "test", "--mode=interactive", stdin="y\nn\n"
    )
    assert done.returncode == 0, done.stdout
    assert [f"Run {step}?" in done.stderr for step in STEPS] == [True] * 3


def test_a_budget_that_cannot_hold_a_call_fails_the_preflight(tides):
    run = tides.play(token_budget=4096 + 1000)
    assert (run.status, codes(run), run.route) == ("failed", ["TOKEN_BUDGET_EXCEEDED"] * 3, ())


def test_an_overrun_truncates_the_output_and_is_recoverable(tides):
    windows = {"output": {"windows": ["10:40"] * 1000}}
    advice = {"report": "x" * 100, "tokens": 800}
    run = tides.play(token_budget=4096 + 3000, planner=[windows], advisor=[advice])
    assert [(error.code, error.recoverable) for error in run.errors] == [("OUTPUT_TRUNCATED", True)] * 2
    assert "continue" in run.errors[0].message
    assert 10 < len(run.outputs["sub-planner"]["windows"]) < 400
    assert (run.report, run.metrics.retries) == ("x" * 50, 0)
    assert tides.play(planner=[windows], advisor=[{**advice, "tokens": 900_000}]).errors == ()


def test_the_resolver_chooses_the_skill_of_a_scenario_that_names_none(tides):
    tides.write({"agents/knots/SKILL.md": skill(description="Picks a knot for mooring a boat.")})
    run = tides.play(input={"query": "a knot for mooring"}, steps={"knots": [{"report": "A bowline."}]})
    assert (run.skill, run.status) == ("knots", "success")
    assert tides.play().skill == "tides"


def test_a_query_that_no_skill_matches_fails_the_run(repo):
    repo.write({f"skills/{name}/SKILL.md": skill(name) for name in ("knots", "hitches")})
    repo.write({"a.scenario.yaml": "input: {query: tax return}\nexpect: {status: failed, errors: [SKILL_NOT_FOUND]}\n"})
    assert repo.run("test").returncode == 0


def test_frontmatter_that_can_be_recovered_loads(tides):
    (tides.root / "config/skill_registry.json").unlink()
    tides.write(
        {"skills/main.md": skill("tides", '`Skill("sub-reader")`, `Skill("sub-planner")`, `Skill("sub-advisor")`')}
    )
    tides.write({"skills/sub-reader.md": skill("sub-reader", description="Reads: tide tables")})
    assert tides.play().status == "success"
    run = tides.write({"skills/sub-reader.md": "---\n[\n---\n"}).play()
    assert run.lifecycle["sub-reader"] == ("unloaded", "discovered", "unavailable")


def test_a_steps_own_gate_gets_no_new_retries_when_the_step_is_dispatched_again(tides):
    gates = {"G1": HAS_WINDOW, "G2": HAS_WINDOW}
    run = tides.build(gates=gates, main_gates="| G2 | A window |\n").play(planner=[NO_WINDOW])
    assert run.attempts["sub-planner"] == 1 + 2 + 2
