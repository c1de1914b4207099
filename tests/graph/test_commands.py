"""`skill-lint list` and `skill-lint graph`, through the installed command."""

import json

import pytest

from support import FIXTURES, run, skill


@pytest.fixture
def tangle(repo):
    knots = skill("knots", extra="requires: [ropes, tide-tables]\n")
    return repo.write(
        {"skills/knots/SKILL.md": knots, "skills/ropes/SKILL.md": skill("ropes", extra="requires: knots\n")}
    )


def test_list_gives_a_harness_in_running_order():
    report = json.loads(run(FIXTURES / "registries", "list", "json-map", "--format", "json").stdout)
    assert [(row["name"], row["kind"], row["step"]) for row in report["skills"][:3]] == [
        ("crossing", "orchestrator", None),
        ("sub-tides", "sub-skill", 1),
        ("sub-advice", "sub-skill", 2),
    ]
    assert report["skills"][2]["dependencies"][0] == {"type": "skill", "name": "sub-tides", "range": "^1.0"}
    assert report["registries"] == [
        {"path": "json-map/registry.json", "kind": "harness", "shape": "harness-registry", "entries": 5}
    ]


def test_list_shows_the_chosen_hosts(tangle):
    assert tangle.run("list", "--hosts", "--target", "codex").stdout.split()[:4] == ["skill", "codex", "knots", "loads"]
    assert tangle.report("list", "--hosts", "--target", "codex")["hosts"] == ["codex"]


def test_the_tree_marks_cycles_and_missing_skills(tangle):
    assert tangle.run("graph").stdout.splitlines() == [
        "knots",
        "├── ropes (dependency) [cycle]",
        "│   └── knots (dependency) [cycle] ...",
        "└── tide-tables (dependency) [missing]",
        "",
        "Load order: none, because of a cycle",
        "",
        "1 cycle:",
        "  knots -> ropes -> knots",
    ]
    assert "|-- ropes" in tangle.run("graph", env={"PYTHONIOENCODING": "ascii"}).stdout


def test_the_other_formats_mark_them_too(tangle):
    report = tangle.report("graph")
    assert [(edge["source"], edge["target"], edge["in_cycle"]) for edge in report["edges"]] == [
        (0, 1, True),
        (0, None, False),
        (1, 0, True),
    ]
    assert (report["cycles"], report["orders"]) == ([[0, 1]], [{"harness": None, "steps": None}])
    assert "  linkStyle 0,2 stroke:red\n" in tangle.run("graph", "--format", "mermaid").stdout
    assert '  n1 -> n0 [label="dependency, cycle", color=red];\n' in tangle.run("graph", "--format", "dot").stdout


def test_a_name_stays_text_in_every_format(repo):
    repo.write({"skills/a/SKILL.md": skill(r'"a\"]<b>\e[2J\\"')})
    assert 'n0["a#34;#93;#60;b#62;#92;x1b#91;2J#92;"]' in repo.run("graph", "--format", "mermaid").stdout
    assert r'n0 [label="a\"]<b>\\x1b[2J\\"];' in repo.run("graph", "--format", "dot").stdout
    assert all(r"\x1b[2J" in repo.run(command).stdout for command in ("graph", "list"))


@pytest.mark.parametrize("command", ["list", "graph"])
def test_an_empty_folder_is_an_error_unless_allowed(repo, command):
    done = repo.run(command)
    assert (done.returncode, "No skill found" in done.stderr) == (2, True)
    assert repo.run(command, "--allow-empty").returncode == 0
