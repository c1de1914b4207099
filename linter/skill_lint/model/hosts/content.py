"""The obstacles that a SKILL.md shows by itself."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from skill_lint.model.hosts.host import Host
from skill_lint.model.hosts.obstacle import Obstacle, of_fault, over_limit
from skill_lint.syntax.document import Document
from skill_lint.syntax.frontmatter import Frontmatter
from skill_lint.syntax.nodes import Node
from skill_lint.text.patterns import KEBAB_CASE, pattern
from skill_lint.text.problem import Problem
from skill_lint.text.wording import did_you_mean, listed, quoted

_ANGLE_BRACKET = pattern("[<>]")
_MODEL_ID = pattern(r"[0-9:/]")


def content_obstacles(document: Document, host: Host, behavioural: Collection[str]) -> Iterator[Obstacle]:
    """`behavioural` are the keys whose loss changes what a skill does."""
    source, frontmatter = document.source, document.frontmatter
    if source.fault or source.encoding != "utf-8":
        yield Obstacle(
            host, "unreadable", "dropped", Problem(source.fault.reason if source.fault else "the file is not UTF-8")
        )
        return
    if source.text != source.exact:
        yield Obstacle(host, "unreadable", "loss", Problem("some bytes are not UTF-8"))
    if source.start:
        yield from of_fault(host, "byte-order-mark", "the file starts with a byte order mark")
    if not frontmatter or frontmatter.leading or not frontmatter.is_closed:
        yield from of_fault(host, "no-frontmatter", "the file does not start with closed frontmatter")
        return
    if source.text[frontmatter.span.start + 3] in " \t":
        opening = source.line_at(frontmatter.span.start)
        yield from of_fault(host, "padded-delimiter", "white space follows the opening `---`", opening)
    yield from _syntax(frontmatter, host)
    yield from _demands(frontmatter.root, host)
    yield from _name(frontmatter.root, host)
    yield from _description(frontmatter.root, host)
    yield from _other_fields(frontmatter.root, host, behavioural)
    yield from value_obstacles(frontmatter.root, host, host.values)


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


def _syntax(frontmatter: Frontmatter, host: Host) -> Iterator[Obstacle]:
    if frontmatter.has_only_a_colon_fault:
        yield from of_fault(host, "unquoted-colon", "the description has an unquoted colon")
    elif frontmatter.fault or frontmatter.root.has_repeated_keys():
        yield from of_fault(host, "invalid-yaml", "the frontmatter is not valid YAML")


def _demands(root: Node, host: Host) -> Iterator[Obstacle]:
    for key in host.required:
        node = root.get(key)
        is_text = key in ("name", "description")
        if not node or node.kind == "null" or (is_text and not node.raw.strip()):
            reason = f"{quoted(key)} is missing" + (" or is not text" if node else "")
            yield Obstacle(
                host, "required" if is_text else "field", "dropped", Problem(reason, help=f"Add {quoted(key)}.")
            )
    for key, limit in host.limits.items():
        node = root.get(key)
        if node and len(node.raw) > limit:
            reason = f"{quoted(key)} has {len(node.raw):,} characters, over the limit of {limit:,}"
            yield over_limit(host, "length", reason, node.span, "Shorten it.")
    for key, kind in host.types.items():
        node = root.get(key)
        if node and node.kind not in (kind, "null"):
            reason = f"{quoted(key)} is a {node.kind}, not a {kind}"
            yield Obstacle(host, "type", "dropped", Problem(reason, node.span, f"Give a {kind}."))


def _name(root: Node, host: Host) -> Iterator[Obstacle]:
    node = root.get("name")
    if not node or not (name := node.raw.strip()):
        return
    if host.ascii_names and not KEBAB_CASE.fullmatch(name):
        reason = f"the name {quoted(name)} is not made of `a-z`, `0-9` and single hyphens"
        yield over_limit(host, "name-alphabet", reason, node.span, "Rename the skill and its folder in ASCII.")
    for word in host.reserved_words:
        if word.lower() in name.lower():
            reason = f"the name {quoted(name)} contains the reserved word {quoted(word)}"
            yield Obstacle(
                host, "reserved-word", "dropped", Problem(reason, node.span, "Choose a name without that word.")
            )
            break


def _description(root: Node, host: Host) -> Iterator[Obstacle]:
    node = root.get("description")
    if not node:
        return
    if host.rejects_angle_brackets and (bracket := _ANGLE_BRACKET.search(node.raw)):
        reason = f"the description contains {quoted(bracket[0])}"
        yield Obstacle(host, "angle-bracket", "dropped", Problem(reason, node.span, "Say it without `<` and `>`."))
    listing = len(node.raw) + len(root.text("when_to_use") or "")
    if 0 < host.listing_entry_characters < listing:
        reason = f"the listing cuts `description` and `when_to_use` at {host.listing_entry_characters:,} characters"
        yield Obstacle(
            host, "listing", "loss", Problem(reason, node.span, f"Shorten them; together they have {listing:,}.")
        )


def _other_fields(root: Node, host: Host, behavioural: Collection[str]) -> Iterator[Obstacle]:
    for key, _ in root.pairs:
        if key.raw in host.fields:
            continue
        if host.other_fields == "rejected":
            advice = "Remove it, or move it under `metadata`."
            yield Obstacle(
                host, "field", "dropped", Problem(f"{quoted(key.raw)} is not an accepted field", key.span, advice)
            )
        elif key.raw in behavioural:
            reason, advice = f"{quoted(key.raw)} is ignored", "Make sure that the skill also works without it."
            is_sure = host.other_fields == "ignored"
            yield Obstacle(
                host, "ignored-field", "loss", Problem(reason, key.span, advice), "" if is_sure else "unverified"
            )
