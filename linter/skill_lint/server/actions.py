"""Quick fixes, suppression and fix-all."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from lsprotocol import types

from skill_lint.baseline.filtering import without_known
from skill_lint.engine.findings import LintResult, LocatedFinding
from skill_lint.errors import SkillLintError
from skill_lint.fixing.loop import plan_fixes
from skill_lint.server.state import LintState
from skill_lint.server.suppression import SuppressionWriter
from skill_lint.text.problem import Edit
from skill_lint.text.source import Source
from skill_lint.text.span import Span
from skill_lint.text.terminal import printable

FIX_ALL = "source.fixAll.skill-lint"
_QUICK_FIX = types.CodeActionKind.QuickFix
# Placing a comment costs a few parses, and a selection can take in a whole file.
_MOST_SUPPRESSIONS = 10


def code_actions(
    snapshot: LintState, path: str, params: types.CodeActionParams, *, defers: bool
) -> list[types.CodeAction]:
    """Clients ask on every move of the cursor, so one that `defers` gets the edit of fix-all only when it is chosen."""
    actions: list[types.CodeAction] = []
    findings = snapshot.findings.get(path, [])
    if _is_wanted(_QUICK_FIX, params):
        first, last = params.range.start.line + 1, params.range.end.line + 1
        here = [found for found in findings if found.location.line <= last and first <= found.location.end_line]
        actions += (*_fixes(snapshot, here), *_suppressions(snapshot, path, here))
    if _is_wanted(FIX_ALL, params) and any(_fixes_alone(finding, snapshot, path) for finding in findings):
        action = types.CodeAction("Apply all safe skill-lint fixes", kind=FIX_ALL, data=params.text_document.uri)
        if defers or resolve_action(snapshot, path, action).edit:
            actions.append(action)
    return actions


def resolve_action(snapshot: LintState, path: str, action: types.CodeAction) -> types.CodeAction:
    """Fill in the edit of fix-all: the loop of `--fix`, kept to the one file."""

    def shown(outcome: LintResult) -> list[LocatedFinding]:
        with suppress(SkillLintError):  # a broken baseline was told when the buffer was linted
            outcome = without_known(snapshot.linter, outcome)
        return [finding for finding in outcome.findings if _fixes_alone(finding, snapshot, path)]

    change = plan_fixes(snapshot.linter, snapshot.overlay, shown=shown).changes.get(
        snapshot.repository.listing.resolve(path)
    )
    if change:
        action.edit = snapshot.workspace_edit([_difference(*(Source.decode(path, content) for content in change))])
    return action


def _is_wanted(kind: str, params: types.CodeActionParams) -> bool:
    only = params.context.only
    return not only or any(kind == asked or kind.startswith(asked + ".") for asked in only)


def _fixes_alone(finding: LocatedFinding, snapshot: LintState, path: str) -> bool:
    """Whether the finding has a safe fix that the client can make within this buffer."""
    fix = finding.fix
    if finding.location.path != path or not fix or fix.safety != "safe" or fix.to_utf8:
        return False
    return all(edit.path == path and edit.span.start >= snapshot.ruler(path).first_offset for edit in fix.edits)


def _difference(before: Source, after: Source) -> Edit:
    """One edit of whole lines, which leaves the lines above and below it, and a cursor in them, alone."""
    old, new = (_lines(source) for source in (before, after))
    head = _shared(old, new)
    tail = _shared(old[head:][::-1], new[head:][::-1])
    span = Span(before.line(head + 1).start, before.line(len(old) - tail + 1).start)
    if before.start > after.start:
        span = Span(0, span.end)
        head = 0
    return Edit(span, "".join(new[head : len(new) - tail]), before.path)


def _shared(old: Sequence[str], new: Sequence[str]) -> int:
    """How many lines at the start are the same."""
    differing = (index for index, (one, other) in enumerate(zip(old, new, strict=False)) if one != other)
    return next(differing, min(len(old), len(new)))


def _lines(source: Source) -> list[str]:
    return [source.slice(source.line(index + 1, ending=True)) for index in range(len(source.line_starts))]


def _fixes(snapshot: LintState, findings: Sequence[LocatedFinding]) -> Iterator[types.CodeAction]:
    for finding in findings:
        fix = finding.fix
        if fix and fix.edits and not fix.to_utf8 and (edit := snapshot.workspace_edit(fix.edits)):
            is_safe = fix.safety == "safe"
            title = printable(fix.title) + ("" if is_safe else " (unsafe: review the result)")
            yield types.CodeAction(title, _QUICK_FIX, [snapshot.diagnostic(finding)], is_safe, edit=edit)


def _suppressions(snapshot: LintState, path: str, findings: Sequence[LocatedFinding]) -> Iterator[types.CodeAction]:
    """One for each rule and line. A finding about a comment is mended by changing that comment."""
    selection, repository = snapshot.linter.project.selection, snapshot.repository
    silencer = SuppressionWriter(repository.source(path), snapshot.syntax(path), repository.role(path), selection)
    reviews = {rule.id for rule in selection.catalog.rules if rule.kind == "review"}
    distinct = {(found.rule, found.location.line): found for found in findings if found.rule not in reviews}
    for finding in list(distinct.values())[:_MOST_SUPPRESSIONS]:
        if silence := silencer.silence(finding.rule, finding.location.span.start):
            title, edit = f"Suppress {finding.rule} {silence.reach}", snapshot.workspace_edit(silence.edits)
            yield types.CodeAction(title, _QUICK_FIX, [snapshot.diagnostic(finding)], edit=edit)
