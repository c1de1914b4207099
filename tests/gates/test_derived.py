"""Checks that are derived from the skill's own text."""

import json

import pytest

from skill_lint.gates.load import load_rubric
from skill_lint.model.gates.material import Material
from support import skill

TEMPLATE = "## Output Format\n\n```\n## Key Risks\n[list]\n## Sources\n[list]\n"
TEMPLATE += "## Limitations\n[text]\n## Verdict / Conclusion\n[one]\n```\n"
REPORT = """## Key Risks

- Fog in the morning
- Mud on the path

## Sources

1. Tide tables (Tier 1)
2. Harbour notice (Tier 3)
3. A survey of the sands (Tier 2)

## Limitations

The wind is not known.

## Conclusion

**Go/Stay late**, with boots.
"""


def harness(repo, rows, body="", gates=None):
    table = "".join(f"| {name} | {text} |\n" for name, text in rows.items())
    main = skill("tides", f"{body}\n## Quality Gates\n\n| Gate | Check |\n| - | - |\n{table}\n{TEMPLATE}")
    repo.write({"skills/main.md": main, "skills/sub-advise.md": skill("sub-advise"), "a.md": REPORT})
    return repo.write({"gates.json": json.dumps({"gates": gates})} if gates else {})


def statuses(repo, report=REPORT):
    repository = repo.load()
    rubric = load_rubric(repository, *repository.harnesses)
    return {gate.id: rubric.judge(gate, Material(report)).status for gate in rubric.gates}


@pytest.mark.parametrize(
    ("name", "text", "status"),
    [
        ("U1", "≥3 sources cited, ≥1 academic/authoritative", "passed"),
        ("U1", ">=10 sources cited", "failed"),
        ("U1", "At least ten distinct sources", "failed"),
        ("U1", "3+ sources, three of them peer-reviewed", "failed"),
        ("U1", "Only Tier 4 sources are weak", "passed"),
        ("U1", "Sources: at least 4", "failed"),
        ("U1", "More than 3 independent, credible sources", "failed"),
        ("U1", "No more than 8 sources", "passed"),
        ("U1", "≥3 sources, ≥3 Tier 1-2", "failed"),
        ("G1", "The report gives exactly one of these verdicts: Cross/Wait", "failed"),
        ("G1", "Verdict ∈ {Go/Stay late, Wait}", "passed"),
        ("G1", "Verdict is one of: Wait / Go/Stay late, with a reason", "unchecked"),
        ("G1", "Conclusion is one of the main parts, so write it well", "unchecked"),
        ("G1", "Key Risks comes after Sources", "failed"),
        ("G1", "3+ risks listed", "failed"),
        ("G1", "The report lists at least two risks", "passed"),
        ("G1", "At least 2 of: load computed, loop sized", "unchecked"),
        ("G1", "Required sections: Key Risks, Budget", "failed"),
        ("G1", "Includes a Budget section", "failed"),
        ("G1", "All four sections are present", "passed"),
        ("U3", "Each source has a tier (Tier 1-2)", "failed"),
        ("G1", "Conclusion is exactly one of: Go/Stay late / Wait (fog, rain)", "passed"),
        ("G1", "The verdict must be one of `Cross`, `Wait` or `Turn back`", "failed"),
        ("G1", "The colour is one of: red, green", "unchecked"),
        ("G1", "Disclosure appears before the conclusion", "passed"),
        ("G1", "Sources come after the tide turns", "unchecked"),
        ("G1", "Limitations before Key Risks", "failed"),
        ("G1", "At least 2 risks identified", "passed"),
        ("G1", "≥3 risks", "failed"),
        ("G1", "Key Risks covers at least 5 hazards", "unchecked"),
        ("G1", "Sources contains at least 3 peer-reviewed citations", "unchecked"),
        ("G1", "The report mentions at least 2 of: fog, mud, ice", "passed"),
        ("G1", "Key Risks names at least 2 of these: fog, boots", "failed"),
        ("G1", "Limitations section is present", "passed"),
        ("G1", "Limitations are stated; the tone is calm", "unchecked"),
        ("G1", "≥3 risks; the tone is calm", "failed"),
        ("G1", "No limitations are stated", "unchecked"),
        ("G1", "If it is foggy, at least 5 risks", "unchecked"),
    ],
)
def test_the_words_of_a_gate_decide_it(repo, name, text, status):
    assert statuses(harness(repo, {name: text}))[name] == status


def test_a_verdict_may_be_spelt_as_the_skill_spells_it_elsewhere(repo):
    rows = {"G1": "Verdict is one of: Go / Wait (fog) / Stop / Turn back"}
    reports = [f"## Verdict\n\n{verdict}\n" for verdict in ("Wait", "Stop / Turn back")]
    assert [statuses(harness(repo, rows), report)["G1"] for report in reports] == ["failed"] * 2
    harness(repo, rows, "Write [Go / Wait / Stop / Turn back]. In a storm, say **Stop / Turn back**.\n")
    assert [statuses(repo, report)["G1"] for report in reports] == ["passed"] * 2


