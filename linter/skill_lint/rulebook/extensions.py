"""What the settings add to the built-in rules, gates and registry readers."""

from collections.abc import Mapping, Sequence
from functools import partial
from types import MappingProxyType
from typing import NamedTuple

from skill_lint.errors import SkillLintError
from skill_lint.model.gates.material import GateFunction
from skill_lint.model.registries.read import RegistryReader
from skill_lint.model.registries.types import Registry
from skill_lint.rulebook.rule import Rule
from skill_lint.settings.file import SettingsError
from skill_lint.settings.values import Settings
from skill_lint.text.wording import quoted
from skill_lint.workspace.workspace import Workspace


class Extensions(NamedTuple):
    """`fingerprint` changes whenever their code may have, and so keys the cache."""

    rules: tuple[Rule, ...] = ()
    registry_readers: tuple[RegistryReader, ...] = ()
    gates: Mapping[str, GateFunction] = MappingProxyType({})
    fingerprint: str = ""


def load_extensions(settings: Settings) -> Extensions:
    """Raises `SettingsError`."""
    names = settings.plugins
    extensions = _from_plugins(names) if names else Extensions()
    if tables := settings.house_rules:
        from skill_lint.rulebook.house import house_rule

        rules = (house_rule(name, table) for name, table in tables.items())
        return extensions._replace(rules=(*extensions.rules, *rules))
    return extensions


def _from_plugins(names: Sequence[str]) -> Extensions:
    from skill_lint.rulebook.installed import load_plugins

    installed = load_plugins(names)
    gates: dict[str, GateFunction] = {}
    for name, (plugin, _) in installed.items():
        if taken := sorted(gates.keys() & plugin.gates.keys()):
            raise SettingsError(["plugins"], f"Two plugins have the gate {quoted(taken[0])}. Remove one of them.", name)
        gates |= plugin.gates
    return Extensions(
        tuple(rule for plugin, _ in installed.values() for rule in plugin.rules),
        tuple(
            partial(_read, name, read) for name, (plugin, _) in installed.items() for read in plugin.registry_readers
        ),
        gates,
        "\n".join(stamp for _, stamp in installed.values()),
    )


def _read(plugin: str, reader: RegistryReader, workspace: Workspace) -> list[Registry]:
    try:
        return list(reader(workspace))
    except Exception as error:
        reason = f"{type(error).__name__}: {error}"
        raise SkillLintError(f"A registry reader of the plugin {quoted(plugin)} crashed: {reason}") from error
