"""Options that several commands share."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click
from click.shell_completion import CompletionItem

from skill_lint.engine.project import Project, open_project
from skill_lint.errors import SkillLintError
from skill_lint.rulebook.catalog import Catalog, built_in_groups

Command = TypeVar("Command", bound=Callable[..., Any])
_LISTS = ("select", "ignore", "targets")
_SCALARS = ("profile", "show", "fail_on")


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


def names_in(values: Iterable[str]) -> list[str]:
    """The names given to an option that can be repeated, and that takes commas."""
    return ",".join(values).replace(",", " ").split()


def searched(paths: Sequence[Path]) -> str:
    """The PATH arguments, for a message that nothing was found there."""
    return ", ".join(map(str, paths or [Path.cwd()]))


def complete_rules(context: click.Context, parameter: click.Parameter, typed: str) -> list[CompletionItem]:
    try:
        catalog = open_project(use_cache=True).selection.catalog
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


def project_from(paths: Iterable[Path], options: dict[str, Any]) -> Project:
    """The project for `paths`, under whichever of the options above a command has."""
    flags: dict[str, Any] = {name.replace("_", "-"): options[name] for name in _SCALARS if options.get(name)}
    for name in _LISTS:
        if words := names_in(options.get(name, ())):
            flags[name] = words
    return open_project(list(paths), options.get("config"), flags, use_cache=not options.get("no_cache", True))
