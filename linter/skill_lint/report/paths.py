"""Paths as they are shown: relative to a folder, with forward slashes."""

import os
from collections.abc import Callable
from functools import cache
from pathlib import Path

Relative = Callable[[str], str]


def path_from(folder: Path, path: Path) -> str:
    try:
        return os.path.relpath(path, folder).replace(os.sep, "/")
    except ValueError:  # on another drive
        return path.as_posix()


def shown_paths(root: Path, folder: Path | None = None) -> Relative:
    """A function from paths below `root` to paths from `folder`, or else from the working directory."""
    start = folder or Path.cwd()
    return cache(lambda path: path_from(start, root / path))
