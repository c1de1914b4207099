"""Drop the findings that a comment suppresses, and remember which comments did something."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence

from skill_lint.engine.raw_findings import RawFinding
from skill_lint.rulebook.selection import Selection
from skill_lint.rulebook.subjects import SuppressionReview, SuppressionUse
from skill_lint.syntax.suppressions import Suppression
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
    def __init__(self, comments: Mapping[str, Sequence[Suppression]], selection: Selection) -> None:
        self._selection = selection
        self._by_path = {path: comments[path] for path in sorted(comments) if comments[path]}
        self._used: dict[tuple[str, int], set[str]] = {}
        spans: dict[tuple[str, str], list[tuple[Span, int]]] = {}
        for path, suppressions in self._by_path.items():
            for index, suppression in enumerate(suppressions):
                for (name, _), covered in zip(suppression.selectors, suppression.covers, strict=False):
                    spans.setdefault((path, name), []).append((covered, index))
        self._covers = {key: _Covers(found) for key, found in spans.items()}

    def unsuppressed(self, findings: Iterable[RawFinding]) -> list[RawFinding]:
        return [finding for finding in findings if finding.path not in self._by_path or not self._suppresses(finding)]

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

    def _suppresses(self, finding: RawFinding) -> bool:
        rule = self._selection.catalog.rule(finding.rule)
        is_suppressed = False
        for name in (rule.id, rule.group, "all", *rule.aliases):
            covers = self._covers.get((finding.path, name))
            if covers and (index := covers.comment_at(finding.span.start)) is not None:
                self._used.setdefault((finding.path, index), set()).add(name)
                is_suppressed = True
        return is_suppressed
