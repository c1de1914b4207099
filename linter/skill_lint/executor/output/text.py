"""The report for a terminal: a line for each scenario as it ends, then the failures, the coverage and the sums."""

from collections.abc import Iterable, Iterator

from click import style

from skill_lint.executor.coverage import Coverage, GateCoverage
from skill_lint.executor.output import lines
from skill_lint.executor.results import Evaluation
from skill_lint.executor.runner import ScenarioResult
from skill_lint.executor.suite import RunOptions, Suite
from skill_lint.report.columns import columns
from skill_lint.report.paths import shown_paths
from skill_lint.text.terminal import printable

_COLOURS = {"passed": "green", "failed": "red", "error": "red"}
_RULE_WIDTH = 79


class Text:
    def __init__(self, suite: Suite, *, use_colour: bool = False) -> None:
        self._suite = suite
        self._use_colour = use_colour
        self._relative = shown_paths(suite.repository.root)

    def scenario(self, result: ScenarioResult) -> str:
        word = self._coloured(f"{result.outcome.upper():<6}", _COLOURS[result.outcome])
        stale = self._coloured(" (stale)", "yellow") if result.stale else ""
        wishes, details = self._suite.wishes, list[str]()
        if result.run and wishes.keeps_events:
            details += [*lines.trace_lines(result.run), ""]
        if result.run and wishes.keeps_reports:
            details += [*(result.run.report or "There is no report.").expandtabs().splitlines(), ""]
        if result.evaluation:
            details += _evaluation_lines(result.evaluation, wishes)
        title = printable(f"{self._relative(result.path)}: {result.name}")
        return f"{word} {title}{stale}\n" + _plain(f"    {line}".rstrip() for line in details)

    def ending(self) -> str:
        suite, parts = self._suite, []
        for result in (result for result in suite.results if result.outcome != "passed"):
            parts += [self._rule(result.name, "red"), _plain(lines.problem_lines(result, self._relative))]
        warnings = [line for result in suite.results for line in lines.warning_lines(result, self._relative)]
        warnings += (line for fault in suite.warnings() for line in lines.fault_lines(fault, self._relative))
        if warnings:
            parts += [self._rule("Warnings", "yellow"), _plain(warnings)]
        if survivors := [line for each in suite.survivors() for line in lines.survivor_lines(each, self._relative)]:
            parts += [self._rule("Gates that stay green", "red"), _plain(survivors)]
        return "".join((*parts, self.sums()))

    def sums(self) -> str:
        parts = []
        for coverage in self._suite.coverage.values():
            parts += [self._rule(f"Coverage of {coverage.plan.lead.name}"), _plain(self._coverage(coverage))]
        *sums, verdict = lines.summary_lines(self._suite)
        colour = "red" if self._suite.exit_code else "green"
        return "".join((*parts, "\n", _plain(sums), self._coloured(verdict, colour), "\n"))

    def _coverage(self, coverage: Coverage) -> Iterator[str]:
        header = ["Gate", "Seen to pass", "Seen to fail", "Unchecked"]
        header += ["Mutations caught"] if self._suite.options.mutates else []
        rows = [[name, *_cells(gate)][: len(header)] for name, gate in coverage.gates.items()]
        yield from columns([header, *rows]) if rows else ["It declares no gate."]
        yield f"Steps that never ran: {', '.join(coverage.never_ran) or 'none'}."
        if derived := coverage.plan.derived():
            yield "Derived from the skill's text:"
            for name, checks in derived.items():
                yield from (f"  {name}: {each._replace(path=self._relative(each.path))}" for each in checks)

    def _rule(self, title: str, colour: str | None = None) -> str:
        return "\n" + self._coloured(f"--- {printable(title)} ".ljust(_RULE_WIDTH, "-"), colour) + "\n"

    def _coloured(self, text: str, colour: str | None) -> str:
        return style(text, fg=colour, bold=True) if self._use_colour else text


def render(suite: Suite) -> str:
    text = Text(suite)
    return "".join((*map(text.scenario, suite.results), text.ending()))


def _evaluation_lines(evaluation: Evaluation, wishes: RunOptions) -> Iterator[str]:
    if len(evaluation.with_skill) > 1 or evaluation.without_skill:
        yield f"Passed: {lines.pass_rates([evaluation])}."
    for run in evaluation.with_skill:
        if wishes.keeps_events:
            yield from (f"{each.status:<9}  {' '.join(each.text.split())}: {each.message}" for each in run.assertions)
        if wishes.keeps_reports:
            yield from (*run.answer.expandtabs().splitlines(), "")


def _cells(gate: GateCoverage) -> list[str]:
    seen = [f"yes ({count:,})" if count else "no" for count in (gate.passes, gate.failures)]
    tried = gate.caught + gate.survived
    return [*seen, f"{gate.statuses['unchecked']:,}", f"{gate.caught:,} of {tried:,}" if tried else "none tried"]


def _plain(raw: Iterable[str]) -> str:
    return "".join(f"{printable(line)}\n" for line in raw)
