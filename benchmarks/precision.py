"""Sample the errors and warnings on the corpus, and print the tables of docs/precision.md.

    python benchmarks/precision.py [--seed N] [--show] [--keep FOLDER]

`--show` prints each finding with its source, to be judged. Without it, the labels in precision.tsv are tallied.
"""

import argparse
import csv
import json
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from itertools import groupby, zip_longest
from operator import itemgetter
from pathlib import Path
from random import Random
from typing import NamedTuple

from common import PROJECT, SKILL_LINT, unpack_corpus

from skill_lint.text.terminal import printable

LABELS = Path(__file__).with_suffix(".tsv")
SEVERITIES = ("error", "warning")
VERDICTS = ("defect", "opinion", "false-alarm")
PER_RULE = 20
CONTEXT_LINES = 2
CONTEXT_WIDTH = 200


class Finding(NamedTuple):
    repository: str
    path: str
    line: int
    rule: str
    severity: str
    message: str
    related: tuple[tuple[str, int], ...]

    @property
    def key(self) -> tuple[str, ...]:
        """The first four columns of its row in the labels."""
        return self.repository, self.path, str(self.line), self.rule


def lint(root: Path) -> list[Finding]:
    done = subprocess.run([SKILL_LINT, "--no-cache", "--format", "json"], cwd=root, capture_output=True, check=False)
    if done.returncode > 1:
        sys.exit(done.stderr.decode())
    return [
        Finding(
            root.name,
            *(found[field] for field in ("path", "line", "rule", "severity", "message")),
            tuple((place["path"], place["line"]) for place in found["related"]),
        )
        for found in json.loads(done.stdout)["findings"]
    ]


def draw(findings: list[Finding], seed: int) -> list[Finding]:
    """Up to PER_RULE findings of each rule. The repositories take turns, so that no large one fills the sample."""
    piles: dict[str, dict[str, list[Finding]]] = defaultdict(lambda: defaultdict(list))
    for finding in sorted(findings):
        piles[finding.rule][finding.repository].append(finding)
    sample = []
    for rule, by_repository in sorted(piles.items()):
        random = Random(f"{seed} {rule}")
        shuffled = [random.sample(pile, len(pile)) for pile in by_repository.values()]
        random.shuffle(shuffled)
        sample += sorted([finding for turn in zip_longest(*shuffled) for finding in turn if finding][:PER_RULE])
    return sample


def show(finding: Finding, corpus: Path) -> None:
    print()
    print(printable(f"{finding.severity} {finding.rule} {finding.repository}/{finding.path}:{finding.line}"))
    print(printable(finding.message))
    for path, line in ((finding.path, finding.line), *finding.related[:1]):
        file = corpus / finding.repository / path
        lines = file.read_bytes().decode(errors="replace").split("\n") if file.is_file() else []
        if (path, line) != (finding.path, finding.line):
            print(printable(f"  see {path}"))
        for number in range(max(line - CONTEXT_LINES, 1), min(line + CONTEXT_LINES, len(lines)) + 1):
            text = lines[number - 1].rstrip()[:CONTEXT_WIDTH]
            print(f"{'>' if number == line else ' '}{number:5} {printable(text)}")


def tally(findings: list[Finding], sample: list[Finding]) -> None:
    with LABELS.open(encoding="utf-8", newline="") as file:
        labels = {tuple(row[:4]): row[4] for row in csv.reader(file, delimiter="\t")}
    if unlabelled := ["\t".join(finding.key) for finding in sample if labels.get(finding.key) not in VERDICTS]:
        sys.exit("\n".join([f"Label these in {LABELS.name}, with one of {', '.join(VERDICTS)}:", *unlabelled]))
    totals = Counter((finding.severity, finding.rule) for finding in findings)
    verdicts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for finding in sample:
        verdicts[finding.severity, finding.rule][labels[finding.key]] += 1

    print("| Severity | Findings | Sampled | Defects | Opinions | False alarms | Precision | Weighted |")
    print("| --- |" + " ---: |" * 7)
    for severity in SEVERITIES:
        rows = [row for row in verdicts if row[0] == severity]
        counts = sum((verdicts[row] for row in rows), Counter[str]())
        total = sum(totals[row] for row in rows)
        weighted = sum(totals[row] * verdicts[row]["defect"] / verdicts[row].total() for row in rows) / total
        print(f"| {severity} | {cells(total, counts)} | {counts['defect'] / counts.total():.1%} | {weighted:.1%} |")

    print("\n| Rule | Severity | Findings | Sampled | Defects | Opinions | False alarms |")
    print("| --- | --- |" + " ---: |" * 5)
    for severity, rule in sorted(totals):
        print(f"| `{rule}` | {severity} | {cells(totals[severity, rule], verdicts[severity, rule])} |")


def list_silent_rules(findings: list[Finding]) -> None:
    done = subprocess.run([SKILL_LINT, "rules", "--format", "json"], cwd=PROJECT, capture_output=True, check=True)
    rules = {rule["id"] for rule in json.loads(done.stdout)["rules"] if rule["severity"] in SEVERITIES}
    silent = sorted(rule.partition("/") for rule in rules - {finding.rule for finding in findings})
    print(f"\n{len(silent)} of the {len(rules)} rules that default to error or warning report neither on the corpus.")
    print("\n| Group | Rules |\n| --- | --- |")
    for group, members in groupby(silent, key=itemgetter(0)):
        print(f"| `{group}` | {', '.join(f'`{name}`' for _, _, name in members)} |")


def cells(total: int, counts: Counter[str]) -> str:
    return " | ".join(map(str, [total, counts.total(), *(counts[verdict] for verdict in VERDICTS)]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--show", action="store_true", help="print the sample with its source")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="unpack the corpus here, and leave it")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        corpus = arguments.keep or Path(scratch)
        findings = [finding for root in unpack_corpus(corpus) for finding in lint(root)]
        sample = draw(findings, arguments.seed)
        if arguments.show:
            for finding in sample:
                show(finding, corpus)
        else:
            tally(findings, sample)
            list_silent_rules(findings)


if __name__ == "__main__":
    main()
