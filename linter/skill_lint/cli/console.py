"""Write to standard output and standard error."""

import io
import os
import sys

import click

from skill_lint.text.terminal import printable


def prepare_streams() -> None:
    """A console that is not UTF-8 gets escapes for what it cannot show, not an exception."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def use_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def emit(text: str | bytes) -> None:
    """Write to stdout; bytes go out untouched. A reader that has gone away is not an error."""
    try:
        click.echo(text, nl=False, color=use_colour())
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def tell(message: str) -> None:
    """One line of diagnostics, on stderr."""
    click.echo(f"skill-lint: {printable(message)}", err=True)
