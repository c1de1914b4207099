"""Recognise a finding again after the lines around it have changed."""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from typing import NamedTuple

from skill_lint.engine.findings import LintResult
from skill_lint.text.patterns import pattern
from skill_lint.text.severity import Severity

QUOTED = pattern(r"`[^`]*`")
_QUOTED_OR_NUMBER = pattern(r"(`[^`]*`)|\d+(?:[,.]\d+)*")
_SURROGATE = pattern("[\ud800-\udfff]")
_TEXT_LENGTH = 120


class BaselineEntry(NamedTuple):
    """A finding without its position. `text` is the start of its line."""

    path: str
    rule: str
    severity: Severity
    message: str
    text: str


def entries_of(outcome: LintResult) -> list[BaselineEntry]:
    """One for each finding, in order."""
    entries = []
    for finding in outcome.findings:
        path, source = finding.location.path, outcome.repository.source(finding.location.path)
        line = source.line(finding.location.line)
        text = " ".join(source.masked[line.start : min(line.end, line.start + 4 * _TEXT_LENGTH)].split())
        message = _SURROGATE.sub("\ufffd", finding.message)
        entries.append(BaselineEntry(path, finding.rule, finding.severity, message, text[:_TEXT_LENGTH]))
    return entries


def followed(entry: BaselineEntry, renames: Mapping[str, str]) -> BaselineEntry:
    """The entry after these files have moved."""
    message = QUOTED.sub(lambda found: f"`{renames.get(found[0][1:-1], found[0][1:-1])}`", entry.message)
    return entry._replace(path=renames.get(entry.path, entry.path), message=message)


def gist(message: str) -> str:
    """A message without the line numbers, lengths and counts that edits elsewhere change."""
    return _QUOTED_OR_NUMBER.sub(lambda found: found[1] or "0", message)


def unmatched(
    current: Sequence[BaselineEntry],
    known: Sequence[BaselineEntry],
    moved: Collection[str] = (),
    *,
    may_be_reworded: bool = False,
) -> tuple[list[int], list[int]]:
    """Pair entries one to one, the surest pairs first, and give the indexes left over on each side."""
    likenesses: tuple[Callable[[BaselineEntry], Hashable], ...] = (
        lambda entry: (gist(entry.message), entry.text),
        # A release reworded the message, which still names the same values.
        lambda entry: (*QUOTED.findall(entry.message), entry.text),
        # The line was edited, and the defect is still there.
        lambda entry: gist(entry.message),
        # The paths in the message moved with the file.
        lambda entry: (gist(QUOTED.sub("", entry.message)), entry.text) if entry.path in moved else entry,
    )
    if may_be_reworded:
        # A release said it in other words altogether, of the very same line.
        wordings = {(entry.rule, gist(QUOTED.sub("", entry.message))) for entry in current}
        outdated = {entry for entry in known if (entry.rule, gist(QUOTED.sub("", entry.message))) not in wordings}
        standing = set(known) - outdated
        likenesses += (lambda entry: entry if entry in standing else entry.text,)
    new, stale = list(range(len(current))), list(range(len(known)))
    for likeness in likenesses:
        waiting: dict[Hashable, list[int]] = {}
        for index in reversed(stale):
            waiting.setdefault((*known[index][:2], likeness(known[index])), []).append(index)
        left = []
        for index in new:
            if partners := waiting.get((*current[index][:2], likeness(current[index]))):
                partners.pop()
            else:
                left.append(index)
        new, stale = left, sorted(index for partners in waiting.values() for index in partners)
    return new, stale