def test_a_steps_gate_without_an_id_is_derived_and_shown_with_its_line(repo):
    body = '### Step 2: Advise\n\nInvoke `Skill("sub-advise")`.\n\n'
    body += "**Gate:** Conclusion is exactly one of: Cross /\nWait.\n"
    done = harness(repo, {"U2": "Disclosure first"}, body).run("gate", "a.md")
    assert done.returncode == 1
    assert "step-2: `Verdict / Conclusion` names exactly one of `Cross` or `Wait` (skills/main.md:9)" in done.stdout
    vietnamese = "## Kết luận\n\nBạn có thể đi qua đường này vào buổi sáng.\n"
    assert statuses(repo, vietnamese)["step-2"] == "unchecked"


def test_a_gates_file_cannot_ask_for_less_and_its_contradictions_are_reported(repo):
    rows = {"U1": "At least 4 sources", "U5": "The template", "G1": "Verdict is one of: Cross, Wait"}
    gates = {
        "U1": {"params": {"min_sources": 2}},
        "U5": {"params": {"sections": ["Sources"]}},
        "G1": {"check": {"one_of": {"path": "verdict", "values": ["Cross", "Swim"]}}},
    }
    assert statuses(harness(repo, rows, gates=gates))["U1"] == "failed"
    assert len(repo.lint("gates/contradicts-skill")) == 3


def test_declared_retries_are_played_and_a_test_warns_of_gates_that_are_alike(repo):
    gates = {name: {"check": {"present": {"section": "Sources"}}} for name in ("G1", "G2")}
    body = 'Invoke `Skill("sub-advise")`. If a gate still fails after 4 retries, say so.\n'
    steps = {"sub-advise": [*[{"report": "Nothing.\n"}] * 4, {"report": REPORT}]}
    scenario = {"steps": steps, "expect": {"status": "success"}}
    harness(repo, {"G1": "It has sources"}, body, gates).write({"a.scenario.json": json.dumps(scenario)})
    report = repo.report("test", "--mutate")
    assert (report["summary"]["passed"], "cannot be told apart" in report["warnings"][0]["message"]) == (1, True)
    [warning] = repo.write({"skill-lint.toml": "[executor]\ngate-retries = 1\n"}).report("test")["warnings"]
    assert "`gate-retries = 1`" in warning["message"]


@pytest.mark.parametrize(
    ("inline", "count"),
    [
        ("The crossing window has been stated", 0),
        ("Each height carries its unit", 1),
        ("A window is stated; the safety margin is computed", 1),
    ],
)
def test_one_id_with_two_meanings(repo, inline, count):
    harness(
        repo,
        {"G1": "A crossing window is stated", "G2": "Safety margin computed"},
        f"## Flow\n\n**Gate G1**: {inline}\n",
    )
    assert len(repo.lint("gates/two-meanings")) == count


def test_a_subheading_with_its_checklist_is_one_numbered_gate(repo):
    body = "## Quality Gates\n\n### Before\n\n- [ ] It is calm\n- [ ] At least 3 risks\n\n"
    body += "### After\n\n- [ ] It is kind\n\n### If a gate fails\n\nStop.\n\n"
    repository = repo.write({"skills/main.md": skill("tides", body + TEMPLATE)}).load()
    criteria = {gate.id: gate.criterion for gate in load_rubric(repository, *repository.harnesses).gates}
    assert criteria == {
        "prose-1": "Before: It is calm; At least 3 risks.",
        "prose-2": "After: It is kind.",
        "prose-3": "",
    }
    assert statuses(repo)["prose-1"] == "failed"


def test_of_two_thresholds_in_the_text_the_stricter_holds(repo):
    recap = "## Quality Gates (Summary)\n\n- U1: ≥3 sources\n"
    assert statuses(harness(repo, {"U1": "≥10 sources"}, recap))["U1"] == "failed"


@pytest.mark.parametrize(
    ("check", "words"),
    [
        ({"order": {"sections": ["Conclusion", "Limitations"]}}, "the opposite order"),
        ({"present": {"section": "Sources"}}, "only a check that a section is present"),
    ],
)
def test_a_check_that_undoes_the_declared_one_is_reported(repo, check, words):
    harness(repo, {"G1": "Limitations before the conclusion"}, gates={"G1": {"check": check}})
    assert words in repo.run("test", "--contract").stdout


def test_two_counts_of_retries_are_reported(repo):
    harness(repo, {"G1": "It is kind"}, "A gate fails after 2 retries.\n\nRetry a gate up to 5 times.\n")
    assert "here the skill says: a failing gate gets 5 retries" in repo.run("test", "--contract").stdout


def test_a_scenario_that_expects_unchecked_outlives_a_derived_check(repo):
    scenario = {"input": {"query": "?"}, "steps": {"sub-advise": [{"report_file": "a.md"}]}}
    repo.write({"a.scenario.json": json.dumps({**scenario, "expect": {"gates": {"G1": "unchecked"}}})})
    call = 'Invoke `Skill("sub-advise")`.\n'
    assert harness(repo, {"G1": "≥2 risks"}, call).run("test").returncode == 0
    assert harness(repo, {"G1": "≥3 risks"}, call).run("test").returncode == 1
