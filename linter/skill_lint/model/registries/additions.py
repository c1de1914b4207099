"""Write a new entry after the model of an existing one."""

from collections.abc import Callable, Mapping

from skill_lint.model.registries.types import Entry, Listed, Registry
from skill_lint.parsing.splices import Splice, addition
from skill_lint.text import paths
from skill_lint.text.source import Source

_KEYS = {
    "skill_id": "id",
    "name": "id",
    "path": "file",
    "file": "file",
    "description": "description",
    "version": "version",
}


def respelt(listed: Listed, old: str, new: str) -> str:
    """How to write the path `new`, given that `listed` writes the path `old`."""
    written = listed.written.node.raw
    tail = paths.join("", written.replace("\\", "/"))
    home = old.removesuffix(tail).rstrip("/") if old.endswith(tail) else None
    relative = paths.relative(new, home) if home is not None else paths.join(tail, paths.relative(new, old))
    return f"{'./' if written.startswith('./') else ''}{relative}{'/' if written.endswith('/') else ''}"


def path_for(source: Source, entry: Entry, model: Listed, folder: str) -> Splice | None:
    skills = entry.fields["skills"].node
    written = respelt(model, model.candidates[0], folder)
    return addition(source, skills, written) if skills.kind == "list" else None


def entry_for(
    source: Source,
    registry: Registry,
    model: Entry,
    path: str,
    facts: Mapping[str, str],
    locate: Callable[[Listed], str | None],
) -> Splice | None:
    """Only the keys that the model has and the skill's own file can answer; a step is never made up."""
    skills = registry.root.get("skills") if registry.root else None
    members = (skills.items or [value for _, value in skills.pairs]) if skills else ()
    if not skills or not any(member is model.place.node for member in members):
        return None
    values = {**facts, "file": paths.relative(path, registry.base)}
    if model.listed and (old := locate(model.listed[0])) is not None:
        is_folder = path.endswith("/SKILL.md") and not old.endswith(".md")
        values["file"] = respelt(model.listed[0], old, paths.parent(path) if is_folder else path)
    key = facts["id"] if skills.kind == "map" else ""
    if model.place.node.string:
        return addition(source, skills, values["file" if model.listed else "description" if key else "id"], key)
    written = (name.raw for name, _ in model.place.node.pairs)
    pairs = {name: values[_KEYS[name]] for name in written if name in _KEYS and values[_KEYS[name]]}
    return addition(source, skills, pairs, key)
