"""`skill-lint test`."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

import click

from skill_lint.cli import console
from skill_lint.cli.options import ProjectOptions, as_record, config_option, paths_argument
from skill_lint.cli.output import ReportOptions, report_options, write_job_summary, write_report
from skill_lint.cli.programs import JudgeOptions, program_options, running
from skill_lint.cli.semantic import SemanticOptions, semantic_options
from skill_lint.cli.triggers import run_triggers
from skill_lint.cli.viewing import tell_unread
from skill_lint.engine.linter import Linter
from skill_lint.executor.agent import Agent
from skill_lint.executor.audit.audit import audit_all
from skill_lint.executor.evals import EvalOptions
from skill_lint.executor.output import contract, github, json, text
from skill_lint.executor.runner import Options, Runner, ScenarioResult
from skill_lint.executor.schedule import Mode
from skill_lint.executor.selection import select
from skill_lint.executor.suite import RunOptions, Suite
from skill_lint.gates.judge import Ask
from skill_lint.model.repository import Repository
from skill_lint.text.terminal import printable

_FORMATS = ("text", "json", "junit", "github")
_MODES = ("sequential", "parallel", "streaming", "interactive")


@dataclass(frozen=True, kw_only=True)
class ScenarioOptions(ProjectOptions, ReportOptions, SemanticOptions, JudgeOptions):
    keywords: str | None
    verbose: bool
    show_report: bool
    mutate: bool
    mode: Mode | None
    strict: bool
    log: Path | None
    agent: str | None
    agent_timeout: float
    agent_output_limit: int
    agent_input: str | None
    contract: bool
    evals: bool
    repeat: int
    min_pass_rate: float
    without_skill: bool
    triggers: bool


# No option here has a variable: --agent must be typed, and those of `check` name formats that `test` lacks.
@click.command("test", short_help="Run scenarios and evals.")
@paths_argument
@click.option(
    "-k", "keywords", metavar="EXPRESSION", help="Run the scenarios and evals whose name or file name matches."
)
@click.option("-v", "--verbose", is_flag=True, help="Show the trace of each run.")
@click.option("--show-report", is_flag=True, help="Show the final report of each run.")
@click.option("--mutate", is_flag=True, help="Put faults into each passing run, and report the gates that miss them.")
@click.option("--mode", type=click.Choice(_MODES), help="Run every scenario in this mode.")
@click.option("--strict", is_flag=True, help="Run every scenario as if it had `strict: true`.")
@report_options(_FORMATS, click.option)
@click.option("--log", type=click.Path(path_type=Path), metavar="FILE", help="Write every event, as JSON Lines.")
@click.option("--contract", is_flag=True, help="Test a harness on data made up from its own schemas and template.")
@click.option("--evals", is_flag=True, help="Run the skills' evals, and no scenario.")
@program_options("agent", "Take the steps' results and the evals' answers from this program.")
@click.option(
    "--agent-input",
    type=click.Choice(("json", "prompt")),
    help="What the agent reads.  [default: json for a scenario, prompt for an eval]",
)
@program_options("judge", "Have this program decide the gates and assertions that have no check.")
@click.option("--repeat", type=click.IntRange(1, 1000), default=1, metavar="N", help="Ask the agent each eval N times.")
@click.option(
    "--min-pass-rate",
    type=click.FloatRange(0, 1, min_open=True),
    default=1,
    show_default=True,
    metavar="SHARE",
    help="The share of an eval's runs that must pass.",
)
@click.option("--without-skill", is_flag=True, help="Also ask each eval without the skill, to show what it adds.")
@click.option("--record", is_flag=True, help="Keep what the agent and the judge gave, to be replayed.")
@click.option("--fail-on-stale", is_flag=True, help="Treat a recording that no longer fits the skill as an error.")
@click.option("--triggers", is_flag=True, help="Run the skills' trigger tests, and no scenario.")
@semantic_options
@config_option
@as_record(ScenarioOptions)
def command(options: ScenarioOptions) -> int:
    """Run scenarios and evals, to test a skill and its gates.

    A scenario is a *.scenario.yaml or *.scenario.json file, and evals are in evals/. Each PATH narrows which are run.
    """
    _refuse_idle_flags(options)
    project = options.project()
    repository = Linter(project).load()
    tell_unread(project, repository)
    if options.triggers:
        return _run_triggers(repository, options)
    runner = Runner(repository, project.selection.extensions.gates)
    with (
        running("agent", options.agent, options.agent_timeout, options.agent_output_limit) as agent,
        running("judge", options.judge, options.judge_timeout, options.judge_output_limit) as judge,
    ):
        ask = judge.ask if judge else None
        wishes = RunOptions(options.record, options.verbose, options.show_report, options.fail_on_stale)
        if options.contract:
            return _run_contract(runner, ask, wishes, options)
        chosen = select(repository, options.keywords, options.searched, evals_only=options.evals, is_live=bool(agent))
        confirm = _confirm if options.mode == "interactive" else None
        for_steps = Agent(agent, options.agent_input == "prompt") if agent else None
        for_evals = Agent(agent, options.agent_input != "json") if agent else None
        embedder = options.embedder(repository.root)
        suite = Suite(
            runner, Options(options.mode, options.strict, confirm, for_steps, options.mutate, embedder, ask), wishes
        )
        evals = EvalOptions(for_evals, options.repeat, options.min_pass_rate, options.without_skill)
        _run(suite, suite.run_all(chosen, evals), options)
    return suite.exit_code


def _refuse_idle_flags(options: ScenarioOptions) -> None:
    of_agent = {
        "--repeat": options.repeat > 1,
        "--without-skill": options.without_skill,
        "--agent-input": options.agent_input,
    }
    of_scenarios = {"--mode": options.mode, "--strict": options.strict, "--log": options.log}
    of_both = {**of_scenarios, "-k": options.keywords, "--agent": options.agent, "--evals": options.evals}
    others = {"--mutate": options.mutate, "--judge": options.judge, "--contract": options.contract}
    others["the github format"] = "github" in (options.format_name, *dict(options.reports))
    if options.record and options.agent is None and options.judge is None:
        raise click.UsageError("--record needs --agent or --judge, whose results it writes down.")
    refusals: Sequence[tuple[object, Mapping[str, object], str]] = (
        (options.agent is None, of_agent, "{} needs --agent."),
        (options.triggers, {**of_both, **others}, "--triggers runs no scenario, so {} does not apply to it."),
        (options.contract, of_both, "--contract runs no scenario and no eval, so {} does not apply to it."),
        (options.evals, of_scenarios, "--evals runs no scenario, so {} does not apply to it."),
    )
    for holds, flags, message in refusals:
        if holds and (flag := next((name for name, value in flags.items() if value), None)):
            raise click.UsageError(message.format(flag))


def _run(suite: Suite, results: Iterable[ScenarioResult], options: ScenarioOptions) -> None:
    name = options.chosen_format
    terminal, log = text.Text(suite, use_colour=console.use_colour()), []
    for result in results:
        log += [json.log_lines(result)] if options.log else []
        if name == "text":
            console.emit(terminal.scenario(result))
    console.emit(terminal.ending() if name == "text" else _render(name, suite))
    if name == "github":
        write_job_summary(github.summary_markdown(suite))
    for format_name, file in options.reports:
        write_report(file, _render(format_name, suite))
    if options.log:
        write_report(options.log, "".join(log))


def _run_contract(runner: Runner, judge: Ask | None, wishes: RunOptions, options: ScenarioOptions) -> int:
    audits = audit_all(runner, judge, wishes, options.searched)
    console.emit(contract.render(options.chosen_format, audits, runner.repository.root, wishes))
    for format_name, file in options.reports:
        write_report(file, click.unstyle(contract.render(format_name, audits, runner.repository.root, wishes)))
    return int(any(audit.has_defects for audit in audits))


def _run_triggers(repository: Repository, options: ScenarioOptions) -> int:
    run = run_triggers(repository, options.embedder(repository.root))
    console.emit(run.render(options.format_name or "text"))
    for format_name, file in options.reports:
        write_report(file, click.unstyle(run.render(format_name)))
    return int(run.failed > 0)


def _render(name: str, suite: Suite) -> str:
    rendered: str = import_module(f"skill_lint.executor.output.{name}").render(suite)
    return rendered


def _confirm(step: str) -> bool:
    """The end of the input is a yes, so that the mode also works where nobody is there to ask."""
    click.echo(f"Run {printable(step)}? [Y/n] ", nl=False, err=True)
    answer = sys.stdin.readline() if sys.stdin else ""
    if not answer:
        click.echo(err=True)
    return not answer.strip().lower().startswith("n")
