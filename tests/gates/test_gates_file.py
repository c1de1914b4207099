"""Where gates files are, whose gates they hold, and their faults."""

import pytest
from jsonschema import Draft202012Validator

import skill_lint_schemas
from skill_lint.gates.load import load_rubric
from skill_lint.model.gates.material import Material
from support import skill

RULE = "gates/invalid-file"
HARNESS = {
    "skills/main.md": skill("tides", '`Skill("sub-walk")`\n\n## Quality Gates\n\n- G1: A window\n- G2: Kind\n'),
    "skills/sub-walk.md": skill("sub-walk"),
}


def test_the_schema_is_valid():
    Draft202012Validator.check_schema(skill_lint_schemas.load("gates.schema.json"))


@pytest.mark.parametrize(
    ("gate", "culprit", "words"),
    [
        ("G1: {check: {cont: {path: a, min: 1}}}", "cont", "Did you mean `count`?"),
        ("G1: {check: {count: {path: 'a[', min: 1}}}", "'a['", "not valid JMESPath"),
        ("G1: {check: {present: {path: 'size(a)'}}}", "'size", "no function `size`"),
        ("G1: {check: {present: {path: 'length(a, b)'}}}", "'length", "takes 1 argument"),
        (f"G1: {{check: {{present: {{path: '{'[@,@]|' * 20}@'}}}}}}", "'[@", "multiplies"),
        ("G1: {check: {not: {matches: {pattern: '(a'}}}}", "'(a'", "not a regular expression"),
        ("G1: {check: {count: {path: a}}}", "count", "no `min` or `max`"),
        ("G1: {check: {count: {path: a, min: 3, max: 2}}}", "3", "can never pass"),
        ("G1: {check: {present: {path: a, section: B}}}", "section", "both"),
        ("G1: {check: {schema: {schema: gone.json}}}", "gone", "names no file"),
        ("G1: {check: {schema: {schema: {type: strng}}}}", "strng", "strng"),
        ("G1: {step: sub-wlak}", "sub-wlak", "Did you mean `sub-walk`?"),
        ("G1: {phase: pre, check: {present: {path: a}}}", "pre,", "names no step"),
        ("G1: {step: sub-walk, phase: pre, check: {present: {section: A}}}", "present", "does not exist yet"),
        ("G1: {params: {a: 1}}", "params", "only U1 to U6"),
        ("U1: {params: {min_source: 5}}", "min_source", "Did you mean `min_sources`?"),
        ("U1: {params: {min_sources: many}}", "many", "integer"),
        ("U6: {params: {claim_pattern: '['}}", "'['", "not a regular expression"),
    ],
)
def test_a_fault_is_located(repo, gate, culprit, words):
    [finding] = repo.write({**HARNESS, "config/gates.yaml": f"gates:\n  {gate}\n"}).lint(RULE)
    assert (finding.location.line, finding.location.column) == (2, gate.index(culprit) + 3)
    assert words in f"{finding.message} {finding.help}"


@pytest.mark.parametrize(
    "content", ["gates: [", "gates: 3\n", "", "version: 2\ngates: {}\n", "gates:\n  G1: {}\n  G1: {}\n", b"\0" * 99]
)
def test_a_malformed_file_has_one_finding(repo, content):
    assert len(repo.write({**HARNESS, "gates.yaml": content}).lint(RULE)) == 1


@pytest.mark.parametrize("content", ["coverage: 80\n", "gates:\n  - name: lint\n    run: make lint\n", "gates: {}\n"])
def test_an_empty_file_and_one_of_another_tool_are_left_alone(repo, content):
    assert repo.write({**HARNESS, "gates.yaml": content}).lint(RULE) == []


def test_a_gate_is_final_or_belongs_to_a_step(repo):
    gates = """gates:
  G1: {step: sub-walk, check: {present: {path: a}}}
  G-IN: {step: sub-walk, phase: pre, check: {present: {path: query}}}
  G-OUT: {step: sub-walk, check: {present: {path: a}}}
  G9: {step: sub-walk, check: {present: {section: A}}}
  U1: {params: {min_sources: 5}}
"""
    repository = repo.write({**HARNESS, "gates.yaml": gates}).load()
    rubric = load_rubric(repository, *repository.harnesses)
    assert [gate.id for gate in rubric.final_gates] == ["G1", "G2", "G9", "U1"]
    assert [gate.id for gate in rubric.step_gates("sub-walk", "post")] == ["G-OUT"]
    [early] = rubric.step_gates("sub-walk", "pre")
    assert rubric.judge(early, Material(inputs={"sub-walk": {"query": "When?"}})).status == "passed"
    assert rubric.judge(rubric.final_gates[1], Material("Text.")).status == "unchecked"
