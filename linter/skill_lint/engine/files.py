"""Per-file results for one lint: from the cache where the content is unchanged, else by parsing."""

import hashlib
import json
import os
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from typing import Any, cast

from skill_lint.disk.workspace import Workspace
from skill_lint.engine.analysis import Analyser, Analysis, Job, parse_as
from skill_lint.engine.cache import Cache, encode
from skill_lint.engine.hits import Crash, Hit, restore_hit, run_rule
from skill_lint.model.facts import Fact, Value
from skill_lint.model.layout import Layout
from skill_lint.model.roles import Role
from skill_lint.parsing.document import Document
from skill_lint.rulebook.rule import Rule
from skill_lint.rulebook.selection import Selection
from skill_lint.rulebook.subjects import TaggedData
from skill_lint.text.source import Source

# Repository rules read these few files whole, so they are kept rather than parsed twice.
_KEPT_ROLES = (Role.ORCHESTRATOR, Role.SUB_SKILL, Role.SCENARIOS)
_MOST_KEPT = 500
# About what a worker can analyse in the time that it takes to start. A file costs as much as this many bytes.
_BYTES_FOR_A_WORKER = 1_500_000
_BYTES_FOR_A_FILE = 3_000

Progress = Callable[[int, int], None]


class FileResults:
    def __init__(self, workspace: Workspace, layout: Layout, selection: Selection, cache: Cache) -> None:
        self.crashes: list[Crash] = []
        self._workspace = workspace
        self._roles = layout.roles
        self._selection = selection
        self._cache = cache
        self._stamps: dict[str, str] = {}
        self._documents: dict[str, Document] = {}
        self._stored_facts: dict[str, dict[str, Any]] = {}
        self._facts: dict[tuple[str, str], Any] = {}

    def markdown_hits(self, paths: Iterable[str], jobs: int, progress: Progress | None) -> list[Hit]:
        hits: list[Hit] = []
        stale = []
        for path in paths:
            stored = self._cache.get("hits", path, self._stamp(path))
            if stored is None:
                stale.append(path)
            elif stored:
                hits += map(restore_hit, stored)
        with closing(self._analyse(stale, jobs)) as analyses:
            for done, (analysis, path) in enumerate(zip(analyses, stale, strict=True), 1):
                hits += map(restore_hit, json.loads(analysis.hits))
                self.crashes += analysis.crashes
                if not analysis.crashes:
                    self._cache.put("hits", path, self._stamp(path), analysis.hits)
                self._cache.put("facts", path, self._stamp(path), analysis.facts)
                if progress:
                    progress(done, len(stale))
        return hits

    def _analyse(self, paths: Sequence[str], most_workers: int) -> Generator[Analysis]:
        jobs = [(path, self._roles[path], self._workspace.read(path)) for path in paths]
        done = 0
        if (count := _worker_count(jobs, most_workers)) > 1:
            from skill_lint.engine.workers import analyse_in_workers

            with closing(analyse_in_workers(jobs, self._selection.settings, count)) as analyses:
                for analysis in analyses:
                    done += 1
                    yield analysis
        analyser = Analyser(self._selection)
        for path, role, _ in jobs[done:]:
            is_kept = role in _KEPT_ROLES and len(self._documents) < _MOST_KEPT
            yield analyser.analyse(self.document(path) if is_kept else self._parse(path), role)

    def data_hits(self, rule: Rule, path: str, tag: str) -> list[Hit]:
        stamp = f"{self._stamp(path)}:{tag}"
        stored = self._cache.get(rule.id, path, stamp)
        if stored is not None:
            return list(map(restore_hit, stored))
        crashes: list[Crash] = []
        settings_for = self._selection.settings.for_path
        subject = TaggedData(self._workspace.data(path), tag, settings_for(path))
        hits = run_rule(rule, subject, path, settings_for, crashes)
        self.crashes += crashes
        if not crashes:
            self._cache.put(rule.id, path, stamp, encode(hits))
        return hits

    def document(self, path: str) -> Document:
        if path not in self._documents:
            self._documents[path] = self._parse(path)
        return self._documents[path]

    def fact(self, fact: Fact[Value], path: str) -> Value:
        key = (fact.name, path)
        if key not in self._facts:
            if fact.name not in self._stored_facts.get(path, ()):
                self._stored_facts[path] = self._cache.get("facts", path, self._stamp(path)) or {}
            stored = self._stored_facts[path]
            if fact.name not in stored:
                stored[fact.name] = json.loads(encode(fact.extract(self.document(path))))
                self._cache.put("facts", path, self._stamp(path), encode(stored))
            self._facts[key] = fact.restore(stored[fact.name])
        return cast("Value", self._facts[key])

    def _parse(self, path: str) -> Document:
        return parse_as(Source.decode(path, self._workspace.read(path)), self._roles.get(path))

    def _stamp(self, path: str) -> str:
        if path not in self._stamps:
            content = self._workspace.read(path)
            digest = hashlib.sha256(content).hexdigest()[:32] if isinstance(content, bytes) else content.reason
            self._stamps[path] = f"{digest}:{self._roles.get(path, '')}"
        return self._stamps[path]


def _worker_count(jobs: Sequence[Job], most: int) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    size = sum(len(content) + _BYTES_FOR_A_FILE for _, _, content in jobs)
    return min(most or min(cores, 8), size // _BYTES_FOR_A_WORKER, len(jobs))
