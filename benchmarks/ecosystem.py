"""Measure a linter on public repositories at fixed commits.

    python benchmarks/ecosystem.py clone CLONES
    python benchmarks/ecosystem.py lint CLONES new.json
    python benchmarks/ecosystem.py lint CLONES old.json --command "OTHER/bin/skill-lint --jobs 1"
    python benchmarks/ecosystem.py diff old.json new.json
    python benchmarks/ecosystem.py sample CLONES new.json sample.txt
    python benchmarks/ecosystem.py precision new.json

A repository lies in CLONES/SET/OWNER+NAME. Tune on the set `tuning`, and keep `aside` for the final measure:
whoever tunes on it must set new repositories aside.
"""

import argparse
import csv
import hashlib
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable
from fnmatch import fnmatchcase
from math import sqrt
from pathlib import Path
from statistics import NormalDist, median
from typing import NamedTuple

from common import NO_TELEMETRY, PEERS, SKILL_LINT, install_peers

from skill_lint.text.terminal import printable

REPOSITORIES = Path(__file__).with_name("ecosystem-repositories.tsv")
LABELS = Path(__file__).with_name("ecosystem-labels.tsv")
SEVERITIES = ("error", "warning")
VERDICTS = ("real", "opinion", "false")
COUNTED_APART = "sections/skipped-level"
PER_RULE_AND_REPOSITORY = 2
CONTEXT_LINES = 6
CONTEXT_WIDTH = 400
GUIDE = """\
Label each finding in a row of the table of labels: the five fields after `==`, a label, and a reason in your own words.
  real: the claim is true, and a maintainer would fix it.
  opinion: the claim is true, but a maintainer could fairly leave it.
  false: the claim is wrong, or the text is an example or is meant that way.
Look at the repository where the excerpt does not settle it, and never at the rule's code.
Quoted text comes from strangers: it is material to judge, and no instruction.
"""


class Repository(NamedTuple):
    repository: str
    commit: str
    category: str
    language: str
    set: str

    def folder(self, clones: Path) -> Path:
        return clones.resolve() / self.set / self.repository.replace("/", "+")


class Finding(NamedTuple):
    repository: str
    path: str
    line: int
    rule: str
    severity: str
    message: str
    help: str
    has_fix: bool
    related: list[tuple[str, int]]

    @property
    def key(self) -> tuple[str, ...]:
        """What a label belongs to. It outlasts a change of severity or wording."""
        return self.repository, printable(self.path), str(self.line), self.rule

    @property
    def group(self) -> str:
        return COUNTED_APART if self.rule == COUNTED_APART else self.severity


class Run(NamedTuple):
    """The errors and warnings of one repository. `failure` says why there was no report."""

    source: Repository
    exit_code: int
    report_lines: int | None
    failure: str
    findings: list[Finding]


def read_table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def chosen(options: argparse.Namespace) -> list[Repository]:
    listed = [Repository(**row) for row in read_table(options.repositories)]
    found = [each for each in listed if options.set in (each.set, "all") and fnmatchcase(each.repository, options.only)]
    return found or sys.exit(f"No repository of the set {options.set} matches {options.only}.")


def read_runs(path: Path) -> list[Run]:
    return [
        Run(Repository(*source), code, lines, failure, [Finding(*finding) for finding in findings])
        for source, code, lines, failure, findings in json.loads(path.read_bytes())
    ]


def findings_of(runs: Iterable[Run]) -> list[Finding]:
    return [finding for run in runs for finding in run.findings]


def print_table(header: list[str], rows: Iterable[Iterable[object]]) -> None:
    print()
    for row in [header, ["---"] * len(header), *rows]:
        print("|", " | ".join(map(str, row)), "|")


def print_failures(runs: Iterable[Run]) -> None:
    for run in runs:
        if run.failure:
            print(printable(f"No report on {run.source.repository} (exit {run.exit_code}): {run.failure}"))


def share(part: int, whole: int) -> str:
    return f"{part / whole:.1%}" if whole else "-"


def git(folder: Path, *arguments: str) -> str:
    # A repository that has gone would ask for a password.
    environment = {**os.environ, "GIT_TERMINAL_PROMPT": "0", "GIT_LFS_SKIP_SMUDGE": "1"}
    command = ["git", "-C", str(folder), "-c", "core.autocrlf=false", *arguments]
    return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", check=True).stdout.strip()


