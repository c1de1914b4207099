"""The entry point: find the command, run it, and turn every failure into a message and an exit code."""

import os
import sys
from importlib import import_module
from pkgutil import iter_modules

import click
from click.shell_completion import CompletionItem

from skill_lint.cli import commands, console
from skill_lint.engine.collector import relax_collector, spare_last_collection
from skill_lint.errors import SkillLintError, explaining_system_errors
from skill_lint.version import __version__

_OWN_OPTIONS = ("-h", "--help", "--version")
_DEFAULT = "check"
_INTERRUPTED = 130


class _Commands(click.Group):
    """Imports a subcommand only when it is used. Anything that is not a subcommand goes to `check`."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{commands.__name__}.{cmd_name}").command
        return command

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        default = self.get_command(ctx, _DEFAULT)
        if default and incomplete.startswith("-"):
            return default.shell_complete(click.Context(default, ctx), incomplete)
        return super().shell_complete(ctx, incomplete)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        names_command = bool(args) and args[0] in (*self.list_commands(ctx), *_OWN_OPTIONS)
        completes_command = ctx.resilient_parsing and not args
        return super().parse_args(ctx, args if names_command or completes_command else [_DEFAULT, *args])


@click.group(
    cls=_Commands,
    subcommand_metavar="[COMMAND] [ARGS]...",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Exit codes: 0 nothing failed, 1 findings or a failed scenario or gate, 2 the job could not be done.",
)
@click.version_option(__version__, message="skill-lint %(version)s")
def _cli() -> None:
    """Lint repositories of AI-agent skills.

    Without a command, `skill-lint [PATH]...` runs `check`. See `skill-lint check --help` for --fix and
    the other options.
    """


def main() -> None:
    relax_collector()
    console.prepare_streams()
    code = run(sys.argv[1:])
    spare_last_collection()
    sys.exit(code)


def run(arguments: list[str]) -> int:
    try:
        with explaining_system_errors():
            return _invoke(arguments)
    except (click.Abort, KeyboardInterrupt):
        console.tell("interrupted.")
        return _INTERRUPTED
    except SkillLintError as error:
        console.tell(f"error: {error}")
    except Exception as error:
        if os.environ.get("SKILL_LINT_DEBUG"):
            raise
        console.tell(f"internal error: {type(error).__name__}: {error}")
        console.tell("This is a bug. Set SKILL_LINT_DEBUG=1 for the traceback, and please report it.")
    return 2


def _invoke(arguments: list[str]) -> int:
    """A command gives its exit code by returning it."""
    try:
        return _cli.main(arguments, prog_name="skill-lint", standalone_mode=False, windows_expand_args=False) or 0
    except click.ClickException as error:
        error.show()
        return 2
    finally:
        # What click wrote itself, such as the help, may be stuck in the buffer.
        console.emit("")
