"""Decide whether fixing made a repository worse."""

from collections import Counter
from collections.abc import Callable, Iterable

from skill_lint.engine.findings import LintResult, LocatedFinding
from skill_lint.kinds.table import syntax_of
from skill_lint.model.roles import ENTRY_ROLES
from skill_lint.syntax.files import Soundness
from skill_lint.text import paths


def harm_done(
    before: LintResult,
    after: LintResult,
    changed: Iterable[str],
    *,
    may_trade: bool,
    is_next: Callable[[LocatedFinding], bool],
) -> dict[str, str]:
    """By path, how a file got worse: it no longer parses, a rule crashes on it, or it has a new error or warning.

    A file that did not parse before may bring findings to light, and so may one that a mended symlink leads to. With
    `may_trade`, a new warning can take the place of a finding that went. One that `is_next` to be fixed does not count.
    """
    harm = {
        crash.path: f"the rule {crash.rule} would crash"
        for crash in after.crashes
        if crash[:2] not in {earlier[:2] for earlier in before.crashes}
    }
    opened, relinked = set(), set()
    for path in changed:
        if path in before.repository.listing.symlinks:
            relinked.add(after.repository.listing.resolve(path))
            continue
        old, new = _soundness(before, path), _soundness(after, path)
        if new < old:
            harm[path] = f"{path} would no longer parse"
        elif old == Soundness.INVALID < new:
            opened.add(path)
    earlier = Counter(_kind(before, finding) for finding in before.findings if finding.severity != "info")
    later = Counter(_kind(after, f) for f in after.findings if f.severity != "info" and not is_next(f))
    gone = Counter(path for path, _, _ in (earlier - later).elements())
    for (path, rule, severity), count in (later - earlier).items():
        if may_trade and severity == "warning" and gone[path] >= count:
            gone[path] -= count
        elif path not in opened and relinked.isdisjoint((path, *paths.ancestors(path))):
            harm.setdefault(path, f"it would cause {rule} in {path}")
    return harm


def _kind(outcome: LintResult, finding: LocatedFinding) -> tuple[str, str, str]:
    return outcome.repository.listing.resolve(finding.location.path), finding.rule, finding.severity


def _soundness(result: LintResult, path: str) -> Soundness:
    """Judged by the parsers themselves, so it holds whichever rules are selected."""
    syntax, is_entry = syntax_of(path, result.inventory), result.repository.role(path) in ENTRY_ROLES
    return syntax(result.repository.source(path), expects_frontmatter=is_entry).soundness()
