"""The short cut round click may change the speed and nothing else."""

from itertools import product

import pytest

from skill_lint.cli.commands.check import command
from skill_lint.cli.plain import plain_check
from support import skill

WORDS = [
    "check",
    "knots",
    "list",
    "gone",
    "--fix",
    "--diff",
    "--allow-empty",
    "--no-cache",
    "--format",
    "json",
    "--",
    "",
]


def test_what_it_accepts_is_what_click_gives(repo, monkeypatch):
    monkeypatch.chdir(repo.write({f"{name}/SKILL.md": "" for name in ("knots", "list", "check", "json")}).root)
    lines = [list(words) for count in range(4) for words in product(WORDS, repeat=count)]
    accepted = [(line, plain) for line in lines if (plain := plain_check(line))]
    assert len(accepted) > 400
    for line, (paths, options) in accepted:
        assert line[:1] != ["list"]
        assert {"paths": paths, **options} == command.make_context("check", line[line[:1] == ["check"] :]).params


@pytest.mark.parametrize("name", [*filter(None, (each.envvar for each in command.params)), "_SKILL_LINT_COMPLETE"])
def test_a_variable_is_left_to_click(monkeypatch, name):
    assert plain_check([])
    monkeypatch.setenv(name, "1")
    assert plain_check([]) is None


def test_an_everyday_run_imports_no_large_library(repo):
    text = skill(extra="metadata:\n  version: 1.2.0\n", body="[a](gone.md)")
    repo.write({"skills/knots/SKILL.md": text, ".claude-plugin/plugin.json": '{"name": "rope"}'})
    done = repo.write({"skill-lint.toml": 'ignore = ["budget"]'}).run("check", env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "links/missing-file" in done.stdout
    assert "json" in imported
    assert imported.isdisjoint({"click", "jsonschema", "networkx", "ruamel.yaml", "multiprocessing"})
