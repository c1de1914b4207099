"""What a fault does to a skill in the hosts for which it is meant, which decides its severity."""

from collections.abc import Collection
from typing import NamedTuple

from skill_lint.api import MarkdownFile, Role, Severity
from skill_lint.toolkit import Obstacle, Verdict, hosts_for, listed

# A host's parser may also get through broken syntax, and find no usable keys.
SYNTAX = ("no-frontmatter", "padded-delimiter", "unquoted-colon", "invalid-yaml", "syntax")
KEYS = ("required", "blank-value", "type", "no-description")
BREACH = ", so the specification's validator refuses the skill"


class Effect(NamedTuple):
    """`verdict` is the worst in a host for which the skill is meant.

    `clause` ends a message. It names those of these hosts that mind, or else what it costs to share the skill.
    """

    verdict: Verdict
    clause: str


def effect_of(file: MarkdownFile, causes: Collection[str], key: str | None = None) -> Effect:
    hosts = hosts_for(file.settings)
    obstacles = hosts.obstacles(file.document, file.role) if file.role is Role.SKILL else ()
    found = [each for each in obstacles if each.cause in causes and key in (None, each.key) and not each.doubt]
    own = [each for each in found if each.host.id in file.hosts]

    def titles(obstacles: list[Obstacle], verdict: Verdict) -> str:
        return listed(dict.fromkeys(each.host.title for each in obstacles if each.verdict == verdict))

    dropping, losing = titles(own, "dropped"), titles(own, "loss")
    if dropping or losing:
        outcomes = (dropping and f"does not load in {dropping}", losing and f"loses its description in {losing}")
        return Effect("dropped" if dropping else "loss", f", so the skill {', and '.join(filter(None, outcomes))}")
    if not any(each.host.observed and each.verdict == "dropped" for each in found):
        return Effect("loads", "")
    meant = listed(hosts.all[host].title for host in file.hosts if hosts.all[host].observed)
    start = f". That passes in {meant}, but" if meant else ", so"
    return Effect("loads", f"{start} stricter hosts and tools refuse the skill")


def by_effect(file: MarkdownFile, effect: Effect, otherwise: Severity = "warning") -> Severity | None:
    """For a rule that gives errors. The strict profile keeps the letter of the specification."""
    return None if effect.verdict == "dropped" or file.settings.strict else otherwise


def of_bad_syntax(file: MarkdownFile, causes: Collection[str] = (*SYNTAX, *KEYS)) -> Severity | None:
    """Invalid syntax is an error, unless there are targets and each of them reads the skill all the same."""
    is_asked = file.role is Role.SKILL and hosts_for(file.settings).targets and not file.settings.strict
    return "warning" if is_asked and effect_of(file, causes).verdict == "loads" else None
