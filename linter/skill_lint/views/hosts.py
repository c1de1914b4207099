"""The table of skills against hosts: which loads, which loses something, which is dropped, and why."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from skill_lint.model.hosts.host import Host
from skill_lint.model.hosts.hosts import hosts_for
from skill_lint.model.hosts.inference import MeantHosts
from skill_lint.model.hosts.obstacle import Obstacle, Verdict
from skill_lint.model.repository import Repository
from skill_lint.model.roles import Role
from skill_lint.model.skills import Skill
from skill_lint.report.columns import columns
from skill_lint.text.terminal import printable
from skill_lint.text.wording import counted

_WORST_FIRST: tuple[Verdict, ...] = ("dropped", "loss", "loads")
_MOST_LISTED_IN_FULL = 20
_MOST_LINES = 60
_DOUBTS = {"": "", "older": " (older versions drop it)", "unverified": " (unverified)"}


class _Row(NamedTuple):
    """`obstacles` is by host id. `is_installed` says that the skill lies in some host's folder."""

    skill: Skill
    is_installed: bool
    obstacles: dict[str, list[Obstacle]]


def _rows(repository: Repository) -> Iterator[_Row]:
    hosts = hosts_for(repository.settings)
    places = hosts.places(repository)
    for skill in repository.skills:
        if not repository.is_reported(skill.path):
            continue
        found = [each for host in hosts.considered for each in places.obstacles(skill, host)]
        if skill.role is Role.SKILL:
            found += hosts.obstacles(repository.document(skill.path), skill.role)
        found = [each for each in found if each.cause != "uninstalled"]
        by_host = {host.id: [each for each in found if each.host is host] for host in hosts.considered}
        yield _Row(skill, places.is_installed(skill), by_host)


def _verdict(obstacles: Sequence[Obstacle]) -> Verdict:
    return min((each.verdict for each in obstacles), key=_WORST_FIRST.index, default="loads")


def _reason(obstacle: Obstacle) -> str:
    return obstacle.problem.message + _DOUBTS[obstacle.doubt]


def host_report(repository: Repository) -> dict[str, Any]:
    """The table as JSON. Paths are from the root."""
    skills = [
        {
            "name": row.skill.name,
            "path": row.skill.path,
            "installed": row.is_installed,
            "meant_for": [host.id for host in repository.derived(MeantHosts).of(row.skill.path)],
            "hosts": {
                host: {"verdict": _verdict(found), "reasons": list(map(_reason, found))}
                for host, found in row.obstacles.items()
            },
        }
        for row in _rows(repository)
    ]
    hosts = hosts_for(repository.settings).considered
    observed = {host.id: host.observed or None for host in hosts}
    return {"version": 1, "hosts": list(observed), "observed": observed, "skills": skills}


def host_table(repository: Repository, *, lists_all: bool = False) -> str:
    """Totals, then each skill with its reasons. Of many skills, only those with a reason, or a line for each reason."""
    rows, hosts = list(_rows(repository)), hosts_for(repository.settings).considered
    shown = [row for row in rows if lists_all or len(rows) <= _MOST_LISTED_IN_FULL or any(row.obstacles.values())]
    names = Counter(row.skill.name for row in rows)
    labels = [row.skill.name if names[row.skill.name] == 1 else row.skill.path for row in shown]
    listing, notes = _by_skill(shown, labels, hosts), []
    if len(listing) > _MOST_LINES and not lists_all:
        listing = _by_reason(shown, labels, hosts)
        notes.append("Skills that share a reason share a line; --all lists each skill.")
    elif len(shown) < len(rows):
        notes.append(f"Loaded by every host, and listed only with --all: {counted(len(rows) - len(shown), 'skill')}.")
    lines = [*columns(list(_totals(rows, hosts))), *(["", *listing] if shown else ())]
    if uninstalled := sum(not row.is_installed and row.skill.role is Role.SKILL for row in rows):
        notes.append(f"In no host's folder, and judged as if installed: {counted(uninstalled, 'skill')}.")
    return "\n".join([*lines, *(["", *notes] if notes else ())]) + "\n"


def _by_skill(rows: Sequence[_Row], labels: Sequence[str], hosts: Sequence[Host]) -> list[str]:
    heads = ["skill", *(host.id.ljust(len("dropped")) for host in hosts)]
    cells = ([label, *map(_verdict, row.obstacles.values())] for label, row in zip(labels, rows, strict=True))
    head, *aligned = columns([heads, *cells])
    return [head, *(each for line, row in zip(aligned, rows, strict=True) for each in (line, *_reasons(row)))]


def _by_reason(rows: Sequence[_Row], labels: Sequence[str], hosts: Sequence[Host]) -> list[str]:
    """The worst first, and of those the commonest."""
    skills: dict[tuple[Verdict, str, str], list[str]] = {}
    for label, row in zip(labels, rows, strict=True):
        ids: dict[tuple[Verdict, str], list[str]] = {}
        for host, found in row.obstacles.items():
            for told in dict.fromkeys((each.verdict, _reason(each)) for each in found):
                ids.setdefault(told, []).append(host)
        for (verdict, reason), some in ids.items():
            whom = "every host" if len(some) == len(hosts) > 1 else ", ".join(some)
            skills.setdefault((verdict, whom, reason), []).append(label)
    ranked = sorted(skills.items(), key=lambda pair: (_WORST_FIRST.index(pair[0][0]), -len(pair[1])))
    cells = [
        [verdict, f"{len(names):,}", f"{whom}: {reason} ({'as in ' * (len(names) > 1)}{names[0]})"]
        for (verdict, whom, reason), names in ranked[:_MOST_LINES]
    ]
    rest = [f"And {counted(len(ranked) - _MOST_LINES, 'more reason')}."] if len(ranked) > _MOST_LINES else []
    return [*columns([["verdict", "skills", "reason"], *cells]), *rest]


def _totals(rows: Sequence[_Row], hosts: Sequence[Host]) -> Iterator[list[str]]:
    yield ["host", *reversed(_WORST_FIRST), "facts"]
    for host in hosts:
        counts = Counter(_verdict(row.obstacles[host.id]) for row in rows)
        source = f"observed in {host.observed}" if host.observed else "never run"
        yield [host.id, *(f"{counts[verdict]:,}" for verdict in reversed(_WORST_FIRST)), source]


def _reasons(row: _Row) -> list[str]:
    hosts: dict[str, list[str]] = {}
    for host, found in row.obstacles.items():
        for reason in dict.fromkeys(map(_reason, found)):
            hosts.setdefault(reason, []).append(host)
    return [printable(f"    {', '.join(ids)}: {reason}") for reason, ids in hosts.items()]
