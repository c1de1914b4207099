"""The gates and templates that a harness declares, and the mistakes made with them."""

import json

import pytest

from schema_support import harness, marked
from skill_lint.engine.linter import Linter
from skill_lint.engine.project import open_project
from support import skill

UNIVERSAL = ["U1", "U2", "U3", "U4", "U5", "U6"]
TABLE = "## Quality Gates\n\n| Gate | Check |\n| --- | --- |\n| U2 | Disclosure first |\n| G1 | A window |\n"
SCENARIOS = "tests/test-scenarios.md"


def declared(repo, files):
    repository = repo.write(files).load()
    return [(gate.id, gate.text) for gate in repository.gates.declared(next(iter(repository.harnesses)))]


def template(repo, files):
    repository = repo.write(files).load()
    return repository.gates.template(next(iter(repository.harnesses)).orchestrator)


def registry(**fields):
    return {"skill-registry.json": json.dumps({"skills": [{"name": "tide-advisor", **fields}]})}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "body",
    [
        TABLE,
        TABLE.replace("| G1", "\n| **G1**"),
        "## Gates\n\n#### U2 — Disclosure first\n\nText.\n\n#### G1: A window\n",
        "## Quality Gates\n\n- [ ] **U2**: Disclosure first\n- [ ] G1 - A window\n",
        TABLE + "\n```\n| G2 | In a template |\n```\n\n## Priorities\n\n| Level | Means |\n| - | - |\n| P0 | Now |\n",
    ],
)
def test_gates_in_markdown(repo, body, newline):
    files = {path: text.replace("\n", newline) for path, text in harness(body).items()}
    assert declared(repo, files) == [("U2", "Disclosure first"), ("G1", "A window")]


def test_the_registry_and_a_gates_file_add_gates(repo):
    files = registry(gates=["G1", {"G2": "Units"}]) | {"gates.yaml": "gates:\n  G3:\n    description: A verdict\n"}
    assert declared(repo, harness(TABLE) | files)[1:] == [("G1", "A window"), ("G2", "Units"), ("G3", "A verdict")]


def test_naming_the_universal_gates_declares_them(repo):
    body = "Verify all universal gates (U1–U6).\n\n" + TABLE.replace("| U2 | Disclosure first |\n", "")
    assert [name for name, _ in declared(repo, harness(body))] == [*UNIVERSAL, "G1"]


def test_prose_gates(repo):
    body = "## Quality Gates\n\n- [ ] Every height\n  has a unit.\n- Sources are dated.\n"
    assert declared(repo, harness(body)) == [("", "Every height has a unit."), ("", "Sources are dated.")]


@pytest.mark.parametrize(
    "body",
    [
        "```\n# Report\n## Evidence\n### Tides\n## Verdict\n```\n",
        "    # Report\n\n    ## Evidence\n\n    ## Verdict\n",
        "1. **Evidence** - what was found\n2. **Verdict** - what to do\n",
        "```\nEvidence: [list]\nVerdict: [one word]\n```\n",
    ],
)
def test_templates(repo, body):
    assert template(repo, harness(f"## 5. Output Format\n\n{body}")).headings == ("Evidence", "Verdict")


def test_a_named_template_file_wins(repo):
    files = harness("## Output Format\n\n```\n## A\n## B\n```\n") | registry(output_template="references/report.md")
    found = template(repo, files | {"references/report.md": "# Report\n\n## Evidence\n\n## Notes (optional)\n"})
    assert (found.path, [each.is_optional for each in found.sections]) == ("references/report.md", [False, True])


def test_labels(repo):
    repository = repo.write(harness("| English Label | Tiếng Việt |\n| - | - |\n| Verdict | Kết luận |\n")).load()
    assert repository.gates.labels(next(iter(repository.harnesses))) == {"Verdict": "Kết luận"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("- **Gates:** U1–U6 + G1.", []),
        ("- **Gates:** U1â€“U6, U1..U6, G1 (a window), degradation levels.", []),
        ("The G7 and G20 summits; U2 plays; send G28, then G1 X10. A G-SYNC screen. D1, L0, S1, P0.", []),
        ("The gate for G-CODE files opens at G28.", []),
        ("- **Gates:** U3, G9.\n- **Gates:** G9.", ["warning undefined-gate G9"]),
        ("- **Gates:** U7.", ["warning undefined-gate U7"]),
        ("- **Gates:** G1-G4.", ["warning undefined-gate G1-G4"]),
        ("The G-REQ gate passes.", ["warning undefined-gate G-REQ"]),
        ("| Step | Gates |\n| - | - |\n| G28 | G8 (a source) |", ["warning undefined-gate G8"]),
        ("- **Gates:** U6, G1, G.", ["warning malformed-id G"]),
        ("- **Gates:** U6, g2, G1", ["warning malformed-id g2"]),
        ("- **Gates:** U6-U1", ["warning malformed-id U6-U1"]),
        ("- **Gates:** U1-G1", ["warning malformed-id U1-G1"]),
        ("All 3 gates pass.", ["warning wrong-count 3"]),
        ("All two gates pass. Two gates may fail. In step 6 quality gates run.", []),
        ("Use six quality gates (U1–U6 universal + G1).", ["warning wrong-count six"]),
        ("Use 7 quality gates (U1–U6 universal + G1), and 3 gates (such as U1).", []),
    ],
)
def test_mentions(repo, text, expected):
    assert marked(repo.write(harness(TABLE) | {SCENARIOS: f"# Scenarios\n\n{text}\n"}), "gates") == expected


