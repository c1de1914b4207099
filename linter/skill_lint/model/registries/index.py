"""Read the well-known skills index, in its drafts 0.1 and 0.2."""

from collections.abc import Iterator
from urllib.parse import unquote

from skill_lint.model.located import Located
from skill_lint.model.registries.spellings import canonical_fields
from skill_lint.model.registries.types import Entry, Listed, Registry
from skill_lint.syntax.nodes import Node
from skill_lint.text import paths
from skill_lint.workspace.workspace import Workspace

_FOLDERS = {"/.well-known/agent-skills": "skills-index", "/.well-known/skills": "skills-index-0.1"}


def read_indexes(workspace: Workspace) -> Iterator[Registry]:
    for path in workspace.listing.named("index.json"):
        folder = paths.parent(path)
        for ending, shape in _FOLDERS.items():
            if f"/{folder}".endswith(ending):
                root = workspace.data(path).root
                skills = root.get("skills") if root else None
                items = skills.items if skills else ()
                # Either draft is served from either folder, so the keys have the last word.
                is_new = bool(root and root.get("$schema"))
                is_old = not is_new and any(item.get("files") for item in items)
                own = "skills-index" if is_new else "skills-index-0.1" if is_old else shape
                yield Registry("index", own, path, folder, root, tuple(_entry(path, item) for item in items))


def _entry(path: str, node: Node) -> Entry:
    folder, fields, name = paths.parent(path), canonical_fields(path, node), node.text("name") or ""
    listed = []
    if (url := node.text("url")) and ":" not in url and not url.startswith("//"):
        site = paths.parent(paths.parent(folder))
        target = paths.join(site if url.startswith("/") else folder, unquote(url.partition("?")[0].partition("#")[0]))
        listed.append(Listed(fields["url"], (target,), "served-file"))
    for file in fields["files"].each() if "files" in fields and name else ():
        if file.node.string:
            listed.append(Listed(file, (paths.join(folder, f"{name}/{file.node.string}"),), "served-file"))
    return Entry(name, Located(path, node), fields, tuple(listed))
