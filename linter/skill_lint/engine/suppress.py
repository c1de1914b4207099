"""Drop the hits that a comment suppresses, and remember which comments did something."""

from collections.abc import Iterable

from skill_lint.engine.analysis import SUPPRESSIONS
from skill_lint.engine.hits import Hit
from skill_lint.model.repository import Repository
from skill_lint.parsing.suppressions import MARK, Suppression, data_suppressions
from skill_lint.rulebook.selection import Selection
from skill_lint.rulebook.subjects import Review, SuppressionUse


class Suppressor:
    def __init__(self, repository: Repository, selection: Selection, paths: Iterable[str]) -> None:
        self._selection = selection
        self._by_path = {path: found for path in sorted(paths) if (found := _suppressions(repository, path))}
        self._used: dict[tuple[str, int], set[str]] = {}

    def unsuppressed(self, hits: Iterable[Hit]) -> list[Hit]:
        return [hit for hit in hits if hit.path not in self._by_path or not self._suppresses(hit)]

    def review(self) -> Review:
        uses = [
            SuppressionUse(path, suppression, frozenset(self._used.get((path, index), ())))
            for path, suppressions in self._by_path.items()
            for index, suppression in enumerate(suppressions)
        ]
        return Review(uses, self._selection.catalog.selectors, self._has_run)

    def _has_run(self, selector: str, path: str) -> bool:
        rules, enabled = self._selection.catalog.matching(selector), self._selection.enabled(path)
        return bool(rules) and all(rule.id in enabled and rule.kind != "review" for rule in rules)

    def _suppresses(self, hit: Hit) -> bool:
        rule = self._selection.catalog.get(hit.rule)
        assert rule
        names = (rule.id, rule.group, "all", *rule.aliases)
        is_suppressed = False
        for index, suppression in enumerate(self._by_path[hit.path]):
            for (name, _), covered in zip(suppression.selectors, suppression.covers, strict=False):
                if name in names and covered.covers(hit.span.start):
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
