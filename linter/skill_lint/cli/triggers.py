"""`skill-lint test --triggers`."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import click

from skill_lint.errors import SkillLintError
from skill_lint.model.repository import Repository
from skill_lint.report.json_text import json_text
from skill_lint.report.junit_xml import JUnitCase, render_suites
from skill_lint.report.paths import Relative, shown_paths
from skill_lint.resolver.ranking import Embedder
from skill_lint.resolver.trigger_files import read_trigger_tests
from skill_lint.resolver.triggers import TriggerResult, judge_triggers
from skill_lint.text.terminal import printable
from skill_lint.text.wording import counted, quoted


class TriggerRun(NamedTuple):
    relative: Relative
    results: Sequence[TriggerResult]
    model: str | None

    @property
    def failed(self) -> int:
        return sum(not result.passed for result in self.results)

    @property
    def notice(self) -> str:
        basis = f"keywords and {self.model}" if self.model else "keywords alone"
        return f"This is an approximation: skills are ranked by {basis}, and a host's model may choose otherwise."

    def render(self, format_name: str) -> str:
        """As text, json or junit."""
        return {"text": self._text, "json": self._json, "junit": self._junit}[format_name]()

    def _text(self) -> str:
        lines = []
        for (path, skill), results in groupby(self.results, lambda result: (result.test.path, result.test.skill)):
            lines.append(click.style(printable(f"{skill.name} ({self.relative(path)})"), bold=True))
            for result in results:
                mark = click.style("pass", fg="green") if result.passed else click.style("FAIL", fg="red", bold=True)
                lines.append(f"  {mark}  {_expectation(result):18}  {printable(quoted(result.test.query, 70))}")
                if not result.passed:
                    lines.append(printable(f"        {self.relative(path)}:{result.test.line}: {result.reason}"))
            lines.append("")
        total = len(self.results)
        lines += [f"{counted(total, 'trigger test')}: {total - self.failed} passed, {self.failed} failed."]
        return "\n".join((*lines, printable(self.notice), ""))

    def _json(self) -> str:
        tests = [
            {
                "path": self.relative(result.test.path),
                "line": result.test.line,
                "skill": result.test.skill.name,
                "query": result.test.query,
                "should_trigger": result.test.should_trigger,
                "triggered": result.triggered,
                "passed": result.passed,
                "score": round(result.match.score, 4),
                "rank": result.rank,
                "ranked": result.ranked,
                "rival": result.rival and {"name": result.rival.skill.name, "score": round(result.rival.score, 4)},
                "reason": result.reason,
            }
            for result in self.results
        ]
        summary = {"tests": len(tests), "passed": len(tests) - self.failed, "failed": self.failed}
        return json_text({"version": 1, "approximation": True, "model": self.model, "summary": summary, "tests": tests})

    def _junit(self) -> str:
        suites: dict[str, list[JUnitCase]] = {}
        for result in self.results:
            test, outcome = result.test, result.reason
            case = JUnitCase(f"{_expectation(result)}: {test.query}", file=self.relative(test.path), line=test.line)
            if not result.passed:
                case = case._replace(result="failure", message=outcome, detail=(outcome, self.notice), kind="trigger")
            suites.setdefault(test.skill.name, []).append(case)
        return render_suites("skill-lint trigger tests (an approximation)", suites)


def run_triggers(repository: Repository, embedder: Embedder | None = None) -> TriggerRun:
    """Run the trigger tests in the reported paths. Raises `SkillLintError` if there are none."""
    tests = read_trigger_tests(repository)
    if not tests:
        raise SkillLintError(
            "No trigger tests found. Put a list of `query` and `should_trigger` in a skill's evals/eval_queries.json."
        )
    results = list(judge_triggers(repository, tests, embedder))
    return TriggerRun(shown_paths(repository.root), results, embedder.name if embedder else None)


def _expectation(result: TriggerResult) -> str:
    return "should trigger" if result.test.should_trigger else "should not trigger"
