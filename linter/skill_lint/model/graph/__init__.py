"""Who calls and depends on whom."""

from skill_lint.model.graph.graph import Graph
from skill_lint.model.graph.types import Vertex

__all__ = ["Graph", "Vertex"]
