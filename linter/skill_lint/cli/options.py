"""Options that several commands share."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click
from click.shell_completion import CompletionItem

from skill_lint.engine.project import open_project
from skill_lint.errors import SkillLintError
from skill_lint.rulebook.catalog import Catalog, built_in_groups

Command = TypeVar("Command", bound=Callable[..., Any])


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


def searched(paths: Sequence[Path]) -> str:
    """The PATH arguments, for a message that nothing was found there."""
    return ", ".join(map(str, paths or [Path.cwd()]))


def complete_rules(context: click.Context, parameter: click.Parameter, typed: str) -> list[CompletionItem]:
    try:
        catalog = open_project().selection.catalog
    except SkillLintError:
        catalog = Catalog((), built_in_groups())
    earlier, comma, last = typed.rpartition(",")
    return [CompletionItem(earlier + comma + name) for name in catalog.selectors() if name.startswith(last)]


paths_argument = click.argument("paths", nargs=-1, type=click.Path(path_type=Path, readable=False), metavar="[PATH]...")
config_option: Callable[[Any], Any] = option(
    "--config", type=click.Path(path_type=Path), metavar="FILE", help="Read the settings from this file."
)
target_option: Callable[[Any], Any] = option(
    "--target", "targets", multiple=True, metavar="HOST", help="Check against this host. Can be repeated."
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
    option("--show", type=click.Choice(["warning", "info"]), help="The lowest severity to list.  [default: warning]"),
    option(
        "--fail-on",
        type=click.Choice(["error", "warning", "info"]),
        help="The lowest severity that exits 1.  [default: error]",
    ),
    option("--profile", type=click.Choice(["default", "strict"]), help="`strict` is the letter of the convention."),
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
