"""Load plugins from installed distributions, and from nowhere else."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import NamedTuple

from skill_lint.rulebook.catalog import built_in_groups
from skill_lint.rulebook.plugin import Plugin
from skill_lint.rulebook.rule import Rule
from skill_lint.settings.file import SettingsError
from skill_lint.text.patterns import pattern
from skill_lint.text.wording import did_you_mean, quoted

_GROUP = "skill_lint.plugins"
_RULE_ID = pattern(r"[a-z][a-z0-9-]*/[a-z0-9][a-z0-9-]*")


class Installed(NamedTuple):
    """`stamp` changes with the plugin's code, also when it is installed in editable mode."""

    plugin: Plugin
    stamp: str


def load_plugins(names: Sequence[str]) -> dict[str, Installed]:
    """Raises `SettingsError`."""
    with _installed_paths_only():
        available = list(entry_points(group=_GROUP))
        return {name: _load(_entry_point(name, available)) for name in dict.fromkeys(names)}


@contextmanager
def _installed_paths_only() -> Iterator[None]:
    """Python also searches the working directory or a script's folder, and either may be the linted repository."""
    local = {os.path.realpath(".")}
    if script := getattr(sys.modules.get("__main__"), "__file__", None):
        local.add(os.path.dirname(os.path.realpath(script)))
    everywhere = sys.path
    sys.path = [entry for entry in everywhere if os.path.realpath(entry) not in local]
    try:
        yield
    finally:
        sys.path = everywhere


def _refusal(name: str, reason: str) -> SettingsError:
    return SettingsError(["plugins"], f"The plugin {quoted(name)} {reason}", name)


def _entry_point(name: str, available: Sequence[EntryPoint]) -> EntryPoint:
    found = [point for point in available if point.name == name]
    if not found:
        advice = did_you_mean(name, (point.name for point in available), 0.6)
        advice = advice or "Install its package into the environment that skill-lint runs in."
        raise _refusal(name, f"is not installed. {advice}")
    if len({point.value for point in found}) > 1:
        raise _refusal(name, "is offered by more than one installed package. Uninstall all but one.")
    return found[0]


def _load(point: EntryPoint) -> Installed:
    try:
        plugin = point.load()
    except (Exception, SystemExit) as error:
        raise _refusal(point.name, f"could not be loaded: {type(error).__name__}: {error}") from error
    if not isinstance(plugin, Plugin):
        raise _refusal(point.name, f"names {quoted(point.value)}, which is not a `skill_lint.api.Plugin`.")
    reserved = {"all", "house", *built_in_groups()}
    for rule in plugin.rules:
        if not isinstance(rule, Rule):
            raise _refusal(point.name, "lists a rule that no decorator of `skill_lint.api` made.")
        if not _RULE_ID.fullmatch(rule.id) or rule.group in reserved:
            raise _refusal(point.name, f"has the rule {quoted(rule.id)}. Ids are `group/name`, in a group of its own.")
    return Installed(plugin, _stamp(point))


def _stamp(point: EntryPoint) -> str:
    package = sys.modules[point.module.partition(".")[0]]
    files = [file for folder in getattr(package, "__path__", ()) for file in Path(folder).rglob("*.py")]
    files = files or [Path(package.__file__ or "")]
    changed = max((file.stat().st_mtime_ns for file in files if file.is_file()), default=0)
    return f"{point.value} {point.dist.version if point.dist else ''} {len(files)} {changed}"
