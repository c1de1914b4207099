"""Time skill-lint against agnix and skillsaw, and print the table of docs/performance.md. Linux and macOS.

    python benchmarks/speed.py [ROUNDS]

Every round runs each command once, so that a change in the machine's load hits all of them alike.
"""

import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import NamedTuple

from common import NO_TELEMETRY, SKILL_LINT, install_peers, unpack_corpus, write_files

LARGER, SMALLER = "github+awesome-copilot", "wshobson+agents"
COLD = [SKILL_LINT, "--no-cache"]


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def measure(command: list[str], folder: Path, cache: Path) -> Cost:
    """Wall time, and the peak memory of the largest process."""
    environment = {**NO_TELEMETRY, "XDG_CACHE_HOME": str(cache)}
    # An installed package is compiled, and so are the peers.
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    start = time.perf_counter()
    process = subprocess.Popen(
        command, cwd=folder, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        sys.exit(f"{command} exited {process.returncode} in {folder}")
    return Cost(seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))


def interleave(cases: dict[str, Callable[[], Cost]], rounds: int) -> dict[str, Cost]:
    """The median time and the highest memory of each case, after one round to warm the disk cache."""
    runs = [{name: case() for name, case in cases.items()} for _ in range(rounds + 1)][1:]
    return {
        name: Cost(median(run[name].seconds for run in runs), max(run[name].megabytes for run in runs))
        for name in cases
    }


def against_peers(folder: Path, peers: dict[str, list[str]], cache: Path, rounds: int) -> dict[str, Cost]:
    entries = sorted(folder.rglob("SKILL.md"), key=lambda path: path.stat().st_size)
    typical = entries[len(entries) // 2]
    alone = cache.parent / f"alone-{folder.name}" / typical.parent.name
    alone.mkdir(parents=True)
    shutil.copy(typical, alone)
    named = str(typical.relative_to(folder))

    def after_an_edit() -> Cost:
        with typical.open("a", encoding="utf-8") as file:
            file.write("\nOne more line.\n")
        return measure([SKILL_LINT], folder, cache)

    cases = {
        "edit": after_an_edit,
        "agnix": lambda: measure([*peers["agnix"], "."], folder, cache),
        "cold": lambda: measure(COLD, folder, cache),
        "skillsaw": lambda: measure([*peers["skillsaw"], "."], folder, cache),
        "named": lambda: measure([*COLD, named], folder, cache),
        "skillsaw named": lambda: measure([*peers["skillsaw"], named], folder, cache),
        "alone": lambda: measure([*COLD, "SKILL.md"], alone, cache),
        "skillsaw alone": lambda: measure([*peers["skillsaw"], "SKILL.md"], alone, cache),
    }
    return interleave(cases, rounds)


def generate(folder: Path, count: int) -> None:
    """Skills that each have a description of their own, a dependency, links, a table and a reference file."""
    chooser = random.Random(count)
    words = ["".join(chooser.choices("aeioubdgklmnprst", k=7)) for _ in range(3000)]
    for number in range(count):
        needed = f"s{chooser.randrange(number)}" if number else ""
        steps = "".join(f"{step}. Take the {' '.join(chooser.choices(words, k=14))}.\n" for step in range(1, 21))
        entry = (
            f"---\nname: s{number}\ndescription: Use when {' '.join(chooser.choices(words, k=20))}.\n"
            f"dependencies: [{needed}]\n---\n\n# Skill\n\n## Workflow\n\n{steps}\n## Example\n\n```bash\nls\n```\n\n"
            "| Case | See |\n| --- | --- |\n| More | [the notes](references/notes.md#detail) |\n"
        )
        notes = f"# Notes\n\n## Detail\n\n{steps}"
        write_files(folder / f"skills/s{number}", {"SKILL.md": entry, "references/notes.md": notes})


def row(case: str, ours: Cost, measured: str, target: str, holds: bool) -> None:
    print(f"| {case} | {ours.seconds:.2f} s | {measured} | {target} | {'yes' if holds else 'no'} |", flush=True)


def print_comparison(name: str, costs: dict[str, Cost]) -> None:
    def beside_agnix(case: str, key: str, most: float | None) -> None:
        ratio = costs[key].seconds / costs["agnix"].seconds
        measured = f"{ratio:.2f} times agnix ({costs['agnix'].seconds:.2f} s)"
        row(f"{name}, {case}", costs[key], measured, f"at most {most}" if most else "none", not most or ratio <= most)

    def beside_skillsaw(case: str, key: str, peer: str, least: int) -> None:
        ratio = costs[peer].seconds / costs[key].seconds
        measured = f"{ratio:.1f} times faster than skillsaw ({costs[peer].seconds:.2f} s)"
        row(f"{name}, {case}", costs[key], measured, f"at least {least}", ratio >= least)

    beside_agnix("one file edited, cached", "edit", 0.7 if name == LARGER else None)
    beside_agnix("no cache", "cold", 4)
    beside_skillsaw("no cache", "cold", "skillsaw", 8)
    beside_skillsaw("one SKILL.md named, no cache", "named", "skillsaw named", 4)
    beside_skillsaw("one SKILL.md by itself, no cache", "alone", "skillsaw alone", 4)


def main(rounds: int) -> None:
    peers = install_peers()
    with tempfile.TemporaryDirectory() as scratch:
        cache, corpus = Path(scratch, "cache"), unpack_corpus(Path(scratch, "corpus"))
        print("| Case | skill-lint | Measured | Target | Holds |\n| --- | --- | --- | --- | --- |")
        for name in (LARGER, SMALLER):
            print_comparison(name, against_peers(Path(scratch, "corpus", name), peers, cache, rounds))
        peak = max((measure([*COLD, "--jobs", "1"], folder, cache) for folder in corpus), key=lambda c: c.megabytes)
        row(
            "peak memory on the corpus, one process",
            peak,
            f"{peak.megabytes:.0f} MB",
            "under 150",
            peak.megabytes < 150,
        )
        few, many = Path(scratch, "few"), Path(scratch, "many")
        generate(few, 1000)
        generate(many, 10_000)
        costs = interleave({"few": lambda: measure(COLD, few, cache), "many": lambda: measure(COLD, many, cache)}, 3)
        ratio, memory = costs["many"].seconds / costs["few"].seconds, costs["many"].megabytes
        measured = f"{ratio:.1f} times 1,000 skills ({costs['few'].seconds:.2f} s), {memory:.0f} MB"
        row("10,000 generated skills", costs["many"], measured, "at most 12, under 500", ratio <= 12 and memory < 500)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 5)
