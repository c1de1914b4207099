"""The options that start a program. None has a variable or a setting: each must be typed."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import click

from skill_lint.executor.program import Program


@dataclass(frozen=True, kw_only=True)
class JudgeOptions:
    judge: str | None
    judge_timeout: float
    judge_output_limit: int
    record: bool
    fail_on_stale: bool


def program_options(role: str, summary: str) -> Callable[[Any], Any]:
    """--ROLE, with its time limit and its output limit."""
    seconds, size = click.FloatRange(min=0, min_open=True), click.IntRange(min=1)
    command = click.option(f"--{role}", metavar="COMMAND", help=summary)
    timeout = click.option(
        f"--{role}-timeout",
        type=seconds,
        default=300,
        show_default=True,
        metavar="SECONDS",
        help="The time limit of one answer.",
    )
    limit = click.option(
        f"--{role}-output-limit",
        type=size,
        default=1024 * 1024,
        show_default=True,
        metavar="BYTES",
        help="The most that one answer may hold.",
    )
    return lambda function: command(timeout(limit(function)))


@contextmanager
def running(role: str, command: str | None, seconds: float, most_bytes: int) -> Iterator[Program | None]:
    """The program has a session of its own and gets no signal of ours, so each must unwind through its clean-up."""
    if command is None:
        yield None
        return
    program = Program(role, command, seconds, most_bytes)
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    try:
        yield program
    finally:
        program.stop()
