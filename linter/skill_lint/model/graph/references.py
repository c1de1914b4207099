"""Resolve the names that skills, commands and subagents use for each other."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from skill_lint.model.base_repository import BaseRepository
from skill_lint.model.graph.callables import Callables, folded
from skill_lint.model.graph.types import Edge, EdgeKind, Vertex
from skill_lint.model.graph.uses import NAME_USES, NameUse


class Reference(NamedTuple):
    """A use in the file `path`, which is that of `source` or one that it bundles.

    `targets` are those of the wanted kind that have the name, and `namesakes` the others, the nearest first.
    """

    source: Vertex
    path: str
    use: NameUse
    targets: Sequence[Vertex]
    namesakes: Sequence[Vertex]

    @property
    def is_call(self) -> bool:
        """Whether a host looks the name up just as it is written."""
        return self.use.form in ("field", "tool")

    @property
    def name(self) -> str:
        return folded(self.use.name)

    @property
    def edge(self) -> Edge:
        target, use = next(iter(self.targets), None), self.use
        kind: EdgeKind = "call" if self.is_call else "mention"
        return Edge(self.source, kind, use.name, self.path, use.span, target, is_explicit=self.is_call)


def find_references(repository: BaseRepository, files: Sequence[str] | None = None) -> list[Reference]:
    """Every use of what may be a name, by default in the reported files. Folder rules ask through `derived_here`."""
    return [each for path in (repository.files() if files is None else files) for each in _in_file(repository, path)]


def _in_file(repository: BaseRepository, path: str) -> Iterator[Reference]:
    role = repository.role(path)
    uses = repository.fact(NAME_USES, path) if role in NAME_USES.roles else ()
    if not uses or not (source := (names := repository.derived(Callables)).owner_of(path)):
        return
    for use in uses:
        # Hosts read `skills` in a subagent, and `agent` in a skill or a command.
        if use.form != "field" or (path == source.path and (source.kind == "subagent") == (use.wanted == "skill")):
            found = names.find(use.name, path)
            targets = [vertex for vertex in found if use.fits(vertex)]
            yield Reference(source, path, use, targets, [vertex for vertex in found if not use.fits(vertex)])
