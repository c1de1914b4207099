"""Write to standard output and standard error."""

import errno
import io
import os
import sys
from collections.abc import Iterable
from typing import TextIO

import click

from skill_lint.errors import SkillLintError
from skill_lint.report.workflow import in_actions
from skill_lint.text.credentials import masked
from skill_lint.text.terminal import printable


def prepare_streams() -> None:
    """A console that is not UTF-8 gets escapes for what it cannot show, not an exception. A closed one is empty."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def use_colour() -> bool:
    return _is_terminal() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def is_unicode() -> bool:
    return ((sys.stdout and sys.stdout.encoding) or "").lower().startswith("utf")


def _is_terminal() -> bool:
    return sys.stdout.isatty()


def emit(text: str | bytes) -> None:
    """Write to stdout; bytes go out untouched. A reader that has gone away is not an error."""
    try:
        click.echo(masked(text) if isinstance(text, str) else text, nl=False, color=use_colour())
    except OSError as error:
        _discard(sys.stdout)
        # Windows reports a closed pipe as EINVAL.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise SkillLintError(f"The output cannot be written: {error.strerror}.") from error


def emit_patch(patch: bytes) -> None:
    """A patch must stay exact, so it is escaped only for a terminal. `git apply` skips the lines for the runner."""
    if _is_terminal():
        colours = {"+": "green", "-": "red", "@": "cyan"}
        for line in patch.decode(errors="surrogateescape").replace("\r\n", "\n").split("\n")[:-1]:
            emit(click.style(printable(line.expandtabs()), colours.get(line[:1])) + "\n")
    elif in_actions() and (b"::" in patch or b"##[" in patch):
        token = os.urandom(16).hex().encode()
        emit(b"::stop-commands::%s\n%s::%s::\n" % (token, patch, token))
    else:
        emit(patch)


def emit_lines(lines: Iterable[str]) -> None:
    emit("".join(f"{printable(line)}\n" for line in lines))


def tell(message: str) -> None:
    """One line of diagnostics, on stderr."""
    try:
        click.echo(f"skill-lint: {printable(masked(message))}", err=True)
    except OSError:
        _discard(sys.stderr)


def _discard(stream: TextIO) -> None:
    """Python flushes the stream again when it exits, and would fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
