"""What is wrong with a declaration, and how much of it the host loses."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from skill_lint.syntax.conformance import bundled_mismatches
from skill_lint.syntax.nodes import Node
from skill_lint.text.problem import Problem


class Flaw(NamedTuple):
    """`fatal`: the host loses the plugin or all that the file holds. Otherwise it drops one `event` or one `entry`."""

    problem: Problem
    extent: Literal["fatal", "event", "entry"]


def with_outcome(problem: Problem, outcome: str) -> Problem:
    return problem._replace(message=f"{problem.message.removesuffix('.')}, so {outcome}.")


def schema_problems(node: Node, schema: str, subject: str) -> Iterator[Problem]:
    """`subject` is what messages call the node."""
    for problem, _, _ in bundled_mismatches(node, f"{schema}.schema.json"):
        yield problem._replace(message=problem.message.replace("The top level", subject, 1))
