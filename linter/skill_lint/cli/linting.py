"""Make a project or a linter from a command's options."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from skill_lint.cli.progress import Progress
from skill_lint.engine.linter import Linter
from skill_lint.engine.project import Project, open_project
from skill_lint.engine.scout import Scout

_LISTS = ("select", "ignore", "targets")
_SCALARS = ("profile", "show", "fail_on")


def names_in(values: Iterable[str]) -> list[str]:
    """The names given to an option that can be repeated, and that takes commas."""
    return ",".join(values).replace(",", " ").split()


def project_from(paths: Iterable[Path], options: dict[str, Any]) -> Project:
    """The project for `paths`, under whichever of the shared options a command has."""
    flags: dict[str, Any] = {name.replace("_", "-"): options[name] for name in _SCALARS if options.get(name)}
    for name in _LISTS:
        if words := names_in(options.get(name, ())):
            flags[name] = words
    return open_project(list(paths), options.get("config"), flags)


def linter_from(paths: Sequence[Path], options: dict[str, Any], scout: Scout | None = None) -> Linter:
    project, use_cache = project_from(paths, options), not options["no_cache"]
    is_one_off = not any(options.get(name) for name in ("fix", "diff", "since", "watch"))
    return Linter(
        project, use_cache=use_cache, is_one_off=is_one_off, jobs=options["jobs"] or 0, progress=Progress(), scout=scout
    )
