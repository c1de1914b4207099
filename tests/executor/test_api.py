import pytest

from skill_lint import SkillLintError
from skill_lint.executor import Executor


def test_skills_and_their_order(tides):
    executor = Executor(tides.scenario().root)
    assert [skill.name for skill in executor.skills() if skill.is_orchestrator] == ["tides"]
    assert executor.skill("main").path == "skills/main.md"
    assert executor.execution_order("tides") == ["sub-reader", "sub-planner", "sub-advisor"]
    assert executor.execution_order("sub-reader") == ["sub-reader"]
    assert [executor.run(tides.root / path).outcome for path in executor.scenarios()] == ["passed"]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda executor: executor.skill("tide"), "Did you mean `tides`"),
        (lambda executor: executor.register_step("sub-raeder", dict), "Did you mean `sub-reader`"),
        (lambda executor: executor.register_hook("before_steps", print), "Did you mean `before_step`"),
        (lambda executor: executor.run("../other.scenario.yaml"), "is not a file in"),
        (lambda executor: executor.run("x", mode="fast"), "no mode"),
    ],
)
def test_a_wrong_name_raises(tides, call, words):
    with pytest.raises(SkillLintError, match=words):
        call(Executor(tides.root))


def test_hooks_run_by_priority_and_one_that_raises_changes_nothing(tides, caplog):
    plain, executor, calls = tides.play(), Executor(tides.root), []
    executor.register_hook("after_harness", lambda event: calls.append("late"), priority=9)
    executor.register_hook("after_harness", lambda event: 1 / 0, priority=5)
    executor.register_hook("after_harness", lambda event: calls.append(event.data["status"]), priority=1)
    run = tides.result(executor).run
    assert calls == ["success", "late"]
    assert run._replace(events=run.events[:-1]) == plain
    assert "ZeroDivisionError" in run.events[-1].message
    assert "ZeroDivisionError" in caplog.text


def test_a_registered_gate_decides_a_prose_gate(tides):
    executor = Executor(tides.build(main_gates="| G1 | A time |\n").scenario().root)
    assert tides.result(executor).run.gates["G1"].status == "unchecked"
    executor.register_gate("G1", lambda material: ("noon" in material.report, "Looked for noon."))
    assert tides.result(executor).run.gates["G1"][:2] == ("failed", "Looked for noon.")


def test_a_step_handler_calls_tools_and_learns_why_it_is_retried(tides):
    executor, requests = Executor(tides.scenario().root), []

    def plan(request):
        requests.append(request)
        request.outputs["sub-reader"].clear()
        if request.attempt == 1:
            raise OSError("busy")
        results = [request.call_tool("halve", {"of": number}) for number in (4, "four")]
        return {"output": [[result.ok, result.data] for result in results]}

    executor.register_tool("halve", lambda arguments: arguments["of"] / 2)
    executor.register_step("sub-planner", plan)
    run = tides.result(executor).run
    assert run.outputs["sub-planner"] == [[True, 2], [False, None]]
    assert run.outputs["sub-reader"] == {"height": 1.2}
    assert [request.feedback for request in requests] == [None, "The handler raised OSError: busy"]
    assert requests[0].input == {"query": "When can I cross?", "language": "en", "height": 1.2}


@pytest.mark.parametrize("result", [None, {}, {"output": {1, 2}}, {"report_file": "x.md"}, {"output": float("nan")}])
def test_a_handler_that_gives_no_attempt_fails_it(tides, result):
    executor = Executor(tides.scenario().root)
    executor.register_step("sub-reader", lambda request: result)
    assert [error.code for error in tides.result(executor).run.errors] == ["INVALID_RESULT"] * 3
