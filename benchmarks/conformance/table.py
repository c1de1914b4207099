"""answers.tsv: a row for each probe, and a column for each host at the version that answered."""

import csv
from pathlib import Path

from .author_probes import author_probes
from .component_probes import component_probes
from .field_probes import field_probes
from .last_probes import last_probes
from .later_probes import later_probes
from .mixed_probes import mixed_probes
from .plugin_probes import plugin_probes
from .probe import Probe
from .prose_probes import prose_probes
from .release_probes import release_probes
from .sandbox import PACKAGES
from .skill_probes import skill_probes

PATH = Path(__file__).with_name("answers.tsv")
HEAD = ["probe", *(f"{host} {package.version}" for host, package in PACKAGES.items())]
NOT_ASKED = "-"
# By probe id, then by host: the verdict.
Table = dict[str, dict[str, str]]


def all_probes() -> list[Probe]:
    broad = (skill_probes, plugin_probes, component_probes, field_probes)
    fresh = (later_probes, last_probes, author_probes, prose_probes, mixed_probes, release_probes)
    return [probe for batch in (*broad, *fresh) for probe in batch()]


def read_table() -> tuple[list[str], Table]:
    with PATH.open(encoding="utf-8", newline="") as file:
        head, *rows = csv.reader(file, delimiter="\t")
    hosts = [column.split()[0] for column in head[1:]]
    return head, {
        probe: {host: cell for host, cell in zip(hosts, cells, strict=True) if cell != NOT_ASKED}
        for probe, *cells in rows
    }


def write_table(table: Table) -> None:
    rows = ([probe, *(table[probe].get(host, NOT_ASKED) for host in PACKAGES)] for probe in sorted(table))
    with PATH.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter="\t", lineterminator="\n").writerows([HEAD, *rows])
