"""The quality gates that skills declare, with the output templates and prose scenarios that go with them."""

from collections.abc import Iterable
from typing import NamedTuple

from skill_lint.model.base_repository import BaseRepository
from skill_lint.model.gate_files.index import GateFiles
from skill_lint.model.gates import vocabulary
from skill_lint.model.gates.data import listed_gates
from skill_lint.model.gates.ids import ID_OR_RANGE, UNIVERSAL
from skill_lint.model.gates.markdown import GATES, WrittenGate
from skill_lint.model.gates.mentions import MENTIONS, Mentions
from skill_lint.model.gates.templates import OWN_TEMPLATE, TEMPLATE_FILE, Template, label_table
from skill_lint.model.located import Located
from skill_lint.model.roles import Role
from skill_lint.model.skills import Harness, Member
from skill_lint.text import paths
from skill_lint.text.span import Span
from skill_lint.text.words import word_pattern

_SCENARIO_HEADING = word_pattern(
    r"(?i)\W{0,8}(?:(?:test )?<gates.scenario>(?: ?#?(?P<number>[A-Z]{0,2}-?[0-9][0-9.]{0,5}[a-z]?)\b| [A-Z]\b| ?[:—–])"
    r"|(?:S|TC?|TS)-?(?P<code>[0-9]{1,3}[a-z]?)\b|[0-9]+[.)])"
)


class ProseScenario(NamedTuple):
    title: str
    path: str
    span: Span
    body: Span


