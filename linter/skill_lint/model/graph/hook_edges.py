"""Hooks as vertices, one for each event of a file, with the edges to what they use."""

from collections.abc import Iterator

from skill_lint.model.base_repository import BaseRepository
from skill_lint.model.components.index import Components, DeclaredHook
from skill_lint.model.graph.callables import Callables
from skill_lint.model.graph.types import Edge, Vertex
from skill_lint.model.located import Located
from skill_lint.model.registries.types import Entry
from skill_lint.model.skills import Member
from skill_lint.text import paths
from skill_lint.text.patterns import pattern
from skill_lint.text.span import Span

# The events whose matcher names a subagent, a skill or a command.
_BY_NAME = ("SubagentStart", "SubagentStop", "UserPromptExpansion")
_MATCHED = pattern(r"[\w:-]++")
# In a script, a single word is a name only as a folder below `skills`.
_NAMED = pattern(r"(?<=skills/)[\w-]++|(?<![\w.:-])[a-z0-9]++(?:[-:][a-z0-9]++)++(?![\w-]|\.\w)")


def read_hooks(repository: BaseRepository) -> tuple[list[Vertex], list[Edge]]:
    names, edges = repository.derived(Callables), list[Edge]()
    vertices: dict[tuple[str, str], Vertex] = {}
    for hook in repository.derived(Components).hooks:
        path, event = hook.declaration.path, hook.handler.event
        if (vertex := vertices.get((path, event.raw))) is None:
            vertex = vertices[path, event.raw] = _vertex(repository, hook)
            if owner := names.by_path.get(path):
                edges.append(Edge(owner, "call", event.raw, path, event.span, vertex))
        edges += (edge for edge in _edges(repository, hook, vertex) if edge.target is not names.by_path.get(path))
    return list(vertices.values()), edges


def _vertex(repository: BaseRepository, hook: DeclaredHook) -> Vertex:
    path, event, home = hook.declaration.path, hook.handler.event, hook.declaration.home
    plugin = (
        repository.derived(Components).plugins.get(home) if hook.declaration.is_plugin and home is not None else None
    )
    name = f"{plugin.name}:{event.raw}" if plugin and plugin.name else event.raw
    return Vertex("hook", Member.of(None, [Entry(name, Located(path, event), {})]), path)


def _edges(repository: BaseRepository, hook: DeclaredHook, source: Vertex) -> Iterator[Edge]:
    names, path, handler = repository.derived(Callables), hook.declaration.path, hook.handler
    if handler.matcher and handler.event.raw in _BY_NAME:
        for name in _MATCHED.findall(handler.matcher.raw):
            for target in names.find(name, path)[:1]:
                yield Edge(source, "mention", name, path, handler.matcher.span, target)
    for file in hook.files:
        if file.path is not None and repository.listing.is_file(file.path):
            folder = repository.folder_of(file.path)
            if folder is not None and (owner := names.by_path.get(repository.layout.skill_folders.get(folder, ""))):
                yield Edge(source, "call", paths.name(file.path), path, file.node.span, owner)
            yield from _mentions(repository, source, file.path, Span(0, len(repository.source(file.path).text)))
    for node in filter(None, map(handler.node.get, ("command", "prompt"))):
        yield from _mentions(repository, source, path, node.span)


def _mentions(repository: BaseRepository, source: Vertex, path: str, within: Span) -> Iterator[Edge]:
    """Only of what the same plugin or project holds."""
    names, plugin = repository.derived(Callables), repository.plugin_of(source.path)
    for word in _NAMED.finditer(repository.source(path).text, *within):
        for target in names.find(word[0], source.path)[:1]:
            if ":" in word[0] or repository.plugin_of(target.path) == plugin:
                yield Edge(source, "mention", word[0], path, Span(*word.span()), target, is_explicit=False)
