"""`skill-lint test`."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

import click

from skill_lint.cli import console
from skill_lint.cli.options import ProjectOptions, as_record, config_option, paths_argument
from skill_lint.cli.output import ReportOptions, report_options, write_job_summary, write_report
from skill_lint.cli.semantic import SemanticOptions, semantic_options
from skill_lint.cli.triggers import run_triggers
from skill_lint.engine.linter import Linter
from skill_lint.errors import SkillLintError
from skill_lint.executor.agent import Agent
from skill_lint.executor.output import github, json, text
from skill_lint.executor.runner import Options, Runner
from skill_lint.executor.schedule import Mode
from skill_lint.executor.selection import selector
from skill_lint.executor.suite import RunOptions, Suite
from skill_lint.model.repository import Repository
from skill_lint.model.scenarios.read import scenario_name
from skill_lint.text.paths import name as file_name
from skill_lint.text.terminal import printable
from skill_lint.text.wording import counted, quoted

_FORMATS = ("text", "json", "junit", "github")
_MODES = ("sequential", "parallel", "streaming", "interactive")


@dataclass(frozen=True, kw_only=True)
class ScenarioOptions(ProjectOptions, ReportOptions, SemanticOptions):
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
    record: bool
    fail_on_stale: bool
    triggers: bool


# No option here has a variable: --agent must be typed, and those of `check` name formats that `test` lacks.
@click.command("test")
@paths_argument
@click.option("-k", "keywords", metavar="EXPRESSION", help="Run the scenarios whose name or file name matches.")
@click.option("-v", "--verbose", is_flag=True, help="Show the trace of each run.")
@click.option("--show-report", is_flag=True, help="Show the final report of each run.")
@click.option("--mutate", is_flag=True, help="Damage each passing run, and report the gates that stay green.")
@click.option("--mode", type=click.Choice(_MODES), help="Run every scenario in this mode.")
@click.option("--strict", is_flag=True, help="Run every scenario as if it set `strict`.")
@report_options(_FORMATS, click.option)
@click.option("--log", type=click.Path(path_type=Path), metavar="FILE", help="Write every event, as JSON Lines.")
@click.option("--agent", metavar="COMMAND", help="Take the steps' results from this program, not from the scenario.")
@click.option(
    "--agent-timeout",
    type=click.FloatRange(min=0, min_open=True),
    default=300,
    show_default=True,
    metavar="SECONDS",
    help="The time limit of one attempt.",
)
@click.option(
    "--agent-output-limit",
    type=click.IntRange(min=1),
    default=1024 * 1024,
    show_default=True,
    metavar="BYTES",
    help="The most that one attempt may write.",
)
@click.option("--record", is_flag=True, help="Write what the agent gave into each scenario.")
@click.option("--fail-on-stale", is_flag=True, help="Treat a recording whose skill text has changed as an error.")
@click.option("--triggers", is_flag=True, help="Run the skills' trigger tests, and no scenario.")
@semantic_options
@config_option
@as_record(ScenarioOptions)
def command(options: ScenarioOptions) -> int:
    """Run scenarios, to prove that a skill's gates work.

    A scenario is a *.scenario.yaml or *.scenario.json file. Each PATH narrows which of them are run.
    """
    if options.record and options.agent is None:
        raise click.UsageError("--record needs --agent, whose results it writes down.")
    project = options.project()
    repository = Linter(project).load()
    if options.triggers:
        return _run_triggers(repository, options)
    found, selected = _scenarios(repository, options)
    embedder = options.embedder(repository.root)
    with _agent(options) as agent:
        confirm = _confirm if options.mode == "interactive" else None
        suite = Suite(
            Runner(repository, project.selection.extensions.gates),
            Options(options.mode, options.strict, confirm, agent, options.mutate, embedder),
            RunOptions(options.record, options.verbose, options.show_report, options.fail_on_stale),
        )
        suite.deselected = len(found) - len(selected)
        _run(suite, selected, options)
    return suite.exit_code


def _scenarios(repository: Repository, options: ScenarioOptions) -> tuple[list[str], list[str]]:
    """Those that are found, and those of them that are selected."""
    found = list(filter(repository.is_reported, repository.scenarios.paths))
    if not found:
        raise SkillLintError(
            f"No scenario found in {options.searched}. A scenario is a *.scenario.yaml or "
            "*.scenario.json file, usually in tests/scenarios/; ignored and excluded files do not count. "
            "In a harness, `skill-lint new --scenarios` writes starters."
        )
    if not options.keywords:
        return found, found
    matches = selector(options.keywords)
    selected = [path for path in found if matches(f"{scenario_name(repository.data(path))}\n{file_name(path)}")]
    if not selected:
        raise SkillLintError(
            f"No scenario matches -k {quoted(options.keywords)}, of {counted(len(found), 'scenario')}."
        )
    return found, selected


def _run(suite: Suite, paths: list[str], options: ScenarioOptions) -> None:
    name = options.chosen_format
    terminal, log = text.Text(suite, use_colour=console.use_colour()), []
    for path in paths:
        result = suite.run(suite.repository.data(path))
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


def _run_triggers(repository: Repository, options: ScenarioOptions) -> int:
    flags = {
        "-k": options.keywords,
        "--mutate": options.mutate,
        "--mode": options.mode,
        "--strict": options.strict,
        "--log": options.log,
        "--agent": options.agent,
    }
    given = [flag for flag, value in flags.items() if value]
    given += ["the github format"] * ("github" in (options.format_name, *dict(options.reports)))
    if given:
        raise click.UsageError(f"--triggers runs no scenario, so {given[0]} does not apply to it.")
    run = run_triggers(repository, options.embedder(repository.root))
    console.emit(run.render(options.format_name or "text"))
    for format_name, file in options.reports:
        write_report(file, click.unstyle(run.render(format_name)))
    return int(run.failed > 0)


def _render(name: str, suite: Suite) -> str:
    rendered: str = import_module(f"skill_lint.executor.output.{name}").render(suite)
    return rendered


@contextmanager
def _agent(options: ScenarioOptions) -> Iterator[Agent | None]:
    """The agent has a session of its own and gets no signal of ours, so each must unwind through its clean-up."""
    if options.agent is None:
        yield None
        return
    agent = Agent(options.agent, options.agent_timeout, options.agent_output_limit)
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    try:
        yield agent
    finally:
        agent.stop()


def _confirm(step: str) -> bool:
    """The end of the input is a yes, so that the mode also works where nobody is there to ask."""
    click.echo(f"Run {printable(step)}? [Y/n] ", nl=False, err=True)
    answer = sys.stdin.readline() if sys.stdin else ""
    if not answer:
        click.echo(err=True)
    return not answer.strip().lower().startswith("n")
