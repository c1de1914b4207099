"""Write to standard output and standard error."""

import errno
import io
import os
import sys
from typing import TextIO

from skill_lint.errors import SkillLintError
from skill_lint.report.workflow import in_actions
from skill_lint.text.terminal import printable, styled


def prepare_streams() -> None:
    """A console that is not UTF-8 gets escapes for what it cannot show, not an exception."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def use_colour() -> bool:
    return _is_terminal() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def is_unicode() -> bool:
    return (sys.stdout.encoding or "").lower().startswith("utf")


def _is_terminal() -> bool:
    return sys.stdout is not None and sys.stdout.isatty()


def emit(text: str | bytes) -> None:
    """Write to stdout; bytes go out untouched. A reader that has gone away is not an error."""
    try:
        _write(sys.stdout, text, has_colour=use_colour())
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
            emit(styled(printable(line.expandtabs()), colours.get(line[:1])) + "\n")
    elif in_actions() and (b"::" in patch or b"##[" in patch):
        token = os.urandom(16).hex().encode()
        emit(b"::stop-commands::%s\n%s::%s::\n" % (token, patch, token))
    else:
        emit(patch)


def tell(message: str) -> None:
    """One line of diagnostics, on stderr."""
    try:
        _write(sys.stderr, f"skill-lint: {printable(message)}\n", has_colour=False)
    except OSError:
        _discard(sys.stderr)


def _write(stream: TextIO | None, text: str | bytes, *, has_colour: bool) -> None:
    """click is imported only for bytes, other encodings, and colours that need stripping or translating."""
    is_utf8 = stream is not None and stream.encoding == "utf-8"
    if stream and is_utf8 and isinstance(text, str) and ("\x1b" not in text or (has_colour and os.name != "nt")):
        stream.write(text)
        stream.flush()
    else:
        import click

        click.echo(text, nl=False, err=stream is not sys.stdout, color=has_colour)


def _discard(stream: TextIO) -> None:
    """Python flushes the stream again when it exits, and would fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
