import json
import os
import subprocess
import sys
from unittest.mock import ANY

import pytest

from skill_lint.cli.main import run as run_in_process
from skill_lint.rulebook import catalog
from skill_lint.rulebook.catalog import built_in_rules
from support import COMMAND, skill

ENTRY = "knots/SKILL.md"


def test_text_output(repo):
    repo.write({ENTRY: skill(body="結び\t[a](gone.md)\n")})
    done = repo.run("--select", "links")
    assert done.returncode == 1
    assert done.stdout.splitlines() == [
        "error[links/missing-file]: `gone.md` does not exist, so the link leads nowhere.",
        "  --> knots/SKILL.md:5:8",
        " 5 | 結び [a](gone.md)",
        "   |          ^^^^^^^",
        "   = help: Add the file, or correct or remove the link.",
        "",
        "Checked 1 skill and 1 file: 1 error.",
        "Hosts assumed: claude-code, codex, copilot, gemini, opencode; use --target to choose.",
    ]


def test_json_output_is_the_contract(repo):
    repo.write({ENTRY: "\ufeff" + skill(body="🪢 [a](gone.md) http://knots.info")})
    report = repo.report("--select", "links")
    assert report == {
        "version": 1,
        "summary": {"skills": 1, "files": 1, "errors": 1, "warnings": 0, "infos": 1, "fixed": 0},
        "assumed_hosts": ["claude-code", "codex", "copilot", "gemini", "opencode"],
        "findings": [
            {
                "rule": "links/missing-file",
                "severity": "error",
                "path": ENTRY,
                "line": 5,
                "column": 7,
                "end_line": 5,
                "end_column": 14,
                "message": "`gone.md` does not exist, so the link leads nowhere.",
                "help": "Add the file, or correct or remove the link.",
                "related": [],
                "fix": None,
                "cause": {"id": ANY, "message": ANY, "help": ANY},
            }
        ],
        "unchecked": [],
    }
    assert repo.report("--select", "links", "--show", "info")["findings"][1]["fix"]["safety"] == "unsafe"


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("no_colour", "is_coloured"), [("", True), ("1", False)])
def test_colour_on_a_terminal(repo, no_colour, is_coloured):
    repo.write({ENTRY: skill()})
    screen, terminal = os.openpty()
    environment = {**os.environ, "NO_COLOR": no_colour, "TERM": "xterm"}
    subprocess.run([COMMAND], cwd=repo.root, stdout=terminal, env=environment, check=True)
    assert (b"\x1b[" in os.read(screen, 4096)) == is_coloured
    os.close(screen)
    os.close(terminal)


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ([], 2, "No skill found"),
        (["--allow-empty"], 0, "Checked 0 skills"),
        (["nowhere"], 2, "nowhere: no such file or folder"),
        (["--select", "link"], 2, "Did you mean `links`?"),
        (["--config", "absent.toml"], 2, "absent.toml: the settings cannot be read"),
        (["explain", "links/missing"], 2, "Did you mean `links/missing-file`?"),
        (["explain", "links/missing-file"], 0, "## Bad"),
    ],
)
def test_exit_codes(repo, arguments, code, message):
    done = repo.run(*arguments)
    assert done.returncode == code
    assert message in (done.stderr if code else done.stdout)


def test_rules_lists_every_rule(repo):
    listed = json.loads(repo.run("rules", "--format", "json").stdout)["rules"]
    assert {rule["id"] for rule in listed} == {rule.id for rule in built_in_rules()}
    assert len(repo.run("rules").stdout.splitlines()) == len(listed)


def test_a_crashed_rule_is_named_and_the_others_finish(repo, monkeypatch, capsys):
    def with_a_fault(rule_id, real=catalog._built_in_rule):
        return real(rule_id)._replace(check=lambda file: 1 / 0) if rule_id == "links/plain-http" else real(rule_id)

    monkeypatch.setattr(catalog, "_built_in_rule", with_a_fault)
    monkeypatch.chdir(repo.write({ENTRY: skill(body="[a](gone.md)")}).root)
    for _ in ("first run", "cached run"):
        assert run_in_process([]) == 2
        output = capsys.readouterr()
        assert "links/missing-file" in output.out
        assert "the rule links/plain-http crashed on knots/SKILL.md: ZeroDivisionError" in output.err


def test_running_the_module_imports_nothing_from_the_repository(repo):
    repo.write({ENTRY: skill(), "click.py": "raise SystemExit(9)"})
    assert subprocess.run([sys.executable, "-m", "skill_lint"], cwd=repo.root, check=False).returncode == 0


def test_a_cached_run_imports_no_heavy_library(repo):
    repo.write({ENTRY: skill(), ".claude-plugin/plugin.json": '{"name": 1}', "skill-lint.toml": "version = 1"})
    first, second = (repo.run(env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr for _ in range(2))
    assert "jsonschema" in first
    assert "networkx" not in first
    for library in ("jsonschema", "ruamel", "pyromark", "markdown_it", "multiprocessing", "pygls", "jmespath"):
        assert library not in second


@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell that can close a stream")
def test_a_closed_standard_error_is_no_failure(repo):
    command = ["sh", "-c", '"$0" 2>&-', COMMAND]
    done = subprocess.run(command, cwd=repo.write({ENTRY: skill()}).root, capture_output=True, text=True, check=False)
    assert (done.returncode, "no problems" in done.stdout) == (0, True)
