"""U3: every source has a tier."""

from collections import Counter
from collections.abc import Iterator

from skill_lint.gates.notices import label
from skill_lint.gates.reading.edits import edited
from skill_lint.gates.reading.entries import SourceEntry
from skill_lint.gates.reading.sources import Cited
from skill_lint.gates.reading.tiers import TIER
from skill_lint.gates.recorded import recorded_sources
from skill_lint.gates.types import Judgement
from skill_lint.gates.universal.case import GateInput, some
from skill_lint.text.changes import Change
from skill_lint.text.normal_forms import normalize
from skill_lint.text.span import Span
from skill_lint.text.wording import counted, listed


def judge(case: GateInput) -> Judgement:
    sources = case.sources().sources
    if not sources:
        return Judgement("unchecked", "The report lists no source, so there is no tier to check.")
    if lacking := _lacking(case):
        verb, names = "has" if len(lacking) == 1 else "have", some([source.name for source in lacking])
        count = f"{len(lacking)} of {counted(len(sources), 'source')}"
        message = f"{count} {verb} no tier from 1 to {case.params['max_tier']}: {names}."
        return case.failed(message, lacking[0].entries[0].span)
    tally = sorted(Counter(source.tier or 0 for source in sources).items())
    spread = listed(f"{count} of tier {tier}" for tier, count in tally)
    return case.passed(f"Every source has a tier: {spread}.", sources[0].entries[0].span)


def repair(case: GateInput) -> str | None:
    """Give a source the tier that the steps recorded for it, if they agree on one."""
    recorded = [source for source in recorded_sources(case.material) if _is_valid(case, source.tier)]
    changes: list[Change] = []
    for source in _lacking(case):
        tiers = {known.tier for known in recorded for e in source.entries if known.is_named_in(e.text, e.name)}
        if len(tiers) == 1:
            changes.append(_labelled(case, source.entries[0], f"{label('tier', case.language)} {tiers.pop()}"))
    return edited(case.report, changes) if changes else None


def damages(case: GateInput) -> Iterator[tuple[str, str]]:
    cells = (entry.tier_place for entry in case.sources().entries)
    text = edited(case.report, ((cell, " ") for cell in cells if cell.end > cell.start))
    yield "strip the tiers", TIER.sub("", normalize("NFC", text))


def _is_valid(case: GateInput, tier: int | None) -> bool:
    return tier is not None and 1 <= tier <= case.params["max_tier"]


def _lacking(case: GateInput) -> list[Cited]:
    return [source for source in case.sources().sources if not _is_valid(case, source.tier)]


def _labelled(case: GateInput, entry: SourceEntry, tier: str) -> Change:
    if entry.tier_place.end > entry.tier_place.start:
        return entry.tier_place, f" {tier} "
    wrong = TIER.search(case.report.text, *entry.span)
    return (Span(*wrong.span()), tier) if wrong else (entry.tier_place, f" ({tier})")
