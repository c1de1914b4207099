"""What counts as an edge, and what the graph rules make of it."""

import json
import sys

import pytest

from support import skill

ROPES = {"skills/ropes/SKILL.md": skill("ropes", extra="version: 1.4.0\n")}


def found(repo):
    return [f"{finding.severity} {finding.rule.removeprefix('graph/')}" for finding in repo.lint("graph")]


def harness(main, **steps):
    files = {f"skills/sub-{name}.md": skill(f"sub-{name}", *parts) for name, parts in steps.items()}
    return {"skills/main.md": skill("crossing", main), **files}


def order(repo):
    repository = repo.load()
    [only] = repository.harnesses
    return repository.graph.execution_order(only)


@pytest.mark.parametrize("key", ["dependencies:", "depends:", "depends_on:", "requires:", "metadata:\n  dependencies:"])
@pytest.mark.parametrize("value", ["[knots]", "knots", "git, knots", "{skills: [knots]}", "[../knots/SKILL.md]"])
def test_every_spelling_of_a_dependency_is_an_edge(repo, key, value):
    repo.write({"skills/knots/SKILL.md": skill("knots", extra="depends: ropes\n")})
    assert found(repo.write({"skills/ropes/SKILL.md": skill("ropes", extra=f"{key} {value}\n")})) == ["error cycle"]


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("[rope]", ["error unknown-skill"]),
        ("[tide-tables]", ["info unknown-skill"]),
        ("[ropes, user-input]", []),
        ("[ropes, anchors]", ["warning unknown-skill"]),
        ("[{type: skill, spec: anchors}]", ["error unknown-skill"]),
        ("[{type: skill, spec: anchors, optional: true}]", []),
        ("[ropes, requests, python-docx, '@scope/pkg', package.json, node.js]", []),
        ("python>=3.8, pandas>=1.5,<3", []),
        ("[flash-attn, torch]", []),
        ("[rope-solver]", []),
        ("{bins: [uv, sea-tool]}", []),
        ("[other-plugin:anchors]", []),
        ("Needs a length of cord", []),
        ("[scripts/gone.py]", ["warning missing-file"]),
        ("[{spec: gone.txt}]", ["error missing-file"]),
        ("[{type: config, spec: skills/ropes/SKILL.md}]", []),
        ("['ropes>=1.0,<2']", []),
        ("[{name: ropes, version: '>= 2'}]", ["error unsatisfied-version"]),
        ("{ropes: ^2.0.0}", ["error unsatisfied-version"]),
        ("['ropes@>>1']", ["error invalid-dependency"]),
        ("[{type: package, spec: 'two words'}]", ["error invalid-dependency"]),
        ("[{type: package, spec: 'requests>='}]", ["error invalid-dependency"]),
        ("[{type: api, spec: 'https:/broken'}]", ["error invalid-dependency"]),
        ("[{type: skill}]", ["error invalid-dependency"]),
        ("[{type: mcp, name: sea}]", []),
    ],
)
def test_a_dependency(repo, value, expected):
    knots = skill("knots", "Run `pip install rope-solver`.", f"dependencies: {value}\n")
    assert found(repo.write({**ROPES, "skills/knots/SKILL.md": knots})) == expected


def test_a_name_in_a_comma_separated_string_has_its_own_column(repo):
    repo.write({**ROPES, "skills/knots/SKILL.md": skill("knots", extra='requires: "ropes, tide-tables"\n')})
    assert repo.places("graph") == ["skills/knots/SKILL.md:4:19 warning graph/unknown-skill"]


def test_a_skill_may_need_the_package_that_it_is_named_after(repo):
    assert found(repo.write({"skills/vllm/SKILL.md": skill("vllm", extra="dependencies: [vllm, torch]\n")})) == []


def test_a_see_also_link_is_no_edge(repo):
    repo.write({"skills/knots/SKILL.md": skill("knots", "See [ropes](../ropes/SKILL.md) and `ropes`.")})
    assert found(repo.write({"skills/ropes/SKILL.md": skill("ropes", extra="requires: [knots]\n")})) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("`Skill('sub-moon')`", ["error unknown-skill"]),
        ("Run `sub-moon.md`, then `sub-moon` again.", ["error unknown-skill"]),
        ("```\nInvoke sub-skill: sub-tidse\n```", ["error unknown-skill"]),
        ('Write `Skill("skill-name")`, `Skill("<name>")` or `Skill("sub-x")`.', []),
        ("Each `sub-skill` is a sub-agent of a sub-domain. Create `skills/sub-new.md`.", []),
        ('<!-- Skill("sub-moon") -->', []),
        ('`Skill("elsewhere:moon")` and `Skill("crossing")`', []),
    ],
)
def test_a_call_of_the_orchestrator(repo, text, expected):
    assert found(repo.write(harness(f"Run `sub-tides`.\n\n{text}\n", tides=()))) == expected


def test_a_later_step_may_call_an_earlier_one_but_not_both_ways(repo):
    main = 'Skill("sub-one") Skill("sub-two")'
    assert found(repo.write(harness(main, one=("Feeds `sub-two`.",), two=('Skill("sub-one")',)))) == []
    assert found(repo.write(harness(main, one=('Skill("sub-two")',)))) == ["error cycle"]


