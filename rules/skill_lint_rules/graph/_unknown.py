"""What the rules about names that resolve to nothing have in common."""

from skill_lint.api import Harness, Repository, quoted
from skill_lint.toolkit import Edge


def is_blind(harness: Harness) -> bool:
    """A registry that cannot be read may hold the very entry or edge that seems to be missing."""
    return any(registry.root is None for registry in harness.registries)


def unresolved(repository: Repository) -> list[Edge]:
    edges = (edge for edge in repository.graph.edges if not edge.target and edge.source.kind == "skill")
    blind = set(filter(is_blind, repository.harnesses))
    return [edge for edge in edges if edge.source.harness not in blind]


def advice(repository: Repository, edge: Edge, otherwise: str) -> str:
    match = repository.graph.names.suggestion(edge.name, edge.source)
    return f"Did you mean {quoted(match)}?" if match else otherwise
