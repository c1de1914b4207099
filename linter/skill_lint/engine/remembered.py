"""Reuse the results of whole groups of repository rules when nothing that they looked at has changed.

Most edits touch only a skill's prose, which says nothing to the rules on names, registries and the graph. While
those rules run, every file and fact that is read is noted. Their results hold for as long as the listing is the
same and each of those reads would give the same answer.
"""

import hashlib
from typing import Any, NamedTuple

from skill_lint.engine.cache import Cache, encode
from skill_lint.engine.files import FileResults
from skill_lint.engine.hits import Hit, restore_hit
from skill_lint.model.repository import Repository

_KIND = "remembered"


class Results(NamedTuple):
    """`checked` holds the data files that the rules were given."""

    hits: list[Hit]
    checked: list[str]


class Memory:
    def __init__(self, repository: Repository, targets: frozenset[str], files: FileResults, cache: Cache) -> None:
        listing = repository.listing
        shape = (listing.files, listing.folders.items(), listing.symlinks.items(), listing.opaque, targets)
        self._stamp = hashlib.sha256(encode([sorted(part) for part in shape]).encode()).hexdigest()
        self._workspace = repository.workspace
        self._files = files
        self._cache = cache

    def recall(self) -> Results | None:
        stored = self._cache.get(_KIND, "", self._stamp)
        if stored is None:
            return None
        contents, facts, hits, checked = stored
        if any(self._files.stamp(path) != stamp for path, stamp in contents.items()):
            return None
        for path, (stamp, digests) in facts.items():
            if self._files.stamp(path) != stamp and self._digests(path, digests) != digests:
                return None
        return Results(list(map(restore_hit, hits)), checked)

    def keep(self, results: Results) -> None:
        """Call this before any other rule has read anything, or its reads would count too."""
        files = self._files
        contents = {path: files.stamp(path) for path in sorted(self._workspace.seen)}
        facts = {path: (files.stamp(path), self._digests(path, names)) for path, names in files.facts_seen().items()}
        self._cache.put(_KIND, "", self._stamp, encode((contents, facts, *results)))

    def _digests(self, path: str, names: Any) -> dict[str, str]:
        """A fact that is not at hand has no digest, and so counts as changed."""
        stored = self._files.stored_facts(path)
        return {n: hashlib.sha256(encode(stored[n]).encode()).hexdigest()[:16] for n in names if n in stored}