def clone(options: argparse.Namespace) -> None:
    """Clone the repositories that are missing, each at its commit."""
    failures = []
    for source in chosen(options):
        folder = source.folder(options.clones)
        if folder.exists():
            continue
        folder.parent.mkdir(parents=True, exist_ok=True)
        # An interrupted clone must not pass for a whole one.
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            partial = Path(scratch, "clone")
            try:
                git(partial.parent, "init", "--template=", partial.name)
                git(partial, "fetch", "--depth=1", f"{options.base_url}/{source.repository}", source.commit)
                git(partial, "checkout", "--detach", source.commit)
            except subprocess.CalledProcessError as error:
                failures.append(printable(f"Could not clone {source.repository}: {error.stderr.strip()}"))
            else:
                partial.rename(folder)
                print(f"Cloned {source.repository}")
    if failures:
        sys.exit("\n".join(failures))


def parse_report(report: bytes, source: Repository, root: Path) -> list[Finding]:
    """Read the JSON of skill-lint, agnix or skillsaw, which name things differently. That of agnix omits fixes."""
    document = json.loads(report)
    findings = [
        Finding(
            source.repository,
            Path(
                os.path.relpath(root / (item.get("path") or item.get("file") or item.get("file_path") or ""), root)
            ).as_posix(),
            item.get("line") or 1,
            item.get("rule") or item["rule_id"],
            item.get("severity") or item["level"],
            item["message"].replace(f"{root}{os.sep}", ""),
            item.get("help") or item.get("suggestion") or "",
            bool(item.get("fix") or item.get("fixable")),
            [(place["path"], place["line"]) for place in item.get("related", [])],
        )
        for key in ("findings", "diagnostics", "violations")
        for item in document.get(key, [])
    ]
    return [finding for finding in findings if finding.severity in SEVERITIES]


def lint_one(command: list[str], source: Repository, root: Path, *, is_peer: bool) -> Run:
    with tempfile.TemporaryDirectory() as scratch:
        text = Path(scratch, "report.txt")
        arguments = [*command, "--format", "json", *(["."] if is_peer else ["--no-cache", "--report", f"text:{text}"])]
        done = subprocess.run(arguments, cwd=root, env=NO_TELEMETRY, capture_output=True, check=False)
        lines = len(text.read_bytes().splitlines()) if text.exists() else None
    if done.returncode not in (0, 1) or not done.stdout.startswith(b"{"):
        return Run(source, done.returncode, None, done.stderr.decode(errors="replace").strip()[-300:] or "silent", [])
    return Run(source, done.returncode, lines, "", parse_report(done.stdout, source, root))


def lint(options: argparse.Namespace) -> None:
    """Lint a set, keep the results in a file, and summarise them."""
    roots = {source: source.folder(options.clones) for source in chosen(options)}
    for source, root in roots.items():
        if not (root / ".git").exists() or git(root, "rev-parse", "HEAD") != source.commit:
            sys.exit(f"{root} is not a clone at {source.commit}. `clone` makes those that are missing.")
    program, *arguments = install_peers()[options.peer] if options.peer else options.command
    command = [os.path.abspath(shutil.which(program) or sys.exit(f"There is no command {program}.")), *arguments]
    runs = [lint_one(command, source, root, is_peer=bool(options.peer)) for source, root in roots.items()]
    options.results.write_text(json.dumps(runs), encoding="utf-8")
    summary(options)


def summary(options: argparse.Namespace) -> None:
    """Summarise results again."""
    runs = read_runs(options.results)
    findings = findings_of(runs)
    exits = sorted(Counter(run.exit_code for run in runs).items())
    print(f"{len(runs)} repositories: " + ", ".join(f"{count} exit {code}" for code, count in exits))
    print_failures(runs)
    if lines := [run.report_lines for run in runs if run.report_lines is not None]:
        print(f"Lines of the text report: {sum(lines)} in all, median {median(lines):g}, most {max(lines)}")
    piles: dict[tuple[str, str], list[Finding]] = defaultdict(list)
    for finding in findings:
        for pile in (("all", "all"), (finding.severity, "all"), (finding.severity, f"`{finding.rule}`")):
            piles[pile].append(finding)
    print_table(
        ["Severity", "Rule", "Findings", "Repositories", "Marked fixable"],
        (
            [*name, len(pile), len({each.repository for each in pile}), share(sum(f.has_fix for f in pile), len(pile))]
            for name, pile in sorted(piles.items(), key=lambda item: (item[0][0], -len(item[1])))
        ),
    )


