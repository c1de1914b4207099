"""Measure recall on defects that maintainers really fixed.

    python benchmarks/history.py TABLE CLONES [--peers] [--kind KIND]... [--repo OWNER/NAME]... [--list WHAT]

CLONES holds a git repository, bare or not, named OWNER+NAME for each one in the table. They are only read.
A defect is found when an error or a warning about its place is in the fix's parent and gone in the fix.
"""

import argparse
import csv
import json
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from itertools import groupby
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from common import NO_TELEMETRY, SKILL_LINT, install_peers

OURS = "skill-lint"
NEAR = 3
"""How many lines a finding may stand from the defect."""


class Span(NamedTuple):
    """Lines of a file. By default, all of a file or folder."""

    path: PurePosixPath
    first: int = 1
    last: int = sys.maxsize

    def touches(self, other: "Span") -> bool:
        return (
            other.path.is_relative_to(self.path) and self.first - NEAR <= other.last and other.first <= self.last + NEAR
        )


class Defect(NamedTuple):
    """A row of the table. `also` names other files or folders where it can be reported, such as an unlisted plugin."""

    repo: str
    commit: str
    path: str
    lines: str
    kind: str
    what: str
    also: str = ""

    @property
    def spans(self) -> list[Span]:
        numbers = [int(number) for number in re.findall(r"\d+", self.lines)]
        main = Span(PurePosixPath(self.path), *numbers[:1], *numbers[-1:])
        return [main, *(Span(PurePosixPath(path)) for path in self.also.split())]


class Report(NamedTuple):
    """A tool's error or warning. Its own place is first in `spans`, and related places follow."""

    rule: str
    message: str
    spans: list[Span]

    @property
    def path(self) -> str:
        return str(self.spans[0].path)

    @property
    def gist(self) -> tuple[str, str]:
        """What stays the same when the finding moves or a number in it changes."""
        return self.rule, re.sub(r"\d[\d,]*", "", self.message.replace(self.path, ""))

    def is_about(self, defect: Defect) -> bool:
        return any(place.touches(span) for place in defect.spans for span in self.spans)


def git(folder: Path, *arguments: str | Path) -> str:
    env = {**os.environ, "GIT_LFS_SKIP_SMUDGE": "1"}
    done = subprocess.run(["git", *arguments], cwd=folder, env=env, capture_output=True, encoding="utf-8", check=False)
    if done.returncode:
        print(f"{folder.name}: git {arguments[0]}: {' '.join(done.stderr.splitlines()[-1:])}", file=sys.stderr)
    return done.stdout


def check_out(tree: Path, revision: str) -> None:
    """A clone that lacks its large files makes git complain, but serves. One that lacks the commit does not."""
    git(tree, "checkout", "--quiet", "--force", "--detach", revision)
    if git(tree, "rev-parse", "HEAD") != git(tree, "rev-parse", "--verify", revision):
        sys.exit(f"{tree.name}: cannot check out {revision}.")


def renames(tree: Path, commit: str) -> dict[str, str]:
    fields = git(tree, "diff", "--name-status", "-z", "--find-renames", "--diff-filter=R", f"{commit}^", commit).split(
        "\0"
    )
    return dict(zip(fields[1::3], fields[2::3], strict=True))


def read_span(item: dict, tree: Path) -> Span:
    """Tools put a finding about a whole file on its first line, or on none."""
    name = Path(item.get("path") or item.get("file") or item.get("file_path") or "")
    path = PurePosixPath((name.relative_to(tree) if name.is_relative_to(tree) else name).as_posix())
    line = item.get("line") or 1
    return Span(path) if line == 1 else Span(path, line, item.get("end_line") or line)


def lint(command: list[str], tree: Path) -> list[Report] | None:
    """None if the tool failed, which must not pass for a run with no findings."""
    env = {**NO_TELEMETRY, "SKILL_LINT_CACHE_DIR": str(tree.with_name("cache"))}
    done = subprocess.run([*command, "--format", "json", "."], cwd=tree, env=env, capture_output=True, check=False)
    if done.returncode not in (0, 1) or not done.stdout.startswith(b"{"):
        print(f"{tree.name}: {command[0]} exited {done.returncode}: {done.stderr[-200:]!r}", file=sys.stderr)
        return None
    output = json.loads(done.stdout)
    return [
        Report(
            item.get("rule") or item["rule_id"],
            item["message"],
            [read_span(place, tree) for place in (item, *item.get("related", ()))],
        )
        for item in next(output[key] for key in ("findings", "diagnostics", "violations") if key in output)
        if (item.get("severity") or item["level"]) in ("error", "warning")
    ]


