"""Drop the hits that a comment suppresses, and remember which comments did something."""

from bisect import bisect_right
from collections.abc import Iterable

from skill_lint.engine.analysis import SUPPRESSIONS
from skill_lint.engine.hits import RawFinding
from skill_lint.model.repository import Repository
from skill_lint.rulebook.selection import Selection
from skill_lint.rulebook.subjects import SuppressionReview, SuppressionUse
from skill_lint.syntax.suppressions import MARK, Suppression, data_suppressions
from skill_lint.text.span import Span


class _Covers:
    """The spans in which one selector is off in one file, each with the number of its comment."""

    def __init__(self, spans: Iterable[tuple[Span, int]]) -> None:
        self._latest = sorted(spans)
        self._longest = self._latest[:1]
        for cover in self._latest[1:]:
            self._longest.append(cover if cover[0].end > self._longest[-1][0].end else self._longest[-1])

    def comment_at(self, offset: int) -> int | None:
        """The nearest comment if it reaches the offset, else the one that reaches furthest."""
        started = bisect_right(self._latest, offset, key=lambda cover: cover[0].start)
        candidates = (self._latest[started - 1], self._longest[started - 1]) if started else ()
        return next((index for span, index in candidates if span.covers(offset)), None)


class Suppressor:
    def __init__(self, repository: Repository, selection: Selection, paths: Iterable[str]) -> None:
        self._selection = selection
        self._by_path = {path: found for path in sorted(paths) if (found := _suppressions(repository, path))}
        self._used: dict[tuple[str, int], set[str]] = {}
        spans: dict[tuple[str, str], list[tuple[Span, int]]] = {}
        for path, suppressions in self._by_path.items():
            for index, suppression in enumerate(suppressions):
                for (name, _), covered in zip(suppression.selectors, suppression.covers, strict=False):
                    spans.setdefault((path, name), []).append((covered, index))
        self._covers = {key: _Covers(found) for key, found in spans.items()}

    def unsuppressed(self, hits: Iterable[RawFinding]) -> list[RawFinding]:
        return [hit for hit in hits if hit.path not in self._by_path or not self._suppresses(hit)]

    def review(self) -> SuppressionReview:
        uses = [
            SuppressionUse(path, suppression, frozenset(self._used.get((path, index), ())))
            for path, suppressions in self._by_path.items()
            for index, suppression in enumerate(suppressions)
        ]
        return SuppressionReview(uses, self._selection.catalog.selectors, self._has_run)

    def _has_run(self, selector: str, path: str) -> bool:
        rules = self._selection.catalog.matching(selector)
        return bool(rules) and all(self._selection.is_enabled(rule, path) and rule.kind != "review" for rule in rules)

    def _suppresses(self, hit: RawFinding) -> bool:
        rule = self._selection.catalog.get(hit.rule)
        assert rule
        is_suppressed = False
        for name in (rule.id, rule.group, "all", *rule.aliases):
            covers = self._covers.get((hit.path, name))
            if covers and (index := covers.comment_at(hit.span.start)) is not None:
                self._used.setdefault((hit.path, index), set()).add(name)
                is_suppressed = True
        return is_suppressed


def _suppressions(repository: Repository, path: str) -> tuple[Suppression, ...]:
    if repository.role(path):
        return repository.fact(SUPPRESSIONS, path)
    if path.endswith((".yaml", ".yml")) and MARK in repository.source(path).text:
        return data_suppressions(repository.data(path))
    if path.endswith(".md") and MARK in repository.source(path).text:
        return repository.fact(SUPPRESSIONS, path)
    return ()
