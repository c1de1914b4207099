"""Every rule is held to its page, and to the promises that all rules share."""

import difflib
import sys
from pathlib import Path

import pytest

from page_examples import example_files
from skill_lint.engine.linter import Linter
from skill_lint.engine.project import open_project
from skill_lint.rulebook.catalog import built_in_rules
from support import edited

SNAPSHOTS = Path(__file__).parent / "snapshots"

every_rule = pytest.mark.parametrize("rule", built_in_rules(), ids=lambda rule: rule.id)


def selectors(rule):
    return ["all", rule.id]


def lint_example(rule, repo, heading):
    files = example_files(rule.page, heading)
    assert files, f"the page has no {heading} example"
    if "untracked" in rule.id:
        untracked = {path for path in files if f"{path} untracked" in rule.page and heading == "Bad"}
        repo.write({path: files[path] for path in files.keys() - untracked}).commit()
    if before := example_files(rule.page, "Before"):
        repo.write(before).commit()
    outcome = repo.write(files).outcome(*selectors(rule), since="HEAD" if before else None)
    assert outcome.files, "nothing in the example is linted"
    return outcome.repository, [finding for finding in outcome.findings if finding.rule == rule.id]


def snapshot_lines(repository, finding):
    """The place, severity and message, then the lines that the fix changes."""
    at, fix = finding.location, finding.fix
    yield f"{at.path}:{at.line}:{at.column}-{at.end_line}:{at.end_column} {finding.severity} {finding.message}"
    if not fix:
        return
    yield f"  {fix.safety} fix: {fix.title}" + " (saved as UTF-8)" * fix.to_utf8
    for path in sorted({edit.path for edit in fix.edits}):
        source = repository.source(path)
        after = edited(source, [edit for edit in fix.edits if edit.path == path])
        for line in list(difflib.unified_diff(source.exact.splitlines(True), after.splitlines(True), n=0))[2:]:
            yield f"    {path} {line.strip()}" if line.startswith("@@") else f"    {line[0]} {line[1:]!r}"


@every_rule
def test_the_bad_example_is_reported(rule, repo, request):
    repository, findings = lint_example(rule, repo, "Bad")
    assert findings
    for finding in findings:
        assert finding.message.endswith((".", "?"))
        assert finding.help
        assert finding.fix is None or rule.fixable in (finding.fix.safety, "both")
    assert any(finding.fix for finding in findings) == bool(rule.fixable)

    snapshot = SNAPSHOTS / f"{rule.id}.txt"
    text = "".join(f"{line}\n" for finding in findings for line in snapshot_lines(repository, finding))
    if request.config.getoption("--update-snapshots"):
        snapshot.parent.mkdir(parents=True, exist_ok=True)
        snapshot.write_bytes(text.encode())
    recorded = snapshot.read_text(encoding="utf-8") if snapshot.exists() else ""
    assert text == recorded, f"if this is right, run: pytest tests/test_rule_pages.py --update-snapshots -k {rule.id}"


@every_rule
def test_the_good_example_is_not(rule, repo):
    assert lint_example(rule, repo, "Good")[1] == []


@every_rule
def test_the_file_is_named_after_the_rule(rule):
    path = Path(sys.modules[rule.check.__module__].__file__)
    assert f"{path.parent.name}/{path.stem.replace('_', '-')}" == rule.id
    assert rule.summary.endswith(".")
    assert len(rule.summary) <= 100


@every_rule
def test_a_cached_run_follows_the_change_from_good_to_bad_and_back(rule, repo):
    linter = None
    for heading in ("Good", "Bad", "Good"):
        for file in [path for path in repo.root.rglob("*") if path.is_file() or path.is_symlink()]:
            file.unlink()
        repo.write(example_files(rule.page, heading))
        project = open_project([repo.root], flags={"show": "info", "select": selectors(rule)})
        if not linter or linter.project.settings.values != project.settings.values:
            linter = Linter(project)
        assert linter.lint()[1:] == Linter(project).lint()[1:]


def test_no_snapshot_outlives_its_rule():
    recorded = {path.relative_to(SNAPSHOTS).with_suffix("").as_posix() for path in SNAPSHOTS.rglob("*.txt")}
    assert recorded <= {rule.id for rule in built_in_rules()}
