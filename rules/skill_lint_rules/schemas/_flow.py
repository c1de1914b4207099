"""What each step of a harness requires, beside what the request and the earlier steps give."""

from collections.abc import Iterator
from typing import NamedTuple

from skill_lint.api import Harness, Member, Repository, quoted
from skill_lint.toolkit import Schema, Shape, Side

# A run supplies these itself.
_AMBIENT = ("query", "language", "degradation_level")
_MOST_PRODUCERS = 50


class Producer(NamedTuple):
    """`label` names the request or a step in a message. One that `is_stage` gives its whole output as the field."""

    label: str
    schema: Schema
    is_stage: bool = False

    def gives(self, field: str) -> Shape:
        return self.schema.shape if self.is_stage else self.schema.shape.field(field)


class RequiredField(NamedTuple):
    """A field that a step's input schema requires at `place`.

    `producers` declare it. Only if none does, `others` holds those that came before, and `is_closed` says
    that none of them can give it.
    """

    step: str
    name: str
    place: Schema
    consumer: Schema
    producers: tuple[Producer, ...]
    others: tuple[Producer, ...] = ()
    is_closed: bool = False


class _Supply:
    """All that is on offer at one point of a run."""

    def __init__(self) -> None:
        self.producers: list[Producer] = []
        self.by_field: dict[str, list[Producer]] = {}
        self.stages: dict[str, list[Producer | None]] = {}
        self.is_closed = True

    def add(self, label: str, schema: Schema | None) -> None:
        self.is_closed = self.is_closed and schema is not None and schema.shape.closed_by is not None
        if schema:
            self.producers.append(Producer(label, schema))
            for name in schema.shape.properties:
                self.by_field.setdefault(name, []).append(self.producers[-1])


def needs(repository: Repository) -> list[RequiredField]:
    return [need for harness in repository.harnesses for need in _needs(repository, harness)]


def _needs(repository: Repository, harness: Harness) -> Iterator[RequiredField]:
    schemas, lead = repository.schemas, harness.orchestrator
    if not any(schemas.input_of(member) for member in harness.members if member is not lead):
        return
    order = repository.graph.execution_order(harness)
    if order.cycle or not all(registry.root for registry in harness.registries):
        return
    supply = _Supply()
    supply.add("the request", schemas.input_of(lead) if lead else None)
    is_known = lead is None or _is_readable(repository, lead, "input")
    for member in (step.member for step in order.steps if step.member):
        consumer, output = schemas.input_of(member), schemas.output_of(member)
        # One schema on both sides describes the step's product, not what it is fed. An envelope is filled by the run.
        if is_known and consumer and consumer.path and not (output and output.key == consumer.key):
            yield from _own_needs(member, consumer, supply)
        supply.add(quoted(member.name), output)
        for stage in schemas.stage_names(member):
            whole = Producer(quoted(member.name), output, is_stage=True) if output and output.path else None
            supply.stages.setdefault(stage, []).append(whole)
        is_known = is_known and _is_readable(repository, member, "output")


def _is_readable(repository: Repository, member: Member, side: Side) -> bool:
    """A broken schema might have given anything, so nothing after it can be judged."""
    contract = repository.schemas.contract(member, side)
    return contract is None or (contract.schema is not None and contract.schema.shape.is_whole)


def _own_needs(member: Member, consumer: Schema, supply: _Supply) -> Iterator[RequiredField]:
    for name, place in consumer.shape.required.items():
        if name in supply.stages and "object" in consumer.shape.field(name).types:
            stages = supply.stages[name]
            if len(stages) == 1 and stages[0] and name not in supply.by_field:
                yield RequiredField(member.name, name, place, consumer, (stages[0],))
        elif name in supply.by_field:
            yield RequiredField(member.name, name, place, consumer, tuple(supply.by_field[name][-_MOST_PRODUCERS:]))
        elif name not in supply.stages and name not in _AMBIENT:
            others = tuple(supply.producers[-_MOST_PRODUCERS:])
            yield RequiredField(member.name, name, place, consumer, (), others, supply.is_closed)
