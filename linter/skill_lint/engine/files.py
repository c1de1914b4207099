"""Per-file results for one lint: from the cache where the content is unchanged, else by parsing."""

import hashlib
from collections.abc import Iterable
from typing import Any, cast

from skill_lint.disk.workspace import Workspace
from skill_lint.engine.analysis import Analyser, parse_as
from skill_lint.engine.cache import Cache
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


class FileResults:
    def __init__(self, workspace: Workspace, layout: Layout, selection: Selection, cache: Cache) -> None:
        self.crashes: list[Crash] = []
        self._workspace = workspace
        self._roles = layout.roles
        self._selection = selection
        self._cache = cache
        self._stamps: dict[str, str] = {}
        self._documents: dict[str, Document] = {}
        self._facts: dict[tuple[str, str], Any] = {}

    def markdown_hits(self, paths: Iterable[str]) -> list[Hit]:
        hits: list[Hit] = []
        analyser = Analyser(self._selection)
        for path in paths:
            stored = self._cache.get(f"hits:{path}", self._stamp(path))
            if stored is not None:
                hits += map(restore_hit, stored)
                continue
            role = self._roles[path]
            document = self.document(path) if role in _KEPT_ROLES else self._parse(path)
            analysis = analyser.analyse(document, role)
            hits += analysis.hits
            self.crashes += analysis.crashes
            if not analysis.crashes:
                self._cache.put(f"hits:{path}", self._stamp(path), analysis.hits)
            self._cache.put(f"facts:{path}", self._stamp(path), analysis.facts)
        return hits

    def data_hits(self, rule: Rule, path: str, tag: str) -> list[Hit]:
        name, stamp = f"{rule.id}:{path}", f"{self._stamp(path)}:{tag}"
        stored = self._cache.get(name, stamp)
        if stored is not None:
            return list(map(restore_hit, stored))
        crashes: list[Crash] = []
        settings_for = self._selection.settings.for_path
        subject = TaggedData(self._workspace.data(path), tag, settings_for(path))
        hits = run_rule(rule, subject, path, settings_for, crashes)
        self.crashes += crashes
        if not crashes:
            self._cache.put(name, stamp, hits)
        return hits

    def document(self, path: str) -> Document:
        if path not in self._documents:
            self._documents[path] = self._parse(path)
        return self._documents[path]

    def fact(self, fact: Fact[Value], path: str) -> Value:
        key = (fact.name, path)
        if key not in self._facts:
            stored = self._cache.get(f"facts:{path}", self._stamp(path)) or {}
            if fact.name not in stored:
                stored = {**stored, fact.name: fact.extract(self.document(path))}
                self._cache.put(f"facts:{path}", self._stamp(path), stored)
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
