"""`skill-lint test --contract`."""

import json
from xml.etree import ElementTree

import pytest

from support import FIXTURES, skill


def rows(repo, *statuses):
    [contract] = repo.report("test", "--contract")["contracts"]
    return {(row["topic"], row["subject"]): row["message"] for row in contract["results"] if row["status"] in statuses}


def shape(*, is_closed=False, **properties):
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": not is_closed,
    }


def test_a_sound_harness_passes_with_nothing_written(harness):
    levels = b"\n## Degradation\n\n| Level | When |\n| - | - |\n| 3 | An input is missing |\n| 4 | All fail |\n"
    harness.write({"skills/main.md": harness.read("skills/main.md") + levels})
    before = sorted(harness.root.rglob("*"))
    done = harness.run("test", "--contract", "--report", f"junit:{harness.root.parent / 'out.xml'}")
    assert (done.returncode, "The data is synthetic" in done.stdout, sorted(harness.root.rglob("*"))) == (
        0,
        True,
        before,
    )
    names = {
        case.get("name")
        for case in ElementTree.parse(harness.root.parent / "out.xml").iter("testcase")
        if not len(case)
    }
    assert {"steps: sub-advisor", "gates: U1", "gates: G1", "protocol: gate retry", "protocol: level 4"} <= names


@pytest.mark.parametrize(
    ("gives", "takes", "status"),
    [
        (shape(port={"type": "string"}), shape(port={"enum": ["Harrow"]}), "ok"),
        (shape(at={"type": "string", "pattern": r"^\d\d:\d\d$"}), shape(at={"type": "string"}), "ok"),
        (shape(n={"type": "integer", "minimum": 5}), shape(n={"type": "number", "maximum": 6}), "ok"),
        (shape(up={"$ref": "#"}) | {"required": []}, shape(), "ok"),
        (shape(port={"type": "integer"}), shape(port={"type": "string"}), "defect"),
        (shape(port={"enum": ["a"]}), shape(port={"enum": ["b"]}), "defect"),
        (shape(is_closed=True, prot={}), shape(port={}), "defect"),
        (shape(prot={}), shape(port={}), "warning"),
        (shape(port={}), shape(is_closed=True) | {"required": ["port"]}, "defect"),
    ],
)
def test_an_output_feeds_the_next_step_or_is_shown_not_to(tides, gives, takes, status):
    tides.build(reader={"output_schema": gives}, planner={"input_schema": takes})
    assert ("steps", "sub-planner") in rows(tides, status)


def test_a_step_after_one_that_fails_is_not_called_fed(tides):
    tides.build(reader={"input_schema": shape(is_closed=True) | {"required": ["a"]}}, planner={"input_schema": shape()})
    assert "fails before it" in rows(tides, "unchecked")["steps", "sub-planner"]


def test_a_schema_that_nothing_can_be_made_for_is_no_defect(tides):
    huge = {"type": "array", "minItems": 10**9}
    tides.build(reader={"output_schema": shape(a=huge)}, planner={"input_schema": shape(a={"type": "array"})})
    assert rows(tides, "defect") == {}


@pytest.mark.parametrize("schema", ["[]", "null", '{"type": "number", "minimum": "a", "multipleOf": 0}'])
def test_a_broken_schema_is_a_defect(tides, schema):
    tides.build(reader={"output_schema": "s.json"}, files={"s.json": schema})
    assert "schema cannot be used" in rows(tides, "defect")["steps", "tides"]


def test_a_missing_step_and_a_broken_fallback_are_defects(tides):
    tides.build(reader={"fallback_skill": "sub-spare"})
    assert ("protocol", "fallback") in rows(tides, "ok")
    tides.write({"skills/main.md": skill("tides", 'Invoke `Skill("sub-gone")`.\n')})
    (tides.root / "skills/sub-spare.md").unlink()
    assert rows(tides, "defect").keys() == {("steps", "sub-gone"), ("protocol", "fallback")}


@pytest.mark.parametrize(("name", "words"), [("sub-nobody", "is no skill here"), ("sub-reader", "is the step itself")])
def test_a_fallback_that_is_no_other_skill_is_a_defect(tides, name, words):
    assert words in rows(tides.build(reader={"fallback_skill": name}), "defect")["protocol", "fallback"]


@pytest.mark.parametrize(("hint", "status"), [("verdict", "defect"), ("limitations, then the verdict", "warning")])
def test_a_template_with_no_disclosure_cannot_pass_u2(repo, hint, status):
    body = "## Quality Gates\n\n| Gate | Check |\n| - | - |\n| U2 | Disclosure first |\n\n"
    body += f"## Output Format\n\n```\n## Analysis\n[text]\n## Conclusion\n[{hint}]\n```\n"
    assert ("gates", "U2") in rows(repo.write({"skills/main.md": skill("tides", body)}), status)


def test_a_step_that_is_named_in_backticks_and_gone_is_reported(tides):
    tides.write({"skills/main.md": skill("tides", "1. Run `sub-reader`.\n2. Run `sub-scoring-engine`.\n")})
    assert ("steps", "sub-scoring-engine") in rows(tides, "defect", "warning")


def test_gates_that_the_template_cannot_pass_or_damage_cannot_fail(repo):
    body = "## Quality Gates\n\n| Gate | Check |\n| - | - |\n| U2 | Disclosure first |\n| G4 | It is kind |\n\n"
    body += "## Output Format\n\n```\n## Conclusion\n[verdict]\n## Limitations\n[notice]\n```\n"
    checks = {"G1": {"present": {"section": "Budget"}}, "G2": {"matches": {"pattern": ".*"}}}
    checks |= {name: {"present": {"section": "Conclusion"}} for name in ("G5", "G6")}
    gates = {"gates": {name: {"check": check} for name, check in checks.items()}}
    repo.write({"skills/main.md": skill("tides", body), "gates.json": json.dumps(gates)})
    assert {name for _, name in rows(repo, "defect")} == {"U2", "G1", "G2"}
    assert "`G5` and `G6` cannot be told apart" in rows(repo, "warning")["gates", "G5"]
    done = repo.run("test", "--contract")
    assert (done.returncode, "Gates that remain unchecked: G4." in done.stdout) == (1, True)


def test_shipped_samples_are_judged(harness):
    reports = FIXTURES / "harness/tests/scenarios/reports"
    harness.write(
        {f"examples/{name}": (reports / name).read_bytes() for name in ("standard.en.md", "late-disclosure.md")}
    )
    assert rows(harness, "defect").keys() == {("samples", "late-disclosure.md")}
