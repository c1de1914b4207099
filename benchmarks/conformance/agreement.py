"""Compare skill-lint with answers.tsv, and print each disagreement. No host is needed.

python -m benchmarks.conformance.agreement [PATTERN]
"""

import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from skill_lint.engine.linter import Linter
from skill_lint.engine.project import open_project
from skill_lint.views.hosts import host_report

from .ask_skills import FOLDERS
from .probe import Probe
from .sandbox import PACKAGES
from .table import Table, all_probes, read_table

_ERROR, _WARNING = 2, 1
_RANKS = {"error": _ERROR, "warning": _WARNING, "info": 0}


class Comparison(NamedTuple):
    """`view` is what was compared, such as `codex: list --hosts`."""

    view: str
    probe: Probe
    answer: str
    said: str
    agrees: bool


def _compare_findings(view: str, probe: Probe, answer: str, findings: Sequence) -> Comparison:
    """What a host drops is an error, and what it loads is not. A loss is at least a warning."""
    worst = max((_RANKS[finding.severity] for finding in findings), default=0)
    agrees = {"dropped": worst == _ERROR, "loads": worst < _ERROR, "loss": worst >= _WARNING}[answer]
    return Comparison(view, probe, answer, ", ".join(f"{each.severity} {each.rule}" for each in findings), agrees)


def compare_skills(host: str, probes: Sequence[Probe], table: Table, root: Path) -> Iterator[Comparison]:
    probes = [probe for probe in probes if probe.kind == "skill" and host in table[probe.id]]
    for probe in probes:
        # A project each, so that no probe hides another of its name.
        probe.write(root / f"in-{probe.name}" / FOLDERS[host])
    flags = {"targets": [host], "select": ["file", "frontmatter", "hosts"]}
    outcome = Linter(open_project([root], flags=flags)).lint()
    findings, cells = {}, {}
    for finding in outcome.findings:
        findings.setdefault(finding.location.path.partition("/")[0], []).append(finding)
    for row in host_report(outcome.repository)["skills"]:
        cells.setdefault(row["path"].partition("/")[0], []).append((row["path"], row["hosts"][host]))
    for probe in probes:
        answer, home = table[probe.id][host], f"in-{probe.name}"
        yield _compare_findings(f"{host}: --target", probe, answer, findings.get(home, ()))
        cell = next((cell for path, cell in cells.get(home, ()) if probe.owns(path)), {"verdict": "dropped"})
        # skill-lint also calls it a loss when a key is ignored, which no host tells.
        agrees = cell["verdict"] == answer or (cell["verdict"], answer) == ("loss", "loads")
        yield Comparison(f"{host}: list --hosts", probe, answer, str(cell), agrees)


def compare_plugins(kind: str, probes: Sequence[Probe], table: Table, root: Path) -> Iterator[Comparison]:
    probes = [probe for probe in probes if probe.kind == kind]
    for number, probe in enumerate(probes):
        # Equal findings in equal files are told once, so white space at the end makes each file differ.
        texts = {path: text for path, text in probe.files.items() if path.endswith(".json") and isinstance(text, str)}
        padded = {path: text + " " * number for path, text in texts.items() if text}
        probe._replace(files={**probe.files, **padded}).write(root / probe.name)
    findings, flags = {}, {"select": ["registry", "graph/unknown-plugin"]}
    for finding in Linter(open_project([root], flags=flags)).lint().findings if probes else ():
        for place in (finding.location, *(note.location for note in finding.related)):
            findings.setdefault(place.path.partition("/")[0], []).append(finding)
    for probe in probes:
        (answer,) = table[probe.id].values()
        yield _compare_findings(kind, probe, answer, findings.get(probe.name, ()))


def main(pattern: str = "*") -> None:
    probes, (_, table) = [probe for probe in all_probes() if fnmatchcase(probe.id, pattern)], read_table()
    kinds = dict.fromkeys(probe.kind for probe in probes)
    runs = [(compare_skills, host) for host in PACKAGES if "skill" in kinds]
    runs += [(compare_plugins, kind) for kind in kinds if kind != "skill"]
    compared, agreed = Counter(), Counter()
    for compare, subject in runs:
        with tempfile.TemporaryDirectory() as folder:
            for each in compare(subject, probes, table, Path(folder).resolve()):
                compared[each.view] += 1
                agreed[each.view] += each.agrees
                if not each.agrees:
                    said = each.said or "nothing"
                    print(f"{each.view}: {each.probe.name}: the host says {each.answer}; we say {said}")
    compared["all"], agreed["all"] = compared.total(), agreed.total()
    for view, count in compared.items():
        print(f"{view:28}{agreed[view]:5} of {count:4}  {agreed[view] / count:.1%}")


if __name__ == "__main__":
    main(*sys.argv[1:])
