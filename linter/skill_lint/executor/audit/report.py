"""Make up a report that follows a skill's output template."""

from collections.abc import Iterator

from skill_lint.gates.form import Slot
from skill_lint.gates.gate_set import GateSet
from skill_lint.gates.reading.report import read_report
from skill_lint.gates.reading.roles import is_about, role_of_title
from skill_lint.gates.words import has_phrase

_SENTENCE = "This is synthetic text, which stands in for what an agent would write [1]."
_USUAL_SECTIONS = ("Analysis", "Disclosure / Limitations", "Conclusion")
_MOST_SOURCES = 500


def synthetic_report(rubric: GateSet) -> str:
    """The template's sections and subheadings, in order. Sources go where the template has them, or else last."""
    params = {key: value for gate in rubric.gates for key, value in gate.params.items()}
    slots = list(rubric.template or map(Slot, _USUAL_SECTIONS))
    if "sections" in params:
        slots = [Slot(title) for title in params["sections"]]
    named = params.get("source_sections")
    lists = (slot for slot in slots if (has_phrase(slot.title, named) if named else _lists_sources(slot.title)))
    home = next(lists, None)
    if home is None and any(gate.id in ("U1", "U3", "U6") for gate in rubric.gates):
        slots.append(home := Slot(named[0] if named else "Sources"))
    count = min(max(params.get("min_sources", 3), params.get("min_authoritative", 1)), _MOST_SOURCES)
    tier = params.get("authoritative_tiers", [1])[0]
    sources = (f"{n}. Synthetic source {n}, https://example.org/{n} (Tier {tier})" for n in range(1, int(count) + 1))
    blocks = ["# Synthetic report"]
    for slot in slots:
        blocks += [f"## {slot.title}", "\n".join(sources) if slot is home else _SENTENCE, *_subsections(slot)]
    return "\n\n".join(blocks) + "\n"


def _lists_sources(title: str) -> bool:
    return role_of_title(title) == "sources" and not is_about(title, "cross-references")


def _subsections(slot: Slot) -> Iterator[str]:
    for part in read_report(f"# Report\n\n## Section\n\n{slot.body}").parts[1:]:
        yield f"**{part.title}:** {_SENTENCE}" if part.is_label else f"### {part.title}\n\n{_SENTENCE}"