class GateIndex:
    """Wherever a `Harness` is asked for, a plain skill seen as a harness of one member will do."""

    universal = UNIVERSAL
    is_disclosure = staticmethod(vocabulary.is_disclosure)
    is_recommendation = staticmethod(vocabulary.is_recommendation)

    def __init__(self, repository: BaseRepository) -> None:
        self._repository = repository
        self.files = GateFiles(repository)
        self._texts: dict[Harness, dict[str, str]] = {}

    def declared(self, harness: Harness) -> tuple[WrittenGate, ...]:
        """The gates that the final report goes through, in order, each once. Prose gates count only without ids."""
        lead = self.lead(harness)
        own = self.written(lead) if lead and lead.skill else ()
        listed = [*(self.listed(lead) if lead else ()), *self.shared(harness)]
        # A gates file may give a check to a gate that has no id, under the name that it goes by.
        listed = [gate for gate in listed if not gate.id.startswith(("prose-", "step-"))]
        uses = self.mentions(lead.skill.path).uses if lead and lead.skill else ()
        has_universal = any(gate.id in UNIVERSAL for gate in (*own, *listed))
        # "Verify all universal gates (U1-U6)" declares them, since they mean the same everywhere.
        mentioned = [
            WrittenGate(name, "", lead.skill.path, use.span, "mention")
            for use in uses
            if use.is_certain and lead and lead.skill and len(use.ids) > 1
            for name in use.ids
            if name in UNIVERSAL and not has_universal
        ]
        return self._merged([*mentioned, *own, *listed], harness)

    def by_name(self, harness: Harness) -> dict[str, WrittenGate]:
        """The declared gates. One without an id goes by its place, as `prose-1`."""
        return {gate.id or f"prose-{number}": gate for number, gate in enumerate(self.declared(harness), 1)}

    def of_member(self, member: Member, harness: Harness) -> tuple[WrittenGate, ...]:
        """The gates that a skill's registry entry or frontmatter lists; failing that, those in its own text."""
        return self._merged(self.listed(member) or self.written(member), harness)

    def lead(self, harness: Harness) -> Member | None:
        """The orchestrator, or the only member of a plain skill."""
        return harness.orchestrator or (harness.members[0] if len(harness.members) == 1 else None)

    def written(self, member: Member) -> tuple[WrittenGate, ...]:
        """Each gate as the skill's Markdown gives it, repeats included."""
        return self.in_file(member.skill.path) if member.skill else ()

    def in_file(self, path: str) -> tuple[WrittenGate, ...]:
        return self._repository.fact(GATES, path)

    def listed(self, member: Member) -> tuple[WrittenGate, ...]:
        """Each gate as the skill's registry entry or frontmatter gives it, repeats included."""
        written = member.fields.get("gates")
        if not written:
            return ()
        return tuple(listed_gates(written, "frontmatter" if written.path.endswith(".md") else "registry"))

    def shared(self, harness: Harness) -> list[WrittenGate]:
        """The gates at the top of the harness's registries and in its gates files."""
        found: list[WrittenGate] = []
        for registry in harness.registries:
            root = registry.root if registry.root and registry.root.get("skills") else None
            if node := root and (root.get("gates") or root.get("quality_gates")):
                gates = listed_gates(Located(registry.path, node), "registry")
                found += [gate for gate in gates if ID_OR_RANGE.fullmatch(gate.id)]
        for path in self.files.of(harness):
            root = self._repository.data(path).root
            if node := root and root.get("gates"):
                found += [gate for gate in listed_gates(Located(path, node), "gates-file") if gate.id]
        return found

    def mentions(self, path: str) -> Mentions:
        return self._repository.fact(MENTIONS, path)

    def template(self, member: Member) -> Template | None:
        """From the file that `output_template` names, else from the skill's Output Format section."""
        repository, named = self._repository, member.fields.get("output_template")
        if named and named.node.string:
            folders = (repository.folder_of(named.path) or "", paths.parent(named.path), "")
            places = (paths.join(folder, named.node.string) for folder in folders)
            path = next(filter(repository.listing.is_file, places), None)
            if path and (template := repository.fact(TEMPLATE_FILE, repository.listing.resolve(path))):
                return template
        return repository.fact(OWN_TEMPLATE, member.skill.path) if member.skill else None

    def labels(self, harness: Harness) -> dict[str, str]:
        """The orchestrator's table of labels, from English to Vietnamese."""
        lead = self.lead(harness)
        return label_table(self._repository.document(lead.skill.path)) if lead and lead.skill else {}

    def scenarios_file(self, harness: Harness) -> str | None:
        path = paths.join(harness.folder, "tests/test-scenarios.md")
        return path if self._repository.role(path) is Role.SCENARIOS else None

    def scenarios(self, harness: Harness) -> list[ProseScenario]:
        """The scenarios of tests/test-scenarios.md."""
        path = self.scenarios_file(harness)
        sections = self._repository.document(path).sections if path else ()
        found: dict[object, ProseScenario] = {}
        matched = [
            (each, named) for each in sections if each.parent and (named := _SCENARIO_HEADING.match(each.heading.text))
        ]
        # Beside `Scenario 1`, a bare `1.` numbers a chapter. A number that comes again heads the results of a run.
        for each, named in [pair for pair in matched if any(map(str.isalpha, pair[1][0]))] or matched:
            if not any(other.body.covers(each.heading.span.start) for other in list(found.values())[-1:]):
                scenario = ProseScenario(each.heading.text, path or "", each.heading.span, each.body)
                found.setdefault(named["number"] or named["code"] or each.heading.span, scenario)
        return list(found.values())

    def _merged(self, gates: Iterable[WrittenGate], harness: Harness) -> tuple[WrittenGate, ...]:
        """Each id at its first place, with the first text that the harness has for it."""
        gates = list(gates)
        texts = {gate.id: gate.text for gate in reversed(gates) if gate.text}
        first: dict[str, WrittenGate] = {}
        for gate in gates:
            if gate.id:
                first.setdefault(gate.id, gate._replace(text=texts.get(gate.id) or self._text(gate.id, harness)))
        return tuple(first.values() or (gate for gate in gates if gate.text))

    def _text(self, gate_id: str, harness: Harness) -> str:
        if harness not in self._texts:
            lead = self.lead(harness)
            known = (*(self.written(lead) if lead else ()), *self.shared(harness))
            self._texts[harness] = UNIVERSAL | {gate.id: gate.text for gate in reversed(known) if gate.text}
        return self._texts[harness].get(gate_id, "")
