"""Something that stands between a skill and a host."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from skill_lint.model.hosts.host import Host
from skill_lint.text.problem import Problem
from skill_lint.text.span import FILE_START, Span

Verdict = Literal["loads", "loss", "dropped"]


class Obstacle(NamedTuple):
    """A host's verdict on a problem, whose message is a clause that names no host, so that equal ones are told once.

    `doubt` says why the verdict is milder than the problem suggests: only `older` versions mind, or it is `unverified`.
    `key` is the frontmatter key at fault, if there is one.
    """

    host: Host
    cause: str
    verdict: Verdict
    problem: Problem
    doubt: Literal["", "older", "unverified"] = ""
    key: str = ""


def of_fault(host: Host, fault: str, reason: str, span: Span = FILE_START) -> Iterator[Obstacle]:
    """What the host's table of faults makes of this one."""
    outcome = host.on_fault(fault)
    if outcome in ("older", "unverified"):
        yield Obstacle(
            host, fault, "loads", Problem(reason, span), doubt="older" if outcome == "older" else "unverified"
        )
    elif outcome != "loads":
        yield Obstacle(host, fault, "loss" if outcome == "loss" else "dropped", Problem(reason, span))


def over_limit(host: Host, cause: str, key: str, problem: Problem) -> Obstacle:
    """A documented demand is not met, which drops the skill if the host is known to enforce it."""
    if host.unverified_limits:
        return Obstacle(host, cause, "loads", problem, "unverified", key)
    return Obstacle(host, cause, "dropped", problem, key=key)
