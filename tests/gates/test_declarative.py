"""The checks of a gates file, and the damage that each one exists to catch."""

import copy

import pytest

from skill_lint.gates.load import load_rubric
from skill_lint.gates.types import GateError
from skill_lint.model.gates.material import Material

OUTPUT = {
    "verdict": "Safe",
    "note": "Keep to the marked path; risks are low.",
    "height_m": 1.2,
    "margin": {"value": 45, "unit": "min"},
    "walk": "40 min",
    "closed": False,
    "blank": " ",
    "times": [1, 2, 3],
    "windows": [{"from": "10:40", "tier": 1}, {"from": "22:10", "tier": 3}],
}
REPORT = """## Analysis

The walk takes 35-40 min [1].

- Best case
- Base case
  - in fog
- Worst case

## Conclusion

**Not Recommended** today, though Recommended on Friday.
"""
MATERIAL = Material(REPORT, "en", {"sub-walk": OUTPUT})
HARNESS = {
    "skills/main.md": '---\nname: tides\ndescription: Tides.\n---\nInvoke `Skill("sub-walk")`.\n',
    "skills/sub-walk.md": "---\nname: sub-walk\ndescription: Walks.\n---\n",
    "assets/verdict.schema.json": '{"required": ["verdict"]}',
}


def load(repo, check, functions=None):
    repository = repo.write({**HARNESS, "gates.yaml": f"gates:\n  G1:\n    check: {check}\n"}).load()
    rubric = load_rubric(repository, *repository.harnesses, functions or {})
    return rubric, rubric.gates[0]


@pytest.mark.parametrize(
    "check",
    [
        "{present: {path: verdict}}",
        "{present: {path: closed}}",
        "{present: {path: 'windows[0].from'}}",
        "{present: {section: Analysis}}",
        "{matches: {path: note, all: [marked path, RISK], any: [low, high]}}",
        "{matches: {path: 'windows[].from', pattern: '^10:'}}",
        "{matches: {section: Analysis, any: [fog]}}",
        "{matches: {all: [friday]}}",
        "{count: {path: windows, min: 2, max: 2}}",
        "{count: {path: 'windows[?tier <= `2`]', min: 1, max: 1}}",
        "{count: {path: missing, max: 1}}",
        "{count: {section: Analysis, min: 3, max: 3}}",
        "{number: {path: height_m, min: 0, max: 2, unit: m}}",
        "{number: {path: margin, min: 30, unit: min}}",
        "{number: {path: walk, max: 40, unit: min}}",
        "{number: {path: 'windows[].tier', min: 1, max: 4}}",
        "{number: {path: 'length(times)', min: 3}}",
        "{number: {section: Analysis, min: 35, max: 40, unit: min}}",
        "{one_of: {path: verdict, values: [Safe, Wait]}}",
        "{one_of: {section: Conclusion, values: [Recommended, Not Recommended]}}",
        "{order: {sections: [Analysis, Conclusion]}}",
        "{order: {section: Analysis, values: [Best, Base, Worst]}}",
        "{order: {path: times, direction: ascending}}",
        "{schema: {path: margin, schema: {properties: {value: {type: number}}}}}",
        "{schema: {schema: assets/verdict.schema.json}}",
        "{all: [{present: {path: verdict}}, {present: {section: Conclusion}}]}",
        "{any: [{present: {path: missing}}, {present: {path: note}}, {present: {path: verdict}}]}",
        "{not: {present: {path: error.message}}}",
        "{not: {present: {section: Upsell}}}",
        "{not: {matches: {pattern: '(?i)\\bguaranteed?\\b'}}}",
        "{not: {one_of: {path: verdict, values: [Unknown]}}}",
        "{each: {path: windows, check: {present: {path: from}}}}",
        "{each: {path: 'windows[].tier', check: {one_of: {path: '@', values: [1, 3]}}}}",
        "{when: {if: {one_of: {path: verdict, values: [Safe]}}, then: {count: {path: windows, min: 1}}}}",
        "{when: {if: {one_of: {path: verdict, values: [Wait]}}, then: {present: {path: reason}}}}",
        "{when: {if: {present: {path: missing}}, then: {present: {path: a}}, else: {present: {path: note}}}}",
    ],
)
def test_a_check_passes_and_each_damage_fails_it(repo, check):
    rubric, gate = load(repo, check)
    before = copy.deepcopy(OUTPUT)
    assert rubric.judge(gate, MATERIAL).status == "passed"
    results = {each.description: rubric.judge(gate, each.material).status for each in rubric.damages(gate, MATERIAL)}
    assert set(results.values()) == {"failed"}, results
    assert before == OUTPUT


