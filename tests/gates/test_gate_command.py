"""`skill-lint gate`, and the gates of the fixtures."""

import json
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skill_lint.gates.load import load_rubric, universal_rubric
from skill_lint.model.gates.material import Material
from support import FIXTURES, Repo, run, skill

HARNESS = FIXTURES / "harness"
UNIVERSAL = ["U1", "U2", "U3", "U4", "U5", "U6"]


def good_report(language="en"):
    return (HARNESS / f"tests/scenarios/reports/standard.{language}.md").read_text(encoding="utf-8")


def statuses(done):
    return {gate["id"]: gate["status"] for gate in json.loads(done.stdout)["gates"]}


@pytest.mark.parametrize("fixture", ["harness", "gated-skill"])
def test_the_fixtures_lint_clean(fixture):
    assert Repo(FIXTURES / fixture).places(profile="strict") == []


@pytest.mark.parametrize("language", ["en", "vi"])
def test_every_gate_of_the_harness_passes_and_catches_its_damage(language):
    steps = {
        "sub-gather-requirements": "requirements",
        "sub-evidence-collector": "evidence",
        "sub-core-analysis": "analysis",
        "sub-knowledge-updater": "knowledge",
        "sub-advisor": "advice",
    }
    outputs = {
        step: json.loads((HARNESS / f"tests/scenarios/outputs/{name}.json").read_bytes())
        for step, name in steps.items()
    }
    material, repository = Material(good_report(language), language, outputs), Repo(HARNESS).load()
    rubric = load_rubric(repository, *repository.harnesses)
    assert len(rubric.gates) == 14
    for gate in rubric.gates:
        results = {
            each.description: rubric.judge(gate, each.material).status for each in rubric.damages(gate, material)
        }
        assert set(results.values()) == {"failed"}, (gate.id, results)


def test_a_failure_exits_1_with_its_line_and_repairs_nothing(repo):
    shutil.copytree(HARNESS, repo.root, dirs_exist_ok=True)
    report = good_report().replace("(Tier 2)", "")
    done = run(repo.write({"out/r.md": report}).root.parent, "gate", "repo/out/r.md", "--format", "json")
    result = json.loads(done.stdout)
    assert (done.returncode, result["version"], result["skill"]) == (1, 1, "causeway-crossing-advisor")
    [failed] = [gate for gate in result["gates"] if gate["status"] == "failed"]
    assert (list(failed)[:4], failed["id"], failed["line"]) == (["id", "status", "message", "line"], "U3", 34)
    assert repo.read("out/r.md") == report.encode()


def test_outside_a_harness_standard_input_gets_the_universal_gates(repo):
    done = repo.run("gate", "-", "--language", "Vietnamese", "--format", "json", stdin=good_report("vi"))
    assert done.returncode == 0
    assert statuses(done) == {**dict.fromkeys(UNIVERSAL, "passed"), "U5": "unchecked"}


def test_skill_chooses_among_those_that_share_a_gates_file(repo):
    gates = """gates:
  G1: {step: knots, check: {matches: {any: [bowline]}}}
  G2: {step: sails, check: {matches: {any: [jib]}}}
"""
    skills = {f"skills/{name}/SKILL.md": skill(name) for name in ("knots", "sails", "oars")}
    repo.write({**skills, "gates.yaml": gates, "r.md": "A bowline.\n"})
    assert statuses(repo.run("gate", "r.md", "--skill", "knots", "--format", "json")) == {"G1": "passed"}
    assert statuses(repo.run("gate", "r.md", "--skill", "sails", "--format", "json")) == {"G2": "failed"}
    assert "declares no gate" in repo.run("gate", "r.md", "--skill", "oars").stderr
    assert "Did you mean `knots`?" in repo.run("gate", "r.md", "--skill", "knot").stderr


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({}, "r.md cannot be judged: no such file"),
        ({"r.md": b"\0\0\0\1" * 50}, "binary"),
        ({"r.md": "Text.", "SKILL.md": skill(), "gates.yaml": "gates:\n  G1: {chek: 1}\n"}, "gates.yaml:2:8: `chek`"),
    ],
)
def test_bad_input_exits_2(repo, files, words):
    done = repo.write(files).run("gate", "r.md")
    assert done.returncode == 2
    assert words in done.stderr


def test_the_report_cannot_write_to_the_terminal(repo):
    done = repo.run("gate", "-", stdin="## Sources\n- \x1b[2J ##[error] table\n")
    assert "table" in done.stdout
    assert "\x1b" not in done.stdout
    assert "##[" not in done.stdout


def test_the_golden_report_of_the_wood_harness(corpus):
    [folder] = corpus.glob("*wood-quality*")
    found = statuses(run(folder, "gate", "assets/examples/sample_output.md", "--language", "vi", "--format", "json"))
    assert [found[gate] for gate in UNIVERSAL[:4]] == ["passed", "failed", "passed", "passed"]


LINES = [
    *good_report().splitlines(),
    "**Sources:**",
    "  - Tier: 2",
    "|",
    "| a |",
    "```",
    "---",
    "> Disclosure: x",
    "[^a]: b",
    "-",
]


@given(st.lists(st.sampled_from(LINES), max_size=40), st.sampled_from(["\n", "\r\n", "\n\n"]))
def test_any_report_is_judged_and_a_repair_loses_no_word(lines, newline):
    rubric = universal_rubric()
    material = Material(newline.join(lines), "en", {"step": {"sources": [{"title": "Table", "tier": 1}]}})
    for gate in rubric.gates:
        rubric.damages(gate, material)
        if rubric.judge(gate, material).status == "failed" and (mended := rubric.repair(gate, material)):
            assert all(word in mended for word in material.report.split() if word.isalpha())


def test_json_holds_no_workflow_command(repo):
    repo.write({"report.md": "## Recommendation ##[error]\n\nGo now.\n\n## Disclosure\n\nTides vary.\n"})
    done = repo.run("gate", "report.md", "--format", "json")
    assert "##[" not in done.stdout
    assert "##[error]" in json.loads(done.stdout)["gates"][1]["message"]
