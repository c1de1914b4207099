"""The evals of plain skills."""

import json

import pytest

from support import skill

EVALS = "skills/knots/evals/evals.json"
CASE = {"id": 1, "prompt": "Which knot moors a boat?", "assertions": ["It names the bowline"]}
SKILL = {"skills/knots/SKILL.md": skill(body="Always use a bowline.\n"), "skills/other/SKILL.md": skill("other")}
PLUGIN = {".claude-plugin/plugin.json": '{"name": "ropes"}'}


def evals(**fields):
    return json.dumps({"skill_name": "knots", "evals": [{**CASE, **fields}]})


@pytest.fixture
def flags(program, honest):
    return (
        "--agent",
        program("print('Tie a bowline there.' if 'bowline' in text else 'Tie any knot.')"),
        "--judge",
        honest,
    )


@pytest.mark.parametrize(
    "files",
    [
        {EVALS: evals()},
        {EVALS: evals(assertions=[], expected_output="A bowline")},
        {EVALS: evals(assertions=None, expectations=["It names the bowline"])},
        {
            EVALS: evals(
                assertions=[{"id": "1.1", "text": "It names the bowline"}, {"type": "not_contains", "value": "reef"}]
            )
        },
        {EVALS: json.dumps([CASE])},
        {"evals/evals.json": evals()},
        {"evaluations/a.json": json.dumps({"skills": ["knots"], "query": "Moor?", "expected_behavior": ["A bowline"]})},
        {"evals/knots/eval.yaml": "evals: [{prompt: p.md, criteria: [A bowline]}]", "evals/knots/p.md": "Moor?"},
        {
            "evals/a/eval.yaml": "skill: knots\ntasks: [tasks/*.yaml]",
            "evals/a/tasks/1.yaml": "inputs: {prompt: Moor it}\nexpected: {output_contains: [bowline]}",
        },
        {
            **PLUGIN,
            "evals/one/prompt.md": "---\nmax_turns: 10\n---\nMoor?\n",
            "evals/one/graders/a.md": "---\ntype: llm\n---\nIt names the bowline\n",
            "evals/one/graders/b.md": "---\ntype: tool_used\ntool: Skill\n---\n",
        },
        {
            **PLUGIN,
            "evals/one/case.yaml": "execution: {prompt: Moor it}\ngraders: [{type: regex, pattern: BOW, flags: i}]",
        },
    ],
)
def test_each_shape_runs_and_replays(repo, flags, files):
    live = repo.write(SKILL | files).report("test", *flags, "--without-skill", "--record")
    [result] = live["evals"]
    assert (result["outcome"], result["with_skill"]["pass_rate"], result["without_skill"]["pass_rate"]) == (
        "passed",
        1,
        0,
    )
    assert repo.report("test")["evals"] == live["evals"]


def test_with_nothing_to_replay_the_next_step_is_named(repo):
    assert "new --scenarios" in repo.write(SKILL).run("test").stderr
    done = repo.write({EVALS: evals(), "skills/other/evals/evals.json": "{"}).run("test")
    assert (done.returncode, "--agent" in done.stderr, "other/evals/evals.json:1" in done.stderr) == (2, True, True)


@pytest.mark.parametrize(
    "change",
    [
        {"skills/knots/SKILL.md": skill(body="Cats.\n")},
        {"skills/knots/references/a.md": "New.\n"},
        {"skills/knots/evals/files/boat.txt": "A barge."},
        {EVALS: evals(prompt="Another?", files=["evals/files/boat.txt"])},
    ],
)
def test_a_change_makes_the_answer_stale(repo, flags, change):
    repo.write({**SKILL, EVALS: evals(files=["evals/files/boat.txt"]), "skills/knots/evals/files/boat.txt": "A skiff."})
    repo.run("test", *flags, "--record")
    assert repo.run("test", "--fail-on-stale").returncode == 0
    summary = repo.write(change).report("test")["summary"]
    assert (summary["passed"], summary["stale"], repo.run("test", "--fail-on-stale").returncode) == (1, 1, 1)


def test_an_undecided_assertion_never_passes(repo, flags):
    [result] = repo.write({**SKILL, EVALS: evals()}).report("test", *flags[:2], "--record")["evals"]
    assert (result["outcome"], "1 assertion unchecked" in result["faults"][0]["message"]) == ("error", True)
    assert repo.run("test", *flags[2:], "--record").returncode == 0
    assert repo.run("test").returncode == 0
    assert repo.write({EVALS: evals(assertions=["It names the hitch"])}).run("test").returncode == 1


def test_repeats_give_a_pass_rate(repo, program, honest):
    agent = program(
        "print(json.dumps({'output': 'Tie a bowline.' if json.loads(text)['attempt'] > 1 else 'No idea.'}))"
    )
    repo.write({**SKILL, EVALS: evals()})
    done = repo.run("test", "--agent", agent, "--agent-input", "json", "--judge", honest, "--repeat", 4, "--record")
    assert (done.returncode, "3 of 4 runs (75%)" in done.stdout, "failed in 1 of 4 runs" in done.stdout) == (
        1,
        True,
        True,
    )
    assert repo.run("test", "--min-pass-rate", 0.75).returncode == 0


def test_mutation_finds_a_lax_judge(repo, flags, program):
    assert repo.write({**SKILL, EVALS: evals()}).report("test", *flags, "--mutate")["mutation"]["caught"] == 1
    lax = program("print('VERDICT: pass\\nQUOTE: Tie a bowline')")
    assert repo.report("test", *flags[:2], "--judge", lax, "--mutate")["mutation"]["survived"] == 1


def test_beside_scenarios_unrecorded_evals_change_nothing_until_asked_for(tides, flags):
    done = tides.scenario().write({"evals/evals.json": json.dumps([{**CASE, "prompt": "A bowline?"}])}).run("test")
    assert (done.returncode, "Not run: 1 file of evals" in done.stdout) == (0, True)
    tides.run("test", "--evals", *flags, "--record")
    assert tides.report("test")["summary"]["passed"] == 2


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (evals(prompt=""), "no `prompt`"),
        (evals(assertions=[]), "asserts nothing"),
        (evals(files=["gone.csv"]), "not in the repository"),
        (evals(assertions=[{"type": "regex", "value": "("}]), "The pattern"),
        (evals().replace("boat", "café").encode("cp1252"), "not UTF-8"),
        ("null", "holds no eval"),
    ],
)
def test_a_bad_eval_is_a_located_error(repo, flags, content, words):
    [result] = repo.write({**SKILL, EVALS: content}).report("test", *flags)["evals"]
    assert (result["faults"][0]["path"], words in result["faults"][0]["message"]) == (EVALS, True)
