"""`skill-lint list` and `skill-lint graph`, through the installed command."""

import json
from pathlib import Path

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
    assert tangle.run("list", "--hosts", "--target", "codex").stdout.splitlines()[1].split()[:2] == ["codex", "2"]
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


@pytest.fixture
def market(repo):
    entries = [{"name": name, "source": f"./{name}"} for name in ("sailing", "fishing")]
    return repo.write(
        {
            ".claude-plugin/marketplace.json": json.dumps({"name": "harbour", "plugins": entries}),
            "sailing/commands/depart.md": "Use subagent_type: sailing:deck-hand, then /sailing:gone.\n",
            "sailing/agents/deck-hand.md": skill("deck-hand", extra="skills: [rope-care]\n"),
            "sailing/skills/rope-care/SKILL.md": skill("rope-care", "A job for the deck-hand.\n"),
            "fishing/skills/nets/SKILL.md": skill("nets", "See [ropes](../../../sailing/skills/rope-care/SKILL.md).\n"),
            **{f"fishing/skills/bait{number}/SKILL.md": skill(f"bait{number}") for number in range(11)},
        }
    )


def test_a_marketplace_shows_its_references_and_counts_the_rest(market):
    assert market.run("graph").stdout.splitlines() == [
        "fishing:nets",
        "└── sailing:rope-care (link)",
        "/sailing:depart",
        "├── sailing:deck-hand (subagent) (call)",
        "│   └── sailing:rope-care (call)",
        "│       └── sailing:deck-hand (subagent) (mention)",
        "└── sailing:gone (mention) [missing]",
        "",
        "Not shown, as they have no references: 11 skills.",
    ]
    report = market.report("graph")
    assert {node["kind"] for node in report["nodes"]} == {"skill", "command", "subagent"}
    assert (len(report["nodes"]), len(report["edges"]), report["cycles"]) == (15, 5, [])
    assert market.run("graph", "--format", "mermaid").stdout.count("->|") == 5
    assert market.run("graph", "--format", "dot").stdout.count(" -> ") == 5


@pytest.mark.parametrize("name", ["rope-care", "/sailing:rope-care", "sailing/skills/rope-care"])
def test_what_breaks_without_a_skill(market, name):
    assert market.run("graph", "--impact", name).stdout.splitlines() == [
        f"Removing `{name}` breaks 2 references:",
        "  sailing:deck-hand (subagent)  call  sailing/agents/deck-hand.md:4:10",
        "  fishing:nets                  link  fishing/skills/nets/SKILL.md:5:13",
        "",
        "These run or need one that breaks:",
        "  /sailing:depart  call: sailing:deck-hand (subagent)  sailing/commands/depart.md:1:20",
    ]


def test_what_breaks_without_a_plugin_or_an_unused_or_unknown_name(market):
    report = market.report("graph", "--impact", "sailing")
    assert ([edge["kind"] for edge in report["edges"]], len(report["removed"])) == (["link"], 4)
    assert market.run("graph", "--impact", "nets").stdout == "Nothing here refers to `nets`.\n"
    done = market.run("graph", "--impact", "rope-car")
    assert (done.returncode, "Did you mean `rope-care`?" in done.stderr) == (2, True)


def test_hooks_lead_to_what_they_run_match_and_name(market):
    def hook(command, **group):
        return [{**group, "hooks": [{"type": "command", "command": f'"${{CLAUDE_PLUGIN_ROOT}}/{command}"'}]}]

    events = {
        "SessionStart": hook("skills/rope-care/check.sh"),
        "SubagentStop": hook("hooks/log.sh", matcher="sailing:deck-hand"),
    }
    files = {"hooks/hooks.json": json.dumps({"hooks": events}), "hooks/log.sh": "echo Run /sailing:depart\n"}
    market.write({f"sailing/{path}": text for path, text in {**files, "skills/rope-care/check.sh": "true\n"}.items()})
    assert market.run("graph").stdout.splitlines()[-7:-2] == [
        "sailing:SessionStart (hook)",
        "└── sailing:rope-care (call) ...",
        "sailing:SubagentStop (hook)",
        "├── sailing:deck-hand (subagent) (mention)",
        "└── /sailing:depart (mention)",
    ]
    assert "sailing/hooks/log.sh:1:11" in market.run("graph", "--impact", "depart").stdout
    assert [edge["kind"] for edge in market.report("graph", "--impact", "sailing")["edges"]] == ["link"]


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


def test_the_impact_of_a_symlink_that_loops_is_a_clear_refusal(market):
    done = market.write({"loop": Path("loop")}).run("graph", "--impact", "loop")
    assert (done.returncode, "is called `loop`" in done.stderr) == (2, True)
