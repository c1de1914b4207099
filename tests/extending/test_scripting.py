import dataclasses
import json
import subprocess
import sys

import pytest

import skill_lint
from support import skill

FILES = {
    "skills/knots/SKILL.md": "\ufeff" + skill(body="See [more](more.md).\n"),
    "skills/ropes/SKILL.md": skill("ropes", "[Gone](gone.md)\n"),
}


@pytest.fixture(autouse=True)
def _inside(repo, monkeypatch):
    monkeypatch.chdir(repo.root)


def test_findings_are_those_of_the_json_report(repo):
    expected = repo.write(FILES).report("--show", "info")["findings"]
    findings = skill_lint.lint(["."], show="info")
    assert json.loads(json.dumps([dataclasses.asdict(finding) for finding in findings])) == expected
    assert isinstance(findings[0], skill_lint.Finding)
    assert findings[0].fix == skill_lint.Fix(safety="safe", title="Remove the byte order mark")
    with pytest.raises(dataclasses.FrozenInstanceError):
        findings[0].line = 2


def test_paths_and_rules_narrow_the_findings(repo):
    repo.write(FILES)
    assert {finding.path for finding in skill_lint.lint(repo.root / "skills/ropes")} == {"skills/ropes/SKILL.md"}
    assert [finding.rule for finding in skill_lint.lint("skills", select="file")] == ["file/byte-order-mark"]
    assert skill_lint.lint(select=["file"], ignore=["file/byte-order-mark"]) == []


def test_the_baseline_of_the_settings_counts(repo):
    repo.write({**FILES, "skill-lint.toml": 'baseline = "known.json"\n'})
    assert repo.run("baseline").returncode == 0
    assert skill_lint.lint() == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"paths": "nowhere"}, "no such file"),
        ({"paths": "empty"}, "No skill found"),
        ({"select": ["linkz"]}, "Did you mean `links`"),
        ({"profile": "harsh"}, "`default` or `strict`"),
    ],
)
def test_a_job_that_cannot_be_done_raises(repo, arguments, message):
    repo.write({**FILES, "empty/notes.txt": ""})
    with pytest.raises(skill_lint.SkillLintError, match=message):
        skill_lint.lint(**arguments)


def test_importing_the_package_leaves_the_engine_alone():
    code = "import sys, skill_lint; print(*sorted(name for name in sys.modules if 'skill_lint' in name))"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert loaded.split() == ["skill_lint", "skill_lint.errors", "skill_lint.version"]
