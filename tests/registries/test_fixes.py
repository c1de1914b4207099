"""Each fix, byte for byte, with both line endings."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skill_lint.syntax import splices
from skill_lint.syntax.data import parse_data
from skill_lint.text.source import Source
from support import edited, skill

PLUGIN, MARKET = ".claude-plugin/plugin.json", ".claude-plugin/marketplace.json"
SKILLS = {"skills/knots/SKILL.md": skill("knots"), "skills/ropes/SKILL.md": skill("ropes")}
HARNESS = {
    "skills/main.md": skill("crossing"),
    "skills/sub-tides.md": skill("sub-tides", extra="version: 1.3.0\n", description="Tides, daily"),
}
PLUGINS = {f"plugins/{name}/{PLUGIN}": f'{{"name": "{name}"}}' for name in ("sailing", "weather")}
YAML, JSON = "skill_registry.yaml", "skill_registry.json"

# In each text, «old|new» marks what the fix changes.
CASES = [
    ("byte-order-mark", "safe", SKILLS, PLUGIN, '«\ufeff|»{\n"name": "é"}'),
    ("duplicate-key", "safe", SKILLS, PLUGIN, '{\n  "name": "a",\n  "x": [1]«,\n  "name": "a"|»\n}\n'),
    ("duplicate-key", "safe", HARNESS, YAML, "skills:\n  - name: main\n    step: 0  # first\n«    step: 0\n|»"),
    ("file-for-folder", "safe", SKILLS, PLUGIN, '{\n"skills": ["./skills/knots«/SKILL.md|»"]}'),
    ("file-for-folder", "safe", {"SKILL.md": skill()}, PLUGIN, '{\n"skills": "./«SKILL.md|»"}'),
    ("invalid-path", "safe", SKILLS, PLUGIN, '{\n"skills": "«skills\\\\knots|./skills/knots»"}'),
    ("misspelt-key", "unsafe", SKILLS, PLUGIN, '{\n"«Skills|skills»": "./skills"}'),
    ("missing-path", "unsafe", SKILLS, PLUGIN, '{"skills": [\n  «"./skills/tar",\n  |»"./skills/knots"\n]}'),
    ("missing-path", "unsafe", SKILLS, PLUGIN, '{"skills": [\n  "./skills/«Ropes|ropes»/"\n]}'),
    ("missing-path", "unsafe", HARNESS, YAML, "skills:\n«- name: x\n  file: skills/x.md\n|»# kept\n- name: main\n"),
    ("missing-path", "unsafe", HARNESS, YAML, "skills:\n  sub-tides:\n    file: '«old|skills»/sub-tides.md'\n"),
    ("missing-path", "unsafe", SKILLS, PLUGIN, '{"skills": [\n  "./«old|skills»/ropes"\n]}'),
    ("version-drift", "unsafe", HARNESS, YAML, "skills:\n  - name: sub-tides\n    version: «1.2.0|1.3.0»  # note\n"),
    ("unregistered-skill", "unsafe", SKILLS, PLUGIN, '{"skills": [\n\t"./skills/knots"«|,\n\t"./skills/ropes"»\n]}'),
    (
        "unregistered-skill",
        "unsafe",
        HARNESS,
        YAML,
        "skills:\n  - name: main\n    step: 0\n    path: ./skills/main.md  # top"
        "«|\n  - name: sub-tides\n    path: ./skills/sub-tides.md»\n\n# The end\nversion: 1\n",
    ),
    (
        "unregistered-skill",
        "unsafe",
        HARNESS,
        YAML,
        'skills:\n  main:\n    description: >\n      Plans.«|\n  sub-tides:\n    description: "Tides, daily"»\n',
    ),
    (
        "unregistered-skill",
        "unsafe",
        HARNESS,
        JSON,
        '{"skills": [\n  {\n    "name": "main",\n    "step": 0\n  }«|,\n  {\n    "name": "sub-tides"\n  }»\n]}',
    ),
    (
        "unregistered-plugin",
        "unsafe",
        PLUGINS,
        MARKET,
        '{"plugins": [\n  {"name": "sailing", "source": "./plugins/sailing"}'
        '«|,\n  {"name": "weather", "source": "./plugins/weather"}»\n]}',
    ),
]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(("rule", "safety", "files", "path", "text"), CASES, ids=[case[0] for case in CASES])
def test_exact_bytes(repo, rule, safety, files, path, text, newline):
    head, rest = text.replace("\n", newline).split("«")
    change, tail = rest.split("»")
    before, after = (head + middle + tail for middle in change.split("|"))
    repo.write({**files, path: before})
    assert repo.after_fix(f"registry/{rule}") == (safety, {path: after.encode()})
    assert repo.write({path: after}).lint(f"registry/{rule}") == []


@pytest.mark.parametrize(
    ("rule", "path", "text"),
    [
        ("duplicate-key", JSON, '{"skills": [], "a": 1, "a": 2}'),
        ("duplicate-key", JSON, '{"skills": [], "a": 1, "a": 2, "a": 1}'),
        ("duplicate-key", YAML, "skills: []\na: 1\na: 1  # says why\n"),
        ("missing-path", YAML, "skills:\n- name: x\n  file: x.md\n  gates: &all [U1]\n- {name: main, gates: *all}\n"),
        ("missing-path", YAML, "skills:\n- {name: x, file: x.md}\n"),
        ("unregistered-skill", YAML, "all: &all [U1]\nskills:\n- name: main\n  gates: *all\n"),
    ],
)
def test_no_fix_where_meaning_or_a_comment_would_be_lost(repo, rule, path, text):
    assert {finding.fix for finding in repo.write({**HARNESS, path: text}).lint(f"registry/{rule}")} == {None}


def test_the_command_settles_several_stale_and_unlisted_skills(repo):
    listed = ["./skills/tar", "./skills/pitch", "./skills/knots/SKILL.md"]
    repo.write({**SKILLS, "skills/sails/SKILL.md": skill("sails"), PLUGIN: json.dumps({"name": "a", "skills": listed})})
    assert repo.run("--select", "registry", "--fix", "--unsafe-fixes").returncode == 0
    assert sorted(json.loads(repo.read(PLUGIN))["skills"]) == ["./skills/knots", "./skills/ropes", "./skills/sails"]


def test_a_stale_digest_is_recomputed(repo):
    path = ".well-known/agent-skills/index.json"
    index = '{"skills": [{"name": "a", "url": "a.zip", "digest": "sha256:%s"}]}'
    repo.write({path: index % ("0" * 64), ".well-known/agent-skills/a.zip": b"abc"})
    digest = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
    assert repo.after_fix("registry/stale-digest") == ("unsafe", {path: (index % digest).encode()})


@given(st.lists(st.text(), min_size=1, max_size=4), st.text(), st.sampled_from([None, 2]), st.data())
def test_splices_change_one_item_and_no_other(items, new, indent, data):
    source = Source("a.json", json.dumps(items, indent=indent))
    root, index = parse_data(source).root, data.draw(st.integers(0, len(items) - 1))
    assert json.loads(edited(source, [splices.addition(source, root, new)])) == [*items, new]
    assert json.loads(edited(source, [splices.removal(source, root, index)])) == items[:index] + items[index + 1 :]


def market(*entries):
    return json.dumps({"name": "harbour", "owner": {"name": "Harbour"}, "plugins": entries}, indent=2)


@pytest.mark.parametrize(
    ("files", "hint"),
    [
        ({f"shop/spotify/{PLUGIN}": '{"name": "spotify"}'}, "Did you mean `./spotify`?"),
        ({"shopify/SKILL.md": skill("shopify")}, "There is a `shopify`, outside"),
    ],
)
def test_an_entry_is_neither_retargeted_to_a_similar_name_nor_dropped_while_its_target_exists(repo, files, hint):
    repo.write({f"shop/{MARKET}": market({"name": "shopify", "source": "./shopify"}), **files})
    (finding,) = repo.lint("registry/missing-path")
    assert finding.fix is None
    assert hint in finding.help


def test_entries_that_all_miss_share_a_cause_and_stay(repo):
    repo.write({MARKET: market(*({"name": name, "source": f"./{name}"} for name in "abcde")), **SKILLS})
    (outcome,) = {(finding.fix, finding.cause is None) for finding in repo.lint("registry/missing-path")}
    assert outcome == (None, False)


def test_a_new_plugin_gets_only_its_own_values(repo):
    def entry(name, **more):
        return {"name": name, "source": f"./plugins/{name}", "author": {"name": name}, "category": "sea", **more}

    old = [entry(name, description="Same", version="1.0.0") for name in ("sailing", "weather")]
    manifest = {"name": "tides", "author": {"name": "tides"}, "description": "Reads tides", "license": "MIT"}
    repo.write({**PLUGINS, f"plugins/tides/{PLUGIN}": json.dumps(manifest), MARKET: market(*old)})
    new = {key: value for key, value in entry("tides", description="Reads tides").items() if key != "category"}
    assert repo.after_fix("registry/unregistered-plugin") == ("unsafe", {MARKET: market(*old, new).encode()})


def test_a_similar_key_is_only_a_hint(repo):
    repo.write({**SKILLS, PLUGIN: '{"name": "a", "skils": "./skills"}'})
    assert [finding.fix for finding in repo.lint("registry/misspelt-key")] == [None]


def test_a_version_is_never_lowered(repo):
    repo.write({**HARNESS, YAML: "skills:\n  - name: sub-tides\n    version: 2.0.0\n"})
    assert [finding.fix for finding in repo.lint("registry/version-drift")] == [None]
