"""SARIF 2.1.0, as GitHub code scanning reads it."""

import os
from typing import Any
from urllib.parse import quote

from skill_lint.engine.findings import LocatedFinding, Location, locate
from skill_lint.report.causes import cause_fields
from skill_lint.report.fingerprints import fingerprints
from skill_lint.report.json_text import json_text
from skill_lint.report.summary import LintReport
from skill_lint.rulebook.pages import render_page
from skill_lint.rulebook.rule import Rule
from skill_lint.text.problem import Edit, Fix
from skill_lint.text.terminal import printable
from skill_lint.version import __version__

Object = dict[str, Any]
# GitHub rejects a whole file with more results, or with a longer description.
MOST_RESULTS = 25_000
_LONGEST_DESCRIPTION = 1024
_LEVELS = {"error": "error", "warning": "warning", "info": "note"}
_BRACES = str.maketrans({"{": "{{", "}": "}}"})
_BRACKETS = str.maketrans({"\\": "\\\\", "[": "\\[", "]": "\\]"})


def render(report: LintReport) -> str:
    outcome, results = report.outcome, _Results(report)
    findings = outcome.findings
    notices = [("error", f"The rule {crash.rule} crashed: {crash.reason}") for crash in outcome.crashes]
    if len(findings) > MOST_RESULTS:
        notices.append(("warning", f"Only the gravest {MOST_RESULTS:,} of {len(findings):,} findings are listed."))
        findings = report.gravest_first()[:MOST_RESULTS]
    used = {finding.rule for finding in findings}
    rules = [rule for rule in report.catalog.rules if rule.id in used]
    indexes = {rule.id: index for index, rule in enumerate(rules)}
    marks = fingerprints(findings, report.repository_paths())
    invocation = {
        "executionSuccessful": not outcome.crashes,
        "toolExecutionNotifications": [{"level": level, "message": _message(text)} for level, text in notices],
    }
    run = {
        "tool": {"driver": {"name": "skill-lint", "version": __version__, "rules": list(map(_rule, rules))}},
        "invocations": [invocation],
        "columnKind": "unicodeCodePoints",
        "results": [results.of(f, indexes[f.rule], mark) for f, mark in zip(findings, marks, strict=True)],
    }
    return json_text({"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]})


def _rule(rule: Rule) -> Object:
    summary = rule.summary or rule.id
    explanation = " ".join(rule.page.partition("\n## ")[0].split()) or summary
    return {
        "id": rule.id,
        "shortDescription": {"text": summary[:_LONGEST_DESCRIPTION]},
        "fullDescription": {"text": explanation[:_LONGEST_DESCRIPTION]},
        "help": {"text": explanation, "markdown": render_page(rule)},
        "defaultConfiguration": {"level": _LEVELS[rule.severity]},
        "properties": {"tags": [rule.group]},
    }


def _message(text: str) -> Object:
    """In SARIF, braces mark a placeholder and `[text](target)` a link."""
    text = printable(text).translate(_BRACES)
    return {"text": text.translate(_BRACKETS) if "](" in text else text}


def _region(location: Location) -> Object:
    return dict(zip(("startLine", "startColumn", "endLine", "endColumn"), location[1:5], strict=True))


class _Results:
    def __init__(self, report: LintReport) -> None:
        self._workspace = report.outcome.repository.workspace
        self._relative = report.repository_paths()

    def of(self, finding: LocatedFinding, rule_index: int, fingerprint: str) -> Object:
        result: Object = {
            "ruleId": finding.rule,
            "ruleIndex": rule_index,
            "level": _LEVELS[finding.severity],
            "message": _message(f"{finding.message} {finding.help}".rstrip()),
            "locations": [self._location(finding.location)],
            # `primaryLocationLineHash` is left to the upload action, which warns about any value but its own.
            "partialFingerprints": {"skillLint/v1": fingerprint},
            "properties": {"cause": cause_fields(finding)},
        }
        if finding.related:
            result["relatedLocations"] = [
                {"id": number, **self._location(note.location), "message": _message(note.message)}
                for number, note in enumerate(finding.related, 1)
            ]
        if finding.fix and self._can_express(finding.fix):
            result["fixes"] = [self._fix(finding.fix)]
        return result

    def _artifact(self, path: str) -> Object:
        return {"uri": quote(os.fsencode(self._relative(path)))}

    def _location(self, location: Location) -> Object:
        return {"physicalLocation": {"artifactLocation": self._artifact(location.path), "region": _region(location)}}

    def _can_express(self, fix: Fix) -> bool:
        """A consumer of SARIF would take other encodings for UTF-8, and damage them."""
        sources = [self._workspace.source(edit.path) for edit in fix.edits]
        return bool(sources) and not fix.to_utf8 and all(s.encoding == "utf-8" and s.text == s.exact for s in sources)

    def _fix(self, fix: Fix) -> Object:
        replacements: dict[str, list[Object]] = {}
        for edit in sorted(fix.edits, key=lambda edit: edit.span):
            replacement = {"deletedRegion": self._deleted(edit), "insertedContent": {"text": edit.text}}
            replacements.setdefault(edit.path, []).append(replacement)
        changes = [
            {"artifactLocation": self._artifact(path), "replacements": own} for path, own in replacements.items()
        ]
        return {"description": _message(fix.title), "artifactChanges": changes, "properties": {"safety": fix.safety}}

    def _deleted(self, edit: Edit) -> Object:
        source = self._workspace.source(edit.path)
        # A byte order mark has no line and column.
        if edit.span.start < source.start:
            return {"byteOffset": 0, "byteLength": len(source.slice(edit.span).encode())}
        return _region(locate(self._workspace, edit.path, edit.span))
