"""The whole repository. Each part is worked out when it is first asked for."""

from skill_lint.model.base_repository import BaseRepository
from skill_lint.model.gates.index import GateIndex
from skill_lint.model.graph.graph import Graph
from skill_lint.model.scenarios.index import ScenarioIndex
from skill_lint.model.schemas.index import SchemaIndex
from skill_lint.model.targets import LinkTarget, find_target


class Repository(BaseRepository):
    def target(self, path: str, written: str) -> LinkTarget:
        """Where a link in the file `path` leads."""
        return find_target(self, path, written)

    @property
    def graph(self) -> Graph:
        return self.derived(Graph)

    @property
    def schemas(self) -> SchemaIndex:
        return self.derived(SchemaIndex)

    @property
    def gates(self) -> GateIndex:
        return self.derived(GateIndex)

    @property
    def scenarios(self) -> ScenarioIndex:
        return self.derived(ScenarioIndex)
