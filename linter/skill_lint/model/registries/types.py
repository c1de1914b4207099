"""The one model that all registries are read into."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from skill_lint.model.located import Located
from skill_lint.model.registries.spellings import loosely, text_of
from skill_lint.syntax.nodes import Node
from skill_lint.text import paths

RegistryKind = Literal["harness", "plugin", "marketplace", "index"]


class Listed(NamedTuple):
    """A path that a registry gives. `candidates` are the places that it may mean, likeliest first."""

    written: Located
    candidates: tuple[str, ...]
    holds: str  # skill-file, plugin, served-file, or a manifest's key: skills, commands, agents, ...

    def respelt(self, old: str, new: str) -> str:
        """How to write the path `new`, given that this is how to write the path `old`."""
        written = self.written.node.raw
        tail = paths.join("", written.replace("\\", "/"))
        home = old.removesuffix(tail).rstrip("/") if old.endswith(tail) else None
        relative = paths.relative(new, home) if home is not None else paths.join(tail, paths.relative(new, old))
        return f"{'./' if written.startswith('./') else ''}{relative}{'/' if written.endswith('/') else ''}"


class Entry(NamedTuple):
    """One skill or plugin of a registry. `fields` uses the canonical names of `spellings.py`."""

    name: str
    place: Located
    fields: Mapping[str, Located]
    listed: tuple[Listed, ...] = ()

    @staticmethod
    def loosely(name: str) -> str:
        """The form in which `answers_to` compares names."""
        return loosely(name)

    def answers_to(self, names: Iterable[str]) -> bool:
        """Whether its id or its name is one of these, give or take `sub-` and underscores."""
        return not {loosely(self.name), loosely(text_of(self.fields, "name"))}.isdisjoint(map(loosely, names))

    @property
    def source(self) -> Listed | None:
        """The folder of a marketplace's local plugin."""
        return next((listed for listed in self.listed if listed.holds == "plugin"), None)


class Registry(NamedTuple):
    """`shape` names its schema; paths start at `base`. One that cannot be parsed has no `root` and no entries."""

    kind: RegistryKind
    shape: str
    path: str
    base: str
    root: Node | None
    entries: tuple[Entry, ...] = ()

    @property
    def family(self) -> str:
        """Whose format it is, such as `claude`. A marketplace reads the manifests of its own family."""
        return self.shape.partition("-")[0]
