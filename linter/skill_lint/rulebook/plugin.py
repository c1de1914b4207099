"""What a plugin can add. Its entry point, in the group `skill_lint.plugins`, names a `Plugin`."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from skill_lint.model.gates.material import GateFunction
from skill_lint.model.registries.read import RegistryReader
from skill_lint.rulebook.rule import Rule


class Plugin(NamedTuple):
    """Each of the `gates` decides the declared gate that has its id."""

    rules: Sequence[Rule] = ()
    gates: Mapping[str, GateFunction] = MappingProxyType({})
    registry_readers: Sequence[RegistryReader] = ()
