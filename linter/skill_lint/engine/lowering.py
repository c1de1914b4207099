"""Lower each finding to what the standing of its file allows."""

from collections.abc import Sequence
from functools import cache

from skill_lint.engine.raw_findings import RawFinding
from skill_lint.engine.run import LintRun
from skill_lint.model.layout import Layout
from skill_lint.model.roles import ENTRY_ROLES
from skill_lint.rulebook.rule import Rule
from skill_lint.rulebook.selection import Selection
from skill_lint.text.severity import reaches


def lowered(findings: Sequence[RawFinding], run: LintRun, selection: Selection) -> list[RawFinding]:
    """The strict profile keeps the letter, and a chosen severity stands."""
    standing_of = cache(run.standing)

    def lower(finding: RawFinding) -> RawFinding:
        if finding.severity == "info":
            return finding
        rule, settings = selection.catalog.rule(finding.rule), selection.settings.for_path(finding.path)
        if rule.holds == "everywhere" or settings.strict or settings.rule(rule.id).severity:
            return finding
        ceiling, reason, ships, is_sent, excuses = standing_of(finding.path)
        if excuse := next((each for each in excuses if each.span.covers(finding.span.start)), None):
            ceiling, reason = "info", excuse.reason
        elif is_sent and finding.severity == "error":
            ceiling = "warning"
        if reaches(ceiling, finding.severity) or (ships and _breaks_what_ships(finding, rule, run.contents.layout)):
            return finding
        why = f"{reason}, so this is only {'advice' if ceiling == 'info' else 'a warning'}."
        return finding._replace(severity=ceiling, help=f"{finding.help} {why}".lstrip())

    return list(map(lower, findings))


def _breaks_what_ships(finding: RawFinding, rule: Rule, layout: Layout) -> bool:
    """A host stumbles over an error in an entry file or a manifest, whoever wrote it. Folder rules judge only prose."""
    role = layout.roles.get(finding.path)
    is_loaded = role in ENTRY_ROLES or (role is None and layout.folder_of(finding.path) not in layout.skill_folders)
    return rule.holds == "shipped" or (finding.severity == "error" and is_loaded and rule.kind != "folder")
