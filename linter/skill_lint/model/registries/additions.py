"""Write a new entry after the model of an existing one."""

from collections.abc import Callable, Mapping

from skill_lint.model.registries.types import Entry, Listed, Registry
from skill_lint.syntax.splices import Splice, addition
from skill_lint.text import paths
from skill_lint.text.source import Source

_KEYS = {
    "skill_id": "id",
    "id": "id",
    "name": "id",
    "path": "file",
    "file": "file",
    "description": "description",
    "version": "version",
}


def path_for(source: Source, entry: Entry, model: Listed, folder: str) -> Splice | None:
    skills = entry.fields["skills"].node
    written = model.respelt(model.candidates[0], folder)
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
    if not skills or not skills.value or (skills.items or skills.pairs[-1])[-1] is not model.place.node:
        return None
    values = {**facts, "file": paths.relative(path, registry.base)}
    if model.listed and (old := locate(model.listed[0])) is not None:
        is_folder = path.endswith("/SKILL.md") and not old.endswith(".md")
        values["file"] = model.listed[0].respelt(old, paths.parent(path) if is_folder else path)
    key = facts["id"] if skills.kind == "map" else ""
    if model.place.node.string:
        return addition(source, skills, values["file" if model.listed else "description" if key else "id"], key)
    written = [name.raw for name, _ in model.place.node.pairs]
    if "id" in model.fields and model.fields["id"].node is model.place.node.get("id"):
        written = [name for name in written if name != "name"]  # A label, which is the author's to write.
    else:
        written = [name for name in written if name != "id"]
    pairs = {name: value for name in written if (value := values.get(_KEYS.get(name, name))) and name != "step"}
    return addition(source, skills, pairs, key)