@pytest.mark.parametrize(
    ("gates", "expected"),
    [
        (["U1-U6", "G1", {"G2": "Units"}, "Every height has a unit"], []),
        (["G1", "G-REQ"], ['warning undefined-gate "G-REQ"']),
        (["G1", "G1"], ['warning duplicate-gate "G1"']),
        (["G1", "G"], ['warning malformed-id "G"']),
    ],
)
def test_lists_in_a_registry(repo, gates, expected):
    assert marked(repo.write(harness(TABLE) | registry(gates=gates)), "gates") == expected


def test_a_registry_alone_may_declare_gates(repo):
    assert repo.write(harness() | registry(gates=["G1"]) | {SCENARIOS: "Gates: G1\n"}).lint("gates") == []


def test_a_reference_may_define_a_gate(repo):
    files = registry(gates=["G-REQ"]) | {"references/intake.md": "## Gate\n\nG-REQ: a place is named.\n"}
    assert repo.write(harness(TABLE) | files).lint("gates") == []


def test_a_repeat_counts_only_within_one_source(repo):
    repo.write(harness(f"{TABLE}\n{TABLE.replace('Gates', 'Gates Summary')}"))
    assert repo.lint("gates") == []
    assert marked(repo.write(harness(f"{TABLE}\n| G1 | Units |\n")), "gates") == ["warning duplicate-gate G1"]


@pytest.mark.parametrize("files", [harness() | {"skill-registry.json": "{"}, harness(f"```\ncode\n\n{TABLE}")])
def test_gates_that_cannot_be_read_are_not_called_missing(repo, files):
    assert repo.write(files | {SCENARIOS: "All 2 gates pass.\n\nGates: G1\n"}).lint("gates") == []


def test_an_empty_section_declares_no_gates(repo):
    assert marked(repo.write(harness("## Quality Gates\n")), "gates") == ["warning no-gates ## Quality Gates"]


@pytest.mark.parametrize(
    ("headings", "expected"),
    [
        (["Summary and verdict", "⚠️ Limitations", "Conclusion"], []),
        (["Kết luận", "Công bố"], ["warning template-breaks-u2 ## Công bố"]),
        (["Evidence", "Verdict"], ["warning template-breaks-u2 ## Verdict"]),
    ],
)
def test_the_order_of_a_template(repo, headings, expected):
    body = "## Output Format\n\n```\n" + "".join(f"## {heading}\n" for heading in headings) + "```\n\n"
    assert marked(repo.write(harness(body + TABLE)), "gates") == expected
    assert repo.write(harness(body + TABLE.replace("U2", "U1"))).lint("gates") == []


@pytest.mark.parametrize(("label", "count"), [("Disclosure", 1), ("Limitations", 0)])
def test_the_template_of_a_step(repo, label, count):
    step = skill("sub-advisor", f"## Output Format\n\n```\nCONCLUSION: [one word]\n{label}: [text]\n```\n")
    assert len(repo.write(harness(TABLE) | {"skills/sub-advisor.md": step}).lint("gates")) == count


def test_real_harnesses_need_no_settings(corpus):
    checked = 0
    for main in corpus.glob("*/skills/main.md"):
        if "U6" in main.read_text(encoding="utf-8"):
            repository = Linter(open_project([main.parent.parent])).load()
            [own], gates = repository.harnesses, repository.gates
            assert [gate.id for gate in gates.declared(own)][:10] == [*UNIVERSAL, "G1", "G2", "G3", "G4"]
            headings = gates.template(own.orchestrator).headings
            assert any(map(gates.is_disclosure, headings))
            assert any(map(gates.is_recommendation, headings))
            checked += 1
    assert checked >= 10
