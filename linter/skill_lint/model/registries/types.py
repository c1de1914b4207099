"""The one model that all registries are read into."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from skill_lint.model.located import Located
from skill_lint.parsing.nodes import Node

RegistryKind = Literal["harness", "plugin", "marketplace", "index"]


class Listed(NamedTuple):
    """A path that a registry gives. `candidates` are the places that it may mean, likeliest first."""

    written: Located
    candidates: tuple[str, ...]
    holds: str  # skill-file, plugin, skills, commands, agents, ...


class Entry(NamedTuple):
    """One skill or plugin of a registry. `fields` uses the canonical names of `spellings.py`."""

    name: str
    place: Located
    fields: Mapping[str, Located]
    listed: tuple[Listed, ...] = ()


class Registry(NamedTuple):
    """`shape` names its schema; paths start at `base`. One that cannot be parsed has no `root` and no entries."""

    kind: RegistryKind
    shape: str
    path: str
    base: str
    root: Node | None
    entries: tuple[Entry, ...] = ()
