"""Read plugin manifests and marketplaces. The folder tells the shape, since several share a file name."""

from collections.abc import Iterator

from skill_lint.model.folders import SAMPLES
from skill_lint.model.located import Located
from skill_lint.model.registries.spellings import canonical_fields
from skill_lint.model.registries.types import Entry, Listed, Registry
from skill_lint.syntax.nodes import Node
from skill_lint.text import paths
from skill_lint.text.patterns import pattern
from skill_lint.workspace.workspace import Workspace

_SHARED_FOLDERS = {".claude-plugin": "claude", ".cursor-plugin": "cursor", ".github/plugin": "copilot"}
_MANIFEST_FOLDERS = {**_SHARED_FOLDERS, ".codex-plugin": "codex"}
_MARKETPLACE_FOLDERS = {**_SHARED_FOLDERS, ".agents/plugins": "codex"}
_COMPONENTS = ("skills", "commands", "agents", "workflows", "outputStyles", "hooks", "mcpServers", "lspServers", "apps")
_EXPERIMENTAL = ("themes", "monitors")
_MARKS_OF_PATHS = (*(f'"{key}"' for key in (*_COMPONENTS, *_EXPERIMENTAL)), "\\u00")
# Agent Plugins have fixed places for their components.
_AGENT = "agent"
_UNNAMED = pattern(r'\W{0,20}name"\s{0,9}:\s{0,9}"(?:\{\{|\$\{|<|__[A-Z])')


def find_manifests(workspace: Workspace) -> Iterator[Registry]:
    """Unread: they have no root and no entries yet."""
    for path in workspace.listing.named("plugin.json"):
        family, base = _home(path, _MANIFEST_FOLDERS)
        is_manifest = family or "agent-plugins.org/schemas/" in workspace.source(path).text
        if is_manifest and not _is_template(workspace, path, base):
            yield Registry("plugin", f"{family or _AGENT}-plugin", path, base, None)


def may_list_paths(workspace: Workspace, manifest: Registry) -> bool:
    text = workspace.source(manifest.path).text
    return manifest.family != _AGENT and any(mark in text for mark in _MARKS_OF_PATHS)


def read_manifest(workspace: Workspace, manifest: Registry) -> Registry:
    root, folder = workspace.data(manifest.path).root, None if manifest.family == _AGENT else manifest.base
    entries = (_entry(manifest.path, root, folder),) if root and root.kind == "map" else ()
    return manifest._replace(root=root, entries=entries)


def read_marketplaces(workspace: Workspace) -> Iterator[Registry]:
    for path in workspace.listing.named("marketplace.json"):
        family, base = _home(path, _MARKETPLACE_FOLDERS)
        if family and not _is_template(workspace, path, base):
            root = workspace.data(path).root
            entries = tuple(_plugins(workspace, path, root, base)) if root else ()
            yield Registry("marketplace", f"{family}-marketplace", path, base, root, entries)


def _is_template(workspace: Workspace, path: str, base: str) -> bool:
    """One that a skill bundles, or whose name is still to be filled in, describes no plugin of this repository."""
    places = () if set(base.split("/")).isdisjoint(SAMPLES) else (base, *paths.ancestors(base))
    bundles = (folder for folder in places if paths.name(folder) in SAMPLES)
    if any(workspace.listing.is_file(paths.join(paths.parent(folder), "SKILL.md")) for folder in bundles):
        return True
    return bool(base) and _UNNAMED.match(workspace.source(path).text) is not None


def _home(path: str, folders: dict[str, str]) -> tuple[str, str]:
    """The family of a file, if any, and the folder that its paths start at."""
    parent = paths.parent(path)
    for folder, family in folders.items():
        if parent.endswith(folder) and f"/{parent}".endswith(f"/{folder}"):
            return family, parent.removesuffix(folder).rstrip("/")
    return "", parent


def _plugins(workspace: Workspace, path: str, root: Node, base: str) -> Iterator[Entry]:
    plugins, plugin_root = root.get("plugins"), root.at(("metadata", "pluginRoot"))
    homes = [base, paths.join(base, plugin_root.string)] if plugin_root and plugin_root.string else [base]
    for node in plugins.items if plugins else ():
        source = node.get("source")
        if source and source.text("source") == "local":
            source = source.get("path")
        if source and source.string and ":" not in source.string:
            folders = [paths.join(home, source.string) for home in (homes if "/" in source.string else homes[::-1])]
            folder = next(filter(workspace.listing.is_folder, folders), folders[0])
            yield _entry(path, node, folder, Listed(Located(path, source), (folder,), "plugin"))
        else:
            yield _entry(path, node, None)


def _entry(path: str, node: Node, folder: str | None, *source: Listed) -> Entry:
    fields = canonical_fields(path, node)
    components = [(key, fields[key].node) for key in _COMPONENTS if key in fields]
    if "experimental" in fields:
        components += [(key.raw, value) for key, value in fields["experimental"].node.pairs if key.raw in _EXPERIMENTAL]
    listed = (
        Listed(written, (paths.join(folder, text.removeprefix("${CLAUDE_PLUGIN_ROOT}")),), key)
        for key, value in components
        for written in Located(path, value).each()
        if folder is not None and (text := written.node.string) and "://" not in text and "*" not in text
    )
    return Entry(node.text("name") or "", Located(path, node), fields, (*source, *listed))
