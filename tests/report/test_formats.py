import json
import shutil
from xml.etree import ElementTree

import pytest
from jsonschema import Draft4Validator

from skill_lint.engine.linter import Linter
from skill_lint.engine.project import open_project
from skill_lint.report import sarif
from skill_lint.report.summary import LintReport
from skill_lint.report.workflow import MAX_SUMMARY_BYTES
from support import run, skill

KNOTS = "my pack/knots/SKILL.md"
SELECT = ("--select", "file,links")


@pytest.fixture
def broken(repo):
    """A warning on line 1, then an error that has a fix, in a root below the top of the work tree."""
    text = "\ufeff" + skill(body="\U0001f9f6 [hitches](Hitches.md)\n")
    return repo.write(
        {"my pack/skill-lint.toml": 'targets = ["gemini"]', KNOTS: text, "my pack/knots/hitches.md": "# Hitches\n"}
    ).commit()


def output(repo, name, *arguments, **options):
    done = run(repo.root / "my pack/knots", *SELECT, "--format", name, *arguments, **options)
    assert done.returncode == 1, done.stderr
    return done.stdout


def test_annotations_put_errors_first_with_paths_from_the_top(broken):
    error, warning, verdict, *_ = output(broken, "github").splitlines()
    assert error.startswith(f"::error file={KNOTS},line=5,endLine=5,col=13,endColumn=23,title=links/wrong-case::")
    assert warning.startswith(f"::warning file={KNOTS},line=1,")
    assert verdict.endswith("1 error and 1 warning.")


def test_inside_actions_the_plain_command_annotates_and_writes_a_summary(broken, tmp_path):
    summary = tmp_path / "summary.md"
    actions = {"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": str(summary)}
    assert "::error" not in broken.run("--format", "text", env=actions).stdout
    assert not summary.exists()
    assert broken.run(env=actions).stdout.startswith("::error file=")
    assert f"| error | {KNOTS}:5 | links/wrong-case | <code>Hitches.md</code>" in summary.read_text()


def test_the_summary_stays_within_its_limit(broken, tmp_path):
    summary = tmp_path / "summary.md"
    summary.write_bytes(b"x" * (MAX_SUMMARY_BYTES - 300))
    output(broken, "github", env={"GITHUB_STEP_SUMMARY": str(summary)})
    assert summary.stat().st_size <= MAX_SUMMARY_BYTES
    assert summary.read_text().endswith("The log of this step has all of it.\n")


def test_sarif_has_rule_help_regions_and_fixes(broken):
    (sarif_run,) = json.loads(output(broken, "sarif"))["runs"]
    mark, link = sarif_run["results"]
    rule = sarif_run["tool"]["driver"]["rules"][link["ruleIndex"]]
    assert (rule["id"], link["level"], "## Good" in rule["help"]["markdown"]) == ("links/wrong-case", "error", True)
    assert link["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20pack/knots/SKILL.md"},
        "region": {"startLine": 5, "startColumn": 13, "endLine": 5, "endColumn": 23},
    }
    (replacement,) = link["fixes"][0]["artifactChanges"][0]["replacements"]
    line, region = broken.read(KNOTS).decode().splitlines()[4], replacement["deletedRegion"]
    mended = (
        line[: region["startColumn"] - 1] + replacement["insertedContent"]["text"] + line[region["endColumn"] - 1 :]
    )
    assert mended.endswith("[hitches](hitches.md)")
    (replacement,) = mark["fixes"][0]["artifactChanges"][0]["replacements"]
    assert replacement["deletedRegion"] == {"byteOffset": 0, "byteLength": 3}


def test_sarif_fits_the_schema(broken, shared):
    validator = Draft4Validator(json.loads((shared / "data/sarif-schema-2.1.0.json").read_bytes()))
    broken.write({"my pack/sails/SKILL.md": skill("sails", "[a](<{b}.md>)\n", "name: masts\n")})
    report = json.loads(broken.run("--format", "sarif", "--show", "info").stdout)
    assert any("relatedLocations" in result for result in report["runs"][0]["results"])
    validator.validate(report)
    shutil.rmtree(broken.root / "my pack")
    validator.validate(json.loads(broken.write({KNOTS: skill()}).run("--format", "sarif").stdout))


def test_sarif_keeps_the_gravest_results_when_there_are_too_many(broken, monkeypatch):
    monkeypatch.setattr(sarif, "MOST_RESULTS", 1)
    project = open_project([broken.root])
    (sarif_run,) = json.loads(sarif.render(LintReport(Linter(project).lint(), project.selection.catalog)))["runs"]
    assert [result["level"] for result in sarif_run["results"]] == ["error"]
    assert "Only the gravest 1 of" in sarif_run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"]


def test_gitlab_fingerprints_differ_and_survive_moved_lines(broken):
    body = "[a](gone.md) [a](gone.md)\n"
    before = json.loads(output(broken.write({KNOTS: skill(body=body)}), "gitlab"))
    after = json.loads(output(broken.write({KNOTS: skill(body=f"Intro.\n\n{body}")}), "gitlab"))
    assert (before[0]["check_name"], before[0]["severity"]) == ("links/missing-file", "major")
    assert after[0]["location"] == {"path": KNOTS, "lines": {"begin": 7, "end": 7}}
    assert before[0]["fingerprint"] == after[0]["fingerprint"] != after[1]["fingerprint"] == before[1]["fingerprint"]


def test_junit_has_a_failed_test_for_each_finding_and_a_passed_one_for_none(broken):
    root = ElementTree.fromstring(output(broken, "junit"))
    assert (root.get("tests"), root.get("failures")) == ("2", "2")
    assert [failure.get("type") for failure in root.iter("failure")] == ["warning", "error"]
    root = ElementTree.fromstring(broken.write({KNOTS: skill()}).run("--format", "junit").stdout)
    assert (root.get("tests"), root.get("failures")) == ("1", "0")


def test_one_run_prints_text_and_writes_reports(broken):
    done = broken.run("--report", "junit:../out/a.xml", "--report", f"sarif:{broken.root.parent / 'b.sarif'}")
    assert (done.returncode, done.stdout) == (1, broken.run().stdout)
    assert broken.read("../out/a.xml").decode() == broken.run("--format", "junit").stdout
    assert broken.read("../b.sarif").decode() == broken.run("--format", "sarif").stdout


@pytest.mark.parametrize(
    ("value", "message"),
    [("sarif", "is not FORMAT:FILE"), ("serif:a", "Did you mean `sarif`?"), ("json:my pack", "cannot be written")],
)
def test_a_bad_report_option_is_explained(broken, value, message):
    done = broken.run("--report", value)
    assert (done.returncode, message in done.stderr) == (2, True), done.stderr
