"""Repository text stays text in every format."""

import json
import os
import re
import subprocess
import sys
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from skill_lint.report import FORMATS
from support import COMMAND, skill

TEXT = "::error::a,b ##[error] \x1b[31m <img src=x> | ]]> &amp; %0A \x07\x7f\x9b\u202e\uffff é [x](y) *z* `"
# Windows allows few of these characters in a name, and macOS no noncharacter.
FOLDER = "a,b ##[error] %0A é" if os.name == "nt" else TEXT.replace("\uffff", "") + "\n::warning::c\r"
PATH = f"{FOLDER}/knots/SKILL.md"
CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]")


@pytest.fixture
def hostile(repo):
    link = TEXT.replace("<", "&lt;").replace(">", "&gt;").replace("#", "%23").replace("`", "")
    body = f"# Knots\n\n### {TEXT}\n\n::error::[a](<./{link}.md>) {TEXT}\n"
    body += "\n[b](./::error::a,b%23%23%5Berror%5D%1B%0A%07%3C%7C.md) [c](gone.md)\n"
    return repo.write({PATH: "\ufeff" + skill(body=body)})


def printed(repo, name, *arguments, **env):
    done = repo.run("--format", name, *arguments, env={"GITHUB_ACTIONS": "true", **env})
    assert done.returncode == 1, done.stderr
    return done.stdout


def commands(log):
    """The lines that GitHub's runner would obey."""
    return [line for line in log.splitlines() if line.lstrip().startswith("::") or "##[" in line]


@pytest.mark.parametrize("name", FORMATS)
def test_no_format_gives_a_command_or_a_control_character(hostile, name):
    expected = len(hostile.report()["findings"]) - 1 if name == "github" else 0
    log = printed(hostile, name, "--fix")
    assert not CONTROL.search(log)
    assert "##[" not in log
    assert len(commands(log)) == expected


def test_stale_entries_and_diagnostics_stay_text(hostile):
    hostile.run("baseline")
    (hostile.write({PATH: "\ufeff" + skill()}).root / PATH).chmod(0o444)
    for done in (hostile.run(), hostile.run("--format", "json"), hostile.run("--fix", "--no-baseline")):
        log = done.stdout + done.stderr
        assert "SKILL.md" in log
        assert (commands(log), CONTROL.findall(log)) == ([], [])


def test_an_annotation_has_only_its_own_properties(hostile):
    for line in commands(printed(hostile, "github")):
        properties = dict(pair.split("=", 1) for pair in line.split("::")[1].partition(" ")[2].split(","))
        assert (
            {"file", "line", "title"} <= properties.keys() <= {"file", "line", "endLine", "col", "endColumn", "title"}
        )
        assert "a%2Cb" in properties["file"]
        assert "%250A" in properties["file"]


def test_the_summary_renders_as_one_table_of_text(hostile, tmp_path):
    printed(hostile, "github", GITHUB_STEP_SUMMARY=str(tmp_path / "summary.md"))
    html = MarkdownIt().enable(["table", "strikethrough"]).render((tmp_path / "summary.md").read_text("utf-8"))
    assert set(re.findall(r"<(\w+)", html)) == {"h2", "p", "table", "thead", "tbody", "tr", "th", "td", "code"}
    rules = [finding["rule"] for finding in hostile.report()["findings"]]
    assert sorted(re.findall(r"<td>(.*)</td>", html)[2::4]) == sorted(rules)


def test_the_machine_formats_parse_and_keep_the_path(hostile):
    assert {finding["path"] for finding in json.loads(printed(hostile, "json"))["findings"]} == {PATH}
    assert {issue["location"]["path"] for issue in json.loads(printed(hostile, "gitlab"))} == {PATH}
    location = json.loads(printed(hostile, "sarif"))["runs"][0]["results"][0]["locations"][0]
    assert unquote(location["physicalLocation"]["artifactLocation"]["uri"]) == PATH
    tags = {element.tag for element in ElementTree.fromstring(printed(hostile, "junit")).iter()}
    assert tags == {"testsuites", "testsuite", "testcase", "properties", "property", "failure"}


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse a name that is not Unicode")
def test_a_name_that_is_not_utf8_survives_every_format_and_the_baseline(repo):
    repo.write({os.fsdecode(b"caf\xe9/knots/SKILL.md"): skill(body="[a](gone.md)\n")})
    assert all("caf" in printed(repo, name) for name in FORMATS)
    repo.run("baseline")
    assert repo.run().returncode == 0


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_console_that_is_not_utf8_gets_escapes(repo, encoding):
    repo.write({"knots/SKILL.md": skill(body="[a](nút-thắt.md)\n")})
    environment = {**os.environ, "PYTHONIOENCODING": encoding}
    done = subprocess.run([COMMAND], cwd=repo.root, env=environment, capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (1, b"")
    assert b"t.md" in done.stdout


@pytest.mark.parametrize("arguments", [[], ["--format", "sarif"], ["--diff"]])
def test_a_closed_pipe_changes_neither_the_exit_code_nor_the_report_file(hostile, arguments):
    reader, writer = os.pipe()
    os.close(reader)
    command = [COMMAND, *arguments, "--report", "json:../report.json"]
    done = subprocess.run(command, cwd=hostile.root, stdout=writer, stderr=writer, check=False)
    os.close(writer)
    assert done.returncode == 1
    assert json.loads(hostile.read("../report.json"))["findings"]


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_a_patch_on_a_terminal_has_only_our_own_colours(repo):
    repo.write({"knots/SKILL.md": "\ufeff" + skill(description="Ties \x1b]0;title\x07 knots.")})
    screen, terminal = os.openpty()
    subprocess.run(
        [COMMAND, "--diff"], cwd=repo.root, stdout=terminal, env={**os.environ, "TERM": "xterm"}, check=False
    )
    shown = os.read(screen, 4096).decode()
    os.close(terminal)
    os.close(screen)
    assert "\x1b[32m+---" in shown
    assert "Ties \\x1b]0;title\\x07 knots." in shown
