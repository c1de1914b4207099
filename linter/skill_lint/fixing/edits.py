"""Turn fixes into new file contents, without touching a byte outside their spans."""

import os
from bisect import bisect_left, insort
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from skill_lint.engine.findings import LocatedFinding
from skill_lint.text import paths
from skill_lint.text.changes import changed
from skill_lint.text.problem import Edit, Fix
from skill_lint.text.source import Source
from skill_lint.text.span import Span
from skill_lint.workspace.workspace import SymlinkText, Workspace


class Repair(NamedTuple):
    """A finding's fix. `edits` are in order, by the path of the real file, so a symlink is never replaced.

    A fix that points a symlink elsewhere has that symlink's path, with no edits.
    """

    finding: LocatedFinding
    fix: Fix
    edits: dict[str, list[Edit]]
    recoded: str | None

    @classmethod
    def of(cls, finding: LocatedFinding, fix: Fix, workspace: Workspace) -> "Repair":
        if fix.link_to:
            return cls(finding, fix, {finding.location.path: []}, None)
        resolve = workspace.listing.resolve
        recoded = resolve(finding.location.path) if fix.to_utf8 else None
        edits: dict[str, list[Edit]] = {recoded: []} if recoded else {}
        for edit in sorted(dict.fromkeys(fix.edits), key=lambda edit: edit.span):
            edits.setdefault(resolve(edit.path), []).append(edit._replace(path=""))
        return cls(finding, fix, edits, recoded)

    @property
    def effect(self) -> object:
        """Equal for findings that one and the same change mends."""
        return self.recoded, self.fix.link_to, tuple((path, *edits) for path, edits in sorted(self.edits.items()))


def flaw(repair: Repair, workspace: Workspace) -> str | None:
    """Why the repair cannot be applied faithfully."""
    if repair.fix.link_to:
        return None if repair.finding.location.path in workspace.listing.symlinks else "its file is not a symlink"
    changes_something = False
    for path, edits in repair.edits.items():
        source, end = workspace.source(path), 0
        if source.fault:
            return f"{path} cannot be read as text"
        for edit in edits:
            if not end <= edit.span.start <= edit.span.end <= len(source.exact):
                return "its edits overlap or lie outside the file"
            end = edit.span.end
            changes_something |= edit.text != source.exact[edit.span.start : end]
        if not _keeps_bytes(source, edits, to_utf8=path == repair.recoded):
            return f"it would lose bytes of {path}, which is not valid UTF-8"
    return None if changes_something or repair.recoded else "it changes nothing"


def _keeps_bytes(source: Source, edits: Sequence[Edit], *, to_utf8: bool) -> bool:
    added = "".join(edit.text for edit in edits)
    try:
        if to_utf8:
            _edited(source, edits).encode()
            return True
        source.encode(added)
    except UnicodeEncodeError:
        return False
    if source.text == source.exact:
        return True
    replaced = (at for edit in edits for at in range(*edit.span))
    is_lost = any(source.text[at] != source.exact[at] and source.exact[at] not in added for at in replaced)
    # In a file of unknown encoding, only ASCII and the file's own bytes are sure to mean what they should.
    return not is_lost and all(letter.isascii() or letter in source.exact for letter in set(added))


def compatible(repairs: Iterable[Repair]) -> list[Repair]:
    """As many repairs as can land together, the earliest first. The others come up again in the next round."""
    chosen: list[Repair] = []
    effects: set[object] = set()
    taken: dict[str, list[Span]] = {}
    for repair in repairs:
        if repair.effect not in effects:
            claims = _claims(repair)
            if any(_touches(taken.get(path, ()), span) for path, span in claims):
                continue
            for path, span in claims:
                insort(taken.setdefault(path, []), span)
            effects.add(repair.effect)
        chosen.append(repair)
    return chosen


def _claims(repair: Repair) -> list[tuple[str, Span]]:
    whole = [(repair.recoded, Span(0, 1 << 62))] if repair.recoded else []
    return whole + [(path, edit.span) for path, own in repair.edits.items() if path != repair.recoded for edit in own]


def _touches(taken: Sequence[Span], span: Span) -> bool:
    """Spans that merely meet count, since the order of two insertions would be a guess."""
    index = bisect_left(taken, span)
    return any(other.start <= span.end and span.start <= other.end for other in taken[max(index - 1, 0) : index + 1])


def applied(repairs: Sequence[Repair], workspace: Workspace) -> dict[str, bytes]:
    """The new content of each file that the compatible repairs edit."""
    by_path: dict[str, list[Edit]] = {}
    contents: dict[str, bytes] = {}
    for repair in {repair.effect: repair for repair in repairs}.values():
        for path, edits in repair.edits.items():
            if repair.fix.link_to:
                contents[path] = SymlinkText(os.fsencode(paths.relative(repair.fix.link_to, paths.parent(path))))
            else:
                by_path.setdefault(path, []).extend(edits)
    recoded = {repair.recoded for repair in repairs}
    for path, edits in by_path.items():
        source = workspace.source(path)
        text = _edited(source, edits)
        contents[path] = text.encode() if path in recoded else source.encode(text)
    return contents


def _edited(source: Source, edits: Iterable[Edit]) -> str:
    return changed(source.exact, ((edit.span, edit.text) for edit in edits))
