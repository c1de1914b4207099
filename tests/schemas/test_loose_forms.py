"""Schemas, gates, scenarios and evals that are written in a looser form than the usual one."""

import json

import pytest

from support import skill


def harness(text="", extra=""):
    return {
        "skills/main.md": skill("crossing", f"Invoke `sub-tides`, then `sub-advice`.\n\n{text}\n"),
        "skills/sub-tides.md": skill("sub-tides", extra=extra),
        "skills/sub-advice.md": skill("sub-advice"),
    }


def faults(repo, group):
    return [finding.rule for finding in repo.lint(group) if finding.severity != "info"]


@pytest.mark.parametrize(
    ("schema", "expected"),
    [
        ("{harbour: string, items: list of dates}", []),
        ("{items: list, description: text}", []),
        ("{harbour: {type: string, required: true}, title: {type: string}}", []),
        ("{type: object, propertes: {}}", ["schemas/misspelt-keyword"]),
        ("{items: 3}", ["schemas/invalid-schema"]),
        ("pilot.models.TideInput", []),
        ("pilot.models.MoonInput", ["schemas/missing-file"]),
    ],
)
def test_what_stands_in_for_a_schema(repo, schema, expected):
    repo.write({**harness(extra=f"input_schema: {schema}\n"), "pilot/models.py": "class TideInput: ...\n"})
    assert faults(repo, "schemas") == expected


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        ({"properties": {"height": {"type": "string"}}}, []),
        ({"properties": {"height": {"type": "number"}}}, ["schemas/incompatible-input"]),
        ({"propertes": {"height": {"type": "string"}}}, ["schemas/misspelt-keyword"]),
    ],
)
def test_the_steps_of_a_bundle_are_composed(repo, output, expected):
    wanted = {"type": "object", "required": ["height"], "properties": {"height": {"type": "string"}}}
    steps = {"sub-tides": {"output": {"type": "object", **output}}, "sub-advice": {"input": wanted}}
    repo.write({**harness(), "config/schemas/steps.json": json.dumps({"subSkillSchemas": steps})})
    assert faults(repo, "schemas") == expected


@pytest.mark.parametrize(
    ("text", "is_defined"),
    [
        ("### Gate 1: A window is stated\n\nCheck gate G1.", True),
        ("```text\nG1: a window is stated\n```\n\nCheck gate G1.", True),
        ("Check U1-U6 and gate G1 (a window is stated).", True),
        ("Check gate G1 of `config/checks.yaml`.", True),
        ("Check gate G2 of `config/checks.yaml`.", False),
        ("Check gate G1.", False),
    ],
)
def test_gates_outside_a_table(repo, text, is_defined):
    repo.write({**harness(f"## Quality Gates\n\n{text}"), "config/checks.yaml": "G1: A window is stated\n"})
    assert faults(repo, "gates") == ([] if is_defined else ["gates/undefined-gate"])


def test_a_quality_checklist_declares_gates(repo):
    assert faults(repo.write(harness("## Quality Checklist\n\n- [ ] A window is stated")), "gates") == []


def test_a_plain_skill_is_checked_once_it_has_a_gates_file(repo):
    repo.write({"knots/SKILL.md": skill(body="Check the gates G1, G2.\n")})
    assert faults(repo, "gates") == []
    repo.write({"knots/gates.yaml": "gates:\n  G1: {description: A knot is named}\n"})
    assert repo.places("gates") == ["knots/SKILL.md:5:21 warning gates/undefined-gate"]


@pytest.mark.parametrize(("label", "count"), [("Input", 0), ("Expected", 1)])
def test_the_request_of_a_scenario_names_no_step(repo, label, count):
    repo.write({**harness(), "tests/test-scenarios.md": f"- **{label}:** sub-floor-heating\n"})
    assert faults(repo, "scenarios") == ["scenarios/unknown-sub-skill"] * count


@pytest.mark.parametrize(
    ("evals", "severities"),
    [
        ({"suite": "knots", "cases": [{"prompt": "Tie it."}]}, ["info"]),
        ([{"query": "Tie it."}], ["info"]),
        ({"skill_name": "knots", "evals": [{"prompt": "Tie it.", "expected_output": "A hitch."}] * 3}, ["warning"]),
    ],
)
def test_one_decision_about_evals_is_one_finding(repo, evals, severities):
    repo.write({"knots/SKILL.md": skill(), "knots/evals/evals.json": json.dumps(evals)})
    assert [finding.severity for finding in repo.lint("scenarios")] == severities


@pytest.mark.parametrize(("kind", "expected"), [("number", []), ("string", ["schemas/incompatible-input"])])
def test_an_output_is_composed_whole_under_its_stage_name(repo, kind, expected):
    given = "output_schema: {type: object, properties: {height: {type: number}}}\n"
    stage = {"type": "object", "required": ["height"], "properties": {"height": {"type": kind}}}
    wanted = json.dumps({"type": "object", "required": ["tides"], "properties": {"tides": stage}})
    repo.write({**harness(extra=given), "skills/sub-advice.md": skill("sub-advice", extra=f"input_schema: {wanted}\n")})
    assert faults(repo, "schemas") == expected
