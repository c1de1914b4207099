"""Why Codex refuses to install an entry of its marketplace.

It reads the first manifest that it finds, whichever host that was written for. With none, it makes one of the entry.
"""

import skill_lint_schemas
from skill_lint.api import FILE_START, Entry, Node, Problem, Problems, Registry, Related, Repository, quoted
from skill_lint.toolkit import bundled_mismatches, paths
from skill_lint_rules.registry._entries import READ_BY, manifests, place_of
from skill_lint_rules.registry._paths import form_fault

_ENTRY_KEYS = ("name", "source", "policy")


def codex_refusals(repository: Repository, market: Registry, entry: Entry) -> Problems:
    source, listing = entry.source, repository.listing
    if not source or not entry.name or not listing.is_folder(source.candidates[0]) or form_fault(market, source):
        return
    folder = listing.resolve(source.candidates[0])
    own = repository.derived(manifests).get(folder, {})
    for family in READ_BY["codex"]:
        path = paths.join(folder, "plugin.json" if family == "agent" else f".{family}-plugin/plugin.json")
        if family not in own and (family == "agent" or listing.status(path) == "missing"):
            continue
        if listing.resolve(path) != path:
            yield from _without_manifest(entry, source.written.node, f"{quoted(path)} is reached through a symlink")
        elif family in own and own[family].entries:
            yield from _with_manifest(repository, entry, own[family])
        return
    yield from _without_manifest(entry, source.written.node, f"{quoted(source.written.node.raw)} has no manifest")


def _without_manifest(entry: Entry, source: Node, lack: str) -> Problems:
    if any(key.raw not in _ENTRY_KEYS for key, _ in entry.place.node.pairs):
        yield from _refused(entry.place.node, "codex-plugin", entry.place.path)
    else:
        advice = "Add `.codex-plugin/plugin.json` there, as a real file."
        yield Problem(f"{lack}, so Codex refuses to install the plugin.", source.span, advice, entry.place.path)


def _with_manifest(repository: Repository, entry: Entry, manifest: Registry) -> Problems:
    (own,) = manifest.entries
    name = own.name if own.name.strip() else paths.name(manifest.base)
    if name and name != entry.name:
        yield Problem(
            f"The entry is {quoted(entry.name)} and its plugin {quoted(name)}, so Codex refuses to install it.",
            place_of(entry).span,
            "Use the same name in both places.",
            entry.place.path,
            (Related("the plugin's own name", place_of(own).span, manifest.path),),
        )
    if manifest.family == "codex":
        return  # Its own rules report the rest.
    if repository.source(manifest.path).start:
        message = "Codex reads this manifest too, and refuses it for its byte order mark."
        yield Problem(message, FILE_START, "Save it as UTF-8 without the mark.", manifest.path)
    shape = "codex-agent-plugin" if manifest.family == "agent" else "codex-plugin"
    yield from _refused(own.place.node, shape, manifest.path)


def _refused(node: Node, shape: str, path: str) -> Problems:
    schema = f"{shape}.schema.json"
    tolerated = skill_lint_schemas.load(schema).get("x-tolerated", ())
    for problem, keyword, steps in bundled_mismatches(node, schema):
        # Every manifest's own schema asks for these types.
        is_told = keyword == "type" and steps in (("name",), ("version",)) and path.endswith("plugin.json")
        if steps and steps[0] not in tolerated and not is_told:
            message = f"{problem.message} Codex reads this as the plugin's manifest, and refuses to install it."
            yield problem._replace(message=message, path=path)
