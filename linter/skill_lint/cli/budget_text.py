"""The tables of `skill-lint budget`."""

from collections import Counter
from collections.abc import Iterator, Sequence

import click

from skill_lint.budget.ledger import Cost, HarnessCost, Ledger
from skill_lint.cli import console
from skill_lint.report.columns import columns
from skill_lint.report.paths import Relative
from skill_lint.text.terminal import printable
from skill_lint.text.wording import counted

_BAR = 24
_PARTS = ("Always", "On use", "On demand", "Total")


def budget_text(ledger: Ledger, order: str, top: int, shown: Relative) -> str:
    """The bars show the part that the rows are sorted by, or all three."""
    blocks = "█▓░" if console.is_unicode() else "#=."
    parts = [order] if order in Cost._fields else list(Cost._fields)
    marks = {part: block for part, block in zip(Cost._fields, blocks, strict=True) if part in parts}
    names = Counter(each.skill.name for each in ledger.skills)
    skills = [(s.name if names[s.name] == 1 else shown(s.path), cost) for s, cost, _ in ledger.skills]
    bundles = [(f"{bundle.name} ({bundle.kind})", cost) for bundle, cost, _ in ledger.bundles]
    legend = ", ".join(f"{mark} {part.replace('_', ' ')}" for part, mark in marks.items())
    sections = [
        _cost_table("Skill", skills, top, marks, (counted(len(skills), "skill"), ledger.total)),
        _cost_table("Installed together", bundles, top, marks),
        _listing_table(ledger, top),
        *(_allocation_table(harness) for harness in ledger.harnesses),
        iter([f"Bars: {legend}. Token counts are offline estimates."]),
    ]
    return "\n\n".join(filter(None, map("\n".join, sections))) + "\n"


def _table(rows: Sequence[Sequence[str]], right: Sequence[int]) -> Iterator[str]:
    head, *lines = columns(rows, right, cramped=True)
    yield click.style(head, bold=True)
    yield from lines


def _cost_table(
    title: str, costs: Sequence[tuple[str, Cost]], top: int, marks: dict[str, str], *footer: tuple[str, Cost]
) -> Iterator[str]:
    def row(name: str, cost: Cost, bar: str = "") -> tuple[str, ...]:
        return (name, *(f"{number:,}" for number in (*cost, cost.total)), bar)

    listed = costs[: top or None]
    largest = max((sum(getattr(cost, part) for part in marks) for _, cost in listed), default=0)
    rows = [(title, *_PARTS, ""), *(row(name, cost, _bar(cost, marks, largest)) for name, cost in listed)]
    if left := len(costs) - len(listed):
        rows.append((f"and {left:,} more", *[""] * 5))
    return _table([*rows, *(row(*each) for each in footer)], (1, 2, 3, 4))


def _bar(cost: Cost, marks: dict[str, str], largest: int) -> str:
    bar, tokens = "", 0
    for part, mark in marks.items():
        tokens += getattr(cost, part)
        bar = bar.ljust(round(_BAR * tokens / max(largest, 1)), mark)
    return bar


def _listing_table(ledger: Ledger, top: int) -> Iterator[str]:
    rows = [
        (bundle.name, use.host.title, use.unit, *_use(use.used, use.limit))
        for bundle, _, listings in ledger.bundles[: top or None]
        for use in listings
    ]
    if rows:
        yield f"Listing limits, in a window of {ledger.budget.context_window:,} tokens with nothing else installed"
        yield from _table([("Listing of", "Host", "Unit", "Used", "Limit", "Share", ""), *rows], (3, 4, 5))


def _allocation_table(harness: HarnessCost) -> Iterator[str]:
    window, reserved = harness.allocation.window, harness.allocation.reserved
    yield printable(
        f"Allocation of {harness.bundle.name}: {window:,} tokens, of which {reserved:,} are kept for output"
    )
    rows = [(share.member.name, *_use(share.cost, share.allotted)) for share in harness.shares]
    yield from _table([("Skill", "Call without input", "Allotted", "Share", ""), *rows], (1, 2, 3))


def _use(used: int, limit: int) -> tuple[str, str, str, str]:
    return f"{used:,}", f"{limit:,}", f"{used / limit:.0%}" if limit else "-", "over" if used > limit else ""
