"""Read the many ways to write a dependency. A bare name gets the type `name`, to be settled against the skills."""

from collections.abc import Iterator, Mapping

from skill_lint.model.graph.types import Dependency
from skill_lint.model.located import Located
from skill_lint.model.registries.spellings import DEPENDENCY_KEYS
from skill_lint.syntax.nodes import Node
from skill_lint.text.patterns import pattern
from skill_lint.text.span import Span

_NAME_AND_RANGE = pattern(
    r"(?P<name>@?\w[\w.:/-]*+)(?P<extras>\[[\w, -]*+\])?\s*+(?:@(?P<at>.*)|(?P<range>[<>=^~!].*|\d[\d.x*]*+))?"
)
_FILE = pattern(r"(?i)\.\.?/\S*|[\w./-]+(?:/|\.(?:md|txt|json|ya?ml|toml|ini|cfg|csv|py|sh|ts|mjs|html|xml))")
_LIST_ITEM = pattern(r"[^,\s](?:[^,]|,\s{0,4}(?=[<>=!]))*+")
_SPACED_NAMES = pattern(r"[a-z][a-z0-9-]*+(?: [a-z][a-z0-9-]*+)++")
_WORD = pattern(r"\S+")
_FOREIGN_KEYS = ("url", "repository", "source", "command", "install")
_GROUPS = {"skill": "skill", "skills": "skill", "sub_skills": "skill", "files": "file"}


def read_dependencies(fields: Mapping[str, Located]) -> list[Dependency]:
    written = {id(fields[key]): fields[key] for key in DEPENDENCY_KEYS if key in fields}
    return [dependency for field in written.values() for dependency in _read(field)]


def _read(field: Located) -> Iterator[Dependency]:
    if field.node.kind == "map" and not _is_record(field.node):
        for key, value in field.node.pairs:
            yield from _keyed(Located(field.path, key), Located(field.path, value))
        return
    for item in names_in(field):
        if item.node.kind == "map":
            yield from [_record(item)] if _is_record(item.node) else _read(item)
        elif item.node.string:
            yield from_text(item)


def names_in(field: Located) -> list[Located]:
    """The items of a list, or the names in a string, between commas or spaces."""
    node = field.node
    is_spaced = bool(_SPACED_NAMES.fullmatch(node.string or "")) and _is_mostly_hyphenated(node.raw.split())
    if "," not in (node.string or "") and not is_spaced:
        return field.each()
    quote = int(node.style in ("'", '"'))
    is_verbatim = node.span.end - node.span.start == len(node.raw) + 2 * quote
    parts = []
    for found in (_WORD if is_spaced else _LIST_ITEM).finditer(node.raw):
        text = found[0].rstrip()
        span = Span(found.start(), found.start() + len(text)).shift(node.span.start + quote)
        parts.append(Located(field.path, Node("string", text, span if is_verbatim else node.span, raw=text)))
    return parts


def _is_mostly_hyphenated(words: list[str]) -> bool:
    return 2 * sum("-" in word for word in words) > len(words)


def from_text(place: Located, given_type: str = "") -> Dependency:
    text = place.node.raw.strip()
    parts = _NAME_AND_RANGE.fullmatch(text)
    if given_type in ("file", "config") or (not given_type and _FILE.fullmatch(text)):
        return Dependency(given_type or "file", text, "", place, place, bool(given_type))
    if not parts or "://" in text:
        return Dependency(given_type or "other", text, "", place, place, bool(given_type))
    guess = "package" if parts["extras"] or text.startswith("@") else "name"
    wanted = (parts["at"] or parts["range"] or "").strip()
    return Dependency(given_type or guess, parts["name"], wanted, place, place, bool(given_type))


def _is_record(node: Node) -> bool:
    return any(node.get(key) for key in ("type", "spec", "name"))


def _record(item: Located) -> Dependency:
    node = item.node
    spec = node.get("spec")
    name = spec or node.get("name") or node.get("id") or node.get("path")
    given_type = node.text("type") or ("file" if spec else "")
    if not name or not (name.string or "").strip():
        return Dependency(given_type or "other", "", "", item, item, bool(given_type))
    found = from_text(Located(item.path, name), given_type)
    is_foreign = any(map(node.get, _FOREIGN_KEYS)) or node.text("kind") not in (None, "skill")
    if node.get("marketplace") or (not given_type and is_foreign):
        found = found._replace(type="other")
    flags = node.plain()
    found = found._replace(is_optional=flags.get("optional") is True or flags.get("required") is False)
    if written_type := node.get("type"):
        found = found._replace(type_place=Located(item.path, written_type))
    version = node.get("version") or node.get("range")
    return found._replace(range=version.raw, range_place=Located(item.path, version)) if version else found


def _keyed(key: Located, value: Located) -> Iterator[Dependency]:
    """`skills: [a, b]` and `bins: [uv]` are groups; `name: ^1.0` is one dependency with its range."""
    group = _GROUPS.get(key.node.raw)
    if key.node.raw in ("required", "optional") and value.node.kind in ("list", "map"):
        yield from (each._replace(is_optional=key.node.raw == "optional") for each in _read(value))
    elif group or value.node.kind == "list":
        for item in names_in(value):
            if item.node.string:
                yield from_text(item, group or "package")._replace(is_typed=group is not None)
    elif value.node.raw[:1] in tuple("0123456789^~<>=*"):
        yield from_text(key)._replace(range=value.node.raw, range_place=value)
