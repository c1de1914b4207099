"""What a skill says about when to use it."""

from skill_lint.model.graph.dependencies import names_in
from skill_lint.model.located import Located
from skill_lint.model.skills import Member
from skill_lint.syntax.nodes import Node

_DESCRIBING_KEYS = ("description", "when_to_use")


def offer_of(frontmatter: Node) -> str:
    """The text by which a host's model decides on a skill."""
    return " ".join(word for key in _DESCRIBING_KEYS for word in (frontmatter.text(key) or "").split())


def description_of(member: Member) -> str:
    """As `offer_of`, with a registry's word over the frontmatter's."""
    fields = (member.fields[key] for key in _DESCRIBING_KEYS if key in member.fields)
    return " ".join(word for field in fields for word in (field.node.string or "").split())


def triggers_of(member: Member) -> list[Located]:
    """The declared trigger phrases: a list, or one string with commas."""
    field = member.fields.get("triggers") or member.fields.get("metadata.triggers")
    if not field:
        return []
    return [item for item in names_in(field) if item.node.kind in ("string", "number")]


def is_manual(frontmatter: Node) -> bool:
    """Whether the skill asks to be started by the user alone."""
    switch = frontmatter.get("disable-model-invocation")
    return switch is not None and switch.raw.lower() in ("true", "yes", "on", "1")
