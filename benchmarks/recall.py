"""Inject defects into copies of real skills, and print the tables of docs/recall.md. Linux and macOS.

    python benchmarks/recall.py [--seed N] [--sites N] [--no-peers] [--keep FOLDER]

Each tool lints one tree of sound copies and one of damaged copies. Only what is new in the second counts.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from typing import NamedTuple

from common import NO_TELEMETRY, SKILL_LINT, install_peers, unpack_corpus, write_files
from injections import INJECTIONS
from injections.claims import CLAIMS
from injections.originals import draw, find_originals
from injections.site import MARKETPLACE, Injection, Place, Site

OURS = "skill-lint"


class Case(NamedTuple):
    injection: Injection
    site: Site
    places: list[Place]

    @property
    def folder(self) -> str:
        return f"{'plugins' if self.injection.on == 'skill' else 'harnesses'}/{self.site.name}"


class Finding(NamedTuple):
    """`path` starts at the copy's folder, or is MARKETPLACE."""

    rule: str
    path: str
    first: int
    last: int
    message: str

    @property
    def identity(self) -> tuple[str, str, str]:
        """What stays the same when lines move or a count of tokens changes."""
        return self.rule, self.path, re.sub(r"[\d,]+", "", self.message)

    def is_at(self, place: Place) -> bool:
        return self.path.startswith(place.path) and self.first <= place.last and place.first <= self.last


def write_tree(root: Path, cases: list[Case], *, is_sound: bool) -> None:
    """One marketplace for all plugins. The entry of case N is on line N + 2, in both trees."""
    lines, comma = [], ""
    for case in cases:
        site = case.site
        for path, data in (site.sound_files if is_sound else site.files).items():
            (root / case.folder / path).parent.mkdir(parents=True, exist_ok=True)
            (root / case.folder / path).write_bytes(data)
        for path, target in () if is_sound else site.links.items():
            (root / case.folder / path).parent.mkdir(parents=True, exist_ok=True)
            (root / case.folder / path).symlink_to(target)
        entry = site.sound_entry if is_sound else site.entry
        lines.append(comma + json.dumps(entry) if entry else "")
        comma = "," if entry else comma
    marketplace = "\n".join(['{"name": "copies", "owner": {"name": "Mara"}, "plugins": [', *lines, "]}\n"])
    write_files(root, {MARKETPLACE[1:]: marketplace, "README.md": "# Copies\n"})
    subprocess.run(["git", "init", "--quiet", root], check=True)


def lint(command: list[str], root: Path, cases: list[Case]) -> dict[str, list[Finding]]:
    """A tool's errors and warnings, by the name of the copy that they concern."""
    done = subprocess.run(
        [*command, "--format", "json", "."], cwd=root, env=NO_TELEMETRY, capture_output=True, check=False
    )
    if done.returncode not in (0, 1) or not done.stdout:
        sys.exit(f"{command} exited {done.returncode}: {done.stderr.decode()}")
    report, found = json.loads(done.stdout), defaultdict(list)
    for item in next(report[key] for key in ("findings", "diagnostics", "violations") if key in report):
        if (item.get("severity") or item["level"]) not in ("error", "warning"):
            continue
        path, line = item.get("path") or item.get("file") or item.get("file_path") or "", item.get("line") or 1
        message = item["message"].replace(str(root), "")
        if named := re.search(r"(copy-\d+)/?(.*)", path):
            name, path = named.groups()
        elif named := re.search(r"copy-\d+", message):
            name, path = named[0], MARKETPLACE
        elif position := re.search(r"plugins\[(\d+)\]", message):
            entries = json.loads((root / MARKETPLACE[1:]).read_bytes())["plugins"]
            name, path = entries[int(position[1])]["name"], MARKETPLACE
        elif path.endswith(MARKETPLACE[1:]) and 0 <= line - 2 < len(cases):
            name, path = cases[line - 2].site.name, MARKETPLACE
        else:
            continue
        found[name].append(
            Finding(item.get("rule") or item["rule_id"], path, line, item.get("end_line", line), message)
        )
    return found


def is_caught(tool: str, case: Case, before: list[Finding], after: list[Finding]) -> bool:
    """A peer may report anything anywhere in the copy. skill-lint must point at the defect."""
    new = Counter(finding.identity for finding in after) - Counter(finding.identity for finding in before)
    fresh = [finding for finding in after if finding.identity in new]
    return any(tool != OURS or finding.is_at(place) for finding in fresh for place in case.places)


def measure(tool: str, command: list[str], trees: list[Path], cases: list[Case]) -> list[bool]:
    with ThreadPoolExecutor() as pool:
        before, after = pool.map(lambda tree: lint(command, tree, cases), trees)
    return [is_caught(tool, case, before[case.site.name], after[case.site.name]) for case in cases]


def print_tables(cases: list[Case], caught: dict[str, list[bool]]) -> None:
    def row(label: str, rules: set[str]) -> None:
        chosen = [index for index, case in enumerate(cases) if case.injection.rule in rules]
        counts = (sum(hits[index] for index in chosen) for hits in caught.values())
        print(f"| {label} | {len(chosen)} |", *(f"{count} ({count / len(chosen):.1%}) |" for count in counts))

    rules = {case.injection.rule for case in cases}
    print("| Defects | Injected |", *(f"{tool} |" for tool in caught))
    print("| --- |" + " ---: |" * (len(caught) + 1))
    for group in sorted({rule.partition("/")[0] for rule in rules}):
        row(f"`{group}`", {rule for rule in rules if rule.startswith(f"{group}/")})
    row("All", rules)
    for peer, claimed in CLAIMS.items():
        row(f"Kinds that {peer} claims", set(claimed))
    print(f"\n{len(INJECTIONS)} kinds of injection for {len(rules)} rules. Missed by {OURS}:")
    for case, is_hit in zip(cases, caught[OURS], strict=True):
        if not is_hit:
            print(f"  {case.injection.inject.__name__}: {case.folder}/{case.places[0].path}:{case.places[0].first}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sites", type=int, default=8, help="copies for each kind of injection")
    parser.add_argument("--no-peers", action="store_true")
    parser.add_argument("--keep", type=Path, help="a new folder to leave the trees in")
    options = parser.parse_args()
    tools = {OURS: [SKILL_LINT, "--no-cache"], **({} if options.no_peers else install_peers())}
    with tempfile.TemporaryDirectory() as scratch:
        originals = find_originals(unpack_corpus(Path(scratch, "corpus")))
        random, cases = Random(options.seed), []
        for injection in INJECTIONS:
            for _ in range(options.sites):
                cases.append(
                    Case(injection, *draw(injection, originals[injection.on], f"copy-{len(cases):04}", random))
                )
        trees = [(options.keep or Path(scratch)).resolve() / name for name in ("sound", "damaged")]
        for tree in trees:
            write_tree(tree, cases, is_sound=tree.name == "sound")
        print_tables(cases, {tool: measure(tool, command, trees, cases) for tool, command in tools.items()})


if __name__ == "__main__":
    main()