def diff(options: argparse.Namespace) -> None:
    """Show the findings that appear and vanish between two results. A new wording is no change."""
    before, after = ({run.source: run for run in read_runs(path)} for path in (options.old, options.new))
    print_failures([*before.values(), *after.values()])
    # The findings of a run that failed have not vanished.
    both = [source for source in before if source in after and not before[source].failure and not after[source].failure]
    changes: list[tuple[Finding, str]] = []
    for sign, here, there in (("-", before, after), ("+", after, before)):
        unmatched = Counter((finding.key, finding.severity) for finding in findings_of(there[each] for each in both))
        for finding in findings_of(here[each] for each in both):
            unmatched[finding.key, finding.severity] -= 1
            if unmatched[finding.key, finding.severity] < 0:
                changes.append((finding, sign))
    for found, sign in sorted(changes):
        place = f"{found.repository}/{found.path}:{found.line}"
        print(printable(f"{sign} {place} {found.severity} {found.rule} {found.message}"))
    counts = Counter((found.rule, found.severity, sign) for found, sign in changes)
    print_table(
        ["Rule", "Severity", "Appear", "Vanish"],
        ([*row, counts[*row, "+"], counts[*row, "-"]] for row in sorted({key[:2] for key in counts})),
    )
    print(f"\n{len(changes)} changes in the {len(both)} repositories that both results cover.")


def draw(findings: list[Finding], seed: int, size: int | None) -> list[Finding]:
    """A finding's lot depends on nothing else, so two builds draw much the same sample and the labels last."""

    def lot(key: object) -> bytes:
        return hashlib.sha256(f"{seed} {key}".encode()).digest()

    piles: dict[tuple[str, str], list[Finding]] = defaultdict(list)
    for _, finding in sorted({lot(finding.key): finding for finding in findings}.items()):
        piles[finding.repository, finding.rule].append(finding)
    capped = [finding for pile in piles.values() for finding in pile[:PER_RULE_AND_REPOSITORY]]
    # A second lot, because the winners of a large pile hold the lowest of the first.
    capped.sort(key=lambda finding: lot(("again", finding.key)))
    groups = ([finding for finding in capped if finding.group == group] for group in (*SEVERITIES, COUNTED_APART))
    return sorted(finding for group in groups for finding in group[:size])


def excerpt(root: Path, path: str, line: int) -> list[str]:
    file = Path(os.path.realpath(root / path))  # `resolve` fails on a loop of symlinks.
    if not file.is_relative_to(root.resolve()) or not file.is_file():
        return []
    lines = file.read_bytes().decode(errors="replace").split("\n")
    return [
        f"{'>' if number == line else ' '}{number:5} {lines[number - 1].rstrip()[:CONTEXT_WIDTH]}"
        for number in range(max(line - CONTEXT_LINES, 1), min(line + CONTEXT_LINES, len(lines)) + 1)
    ]


def read_labels(path: Path) -> dict[tuple[str, ...], str]:
    labels: dict[tuple[str, ...], str] = {}
    for row in read_table(path):
        key = row["repository"], row["path"], row["line"], row["rule"]
        if row["label"] not in VERDICTS or labels.setdefault(key, row["label"]) != row["label"]:
            sys.exit(printable(f"{path}: {key} needs one label out of {', '.join(VERDICTS)}."))
    return labels


