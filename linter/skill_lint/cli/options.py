"""Options that several commands share: their records, and how click fills them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

import click
from click.shell_completion import CompletionItem

from skill_lint.cli.progress import Progress
from skill_lint.engine.linter import Linter
from skill_lint.engine.project import Project, open_project
from skill_lint.errors import SkillLintError
from skill_lint.rulebook.catalog import Catalog

Command = TypeVar("Command", bound=Callable[..., Any])
Record = TypeVar("Record")


@dataclass(frozen=True, kw_only=True)
class ProjectOptions:
    """The options that choose the paths and the settings. A command that lacks one gets its default."""

    paths: Sequence[Path] = ()
    config: Path | None = None
    select: Sequence[str] = ()
    ignore: Sequence[str] = ()
    targets: Sequence[str] = ()
    profile: str | None = None
    show: str | None = None
    fail_on: str | None = None

    def project(self, *paths: Path, use_cache: bool = False) -> Project:
        """The project around `paths`, or else around those of the command line."""
        flags = {
            "select": names_in(self.select),
            "ignore": names_in(self.ignore),
            "targets": names_in(self.targets),
            "profile": self.profile,
            "show": self.show,
            "fail-on": self.fail_on,
        }
        return open_project(
            paths or self.paths, self.config, {key: value for key, value in flags.items() if value}, use_cache=use_cache
        )

    @property
    def searched(self) -> str:
        """The PATH arguments, for a message that nothing was found there."""
        return ", ".join(map(str, self.paths or [Path.cwd()]))


@dataclass(frozen=True, kw_only=True)
class LintOptions(ProjectOptions):
    baseline: Path | None
    allow_empty: bool
    no_cache: bool
    jobs: int | None

    def linter(self) -> Linter:
        return Linter(
            self.project(use_cache=not self.no_cache),
            use_cache=not self.no_cache,
            jobs=self.jobs or 0,
            progress=Progress(),
        )


def as_record(record: Callable[..., Record]) -> Callable[[Callable[[Record], int | None]], Callable[..., int | None]]:
    """Hand a command all that click has parsed, as one record."""
    return lambda command: wraps(command)(lambda **values: command(record(**values)))


def names_in(values: Iterable[str]) -> list[str]:
    """The names given to an option that can be repeated, and that takes commas."""
    return ",".join(values).replace(",", " ").split()


def option(*names: str, **attributes: Any) -> Callable[[Command], Command]:
    """A click option that `SKILL_LINT_<NAME>` can also set."""
    variable = "SKILL_LINT_" + names[0].lstrip("-").replace("-", "_").upper()
    return click.option(*names, envvar=variable, **attributes)


def together(*decorators: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def format_option(*formats: str) -> Callable[[Any], Any]:
    """The first is the default. It has no variable, since `SKILL_LINT_FORMAT` names a format of `check`."""
    return click.option(
        "--format",
        "format_name",
        type=click.Choice(formats),
        default=formats[0],
        show_default=True,
        help="The format of the output.",
    )


def complete_rules(context: click.Context, parameter: click.Parameter, typed: str) -> list[CompletionItem]:
    try:
        catalog = open_project().selection.catalog
    except SkillLintError:
        catalog = Catalog()
    earlier, comma, last = typed.rpartition(",")
    return [CompletionItem(earlier + comma + name) for name in catalog.selectors() if name.startswith(last)]


paths_argument = click.argument("paths", nargs=-1, type=click.Path(path_type=Path, readable=False), metavar="[PATH]...")
config_option: Callable[[Any], Any] = option(
    "--config", type=click.Path(path_type=Path), metavar="FILE", help="Read the settings from this file."
)
target_option: Callable[[Any], Any] = option(
    "--target",
    "targets",
    multiple=True,
    metavar="HOST",
    help="Check against this host, such as `claude-code` or `codex`. Can be repeated.",
)
rule_options: Callable[[Any], Any] = together(
    option(
        "--select",
        multiple=True,
        metavar="RULE",
        shell_complete=complete_rules,
        help="Run only these rules or groups. Separate them with commas, or repeat the option.",
    ),
    option(
        "--ignore", multiple=True, metavar="RULE", shell_complete=complete_rules, help="Skip these rules or groups."
    ),
    option(
        "--show",
        type=click.Choice(["error", "warning", "info"]),
        help="The lowest severity to list.  [default: warning]",
    ),
    option(
        "--fail-on",
        type=click.Choice(["error", "warning", "info"]),
        help="The lowest severity that exits 1.  [default: error]",
    ),
    option(
        "--profile",
        type=click.Choice(["default", "strict"]),
        help="`strict` adds rules of style, turns advice into warnings, and fails on them.",
    ),
    target_option,
    config_option,
)
baseline_option: Callable[[Any], Any] = option(
    "--baseline",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="The file of known findings.  [default: skill-lint-baseline.json in the root]",
)
linter_options: Callable[[Any], Any] = together(
    option("--allow-empty", is_flag=True, help="Succeed when there is no skill to check."),
    option("--no-cache", is_flag=True, help="Neither read nor write the cache."),
    option("--jobs", type=click.IntRange(min=1), metavar="N", help="Use at most this many processes."),
)
