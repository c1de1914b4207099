"""What the settings add to the built-in rules and registry readers."""

from typing import NamedTuple

from skill_lint.model.registries.read import RegistryReader
from skill_lint.rulebook.rule import Rule
from skill_lint.settings.values import Settings


class Extensions(NamedTuple):
    """`fingerprint` changes whenever their code may have, and so keys the cache."""

    rules: tuple[Rule, ...] = ()
    registry_readers: tuple[RegistryReader, ...] = ()
    fingerprint: str = ""


def load_extensions(settings: Settings) -> Extensions:
    """Raises `SettingsError`."""
    return Extensions()
