"""Check the names in a scenario against the skill that it runs."""

from collections.abc import Collection, Iterable, Iterator
from itertools import islice

from skill_lint.model.located import Located, problem_at
from skill_lint.model.scenarios.targets import ScenarioTarget
from skill_lint.model.scenarios.types import Scenario
from skill_lint.syntax.nodes import Node
from skill_lint.text.problem import Problem
from skill_lint.text.wording import did_you_mean, listed, quoted

_MOST_LISTED = 16
_MOST_COMPARED = 200


def unknown_steps(scenario: Scenario, target: ScenarioTarget) -> Iterator[Problem]:
    keyed = (_keys(scenario, "steps"), _keys(scenario, "expect", "attempts"))
    route = scenario.root.at(("expect", "route"))
    for node in (*keyed[0], *keyed[1], *(route.items if route else ())):
        if node.raw not in target.performers:
            nearby = target.near_names.shortlist(node.raw)
            yield _unknown(Located(scenario.path, node), "step", target, target.names, nearby)
    for keys in keyed:
        first: dict[str, Node] = {}
        for key in (key for key in keys if key.raw in target.performers):
            other = first.setdefault(target.performers[key.raw].name, key)
            if other is not key:
                message = f"{quoted(key.raw)} is the same step as {quoted(other.raw)}, so only one of them can count."
                yield Problem(message, key.span, "Keep one of the two.", scenario.path)


def unknown_gates(scenario: Scenario, target: ScenarioTarget, declared: Collection[str]) -> Iterator[Problem]:
    for key in _keys(scenario, "expect", "gates"):
        if key.raw not in declared:
            yield _unknown(Located(scenario.path, key), "gate", target, declared, islice(declared, _MOST_COMPARED))


def stale_recordings(scenario: Scenario, target: ScenarioTarget) -> Iterator[Problem]:
    for name, digest in scenario.values.get("recorded", {}).items():
        performer = target.performers.get(name)
        now = target.digest(performer) if performer else digest
        # An older recording has no digest of the bundled files.
        if digest not in (now, now.partition("+")[0]):
            what = (
                "a file that the skill bundles"
                if digest.partition("+")[0] == now.partition("+")[0]
                else "the skill text"
            )
            yield problem_at(
                scenario.place("recorded", name),
                f"The recording of {quoted(name)} is stale: {what} has changed since it was made.",
                "Record it again with `skill-lint test --agent COMMAND --record`.",
            )


def _keys(scenario: Scenario, *steps: str) -> list[Node]:
    node = scenario.root.at(steps)
    return [key for key, _ in node.pairs] if node else []


def _unknown(
    place: Located, kind: str, target: ScenarioTarget, known: Collection[str], nearby: Iterable[str]
) -> Problem:
    choices = listed(map(quoted, islice(known, _MOST_LISTED)), "or")
    # Gate ids are too short for a near match to mean anything.
    near = did_you_mean(place.node.raw, nearby, 0.8)
    advice = near or (f"Use {choices}." if known else f"Declare the {kind}, or remove it here.")
    message = f"{quoted(place.node.raw)} is not a {kind} of {quoted(target.lead.name)}, so the scenario cannot run."
    return problem_at(place, message, advice)
