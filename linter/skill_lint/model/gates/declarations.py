"""What a skill's own text says of its gates: their full words, the checks that follow, and its retries."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from skill_lint.model.base_repository import BaseRepository
from skill_lint.model.gates.ids import ID_OR_RANGE, UNIVERSAL
from skill_lint.model.gates.index import GateIndex
from skill_lint.model.gates.markdown import GATE_WORD, INLINE_GATE, WrittenGate, checklist
from skill_lint.model.gates.readings import ClauseReader, GateReading, clauses
from skill_lint.model.gates.thresholds import retries_in, universal_readings
from skill_lint.model.gates.vocabulary import heading_words
from skill_lint.model.skills import Harness, Member
from skill_lint.syntax.cells import split_cells
from skill_lint.syntax.document import Document, span_at
from skill_lint.text.patterns import pattern
from skill_lint.text.span import Span
from skill_lint.text.wording import counted
from skill_lint.text.words import word_pattern, word_set

_WRAPPED_LINES = pattern(
    r"[^\r\n]*+(?:\r?\n[ \t]*+(?![-*+#|>]|[0-9]{1,3}[.)] |```|(?:Gate )?[UG][-0-9])[^\r\n]++){0,20}+"
)
_FIRST_WORDS = pattern(r"\s*+(?:[-*+] )?(?:\*\*[^*\r\n]{1,30}(?::\*\*|\*\*:))?")
_WRAP = pattern(r"(?<=[^\s|`])\r?\n[ \t]*+(?=[\w/(])(?![0-9]{1,3}[.)] )")
_LABEL = pattern(r"\A\*\*[^*]{1,60}(?::\*\*|\*\*:) *")
_STEP_NUMBER = pattern(r"[0-9]{1,2}(?:\.[0-9])?")
_NAME = pattern(r"[\w-]+")
# A heading such as "If a gate fails" has its number among the gates, but asks nothing of a report.
_ON_FAILURE = word_pattern(r"(?i)<gates.condition> (?:\w{1,10} ){0,2}<gates.gate>\b")
_OPENING = 1000
_STEM_LETTERS = 4
_FEWEST_WORDS = 3
_MOST_COMPARED = 100


class Derivation(NamedTuple):
    """A reading, and the place of the words that it was read from."""

    reading: GateReading
    path: str
    span: Span


class Criterion(NamedTuple):
    """All that a gate asks. Unless it `is_mechanical`, some of it takes judgment."""

    text: str
    derivations: tuple[Derivation, ...]
    is_mechanical: bool


class Declarations:
    def __init__(self, repository: BaseRepository, harness: Harness) -> None:
        self._repository = repository
        self._index = repository.derived(GateIndex)
        self._harness = harness
        self._lead = self._index.lead(harness)

    def criterion(self, gate: WrittenGate) -> Criterion:
        """An id with two meanings is held to both."""
        first = next((each for each in self._definitions if gate.id and each.id == gate.id), gate)
        meanings = [first, *(second for second, _ in self.second_meanings if second.id == gate.id)]
        if gate.id in UNIVERSAL:
            meanings += (each for each in self._definitions if each.id == gate.id and self._departs(each, first))
        texts, derivations, is_mechanical = [], list[Derivation](), True
        for meaning in meanings:
            title, body = self.words_of(meaning)
            texts.append(": ".join(filter(None, (title, body))))
            if gate.id in UNIVERSAL:
                readings: list[GateReading | None] = [*universal_readings(gate.id, body)]
            else:
                readings = [self._reader.read(clause) for clause in clauses(body)]
            derivations += (Derivation(reading, meaning.path, meaning.span) for reading in readings if reading)
            is_mechanical &= bool(readings) and all(reading and reading.is_whole for reading in readings)
        return Criterion(" ".join(text.rstrip(".") + "." for text in texts if text), tuple(derivations), is_mechanical)

    def _departs(self, one: WrittenGate, first: WrittenGate) -> bool:
        """Whether a universal gate is given a threshold that its first definition does not have."""
        ours, theirs = (list(universal_readings(each.id, self.words_of(each)[1])) for each in (one, first))
        return any(reading not in theirs for reading in ours)

    def words_of(self, gate: WrittenGate) -> tuple[str, str]:
        """A gate's title, if it has one, and what it asks, with the lines that this is wrapped over."""
        text = gate.text
        if gate.source == "heading" or gate.group == "heading":
            document = self._repository.document(gate.path)
            section = document.section_at(gate.span.start)
            if not gate.id and _ON_FAILURE.match(text):
                return "", ""
            if not gate.id and section and (items := checklist(document, section.body)):
                return text, "; ".join(_LABEL.sub("", item).rstrip(".") for item in items)
            start = _FIRST_WORDS.match(document.text, *section.body) if section else None
            if start and section and (body := _wrapped(document, start.end(), section.body.end)):
                return text, body
        elif gate.source == "list":
            document = self._repository.document(gate.path)
            rest = _wrapped(document, document.source.line_at(gate.span.start).end, len(document.text))
            text = f"{text} {rest}".strip()
        elif gate.source == "prose" and gate.group == "table":
            title, *cells = [cell for cell in split_cells(text) if cell and not cell.isdigit()] or [""]
            return (title.strip("*"), cells[0]) if cells else ("", title)
        label = _LABEL.match(text)
        return (label[0].strip("*: "), text[label.end() :]) if label else ("", text)

    @cached_property
    def step_gates(self) -> dict[str, tuple[WrittenGate, Member]]:
        """Each `**Gate:** ...` without an id under the heading of one step, by a name such as `step-3`."""
        if not (self._lead and self._lead.skill):
            return {}
        document, found = self._repository.document(self._lead.skill.path), dict[str, tuple[WrittenGate, Member]]()
        taken = sorted(gate.span for gate in self._index.written(self._lead))
        for line in INLINE_GATE.finditer(document.text, document.body.start):
            start, section = line.start("text"), document.section_at(line.start("text"))
            if not section or ID_OR_RANGE.search(line[0]) or span_at(taken, start) or span_at(document.verbatim, start):
                continue
            opening = document.text[section.heading.span.start : min(start, section.body.start + _OPENING)]
            named = (self._harness.member(name) for name in _NAME.findall(opening))
            step = next((member for member in named if member and member is not self._lead), None)
            number = _STEP_NUMBER.search(section.heading.text)
            if step and number and (text := _wrapped(document, start, section.body.end)):
                gate = WrittenGate("", text, document.path, Span(*line.span("text")), "prose", "text")
                name = f"step-{number[0]}"
                found[f"{name}-{len(found) + 1}" if name in found else name] = gate, step
        return found

    @cached_property
    def retries(self) -> list[Derivation]:
        """Each place that says how often the orchestrator tries again for a failing gate."""
        if not (self._lead and self._lead.skill):
            return []
        document, found = self._repository.document(self._lead.skill.path), []
        for paragraph in document.paragraphs:
            text = document.source.slice(paragraph.span)
            if GATE_WORD.search(text) and (count := retries_in(text)) is not None:
                said = f"a failing gate gets {counted(count, 'retry', 'retries')}"
                reading = GateReading(said, params={"retries": min(count, 100)})
                found.append(Derivation(reading, document.path, paragraph.span))
        return found

    @cached_property
    def second_meanings(self) -> list[tuple[WrittenGate, WrittenGate]]:
        """Each definition that asks for something else than the first of its id, with that first one."""
        gates = [gate for gate in self._definitions if gate.id not in UNIVERSAL][:_MOST_COMPARED]
        first: dict[str, WrittenGate] = {}
        found: dict[str, tuple[WrittenGate, WrittenGate]] = {}
        for gate in gates:
            earlier = first.setdefault(gate.id, gate)
            beside = [each for each in gates if _place(each) == _place(gate) and each.id != gate.id]
            if _place(earlier) != _place(gate) and self.differ(earlier, gate, beside):
                found.setdefault(gate.id, (gate, earlier))
        return list(found.values())

    def differ(self, one: WrittenGate, other: WrittenGate, beside: list[WrittenGate]) -> bool:
        """They have no word in common, or a clause of `one` is what a neighbour of `other` asks."""
        text = " ".join(self.words_of(one))
        ours, theirs = _stems(text), _stems(" ".join(self.words_of(other)))
        if ours.isdisjoint(theirs):
            return min(len(ours), len(theirs)) >= _FEWEST_WORDS
        neighbours = [_stems(gate.text) for gate in beside]
        return any(
            len(clause & neighbour) >= max(_FEWEST_WORDS, 0.75 * len(neighbour)) and len(clause & theirs) < 2
            for clause in map(_stems, clauses(text))
            for neighbour in neighbours
        )

    @cached_property
    def _definitions(self) -> list[WrittenGate]:
        """The orchestrator's. A sub-skill may number its own gates."""
        written = self._index.written(self._lead) if self._lead else ()
        return [gate for gate in written if gate.id and gate.text]

    @cached_property
    def _reader(self) -> ClauseReader:
        template = self._index.template(self._lead) if self._lead else None
        return ClauseReader(template.sections if template else (), list(self._texts()))

    def _texts(self) -> Iterator[str]:
        """With wrapped lines joined."""
        return (_WRAP.sub(" ", self._repository.source(skill.path).text) for skill in self._harness.skills)


def _place(gate: WrittenGate) -> tuple[str, str]:
    return gate.source, gate.group


def _wrapped(document: Document, start: int, end: int) -> str:
    found = _WRAPPED_LINES.match(document.text, start, end)
    return " ".join(found[0].split()) if found else ""


def _stems(text: str) -> set[str]:
    return {word[:_STEM_LETTERS] for word in set(heading_words(text).split()) - word_set("common-words")}
