"""What a host holds against the keys of a frontmatter that it has read."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from skill_lint.model.hosts.host import Host
from skill_lint.model.hosts.obstacle import Obstacle, of_fault, over_limit
from skill_lint.syntax.nodes import Node
from skill_lint.text.patterns import KEBAB_CASE, pattern
from skill_lint.text.problem import Problem
from skill_lint.text.wording import did_you_mean, listed, quoted

_ANGLE_BRACKET = pattern("[<>]")
# An id or a gateway's own name, but no alias with a version, no display name, and no dot in a Claude version.
_MODEL_ID = pattern(r"(?i)[:/]|^(?!(?:sonnet|opus|haiku|fable)[ .-]?[0-9]|claude\S*[0-9]\.[0-9]|.*\S \S).*[0-9]")
_TYPE_NAMES = {"string": "text", "boolean": "`true` or `false`", "strings": "a list of texts"}


def demands(root: Node, host: Host, folder: str) -> Iterator[Obstacle]:
    """What decides whether the skill loads. Each obstacle has a `key`, and no place."""
    wrong = list(_types(root, host))
    yield from wrong
    wrong += (missing := list(_required(root, host, {each.key for each in wrong})))
    yield from missing
    description = root.get("description")
    if all(each.key != "description" for each in wrong) and not (description and _text(description).strip()):
        yield Obstacle(host, "no-description", "loss", Problem("no description is read"), key="description")
    name = root.get("name")
    # Without a name, a host that loads the skill calls it by its folder.
    called = _text(name).strip() if name and name.kind != "null" else "" if "name" in host.required else folder
    yield from _lengths(root, host, called)
    if (called or (name and name.kind == "string")) and all(each.key != "name" for each in wrong):
        yield from name_obstacles(called, host)
    if host.rejects_angle_brackets and description and (bracket := _ANGLE_BRACKET.search(description.raw)):
        problem = Problem(f"the description contains {quoted(bracket[0])}", help="Say it without `<` and `>`.")
        yield Obstacle(host, "angle-bracket", "dropped", problem, key="description")


def _text(node: Node) -> str:
    return "" if node.kind == "null" else node.raw


def _kinds(node: Node) -> set[str]:
    if node.kind == "list" and all(item.kind == "string" for item in node.items):
        return {"list", "strings"}
    return {"null", "empty"} if node.kind == "null" and not node.raw else {node.kind}


def _types(root: Node, host: Host) -> Iterator[Obstacle]:
    for key, kinds in host.types.items():
        accepted = [kinds, "null"] if isinstance(kinds, str) else kinds
        if (node := root.at(key.split("."))) and _kinds(node).isdisjoint(accepted):
            # Where a number is accepted beside text, it is turned into text.
            shown = [kind for kind in accepted if kind == accepted[0] or kind == "strings"]
            wanted = listed((_TYPE_NAMES.get(kind, f"a {kind}") for kind in shown), "or")
            problem = Problem(f"{quoted(key)} is not {wanted}", help=f"Give {wanted}.")
            yield Obstacle(host, "type", "dropped", problem, key=key)


def _required(root: Node, host: Host, mistyped: Collection[str]) -> Iterator[Obstacle]:
    for key in (key for key in host.required if key not in mistyped):
        node, is_text = root.get(key), key in ("name", "description")
        cause, advice = "required" if is_text else "field", f"Add {quoted(key)}."
        if not node or node.kind == "null" or (is_text and node.kind in ("list", "map")):
            reason = f"{quoted(key)} is missing" + (" or is not text" if node else "")
            yield Obstacle(host, cause, "dropped", Problem(reason, help=advice), key=key)
        elif is_text and not node.raw.strip():
            yield from (each._replace(key=key) for each in of_fault(host, "blank-value", f"{quoted(key)} is empty"))


def _lengths(root: Node, host: Host, name: str) -> Iterator[Obstacle]:
    for key, limit in host.limits.items():
        text = name if key == "name" else node.raw if (node := root.get(key)) else ""
        length = len(text.encode("utf-16-le", "surrogatepass")) // 2 if host.counts_utf16 else len(text)
        if length > limit:
            unit = "characters" if length == len(text) else "UTF-16 units"
            reason = f"{quoted(key)} has {length:,} {unit}, over the limit of {limit:,}"
            yield over_limit(host, "length", key, Problem(reason, help="Shorten it."))


def name_obstacles(name: str, host: Host) -> Iterator[Obstacle]:
    marks, form = host.name_punctuation, ""
    if host.ascii_names and not KEBAB_CASE.fullmatch(name):
        form = "made of `a-z`, `0-9` and single hyphens"
    elif marks and not (name.isascii() and name[:1].isalnum() and all(c.isalnum() or c in marks for c in name)):
        form = f"made of ASCII letters, digits and {quoted(marks.strip())}, with a letter or digit first"
    if form:
        problem = Problem(f"the name {quoted(name)} is not {form}", help="Rename the skill and its folder in ASCII.")
        yield over_limit(host, "name-alphabet", "name", problem)
    if word := next((word for word in host.reserved_words if word.lower() in name.lower()), None):
        reason = f"the name {quoted(name)} contains the reserved word {quoted(word)}"
        problem = Problem(reason, help="Choose a name without that word.")
        yield Obstacle(host, "reserved-word", "dropped", problem, key="name")


def field_losses(root: Node, host: Host, behavioural: Collection[str]) -> Iterator[Obstacle]:
    """The keys as they are written that the host cuts, ignores or does not accept."""
    description = root.get("description")
    listing = len(description.raw) + len(root.text("when_to_use") or "") if description else 0
    if description and 0 < host.listing_entry_characters < listing:
        reason = f"the listing cuts `description` and `when_to_use` at {host.listing_entry_characters:,} characters"
        problem = Problem(reason, description.span, f"Shorten them; together they have {listing:,}.")
        yield Obstacle(host, "listing", "loss", problem, key="description")
    for key in (key for key, _ in root.pairs if key.raw not in host.fields):
        if host.other_fields == "rejected":
            advice = "Remove it, or move it under `metadata`."
            problem = Problem(f"{quoted(key.raw)} is not an accepted field", key.span, advice)
            yield Obstacle(host, "field", "dropped", problem)
        elif key.raw in behavioural:
            advice = "Make sure that the skill also works without it."
            problem = Problem(f"{quoted(key.raw)} is ignored", key.span, advice)
            yield Obstacle(
                host, "ignored-field", "loss", problem, "" if host.other_fields == "ignored" else "unverified"
            )
    yield from value_obstacles(root, host, host.values)


def value_obstacles(root: Node, host: Host, values: Mapping[str, Sequence[str]]) -> Iterator[Obstacle]:
    for key, node in root.pairs:
        known = values.get(key.raw)
        if not known or not node.string or node.style == "recovered" or node.raw.strip() in known:
            continue
        if key.raw == "model" and _MODEL_ID.search(node.raw):
            continue
        advice = did_you_mean(node.raw, known) or f"Use {listed(map(quoted, known), 'or')}."
        reason = f"{quoted(node.raw)} is not a known value of {quoted(key.raw)}"
        yield Obstacle(host, "value", "loss", Problem(reason, node.span, advice))
