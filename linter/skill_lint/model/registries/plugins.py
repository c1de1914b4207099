"""Read plugin manifests and marketplaces. The folder tells the shape, since several share a file name."""

from collections.abc import Iterator

from skill_lint.disk.workspace import Workspace
from skill_lint.model.located import Located
from skill_lint.model.registries.spellings import canonical_fields
from skill_lint.model.registries.types import Entry, Listed, Registry
from skill_lint.parsing.nodes import Node
from skill_lint.text import paths

_MANIFEST_FOLDERS = {".claude-plugin": "claude-plugin", ".codex-plugin": "codex-plugin"}
_MARKETPLACE_FOLDERS = {".claude-plugin": "claude-marketplace", ".agents/plugins": "codex-marketplace"}
_COMPONENTS = ("skills", "commands", "agents")


def read_plugin_registries(workspace: Workspace) -> Iterator[Registry]:
    for path in workspace.listing.named("plugin.json"):
        folder = paths.parent(path)
        if shape := _MANIFEST_FOLDERS.get(paths.name(folder)):
            base, root = paths.parent(folder), workspace.data(path).root
            yield Registry("plugin", shape, path, base, root, (_entry(path, root, base),) if root else ())
    for path in workspace.listing.named("marketplace.json"):
        for folder, shape in _MARKETPLACE_FOLDERS.items():
            if f"/{paths.parent(path)}".endswith(f"/{folder}"):
                yield _marketplace(workspace, path, shape, paths.parent(path).removesuffix(folder).rstrip("/"))


def _marketplace(workspace: Workspace, path: str, shape: str, base: str) -> Registry:
    root = workspace.data(path).root
    plugins = root.get("plugins") if root else None
    entries = []
    for node in plugins.items if plugins else ():
        source = node.get("source")
        if source and source.text("source") == "local":
            source = source.get("path")
        if source and source.string:
            folder = paths.join(base, source.string)
            entries.append(_entry(path, node, folder, Listed(Located(path, source), (folder,), "plugin")))
        else:
            entries.append(_entry(path, node, None))
    return Registry("marketplace", shape, path, base, root, tuple(entries))


def _entry(path: str, node: Node, folder: str | None, *source: Listed) -> Entry:
    fields = canonical_fields(path, node)
    components = (
        Listed(written, (paths.join(folder, written.node.string),), key)
        for key in _COMPONENTS
        if key in fields and folder is not None
        for written in fields[key].each()
        if written.node.string
    )
    return Entry(node.text("name") or "", Located(path, node), fields, (*source, *components))