def test_a_cycle_shows_its_whole_path_and_every_edge(repo):
    for name, needed in ("ab", "bc", "ca"):
        repo.write({f"skills/{name}/SKILL.md": skill(name, extra=f"requires: [{needed}]\n")})
    [finding] = repo.write({"skill-lint.toml": ""}).lint("graph")
    assert finding.message.startswith("`a` -> `b` -> `c` -> `a` is a cycle")
    assert [(note.location.path[7], note.location.line) for note in finding.related] == [("a", 4), ("b", 4), ("c", 4)]
    assert [finding["path"] for finding in repo.report("skills/b", "--select", "graph")["findings"]] == [
        "skills/b/SKILL.md"
    ]


def test_names_resolve_in_the_nearest_scope(repo):
    repo.write({"one/skills/a/SKILL.md": skill("a", extra="requires: [b]\n"), "one/skills/b/SKILL.md": skill("b")})
    repo.write({"two/skills/b/SKILL.md": skill("b", extra="requires: [a]\n"), "two/skills/a/SKILL.md": skill("a")})
    assert found(repo) == []


def test_only_the_head_of_an_unreached_branch_is_reported(repo):
    repo.write(harness("Run sub-one.", one=(), two=("Run `sub-three`.",), three=(), four=("", "category: utility\n")))
    assert repo.places("graph") == ["skills/sub-two.md:2:7 warning graph/unreached-skill"]


def test_steps_follow_calls_then_priorities_then_numbers_and_always_dependencies(repo):
    def names():
        return [step.name.removeprefix("sub-") for step in order(repo).steps]

    repo.write(harness('`sub-a` comes last. Skill("sub-c") Skill("sub-b") Skill("sub-a")', a=(), b=(), c=()))
    assert names() == ["c", "b", "a"]
    repo.write({"skill_registry.yaml": "skills: {a: {priority: 2}, b: {priority: 1}, c: {priority: 3}}"})
    assert names() == ["b", "a", "c"]
    repo.write({"skill_registry.yaml": "skills: {a: {step: 1, priority: 9}, b: {step: 2, requires: c}, c: {step: 3}}"})
    assert (names(), found(repo)) == (["a", "c", "b"], ["error later-step"])
    repo.write({"skills/sub-c.md": skill("sub-c", extra="requires: sub-b\n")})
    assert (order(repo).cycle.names, found(repo)) == (["sub-b", "sub-c", "sub-b"], ["error cycle"])


def test_the_highest_version_in_range_wins(repo):
    versions = [{"name": "almanac", "version": version} for version in ("1.9.0", "2.0.0", "1.10.0")]
    graph = repo.write({**harness(""), "skill_registry.json": json.dumps({"skills": versions})}).load().graph
    assert [graph.resolve("almanac", None, wanted).member.version for wanted in ("^1.0", "")] == ["1.10.0", "2.0.0"]


@pytest.mark.parametrize(
    ("needs", "expected"),
    [
        ("one", ["error cycle"]),
        ("two", ["error self-dependency"]),
        ("one@allowed", []),
        ("one@elsewhere", ["error unknown-plugin"]),
        ({"name": "one", "marketplace": "allowed"}, []),
        ({"name": "one", "marketplace": "other"}, ["error unknown-plugin"]),
        ({"name": "three", "version": "^2"}, ["warning unsatisfied-version"]),
    ],
)
def test_a_plugin_dependency(repo, needs, expected):
    plugins = {"one": ["two"], "two": [needs], "three": []}
    for name, dependencies in plugins.items():
        manifest = {"name": name, "version": "1.0.0", "dependencies": dependencies}
        repo.write({f"{name}/.claude-plugin/plugin.json": json.dumps(manifest)})
    entries = [{"name": name, "source": f"./{name}"} for name in plugins]
    market = {"name": "harbour", "plugins": entries, "allowCrossMarketplaceDependenciesOn": ["allowed"]}
    assert found(repo.write({".claude-plugin/marketplace.json": json.dumps(market)})) == expected


def test_a_dense_tangle_is_one_finding(repo):
    size = 300
    entries = [{"name": f"s{n}", "requires": [f"s{(n + k) % size}" for k in range(1, 40)]} for n in range(size)]
    assert found(repo.write({**harness(""), "skill_registry.json": json.dumps({"skills": entries})})) == ["error cycle"]


def test_a_chain_deeper_than_the_stack_is_ordered_and_drawn(repo):
    size = 2 * sys.getrecursionlimit()
    entries = [{"name": f"s{n}", "requires": [f"s{n + 1}"] if n < size else []} for n in range(size + 1)]
    repo.write({**harness(""), "skill_registry.json": json.dumps({"skills": entries})})
    assert [step.name for step in order(repo).steps] == [f"s{n}" for n in range(size, -1, -1)]
    done = repo.run("graph")
    assert (done.returncode, max(map(len, done.stdout.splitlines())) < 100) == (0, True)
