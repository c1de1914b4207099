"""Time skill-lint against agnix and skillsaw, and print the table of docs/performance.md. Linux and macOS.

    python benchmarks/speed.py [ROUNDS]

Every round runs every command, so that a change in the machine's load hits all of them alike.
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
# A short run is noisier, so a round has it this many times.
REPEATS = 4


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


Cases = list[tuple[str, Callable[[], Cost]]]


def interleave(cases: Cases, rounds: int) -> dict[str, Cost]:
    """The median time and the highest memory under each name, after one round to warm the disk cache."""
    runs: dict[str, list[Cost]] = {}
    for name, cost in [(name, case()) for name, case in cases * (rounds + 1)][len(cases) :]:
        runs.setdefault(name, []).append(cost)
    return {
        name: Cost(median(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))
        for name, costs in runs.items()
    }


def whole_repository(folder: Path, peers: dict[str, list[str]], cache: Path, rounds: int) -> dict[str, Cost]:
    def after_an_edit() -> Cost:
        with typical.open("a", encoding="utf-8") as file:
            file.write("\nOne more line.\n")
        return measure([SKILL_LINT], folder, cache)

    typical = entries_by_size(folder, 1)[0]
    quick = {
        "edit": after_an_edit,
        "agnix": lambda: measure([*peers["agnix"], "."], folder, cache),
        "cold": lambda: measure(COLD, folder, cache),
    }
    slow = {"skillsaw": lambda: measure([*peers["skillsaw"], "."], folder, cache)}
    return interleave([*quick.items()] * REPEATS + [*slow.items()], rounds)


def one_file(folder: Path, peers: dict[str, list[str]], cache: Path, rounds: int) -> dict[str, Cost]:
    def both(name: str, path: Path, place: Path) -> Cases:
        named = str(path.relative_to(place))
        return [
            (name, lambda: measure([*COLD, named], place, cache)),
            (f"skillsaw {name}", lambda: measure([*peers["skillsaw"], named], place, cache)),
        ]

    typical = entries_by_size(folder, 1)[0]
    alone = cache.parent / f"alone-{folder.name}" / typical.parent.name
    alone.mkdir(parents=True)
    shutil.copy(typical, alone)
    cases = [*both("named", typical, folder), *both("alone", alone / "SKILL.md", alone)] * REPEATS
    return interleave(cases + [c for path in entries_by_size(folder, 8) for c in both("any", path, folder)], rounds)


def entries_by_size(folder: Path, count: int) -> list[Path]:
    """The middle SKILL.md of each of `count` equal classes of size."""
    entries = sorted(folder.rglob("SKILL.md"), key=lambda path: (path.stat().st_size, path))
    return [entries[len(entries) * (2 * number + 1) // (2 * count)] for number in range(count)]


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
    beside_skillsaw("the same, for eight files of all sizes", "any", "skillsaw any", 4)
    beside_skillsaw("one SKILL.md by itself, no cache", "alone", "skillsaw alone", 4)


def main(rounds: int) -> None:
    peers = install_peers()
    with tempfile.TemporaryDirectory() as scratch:
        cache, corpus = Path(scratch, "cache"), unpack_corpus(Path(scratch, "corpus"))
        print("| Case | skill-lint | Measured | Target | Holds |\n| --- | --- | --- | --- | --- |")
        for name in (LARGER, SMALLER):
            case = (Path(scratch, "corpus", name), peers, cache, rounds)
            print_comparison(name, one_file(*case) | whole_repository(*case))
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
        costs = interleave(
            [("few", lambda: measure(COLD, few, cache)), ("many", lambda: measure(COLD, many, cache))], 3
        )
        ratio, memory = costs["many"].seconds / costs["few"].seconds, costs["many"].megabytes
        measured = f"{ratio:.1f} times 1,000 skills ({costs['few'].seconds:.2f} s), {memory:.0f} MB"
        row("10,000 generated skills", costs["many"], measured, "at most 12, under 500", ratio <= 12 and memory < 500)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 5)