def gone(before: list[Report], after: list[Report], renamed: dict[str, str]) -> list[Report]:
    """Findings of which the fix leaves fewer, both in their file and in the repository."""
    anywhere = Counter(report.gist for report in before) - Counter(report.gist for report in after)
    in_file = Counter((renamed.get(report.path, report.path), report.gist) for report in before)
    in_file -= Counter((report.path, report.gist) for report in after)
    return [
        report
        for report in before
        if report.gist in anywhere and (renamed.get(report.path, report.path), report.gist) in in_file
    ]


def judge(defect: Defect, tree: Path, tools: dict[str, list[str]]) -> dict[str, list[Report]]:
    """Each tool's findings that count for the defect. The fix is linted only where the parent has a candidate."""
    check_out(tree, f"{defect.commit}^")
    in_parent = {tool: lint(command, tree) or [] for tool, command in tools.items()}
    check_out(tree, defect.commit)
    found: dict[str, list[Report]] = {tool: [] for tool in tools}
    for tool, before in in_parent.items():
        if any(report.is_about(defect) for report in before) and (after := lint(tools[tool], tree)) is not None:
            mended = gone(before, after, renames(tree, defect.commit))
            found[tool] = [report for report in mended if report.is_about(defect)]
    return found


def measure(defects: list[Defect], clones: Path, tools: dict[str, list[str]]) -> dict[Defect, dict[str, list[Report]]]:
    """One work tree for each repository moves from commit to commit, so that skill-lint's cache helps."""
    results = {}
    for repo, rows in groupby(sorted(defects), lambda defect: defect.repo):
        with tempfile.TemporaryDirectory() as scratch:
            tree = Path(scratch, repo.replace("/", "+")).resolve()
            if not (clones / tree.name).is_dir():
                sys.exit(f"{clones / tree.name} is missing. Clone {repo} there.")
            git(tree.parent, "clone", "--quiet", "--shared", "--no-checkout", (clones / tree.name).resolve(), tree)
            results |= {defect: judge(defect, tree, tools) for defect in rows}
    return results


def share(hits: int, total: int) -> str:
    """The count, the share and its 95% Wilson interval."""
    z = 1.96
    middle = (hits + z * z / 2) / (total + z * z)
    reach = z * (hits * (total - hits) / total + z * z / 4) ** 0.5 / (total + z * z)
    return f"{hits} ({hits / total:.0%}, {abs(middle - reach):.0%} to {middle + reach:.0%})"


def print_results(results: dict[Defect, dict[str, list[Report]]], tools: list[str], listed: str) -> None:
    kinds = [kind for kind, _ in Counter(sorted(defect.kind for defect in results)).most_common()]
    groups = {kind: [defect for defect in results if defect.kind == kind] for kind in kinds}
    print("| Kind | Defects |", *(f"{tool} |" for tool in tools))
    print("| --- |" + " ---: |" * (len(tools) + 1))
    for label, defects in {**groups, "All": list(results)}.items():
        hits = (sum(bool(results[defect][tool]) for defect in defects) for tool in tools)
        print(f"| {label} | {len(defects)} |", *(f"{share(count, len(defects))} |" for count in hits))
    print()
    for defect in (defect for defects in groups.values() for defect in defects):
        ours = results[defect][OURS]
        if listed == "all" or (listed == "misses" and not ours):
            place = f"{defect.repo} {defect.commit[:10]} {defect.path}:{defect.lines}"
            print(f"{'found' if ours else 'missed'} {defect.kind}: {place}: {defect.what}")
            for tool, reports in results[defect].items():
                if reports:
                    print(f"    {tool}:", ", ".join(sorted({report.rule for report in reports})))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("table", type=Path)
    parser.add_argument("clones", type=Path)
    parser.add_argument("--kind", action="append", help="only defects of this kind; can be repeated")
    parser.add_argument("--repo", action="append", help="only defects of this repository; can be repeated")
    parser.add_argument("--peers", action="store_true", help="run agnix and skillsaw too")
    parser.add_argument("--command", default=SKILL_LINT, help="the absolute path of another skill-lint to measure")
    parser.add_argument("--select", help="run only these rules or groups of skill-lint")
    parser.add_argument("--list", choices=("misses", "all", "none"), default="misses", help="the defects to list")
    options = parser.parse_args()
    with options.table.open(encoding="utf-8", newline="") as table:
        defects = [Defect(**row) for row in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")]
    defects = [defect for defect in defects if not options.kind or defect.kind in options.kind]
    defects = [defect for defect in defects if not options.repo or defect.repo in options.repo]
    if not defects:
        sys.exit("No row of the table is chosen.")
    ours = [options.command, "--allow-empty", "--jobs", "1", *(["--select", options.select] if options.select else [])]
    tools = {OURS: ours, **(install_peers() if options.peers else {})}
    print_results(measure(defects, options.clones, tools), list(tools), options.list)


if __name__ == "__main__":
    main()