@pytest.mark.parametrize(
    ("check", "evidence"),
    [
        ("{present: {path: blank}}", "`blank` is empty."),
        ("{present: {section: Risks}}", "The report has no section `Risks`."),
        ("{matches: {path: note, all: [path, arked]}}", "`note` lacks `arked`."),
        ("{matches: {path: margin, any: [unit]}}", "`margin` does not mention `unit`."),
        ("{count: {path: verdict, min: 1}}", "`verdict` is `Safe`, not a list."),
        ("{number: {path: walk, unit: h}}", "`walk` gives 40 min, which is not in `h`."),
        ("{number: {path: height_m, unit: ft}}", "`height_m` gives 1.2, without the unit `ft`."),
        ("{number: {path: closed, min: 0}}", "`closed` is `false`, not a number."),
        ("{one_of: {path: closed, values: [0]}}", "`closed` is `false`, not `0`."),
        ("{one_of: {path: verdict, values: [safe]}}", "`verdict` is `Safe`, not `safe`."),
        ("{order: {sections: [Conclusion, Analysis]}}", "does not come before the section `Analysis`."),
        ("{each: {path: windows, check: {number: {path: tier, max: 2}}}}", "`windows[1].tier` gives 3, but must"),
        ("{number: {path: 'length(missing)'}}", "does not fit the step's data"),
    ],
)
def test_a_failure_gives_its_evidence(repo, check, evidence):
    rubric, gate = load(repo, check)
    result = rubric.judge(gate, MATERIAL)
    assert result.status == "failed"
    assert evidence in result.message


@pytest.mark.parametrize(
    "check",
    [
        "{count: {path: windows, min: 0}}",
        "{count: {path: missing, min: 0}}",
        "{matches: {path: note, pattern: '.*'}}",
        "{schema: {schema: {}}}",
        "{any: [{present: {path: verdict}}, {not: {present: {path: verdict}}}]}",
        "{when: {if: {present: {path: verdict}}, then: {present: {path: verdict}}}}",
    ],
)
def test_a_check_that_cannot_fail_stays_green(repo, check):
    rubric, gate = load(repo, check)
    assert {rubric.judge(gate, each.material).status for each in rubric.damages(gate, MATERIAL)} == {"passed"}


@pytest.mark.parametrize(
    ("check", "status"),
    [
        ("{not: {present: {path: a}}}", "unchecked"),
        ("{all: [{present: {path: a}}, {present: {section: Analysis}}]}", "unchecked"),
        ("{all: [{present: {path: a}}, {present: {section: Risks}}]}", "failed"),
        ("{any: [{present: {path: a}}, {present: {section: Analysis}}]}", "passed"),
        ("{any: [{present: {path: a}}, {present: {section: Risks}}]}", "unchecked"),
        ("{when: {if: {present: {path: a}}, then: {present: {section: Risks}}}}", "unchecked"),
    ],
)
def test_without_an_output_only_the_report_can_settle_a_check(repo, check, status):
    rubric, gate = load(repo, check)
    assert rubric.judge(gate, Material(REPORT)).status == status


def test_a_slow_pattern_is_an_error_of_its_gate(repo):
    rubric, gate = load(repo, "{matches: {pattern: '^(a|aa)+$'}}")
    with pytest.raises(GateError, match="takes more than") as caught:
        rubric.judge(gate, Material("a" * 80 + "!"))
    assert caught.value.path == "gates.yaml"


def test_a_function_decides_its_gate(repo):
    functions = {"G1": lambda material: ("Friday" in material.report, "Looked for the day.")}
    rubric, gate = load(repo, "{present: {path: missing}}", functions)
    assert rubric.judge(gate, MATERIAL) == ("passed", "Looked for the day.", None, "check")
    assert [rubric.judge(gate, each.material).status for each in rubric.damages(gate, MATERIAL)] == ["failed"]
    assert rubric.judge(gate._replace(function=lambda _: None), MATERIAL).status == "unchecked"
    for function in (lambda _: 1 / 0, lambda _: "yes"):
        with pytest.raises(GateError, match="G1"):
            rubric.judge(gate._replace(function=function), MATERIAL)
