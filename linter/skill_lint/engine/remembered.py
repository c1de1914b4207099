"""Reuse the layout, and the results of whole groups of rules, when nothing that they looked at has changed.

Most edits touch only a skill's prose, which says nothing to the layout or to the rules on names, registries and the
graph. While those are worked out, every file and fact that is read is noted. The results hold for as long as the
listing is the same and each of those reads would give the same answer.
"""

from collections.abc import Iterable

from skill_lint.engine.cache import Cache, digest
from skill_lint.engine.files import FileResults
from skill_lint.engine.hits import Results, restore_hit
from skill_lint.engine.records import encode
from skill_lint.model.layout import Layout
from skill_lint.workspace.workspace import Workspace


class Memory:
    """Call a `keep` method as soon as the result is known, or later reads would count too."""

    def __init__(self, workspace: Workspace, targets: frozenset[str], cache: Cache) -> None:
        listing = workspace.listing
        shape = (listing.files, listing.folders.items(), listing.symlinks.items(), listing.opaque, targets)
        self._stamp = digest(encode([sorted(part) for part in shape]).encode())
        self._workspace = workspace
        self._cache = cache

    def recall_layout(self) -> Layout | None:
        stored = self._cache.get("layout", "", self._stamp)
        if stored is None or any(self._content(path) != known for path, known in stored[0].items()):
            return None
        # Whatever depends on the layout depends on these files.
        self._workspace.seen.update(stored[0])
        return Layout.from_plain(self._workspace.listing, stored[1])

    def keep_layout(self, layout: Layout) -> None:
        contents = {path: self._content(path) for path in sorted(self._workspace.seen)}
        self._cache.put("layout", "", self._stamp, encode((contents, layout.to_plain())))

    def recall_results(self, files: FileResults) -> Results | None:
        stored = self._cache.get("results", "", self._stamp)
        if stored is None:
            return None
        contents, facts, hits, checked = stored
        if any(files.stamp(path) != stamp for path, stamp in contents.items()):
            return None
        for path, (stamp, digests) in facts.items():
            if files.stamp(path) != stamp and _fact_digests(files, path, digests) != digests:
                return None
        return Results(list(map(restore_hit, hits)), checked)

    def keep_results(self, files: FileResults, results: Results) -> None:
        contents = {path: files.stamp(path) for path in sorted(self._workspace.seen)}
        seen = files.facts_seen().items()
        facts = {path: (files.stamp(path), _fact_digests(files, path, names)) for path, names in seen}
        self._cache.put("results", "", self._stamp, encode((contents, facts, *results)))

    def _content(self, path: str) -> str:
        return digest(self._workspace.fetch(path))


def _fact_digests(files: FileResults, path: str, names: Iterable[str]) -> dict[str, str]:
    """A fact that is not at hand has no digest, and so counts as changed."""
    stored = files.stored_facts(path)
    return {name: digest(encode(stored[name]).encode()) for name in names if name in stored}
