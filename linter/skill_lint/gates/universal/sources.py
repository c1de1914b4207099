"""U1: the report cites enough sources, and some are authoritative."""

from collections.abc import Iterator, Sequence

from skill_lint.gates.notices import label
from skill_lint.gates.reading.edits import edited, heading_like, insertion, without_lines
from skill_lint.gates.reading.roles import role_of_title
from skill_lint.gates.reading.sources import Cited, is_cross_reference
from skill_lint.gates.recorded import Recorded, recorded_sources
from skill_lint.gates.types import Judgement
from skill_lint.gates.universal.case import GateInput, some
from skill_lint.text.wording import counted, listed


def judge(case: GateInput) -> Judgement:
    found, least = case.sources(), case.params["min_sources"]
    sources = found.sources
    place = sources[0].entries[0].span if sources else found.parts[0].heading if found.parts else None
    if not sources:
        where = f"under {some([part.title for part in found.parts])}" if found.parts else "in any section"
        return case.failed(f"No source is listed {where}; the report needs {least}.", place)
    count = counted(len(sources), "distinct source")
    if len(sources) < least:
        return case.failed(
            f"Only {count}, {some([source.name for source in sources])}; the report needs {least}.", place
        )
    authoritative, needed = len(_authoritative(case)), case.params["min_authoritative"]
    tiers = listed(map(str, case.params["authoritative_tiers"]), "or")
    evidence = f"{count}, {authoritative or 'none'} of tier {tiers}"
    if authoritative < needed:
        return case.failed(f"{evidence}; the report needs {needed}.", place)
    return case.passed(f"{evidence}.", place)


def repair(case: GateInput) -> str | None:
    """List the sources that the steps recorded and the report leaves out."""
    found, report = case.sources(), case.report
    entries = [entry for source in found.sources for entry in source.entries]
    missing = [
        source
        for source in recorded_sources(case.material)
        if not any(source.is_named_in(entry.text, entry.name) for entry in entries)
    ]
    if not missing:
        return None
    items = "\n".join(_item(source, case.language) for source in missing)
    if homes := [part for part in found.parts if not is_cross_reference(part) and not part.is_label]:
        # Before any subsection, which may be about something else.
        home = homes[0]
        inner = (part.heading.start for part in report.parts if part.parent == home)
        return edited(report, [insertion(report, next(inner, home.body.end), items)])
    return edited(report, [insertion(report, len(report.text), f"{heading_like(report, _title(case))}\n\n{items}")])


def damages(case: GateInput) -> Iterator[tuple[str, str]]:
    sources = case.sources().sources
    kept = sources[: case.params["min_sources"] - 1]
    yield f"drop all but {counted(len(kept), 'source')}", _keeping(case, kept)
    if case.params["min_authoritative"]:
        others = [source for source in sources if source.tier not in case.params["authoritative_tiers"]]
        yield "drop the authoritative sources", _keeping(case, others)


def _authoritative(case: GateInput) -> list[Cited]:
    return [source for source in case.sources().sources if source.tier in case.params["authoritative_tiers"]]


def _keeping(case: GateInput, sources: Sequence[Cited]) -> str:
    kept = {entry.span for source in sources for entry in source.entries}
    dropped = (entry.span for entry in case.sources().entries if entry.span not in kept)
    return edited(case.report, (without_lines(case.report, span) for span in dropped))


def _title(case: GateInput) -> str:
    in_template = (slot.title for slot in case.form.template if role_of_title(slot.title) == "sources")
    title = next(iter(case.params.get("source_sections") or in_template), label("sources", case.language))
    return title if "source_sections" in case.params else case.form.title_in(title, case.language)


def _item(source: Recorded, language: str | None) -> str:
    address = f", {source.address}" if source.address not in source.name else ""
    tier = "" if source.tier is None else f" ({label('tier', language)} {source.tier})"
    return f"- {source.name}{address}{tier}"
