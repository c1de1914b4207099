"""Files and wording as people really save them."""

import json

import pytest

from support import skill

SCENARIO = "tests/scenarios/a.scenario.yaml"
FILES = {
    "SKILL.md": skill(body="Café.\n", extra="output_schema: out.json\n"),
    "out.json": '{"description": "café"}',
    "gates.yaml": "gates:\n  G1: {check: {not: {matches: {any: [café]}}}}\n",
    SCENARIO: "name: café\nsteps: {knots: [{report_file: a.md}]}\nexpect: {status: partial}\n",
    "tests/scenarios/a.md": "A café.\n",
}


def status(repo, check, report):
    repo.write({"SKILL.md": skill(), "gates.json": json.dumps({"gates": {"G1": {"check": check}}}), "a.md": report})
    return repo.report("gate", "a.md")["gates"][0]["status"]


@pytest.mark.parametrize("path", FILES)
def test_test_refuses_each_input_that_is_not_utf8(repo, path):
    assert repo.write(FILES).run("test").returncode == 0
    [result] = repo.write({path: FILES[path].encode("cp1252")}).report("test")["scenarios"]
    assert (result["outcome"], result["faults"][0]["path"]) == ("error", path)
    assert "not UTF-8: the byte 0xE9" in result["faults"][0]["message"]


@pytest.mark.parametrize("path", ["gates.yaml", "tests/scenarios/a.md"])
def test_gate_refuses_them_too(repo, path):
    done = repo.write({**FILES, path: FILES[path].encode("cp1252")}).run("gate", "tests/scenarios/a.md")
    assert (done.returncode, path in done.stderr, "not UTF-8" in done.stderr) == (2, True, True)


def test_trigger_tests_are_refused_too(repo):
    tests = '[{"query": "café", "should_trigger": false}]'.encode("cp1252")
    done = repo.write({"SKILL.md": skill(), "evals/eval_queries.json": tests}).run("test", "--triggers")
    assert (done.returncode, "not UTF-8" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("plain", "fancy"),
    [
        ("don't", "don\u2019t"),
        ('"safe"', "\u201csafe\u201d"),
        ("risk-free", "risk\u2011free"),
        ("no risk", "no\u00a0ri\u00adsk"),
        ("caf\u00e9 fix", "cafe\u0301 \ufb01x"),
    ],
)
def test_a_term_ignores_typography(repo, plain, fancy):
    assert status(repo, {"matches": {"all": [plain]}}, f"It is {fancy}.\n") == "passed"
    assert status(repo, {"not": {"matches": {"any": [fancy]}}}, f"It is {plain}.\n") == "failed"


@pytest.mark.parametrize(
    ("verdict", "expected"),
    [
        ("Not Safe to cross", "failed"),
        ("It isn\u2019t **Safe to cross**.\n\nSafe to cross means dry feet.", "failed"),
        ("Not yet safe to cross", "failed"),
        ("Safe to cross? No.", "failed"),
        ("Not safe to cross, so wait", "passed"),
        ("Safe to cross: no fog is due", "passed"),
        ("With a knot safe to cross", "passed"),
    ],
)
def test_a_denied_verdict_is_not_named(repo, verdict, expected):
    check = {"one_of": {"section": "Verdict", "values": ["Safe to cross", "Wait"]}}
    assert status(repo, check, f"## Verdict\n\n{verdict}\n") == expected


@pytest.mark.parametrize("path", ["gates.yaml", SCENARIO])
def test_a_quoted_version_is_explained(repo, path):
    [finding] = repo.write({**FILES, path: 'version: "1"\n' + FILES[path]}).lint("gates", "scenarios")
    assert ("is the text `1`" in finding.message, "without quotes" in finding.help) == (True, True)
