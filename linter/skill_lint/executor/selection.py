"""Which scenarios and evals are run, and the expression of `-k`."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from skill_lint.errors import SkillLintError
from skill_lint.model.evals import EvalCase, EvalReader, eval_files
from skill_lint.model.inputs import recording_of
from skill_lint.model.repository import Repository
from skill_lint.model.scenarios.read import scenario_name
from skill_lint.model.scenarios.types import ScenarioError
from skill_lint.text import paths
from skill_lint.text.patterns import pattern
from skill_lint.text.problem import Problem
from skill_lint.text.wording import counted, quoted

_OPERATOR = pattern(r"([()]|(?<![^\s()])(?:and|or|not)(?![^\s()]))")
_RUN_EVALS = "Run them with `skill-lint test --evals --agent 'claude -p' --judge 'claude -p' --record`, or the like."
_MARKS = ("(", ")", "and", "or", "not")


class Chosen(NamedTuple):
    """`unreadable` are files of evals, and `notes` say what was left out."""

    scenarios: Sequence[str]
    evals: Sequence[EvalCase]
    unreadable: Mapping[str, Sequence[Problem]]
    deselected: int
    notes: Sequence[str]


def select(repository: Repository, keywords: str | None, searched: str, *, evals_only: bool, is_live: bool) -> Chosen:
    """Evals that were never recorded need an agent, and beside scenarios --evals too. Raises `SkillLintError`."""
    scenarios = [] if evals_only else list(filter(repository.is_reported, repository.scenarios.paths))
    files = eval_files(repository)
    runnable = [path for path in files if (is_live and not scenarios) or repository.listing.is_file(recording_of(path))]
    cases, unreadable = list[EvalCase](), dict[str, Sequence[Problem]]()
    for path in runnable if scenarios or runnable else files:
        try:
            cases += EvalReader(repository, path).cases()
        except ScenarioError as error:
            unreadable[path] = error.problems
    if not (scenarios or runnable):
        raise SkillLintError(_next_step(repository, searched, cases, unreadable, evals_only=evals_only))
    left = len(files) - len(runnable)
    notes = [f"Not run: {counted(left, 'file')} of evals with no recording. {_RUN_EVALS}"] if left else []
    matches, total = selector(keywords) if keywords else lambda _: True, len(scenarios) + len(cases) + len(unreadable)
    scenarios = [path for path in scenarios if matches(f"{scenario_name(repository.data(path))}\n{paths.name(path)}")]
    cases = [case for case in cases if matches(f"{case.name}\n{case.skills[0].name}\n{paths.name(case.path)}")]
    unreadable = {path: problems for path, problems in unreadable.items() if matches(path)}
    kept = len(scenarios) + len(cases) + len(unreadable)
    if not kept:
        noun = "scenario or eval" if runnable else "scenario"
        raise SkillLintError(
            f"No {noun} matches -k {quoted(keywords)}, of {total if runnable else counted(total, noun)}."
        )
    return Chosen(scenarios, cases, unreadable, total - kept, notes)


def _next_step(
    repository: Repository,
    searched: str,
    cases: Sequence[EvalCase],
    unreadable: Mapping[str, Sequence[Problem]],
    *,
    evals_only: bool,
) -> str:
    if cases or unreadable:
        files = counted(len({case.path for case in cases}), "file")
        lines = [f"Found {counted(len(cases), 'eval')} in {files}, and no recording to replay. {_RUN_EVALS}"] * bool(
            cases
        )
        for problem, *_ in unreadable.values():
            line, column = repository.source(problem.path).position(problem.span.start)
            lines.append(f"{problem.path}:{line}:{column}: {problem.message} {problem.help}")
        return "\n".join(lines)
    if evals_only:
        return f"No eval found in {searched}. `skill-lint new --scenarios` writes a skill's first evals/evals.json."
    at_once = "`skill-lint test --contract` tests a harness as it is, and " * bool(repository.harnesses)
    return (
        f"No scenario found in {searched}, and no eval. A scenario is a *.scenario.yaml or *.scenario.json file, "
        "usually in tests/scenarios/; ignored and excluded files do not count. "
        f"Next: {at_once}`skill-lint new --scenarios` writes starters."
    )


def selector(expression: str) -> Callable[[str], bool]:
    """Phrases joined by `and`, `or`, `not` and brackets, in any case. What is no such expression is one phrase."""
    tokens = [token.strip() for token in _OPERATOR.split(expression) if token.strip()]

    def matches(text: str) -> bool:
        reader = _ExpressionReader(tokens, text.casefold())
        try:
            value = reader.either()
            reader.take("")
        except (ValueError, RecursionError):
            return expression.strip().casefold() in text.casefold()
        return value

    return matches


class _ExpressionReader:
    def __init__(self, tokens: list[str], text: str) -> None:
        self._pending = ["", *reversed(tokens)]
        self._text = text

    def take(self, wanted: str) -> None:
        if not self._skip(wanted):
            raise ValueError(wanted)

    def either(self) -> bool:
        value = self._both()
        while self._skip("or"):
            value |= self._both()
        return value

    def _both(self) -> bool:
        value = self._operand()
        while self._skip("and"):
            value &= self._operand()
        return value

    def _operand(self) -> bool:
        if self._skip("not"):
            return not self._operand()
        if self._skip("("):
            value = self.either()
            self.take(")")
            return value
        if self._pending[-1] in ("", *_MARKS):
            raise ValueError(self._pending[-1])
        return self._pending.pop().casefold() in self._text

    def _skip(self, token: str) -> bool:
        is_next = self._pending[-1] == token
        if is_next:
            self._pending.pop()
        return is_next
