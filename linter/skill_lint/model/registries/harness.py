"""Read the registries of harnesses. The keys tell the shape; the path only says where to look."""

from collections.abc import Iterator, Sequence

from skill_lint.model.located import Located
from skill_lint.model.registries.spellings import canonical_fields, loosely
from skill_lint.model.registries.types import Entry, Listed, Registry
from skill_lint.syntax.nodes import Node
from skill_lint.text import paths
from skill_lint.text.patterns import pattern
from skill_lint.workspace.listing import Listing
from skill_lint.workspace.workspace import Workspace

_STEMS = ("skill-registry", "skill_registry", "skill_manifest", "skill-manifest", "registry")
_SAMPLES = frozenset(("test", "tests", "fixtures", "examples", "templates", "testdata", "schemas"))
_REMOTE_KEYS = ("repo", "repository", "url", "source")
_SKILLS_KEY = pattern(r"""(?m)"skills"\s{0,9}:\s{0,9}[\[{]|^skills:""")


def read_harness_registries(workspace: Workspace, configured: Sequence[str]) -> Iterator[Registry]:
    listing = workspace.listing
    names = [f"{stem}.{suffix}" for stem in _STEMS for suffix in ("json", "yaml", "yml")]
    for path in sorted({*filter(listing.is_file, configured), *(p for name in names for p in listing.named(name))}):
        base = _base(listing, path)
        if path in configured or _SAMPLES.isdisjoint(path[len(base) :].split("/")):
            root = workspace.data(path).root
            registry = Registry("harness", "harness-registry", path, base, root, _entries(listing, path, base, root))
            if path in configured or _is_about_skills(workspace, registry):
                yield registry
    for folder in sorted(listing.folders_named("skills/definitions")):
        if not listing.is_file(f"{folder}/SKILL.md"):
            yield from _definitions(workspace, folder)


def _definitions(workspace: Workspace, folder: str) -> Iterator[Registry]:
    base = paths.parent(paths.parent(folder))
    for path in sorted(workspace.listing.children(folder)):
        if path.endswith(".json") and not path.endswith("schema.json") and workspace.listing.is_file(path):
            root = workspace.data(path).root
            entries = (_entry(workspace.listing, Located(path, root), base),) if root else ()
            yield Registry("harness", "skill-definition", path, base, root, entries)


def _base(listing: Listing, path: str) -> str:
    """The parent of the nearest `skills/`, or the folder of the skill that bundles the file."""
    for folder in paths.ancestors(path):
        if listing.is_folder(paths.join(folder, "skills")) or listing.is_file(paths.join(folder, "SKILL.md")):
            return folder
    return ""


def _is_about_skills(workspace: Workspace, registry: Registry) -> bool:
    listing, is_named = workspace.listing, paths.stem(registry.path).lower() != "registry"
    folder = paths.join(registry.base, "skills")
    if registry.root is None:
        return is_named or bool(listing.is_folder(folder) and _SKILLS_KEY.search(workspace.source(registry.path).text))
    if is_named or not registry.entries:
        return is_named and registry.root.get("skills") is not None
    here = {loosely(paths.name(path).removesuffix(".md")) for path in listing.children(folder)}
    files = (path for entry in registry.entries for listed in entry.listed for path in listed.candidates)
    return any(loosely(entry.name) in here for entry in registry.entries) or any(
        path.endswith(".md") or listing.is_file(paths.join(path, "SKILL.md")) for path in files
    )


def _entries(listing: Listing, path: str, base: str, root: Node | None) -> tuple[Entry, ...]:
    skills = root.get("skills") if root else None
    if not skills:
        return ()
    entries = [_entry(listing, Located(path, item), base) for item in skills.items]
    for key, value in {key.raw: (key, value) for key, value in skills.pairs}.values():
        # A list under a key holds the versions of one skill, or a group of named ones.
        for node in value.items if value.kind == "list" else (value,):
            if node.string and key.raw.startswith(("_", "$")):
                continue  # A comment.
            is_named = value.kind == "list" and (node.string or any(map(node.text, ("skill_id", "name", "id"))))
            entries.append(_entry(listing, Located(path, node), base, None if is_named else key))
    return tuple(entries)


def _is_identity(own_id: Node, name: str | None) -> bool:
    """Beside the id `tides`, a name such as "Tide Reader" is for people. An id such as `SK-02` only counts entries."""
    return bool(name and own_id.string and own_id.string.islower() and (" " in name or not name.islower()))


def _entry(listing: Listing, place: Located, base: str, key: Node | None = None) -> Entry:
    path, node = place
    fields = canonical_fields(path, node)
    if node.string:
        is_path = " " not in node.string and ("/" in node.string or node.string.endswith(".md"))
        fields["file" if is_path else "description" if key else "id"] = place
    if key and "skill_id" not in fields:
        fields["id"] = Located(path, key)
    elif "skill_id" not in fields and (own := node.get("id")) and _is_identity(own, node.text("name")):
        fields["id"] = Located(path, own)
    name = fields["id"].node.raw if "id" in fields else ""
    written = (fields["file"].node.string or "") if "file" in fields else ""
    if not written or "://" in written or written.startswith(("~", "$")):
        return Entry(name, place, fields)
    homes = (base, paths.parent(path), paths.join(base, "skills"), "")
    candidates = tuple(dict.fromkeys(paths.join(home, written) for home in homes))
    if any(key in fields for key in _REMOTE_KEYS) and all(listing.status(c) == "missing" for c in candidates):
        return Entry(name, place, fields)  # The path is one in another repository.
    name = name or (paths.stem(candidates[0].removesuffix("/SKILL.md")) if node.string else "")
    return Entry(name, place, fields, (Listed(fields["file"], candidates, "skill-file"),))
