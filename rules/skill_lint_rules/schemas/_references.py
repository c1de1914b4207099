"""Every `$ref` of the repository."""

from typing import NamedTuple

from skill_lint.api import Node, Repository
from skill_lint.toolkit import RefTarget, Schema


class SchemaReference(NamedTuple):
    origin: Schema
    written: Node
    target: RefTarget


def references(repository: Repository) -> list[SchemaReference]:
    parts = (part for root in repository.schemas.roots for part in root.walk())
    return [SchemaReference(part, written, target) for part in parts for written, target in part.references()]
