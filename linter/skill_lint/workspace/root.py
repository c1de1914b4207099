"""Decide which folder is the root of a run."""

import os
from collections.abc import Sequence
from pathlib import Path

from skill_lint.errors import SkillLintError

SETTINGS_FILE = "skill-lint.toml"


def settings_file(folder: Path) -> Path | None:
    own, shared = folder / SETTINGS_FILE, folder / "pyproject.toml"
    if os.path.isfile(own):
        return own
    try:
        return shared if shared.is_file() and b"[tool.skill-lint" in shared.read_bytes() else None
    except OSError:
        return None


def git_root(folder: Path) -> Path | None:
    return next((above for above in (folder, *folder.parents) if os.path.lexists(above / ".git")), None)


def locate(path: Path) -> Path:
    """An absolute path without symlinked folders. A symlinked file keeps its own name."""
    if not os.path.lexists(path):
        raise SkillLintError(f"{path}: no such file or folder.")
    return Path(os.path.realpath(path)) if os.path.isdir(path) else Path(os.path.realpath(path.parent)) / path.name


def find_root(paths: Sequence[Path]) -> Path:
    """The nearest folder with settings, else the git root, else the folder given. `paths` come from `locate`."""
    try:
        start = Path(os.path.commonpath([path if os.path.isdir(path) else path.parent for path in paths]))
    except ValueError as error:
        raise SkillLintError("The paths are on different drives. Lint one repository at a time.") from error
    for folder in (start, *start.parents):
        if settings_file(folder) or os.path.lexists(folder / ".git"):
            return start if folder != start and _is_ignored(start, paths) else folder
    if start not in paths and len(paths) > 1 and (start == start.parent or any(map(git_root, paths))):
        raise SkillLintError("The paths are not in one repository. Lint one repository at a time.")
    return _home_of_scenarios(start) or (start if any(os.path.isdir(path) for path in paths) else _home_of_files(start))


def _home_of_scenarios(folder: Path) -> Path | None:
    """Scenarios belong to the skills beside their `tests/` folder."""
    for tests in (folder, *folder.parents[:2]):
        is_scenarios = tests.name == "tests" and (folder == tests or folder.is_relative_to(tests / "scenarios"))
        if is_scenarios and any(os.path.exists(tests.parent / name) for name in ("skills", "SKILL.md")):
            return tests.parent
    return None


def _is_ignored(folder: Path, given: Sequence[Path]) -> bool:
    """A folder that git ignores and that was asked for by name is no part of the repository around it."""
    from skill_lint.workspace.git import run_git

    return folder in given and run_git(folder.parent, "check-ignore", "--quiet", "--", folder.name).returncode == 0


def _home_of_files(folder: Path) -> Path:
    """Files were named outside any repository: take in the skills around them, so that references resolve."""
    nearby = (folder, *folder.parents[:3])
    for above in nearby:
        if above.name in ("skills", ".claude-plugin", ".codex-plugin"):
            return above.parent
    return next((above for above in nearby if os.path.isfile(above / "SKILL.md")), folder)
