"""Per-file results for one lint: from the cache where the content is unchanged, else by parsing."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, cast

from skill_lint.engine.analysis import Analyser, Analysis, Job, parse_as
from skill_lint.engine.hits import RawFinding, RuleCrash, restore_hit, run_rule
from skill_lint.engine.records import encode
from skill_lint.engine.workers import workers_for
from skill_lint.model.facts import HEADER, Fact, Value
from skill_lint.model.layout import Layout
from skill_lint.model.roles import ENTRY_ROLES, Role
from skill_lint.rulebook.rule import Rule
from skill_lint.rulebook.selection import Selection
from skill_lint.rulebook.subjects import TaggedData
from skill_lint.syntax.document import Document
from skill_lint.text.source import Source
from skill_lint.workspace.workspace import Workspace

if TYPE_CHECKING:
    from skill_lint.engine.cache import Cache

# Repository rules read these few files whole, so they are kept rather than parsed twice.
_KEPT_ROLES = (Role.ORCHESTRATOR, Role.SUB_SKILL, Role.SCENARIOS)
_MOST_KEPT = 500

Progress = Callable[[int, int], None]


class FileResults:
    def __init__(self, workspace: Workspace, layout: Layout, selection: Selection, cache: "Cache | None") -> None:
        self.crashes: list[RuleCrash] = []
        self._workspace = workspace
        self._roles = layout.roles
        self._selection = selection
        self._cache = cache
        self._pending: set[str] = set()
        self._arrivals: Iterator[str] = iter(())
        self._stamps: dict[str, str] = {}
        self._documents: dict[str, Document] = {}
        self._fresh_facts: dict[str, str] = {}
        self._stored_facts: dict[str, dict[str, Any]] = {}
        self._facts: dict[tuple[str, str], Any] = {}

    @contextmanager
    def analysing(
        self, paths: Iterable[str], most_workers: int, progress: Progress | None
    ) -> Iterator[list[RawFinding]]:
        """Gives the hits of the file rules, complete when the block ends. Workers run while the block does."""
        hits: list[RawFinding] = []
        jobs: list[Job] = []
        for path in paths:
            stored = self._recall("hits", path)
            if stored is None:
                jobs.append((path, self._roles[path], self._workspace.fetch(path)))
            elif stored:
                hits += map(restore_hit, stored)
        if not jobs:
            yield hits
            return
        # Most repository rules need only the entry files, and so can run while the workers do the rest.
        jobs.sort(key=lambda job: job[1] not in ENTRY_ROLES)
        # Made first, so that forked workers inherit the rules instead of importing them again.
        analyser = Analyser(self._selection)
        with workers_for(jobs, analyser, most_workers) as from_workers:
            self._pending = {path for path, _, _ in jobs}
            self._arrivals = self._collect(jobs, from_workers, analyser, hits, progress)
            yield hits
            self._wait_for(jobs[-1][0])

    def _collect(
        self,
        jobs: Sequence[Job],
        from_workers: Iterator[Analysis | None],
        analyser: Analyser,
        hits: list[RawFinding],
        progress: Progress | None,
    ) -> Iterator[str]:
        """Gives each path once its results are in."""
        for done, (path, role, _) in enumerate(jobs, 1):
            analysis = next(from_workers, None) or analyser.analyse(self._parse(path, role), role)
            hits += map(restore_hit, json.loads(analysis.hits))
            self.crashes += analysis.crashes
            if not analysis.crashes:
                self._keep("hits", path, analysis.hits)
            self._keep("facts", path, analysis.facts)
            self._fresh_facts[path] = analysis.facts
            if progress:
                progress(done, len(jobs))
            yield path

    def _wait_for(self, path: str) -> None:
        while path in self._pending:
            self._pending.remove(next(self._arrivals, path))

    def _recall(self, kind: str, path: str, tag: str = "") -> Any:
        return self._cache.get(kind, path, self.stamp(path) + tag) if self._cache else None

    def _keep(self, kind: str, path: str, record: str, tag: str = "") -> None:
        if self._cache:
            self._cache.put(kind, path, self.stamp(path) + tag, record)

    def data_hits(self, rule: Rule, path: str, tag: str) -> list[RawFinding]:
        self._workspace.seen.add(path)
        stored = self._recall(rule.id, path, f":{tag}")
        if stored is not None:
            return list(map(restore_hit, stored))
        crashes: list[RuleCrash] = []
        settings_for = self._selection.settings.for_path
        subject = TaggedData(self._workspace.data(path), tag, settings_for(path))
        hits = run_rule(rule, subject, path, settings_for, crashes)
        self.crashes += crashes
        if not crashes:
            self._keep(rule.id, path, encode(hits), f":{tag}")
        return hits

    def document(self, path: str) -> Document:
        self._workspace.seen.add(path)
        return self._document(path)

    def _document(self, path: str) -> Document:
        self._wait_for(path)
        if path not in self._documents:
            source = Source.decode(path, self._workspace.fetch(path))
            self._documents[path] = parse_as(source, self._roles.get(path), defer_body=True)
        return self._documents[path]

    def fact(self, fact: Fact[Value], path: str) -> Value:
        key = (fact.name, path)
        if key not in self._facts:
            stored = self.stored_facts(path)
            if fact.name in stored:
                self._facts[key] = fact.restore(stored[fact.name])
            elif fact is HEADER and not self._cache:
                self._facts[key] = fact.extract(self._document(path))
            else:
                stored[fact.name] = json.loads(encode(fact.extract(self._document(path))))
                self._keep("facts", path, encode(stored))
                self._facts[key] = fact.restore(stored[fact.name])
        return cast("Value", self._facts[key])

    def stored_facts(self, path: str) -> dict[str, Any]:
        """The facts of a file that have been extracted, by name, as JSON gives them."""
        if path not in self._stored_facts:
            self._wait_for(path)
            fresh = self._fresh_facts.pop(path, None)
            self._stored_facts[path] = json.loads(fresh) if fresh else self._recall("facts", path) or {}
        return self._stored_facts[path]

    def facts_seen(self) -> dict[str, list[str]]:
        """The names of the facts that have been asked for, by path."""
        names: dict[str, list[str]] = {}
        for name, path in self._facts:
            names.setdefault(path, []).append(name)
        return names

    def _parse(self, path: str, role: Role) -> Document:
        document = parse_as(Source.decode(path, self._workspace.fetch(path)), role)
        if role in _KEPT_ROLES and len(self._documents) < _MOST_KEPT:
            self._documents[path] = document
        return document

    def stamp(self, path: str) -> str:
        assert self._cache
        if path not in self._stamps:
            self._stamps[path] = self._cache.stamp(self._workspace.fetch(path), self._roles.get(path, ""))
        return self._stamps[path]
