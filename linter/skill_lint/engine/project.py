"""Work out what a run is about: the root, the settings and the paths to report on."""

import os
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from skill_lint.errors import SkillLintError
from skill_lint.queries.cache_file import CacheFile
from skill_lint.rulebook.selection import Selection
from skill_lint.settings.file import SettingsError, read_settings
from skill_lint.settings.tables import Table
from skill_lint.settings.validation import validate_settings
from skill_lint.settings.values import Settings
from skill_lint.text import paths
from skill_lint.text.patterns import pattern
from skill_lint.workspace.root import find_root, locate, settings_file

_MOST_PREFIXES = 50
# A category or a plugin may be called `test` too.
_TEST_DATA = pattern(
    r"(?:^|/)(?:(?<!skills/)(?<!plugins/)(?:tests|(?:test|evals?|fixtures)(?=/[^/]+/)|(?<=/)fixtures)"
    r"|__tests__|__fixtures__|test[-_]?(?:data|fixtures))(?=/)"
)


class Project(NamedTuple):
    """`targets` are the paths to report on, relative to the root."""

    root: Path
    selection: Selection
    targets: frozenset[str] = frozenset(("",))

    @property
    def settings(self) -> Settings:
        return self.selection.settings

    def reports(self, path: str) -> bool:
        return _within(self.targets)(path) and self.settings.includes(path)

    def reporter(self, homes: Collection[str]) -> Callable[[str], bool]:
        """Like `reports`, less the skills and plugins among `homes` that are another tool's test data.

        Those are often broken on purpose, so they are linted only if a path or `include` asks for them.
        """
        named, is_target = self.settings.include, _within(self.targets)
        places = ((home, _TEST_DATA.search(home)) for home in homes)
        samples = {
            home
            for home, place in places
            if place
            and not named
            and home[: place.end()] not in homes
            and not any(paths.is_within(target, home[: place.end()]) for target in self.targets)
        }
        if not (samples or named or self.settings.exclude):
            return is_target
        return lambda path: is_target(path) and self.settings.includes(path) and paths.enclosing(path, samples) is None


def _within(targets: frozenset[str]) -> Callable[[str], bool]:
    """Every path of the root is asked about, several times."""
    if "" in targets:
        return lambda path: True
    if len(targets) > _MOST_PREFIXES:
        return lambda path: path in targets or paths.enclosing(path, targets) is not None
    prefixes = tuple(f"{target}/" for target in targets)
    return lambda path: path in targets or path.startswith(prefixes)


def open_project(
    given: Sequence[str | Path] = (), config: Path | None = None, flags: Table | None = None, *, use_cache: bool = False
) -> Project:
    """`flags` use the keys of the settings and win over the file. Raises `SkillLintError`."""
    located = [locate(Path(path)) for path in given or ["."]]
    root = find_root(located)
    # A symlinked file is checked at its real place.
    located += [
        real for path in located if (real := Path(os.path.realpath(path))).is_relative_to(root) and real.exists()
    ]
    targets = frozenset(paths.join("", path.relative_to(root).as_posix()) for path in located)
    return Project(root, _select(config or settings_file(root), flags or {}, root if use_cache else None), targets)


def _select(config: Path | None, flags: Table, cached_for: Path | None) -> Selection:
    values: Table = {}
    if config:
        file = read_settings(config)
        values = file.values
        try:
            _validate(values, cached_for)
            selection = Selection(Settings(values))
        except SettingsError as error:
            raise file.locate(error) from error
        if not flags:
            return selection
    try:
        return Selection(Settings(_with_flags(values, flags)))
    except SettingsError as error:
        raise SkillLintError(str(error)) from error


def _validate(values: Table, cached_for: Path | None) -> None:
    """The store is keyed on valid settings, so that they are valid is remembered beside it."""
    verdict = CacheFile(cached_for, "valid settings", values) if cached_for else None
    if not (verdict and verdict.read()):
        validate_settings(values)
        if verdict:
            verdict.write(b"valid")


def _with_flags(values: Table, flags: Table) -> Table:
    """`--select` starts afresh, and `--ignore` adds to what is ignored."""
    combined = {**values, **flags}
    if "select" in flags:
        combined["ignore"] = flags.get("ignore", [])
    elif "ignore" in flags:
        combined["ignore"] = [*values.get("ignore", ()), *flags["ignore"]]
    return combined