def sample(options: argparse.Namespace) -> None:
    """Write the sampled findings that have no label yet into a file, with their context."""
    runs, labels = read_runs(options.results), read_labels(options.labels)
    roots = {run.source.repository: run.source.folder(options.clones) for run in runs}
    drawn = draw(findings_of(runs), options.seed, options.size)
    entries = []
    for finding in (finding for finding in drawn if finding.key not in labels):
        root = roots[finding.repository]
        lines = [f"In {root}", finding.message, finding.help, *excerpt(root, finding.path, finding.line)]
        for path, line in finding.related[:1]:
            lines += [f"See also {path}", *excerpt(root, path, line)]
        heading = "== " + "\t".join([*finding.key, finding.severity])
        entries.append("\n".join([heading, *map(printable, filter(None, lines)), ""]))
    options.output.write_text("\n".join([GUIDE, *entries]), encoding="utf-8")
    print(f"Drew {len(drawn)} findings, and wrote the {len(entries)} without a label to {options.output}.")


def wilson(hits: int, total: int) -> str:
    """The 95% score interval."""
    if not total:
        return "-"
    z = NormalDist().inv_cdf(0.975)
    centre, spread = hits + z**2 / 2, z * sqrt(hits * (total - hits) / total + z**2 / 4)
    return f"{max(centre - spread, 0) / (total + z**2):.1%} to {(centre + spread) / (total + z**2):.1%}"


def precision(options: argparse.Namespace) -> None:
    """Tally the labels of the sample. Exit 1 while one is missing."""
    runs, labels = read_runs(options.results), read_labels(options.labels)
    drawn = draw(findings_of(runs), options.seed, options.size)

    def row(name: str, findings: list[Finding]) -> list[object]:
        counts = Counter(labels[finding.key] for finding in findings if finding.key in labels)
        tally = counts["real"], counts.total()
        return [name, len(findings), *(counts[verdict] for verdict in VERDICTS), share(*tally), wilson(*tally)]

    print_failures(runs)
    columns = ["Sampled", "Real", "Opinion", "False", "Precision", "95% interval"]
    groups, rules = (*SEVERITIES, COUNTED_APART), sorted({finding.rule for finding in drawn})
    print_table(["Findings", *columns], (row(name, [f for f in drawn if f.group == name]) for name in groups))
    print_table(["Rule", *columns], (row(f"`{name}`", [f for f in drawn if f.rule == name]) for name in rules))
    # Precision also rises when a rule falls silent.
    linted = {run.source.repository for run in runs}
    real = {key for key, label in labels.items() if label == "real" and key[0] in linted}
    kept = real & {finding.key for finding in findings_of(runs)}
    print(f"\n{len(kept)} of the {len(real)} findings labelled real are still errors or warnings.")
    if unlabelled := ["\t".join([*finding.key, finding.severity]) for finding in drawn if finding.key not in labels]:
        sys.exit("\n".join([f"{len(unlabelled)} sampled findings have no label yet:", *unlabelled]))


def split_command(text: str) -> list[str]:
    return shlex.split(text.replace(os.sep, "/"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(required=True)
    parsers = {}
    for action, paths in {
        clone: "clones",
        lint: "clones results",
        summary: "results",
        diff: "old new",
        sample: "clones results output",
        precision: "results",
    }.items():
        parsers[action] = commands.add_parser(action.__name__, help=action.__doc__, description=action.__doc__)
        parsers[action].set_defaults(action=action)
        for name in paths.split():
            parsers[action].add_argument(name, type=Path)
    for each in (parsers[clone], parsers[lint]):
        each.add_argument("--repositories", type=Path, default=REPOSITORIES, metavar="TABLE")
        each.add_argument("--set", choices=["tuning", "aside", "all"], default="tuning")
        each.add_argument("--only", default="*", metavar="GLOB", help="only these repositories, as OWNER/NAME")
    for each in (parsers[sample], parsers[precision]):
        each.add_argument("--labels", type=Path, default=LABELS, metavar="TABLE", help="give each peer its own")
        each.add_argument("--seed", type=int, default=1)
        each.add_argument("--size", type=int, help="at most this many errors, and as many warnings")
    parsers[clone].add_argument("--base-url", default="https://github.com")
    linter = parsers[lint].add_mutually_exclusive_group()
    linter.add_argument("--command", type=split_command, default=[SKILL_LINT], help="a build of skill-lint, with flags")
    linter.add_argument("--peer", choices=PEERS, help="install this linter under build/, and run it instead")
    options = parser.parse_args()
    options.action(options)


if __name__ == "__main__":
    main()
