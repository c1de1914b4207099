"""What a scenario can run: a harness through its orchestrator, or one skill by itself."""

import hashlib
from collections.abc import Iterable
from functools import cached_property

from skill_lint.model import folders
from skill_lint.model.base_repository import BaseRepository
from skill_lint.model.graph.graph import Graph
from skill_lint.model.graph.types import Cycle, Vertex
from skill_lint.model.inputs import RECORDING_SUFFIX
from skill_lint.model.near_names import NearNames
from skill_lint.model.skills import Harness, Member
from skill_lint.text import paths
from skill_lint.text.patterns import pattern

_FILE_NAME = pattern(r"(?<![\w./-])[\w./-]{1,200}\.[A-Za-z0-9]{1,8}\b")


class ScenarioTarget:
    """`lead` is the skill that was asked for. Unless it orchestrates others, it is the only step."""

    def __init__(self, repository: BaseRepository, lead: Vertex) -> None:
        self._repository = repository
        self.lead = lead
        skill = lead.member.skill
        if lead.harness:
            self.harness = lead.harness
        else:
            assert skill
            self.harness = Harness(skill.folder, [skill], (), repository.listing)
        self.steps: tuple[Vertex, ...] = (lead,)
        self._cycle_of_steps: Cycle | None = None
        if lead.harness and lead.member is lead.harness.orchestrator:
            order = repository.derived(Graph).execution_order(lead.harness)
            self.steps, self._cycle_of_steps = order.steps or self.steps, order.cycle

    @cached_property
    def cycle(self) -> Cycle | None:
        return self._cycle_of_steps or self._repository.derived(Graph).load_order(self.lead).cycle

    @property
    def is_orchestrated(self) -> bool:
        return self.steps != (self.lead,)

    def stand_ins(self, step: Vertex) -> list[Vertex]:
        """The step's fallback skill, then that one's, and so on."""
        chain, seen = [step], {step}
        for vertex in chain:
            edges = self._repository.derived(Graph).edges_from(vertex)
            fallback = next((edge.target for edge in edges if edge.kind == "fallback"), None)
            if fallback and fallback not in seen:
                seen.add(fallback)
                chain.append(fallback)
        return chain[1:]

    @cached_property
    def performers(self) -> dict[str, Vertex]:
        """The steps and their fallback skills, by every name that they answer to."""
        vertices = [*self.steps, *(other for step in self.steps for other in self.stand_ins(step))]
        aliases = {name: vertex for vertex in vertices for name in sorted(vertex.member.names)}
        return aliases | {vertex.name: vertex for vertex in vertices}

    @cached_property
    def names(self) -> list[str]:
        """Of the performers, without their aliases."""
        return list(dict.fromkeys(vertex.name for vertex in self.performers.values()))

    @cached_property
    def near_names(self) -> NearNames:
        return NearNames(self.names)

    def text(self, member: Member) -> str:
        """A skill's file, the same on every system. A registry entry without one has only its description."""
        if member.skill is None:
            description = member.fields.get("description")
            return description.node.raw if description else ""
        source = self._repository.source(member.skill.path)
        return source.text[source.start :].replace("\r\n", "\n")

    def orchestrator_text(self, performer: Vertex) -> str | None:
        """Whoever does the last step writes the report, and so needs the orchestrator's template and gates too."""
        last = self.steps[-1]
        writes_report = self.is_orchestrated and performer in (last, *self.stand_ins(last))
        return self.text(self.lead.member) if writes_report else None

    def digest(self, performer: Vertex) -> str:
        """Of the skill text that an agent is given for this step, and after a `+` of the files that go with it."""
        texts = (self.text(performer.member), self.orchestrator_text(performer) or "")
        sources = map(self._repository.source, self._bundled("\n".join(texts)))
        home = self.harness.folder
        files = [f"{paths.relative(each.path, home)}\0{each.exact[each.start :]}" for each in sources]
        return f"sha256:{digest_of(texts)}" + (f"+{digest_of(files)}" if files else "")

    def _bundled(self, text: str) -> list[str]:
        """The files in the folders of resources, and those that the text names. Tests are no part of the skill."""
        listing, home = self._repository.listing, self.harness.folder
        found = {path for name in folders.RESOURCES for path in listing.files_below(paths.join(home, name))}
        found.update(filter(listing.is_file, (paths.join(home, name) for name in set(_FILE_NAME.findall(text)))))
        found -= {skill.path for skill in self.harness.skills}
        return sorted(
            path
            for path in found
            if paths.relative(path, home).partition("/")[0] not in (*folders.TESTS, "evals", "evaluations")
            and not path.endswith(RECORDING_SUFFIX)
        )


def digest_of(texts: Iterable[str]) -> str:
    """The same with either kind of line ending."""
    return hashlib.sha256("\0".join(texts).replace("\r\n", "\n").encode(errors="replace")).hexdigest()[:16]
