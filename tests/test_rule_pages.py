"""Every rule is held to its page, and to the promises that all rules share."""

import sys
from pathlib import Path

import pytest

from page_examples import example_files
from skill_lint.engine.linter import Linter
from skill_lint.engine.project import open_project
from skill_lint.rulebook.catalog import built_in_groups, built_in_rules

pytestmark = pytest.mark.parametrize("rule", built_in_rules(), ids=lambda rule: rule.id)


def findings_of(rule, repo, heading):
    files = example_files(rule.page, heading)
    assert files, f"the page has no {heading} example"
    if "untracked" in rule.id:
        untracked = {path for path in files if f"{path} untracked" in rule.page and heading == "Bad"}
        repo.write({path: files[path] for path in files.keys() - untracked}).commit()
    outcome = repo.write(files).outcome()
    assert outcome.files, "nothing in the example is linted"
    return [finding for finding in outcome.findings if finding.rule == rule.id]


def test_the_bad_example_is_reported(rule, repo):
    findings = findings_of(rule, repo, "Bad")
    assert findings
    for finding in findings:
        assert finding.message.endswith((".", "?"))
        assert finding.help
        assert finding.fix is None or rule.fixable in (finding.fix.safety, "both")
    assert any(finding.fix for finding in findings) == bool(rule.fixable)


def test_the_good_example_is_not(rule, repo):
    assert findings_of(rule, repo, "Good") == []


def test_the_file_is_named_after_the_rule(rule):
    path = Path(sys.modules[rule.check.__module__].__file__)
    assert f"{path.parent.name}/{path.stem.replace('_', '-')}" == rule.id
    assert rule.summary.endswith(".")
    assert len(rule.summary) <= 100


def test_the_group_declares_its_file_rules(rule):
    assert rule.kind != "file" or built_in_groups()[rule.group].has_file_rules


def test_a_cached_run_follows_the_change_from_good_to_bad_and_back(rule, repo):
    linter = None
    for heading in ("Good", "Bad", "Good"):
        for file in [path for path in repo.root.rglob("*") if path.is_file()]:
            file.unlink()
        repo.write(example_files(rule.page, heading))
        project = open_project([repo.root], flags={"show": "info"})
        if not linter or linter.project.settings.values != project.settings.values:
            linter = Linter(project)
        assert linter.lint()[1:] == Linter(project).lint()[1:]
