"""What `init` and `new` share."""

from pathlib import Path

from skill_lint.cli import console
from skill_lint.report.paths import path_from
from skill_lint.scaffold.changes import Changes
from skill_lint.text.terminal import printable


def tell_changes(changes: Changes) -> None:
    """Say what was done to each file, and what is left to do."""
    done = (f"{verb} {path_from(Path.cwd(), file)}" for verb, file in changes.listing())
    console.emit("".join(f"{printable(line)}\n" for line in (*done, *changes.advice)))
