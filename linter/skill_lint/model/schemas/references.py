"""Follow `$ref`s among the files of the repository. Nothing is ever retrieved."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from urllib.parse import unquote, urljoin

from skill_lint.model.schemas.keywords import META_SCHEMA_HOST, inner_schemas
from skill_lint.model.schemas.schema import RefTarget, Schema
from skill_lint.syntax.nodes import Node
from skill_lint.text import paths
from skill_lint.text.patterns import pattern
from skill_lint.workspace.listing import Listing
from skill_lint.workspace.workspace import Workspace

URI_SCHEME = pattern(r"[A-Za-z][A-Za-z0-9+.-]+:|//")
_ABSOLUTE_PATH = pattern(r"(?i)file:|[/\\~]|[a-z]:")
_WRITTEN_ID = pattern(r"""\$id["']?\s{0,8}:\s{0,8}["']?([^"'\s#]{1,300})""")
_MOST_CHOICES = 500


class RefResolver:
    """`roots` gives the schemas whose `$id`s are known. Without a `workspace`, no other file can be reached."""

    def __init__(
        self,
        roots: Callable[[], Iterable[Schema]] = tuple,
        workspace: Workspace | None = None,
        folder_of: Callable[[str], str | None] = paths.parent,
    ) -> None:
        self._roots = roots
        self._workspace = workspace
        self._folder_of = folder_of
        self._files: dict[str, Schema | None] = {}
        self._members: dict[int, dict[str, Node]] = {}
        self._first_pairs: dict[int, dict[str, tuple[Node, Node]]] = {}
        self._anchors: dict[int, dict[str, Node]] = {}

    def file(self, path: str) -> Schema | None:
        """A whole file as a schema, if it parses."""
        if path not in self._files:
            root = self._workspace.data(path).root if self._workspace else None
            self._files[path] = Schema(path, root, self.resolve) if root else None
        return self._files[path]

    def resolve(self, origin: Schema, reference: str) -> RefTarget:
        address, _, fragment = reference.partition("#")
        if not address:
            # In a bundle or a registry, authors count `#` from the schema or from the file.
            scopes = [each for each in origin.enclosing() if each.is_root or each.own_id.partition("#")[0]]
            targets = [self.fragment(scope, fragment) for scope in scopes]
            return next((target for target in targets if target.schema), targets[0])
        found = self.document(origin.path, address, _base_uri(origin))
        return self.fragment(found.schema, fragment) if found.schema else found

    def document(self, path: str, address: str, base: str = "") -> RefTarget:
        """The schema that an `$id` or a relative path means in the file `path`."""
        uri = _joined(base, address)
        if named := self._by_id.get(uri) or self._by_id.get(address):
            # Skills that were copied from one another share their `$id`s.
            return RefTarget("found", paths.closest(named, path))
        if META_SCHEMA_HOST.match(address):
            return RefTarget("meta-schema")
        if uri in self._unparseable_ids:
            return RefTarget("unparseable")
        if not URI_SCHEME.match(address) and not _ABSOLUTE_PATH.match(address):
            return self._relative(path, address)
        if _ABSOLUTE_PATH.match(address) and not URI_SCHEME.match(base):
            return RefTarget("outside")
        if not base or paths.parent(uri) != paths.parent(base):
            return RefTarget("remote")
        # The address lies beside this schema's own `$id`, so it means a file of the repository.
        sibling = self._relative(path, paths.name(uri))
        return RefTarget("no-id", choices=self._by_id) if sibling.status == "no-file" else sibling

    def _relative(self, path: str, address: str) -> RefTarget:
        if not self._workspace:
            return RefTarget("outside")
        listing = self._workspace.listing
        places = [paths.join(folder, unquote(address)) for folder in (paths.parent(path), self._folder_of(path) or "")]
        for place in filter(listing.is_file, places):
            if schema := self.file(listing.resolve(place)):
                return RefTarget("found", schema)
            return RefTarget("markdown") if place.lower().endswith(".md") else RefTarget("unparseable", path=place)
        if listing.status(places[0]) == "unknown":
            return RefTarget("outside")
        return RefTarget("no-file", choices=_similar_files(listing, places[0], path))

    def fragment(self, scope: Schema, fragment: str) -> RefTarget:
        """The part of a schema that a JSON Pointer or an anchor names."""
        if fragment and not fragment.startswith("/"):
            anchors = self._anchors_in(scope.node)
            if fragment in anchors:
                return RefTarget("found", scope.inner(anchors[fragment]))
            return RefTarget(
                "no-fragment", choices=(f"#/{fragment}",) if self.fragment(scope, f"/{fragment}").schema else ()
            )
        schema, steps = scope, unquote(fragment).split("/")[1:]
        names = [step.replace("~1", "/").replace("~0", "~") for step in steps]
        for index in range(len(steps)):
            members = self._members_of(schema.node)
            node = members.get(names[index])
            if node is None:
                choices = (
                    "/".join(("#", *steps[:index], name, *steps[index + 1 :]))
                    for name in islice(members, _MOST_CHOICES)
                )
                return RefTarget("no-fragment", None, choices, scope.path, self._lost_key(scope.node, names))
            schema = schema.inner(node)
        return RefTarget("found", schema)

    def _lost_key(self, node: Node, names: Sequence[str]) -> Node | None:
        """The first of a repeated key, if the pointer would resolve through its value."""
        for index, name in enumerate(names):
            if id(node) not in self._first_pairs:
                self._first_pairs[id(node)] = {pair[0].raw: pair for pair in reversed(node.pairs)}
            if (kept := self._members_of(node).get(name)) is None:
                break
            key, first = self._first_pairs[id(node)].get(name, (None, kept))
            if first is not kept and self._has(first, names[index + 1 :]):
                return key
            node = kept
        return None

    def _has(self, node: Node, names: Sequence[str]) -> bool:
        for name in names:
            if name not in self._members_of(node):
                return False
            node = self._members_of(node)[name]
        return True

    def _members_of(self, node: Node) -> dict[str, Node]:
        if id(node) not in self._members:
            items = {str(index): item for index, item in enumerate(node.items)}
            self._members[id(node)] = items or {key.raw: value for key, value in node.pairs}
        return self._members[id(node)]

    def _anchors_in(self, root: Node) -> dict[str, Node]:
        if id(root) not in self._anchors:
            # An anchor under another `$id` belongs there, and counts here only for want of a better one.
            self._anchors[id(root)] = {
                name: node for node in (*root.walk(), *_in_resource(root)) for name in _anchor_names(node)
            }
        return self._anchors[id(root)]

    @cached_property
    def _unparseable_ids(self) -> set[str]:
        workspace = self._workspace
        texts = (workspace.source(path).text for path, file in self._files.items() if workspace and not file)
        return {found for text in texts for found in _WRITTEN_ID.findall(text)}

    @cached_property
    def _by_id(self) -> dict[str, dict[str, list[Schema]]]:
        index: dict[str, list[Schema]] = {}
        for root in self._roots():
            for schema in root.walk():
                if schema.own_id.partition("#")[0]:
                    index.setdefault(_base_uri(schema), []).append(schema)
        return {uri: paths.grouped(schemas, lambda schema: schema.path) for uri, schemas in index.items()}


def _similar_files(listing: Listing, missing: str, origin: str) -> Iterator[str]:
    nearby = listing.children(paths.parent(missing)) or listing.children(paths.parent(origin))
    for other in (*listing.named(paths.name(missing)), *nearby)[:_MOST_CHOICES]:
        if other != origin:
            yield paths.relative(other, paths.parent(origin))


def _in_resource(node: Node) -> Iterator[Node]:
    yield node
    for inner in inner_schemas(node):
        if not (inner.text("$id") or "").partition("#")[0]:
            yield from _in_resource(inner)


def _anchor_names(node: Node) -> Iterator[str]:
    for key, value in node.pairs:
        if key.raw in ("$anchor", "$dynamicAnchor") or (key.raw in ("$id", "id") and value.raw.startswith("#")):
            yield value.raw.removeprefix("#")


def _base_uri(schema: Schema) -> str:
    base = ""
    for each in reversed(list(schema.enclosing())):
        base = _joined(base, each.own_id.partition("#")[0])
    return base


def _joined(base: str, address: str) -> str:
    try:
        return urljoin(base, address)
    except ValueError:
        return address
