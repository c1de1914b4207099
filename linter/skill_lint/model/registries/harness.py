"""Read the registries of harnesses. The keys tell the shape; the path only says where to look."""

from collections.abc import Iterator, Sequence

from skill_lint.disk.workspace import Workspace
from skill_lint.model.located import Located
from skill_lint.model.registries.spellings import canonical_fields
from skill_lint.model.registries.types import Entry, Listed, Registry
from skill_lint.parsing.nodes import Node
from skill_lint.text import paths

_STEMS = ("skill-registry", "skill_registry", "skill_manifest", "skill-manifest", "registry")


def read_harness_registries(workspace: Workspace, configured: Sequence[str]) -> Iterator[Registry]:
    listing = workspace.listing
    names = [f"{stem}.{suffix}" for stem in _STEMS for suffix in ("json", "yaml", "yml")]
    for path in sorted({*filter(listing.is_file, configured), *(p for name in names for p in listing.named(name))}):
        root, base = workspace.data(path).root, _base(workspace, path)
        skills = root.get("skills") if root else None
        if skills and skills.kind in ("list", "map"):
            members = skills.pairs or [(None, item) for item in skills.items]
            entries = tuple(_entry(path, base, node, key) for key, node in members)
            yield Registry("harness", "harness-registry", path, base, root, entries)
        elif path in configured or paths.stem(path) != "registry":
            yield Registry("harness", "harness-registry", path, base, root)
    for folder in sorted(listing.folders):
        if f"/{folder}".endswith("/skills/definitions") and not listing.is_file(f"{folder}/SKILL.md"):
            base = paths.parent(paths.parent(folder))
            for path in listing.children(folder):
                if path.endswith(".json") and listing.is_file(path):
                    root = workspace.data(path).root
                    entries = (_entry(path, base, root, None),) if root else ()
                    yield Registry("harness", "skill-definition", path, base, root, entries)


def _base(workspace: Workspace, path: str) -> str:
    """The parent of the nearest `skills/`."""
    folders = paths.ancestors(path)
    return next((f for f in folders if workspace.listing.is_folder(paths.join(f, "skills"))), "")


def _entry(path: str, base: str, node: Node, key: Node | None) -> Entry:
    fields = canonical_fields(path, node)
    if key and "skill_id" not in fields:
        fields["id"] = Located(path, key)
    listed: tuple[Listed, ...] = ()
    if (file := fields.get("file")) and (written := file.node.string):
        candidates = (paths.join(folder, written) for folder in (base, paths.parent(path), paths.join(base, "skills")))
        listed = (Listed(file, tuple(dict.fromkeys(candidates)), "skill-file"),)
    return Entry(fields["id"].node.raw if "id" in fields else "", Located(path, node), fields, listed)
