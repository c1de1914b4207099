"""Plugins and their dependencies on each other."""

from collections.abc import Iterator, Sequence

from skill_lint.model.graph.dependencies import read_dependencies
from skill_lint.model.graph.types import Dependency, Edge, Vertex
from skill_lint.model.registries.types import Entry, Registry
from skill_lint.model.skills import Member


class Plugins:
    """One vertex for each plugin, however many manifests and marketplaces describe it."""

    def __init__(self, registries: Sequence[Registry]) -> None:
        self.folders: dict[str, set[str]] = {}  # name -> the folders of the plugins with that name
        self._markets: dict[str, dict[str, Vertex]] = {}  # marketplace -> its plugins by name
        manifests: dict[str, list[Entry]] = {}
        # Dependencies are Claude Code's feature, so its files have the last word.
        registries = sorted(registries, key=lambda registry: registry.family != "claude")
        for registry in registries:
            if registry.kind == "plugin":
                manifests.setdefault(registry.base, []).extend(registry.entries)
        known: dict[tuple[str | None, str], Vertex] = {}
        for market in (registry for registry in registries if registry.kind == "marketplace"):
            for entry in (entry for entry in market.entries if entry.name):
                folder = entry.source.candidates[0] if entry.source else None
                own = manifests.get(folder, []) if folder is not None else []
                # Entries that share a manifest are one plugin under several names.
                key = (folder, "" if own else entry.name.lower())
                if key not in known:
                    known[key] = _vertex([*own, entry], market.path)
                self._markets.setdefault(market.path, {})[entry.name] = known[key]
                if folder is not None:
                    self.folders.setdefault(entry.name, set()).add(folder)
        for folder, entries in manifests.items():
            for entry in entries:
                self.folders.setdefault(entry.name, set()).add(folder)
            if entries and (folder, "") not in known:
                known[folder, ""] = _vertex(entries, "")
        self.vertices = tuple(known.values())
        self._by_name = {vertex.name: vertex for vertex in self.vertices}

    def names(self, source: Vertex) -> dict[str, Vertex]:
        """The plugins that `source` can depend on."""
        return self._markets.get(source.scope, self._by_name)

    def dependencies(self, source: Vertex) -> Iterator[tuple[Dependency, Edge | None]]:
        """Outside a marketplace, a plugin that is not here may well be published beside this one."""
        for written in read_dependencies(source.member.fields):
            is_foreign = written.type != "name" or written.range[:1].isalpha()  # name@marketplace
            if is_foreign and written.place == written.range_place:
                yield written._replace(type="other", range=""), None
                continue
            target = None if written.type != "name" else self.names(source).get(written.name)
            edge = Edge(source, "dependency", written.name, written.place.path, written.place.span, target)
            yield written._replace(type="plugin"), edge if target or (source.scope and written.type == "name") else None


def _vertex(entries: Sequence[Entry], market: str) -> Vertex:
    return Vertex("plugin", Member.of(None, entries), market)
