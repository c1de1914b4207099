"""Time skill-lint beside agnix and skillsaw, and print the table of docs/performance.md. Linux and macOS.

    python benchmarks/speed.py [--rounds N] [--skillsaw] [--scale] REPOSITORY...

Each repository is copied first. Every round runs every command, so that a change in the machine's load hits all alike.
"""

import argparse
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

from common import NO_TELEMETRY, PEERS, SKILL_LINT, install_peers, write_files

COLD = [SKILL_LINT, "--no-cache"]


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def measure(command: list[str], folder: Path, cache: Path) -> Cost:
    """Wall time, and the peak memory of the largest process."""
    environment = {**NO_TELEMETRY, "XDG_CACHE_HOME": str(cache), "SKILL_LINT_CACHE_DIR": str(cache)}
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


def compare(folder: Path, peers: dict[str, list[str]], cache: Path, rounds: int) -> dict[str, Cost]:
    """The edit puts a line at the top of the body of the SKILL.md of median size, and so moves all that follows."""
    entries = [path for path in folder.rglob("SKILL.md") if not path.is_symlink()]
    typical = sorted(entries, key=lambda path: (path.stat().st_size, path))[len(entries) // 2]

    def after_an_edit() -> Cost:
        typical.write_bytes(typical.read_bytes().replace(b"\n#", b"\nOne more line.\n\n#", 1))
        return measure([SKILL_LINT], folder, cache)

    cases: Cases = [("edit", after_an_edit), ("cold", partial(measure, COLD, folder, cache))]
    cases += [(name, partial(measure, [*command, "."], folder, cache)) for name, command in peers.items()]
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


def print_comparison(name: str, costs: dict[str, Cost]) -> None:
    ours = (
        f"{costs[key].seconds:.2f} s ({costs[key].seconds / costs['agnix'].seconds:.2f})" for key in ("cold", "edit")
    )
    peers = (f"{costs[peer].seconds:.2f} s" if peer in costs else "" for peer in PEERS)
    print(f"| {' | '.join((name, *ours, *peers))} | {costs['cold'].megabytes:.0f} MB |", flush=True)


def print_growth(scratch: Path, cache: Path) -> None:
    for count in (1000, 10_000):
        generate(scratch / str(count), count)
    cases: Cases = [(name, partial(measure, COLD, scratch / name, cache)) for name in ("1000", "10000")]
    few, many = interleave(cases, 1).values()
    print(f"10,000 skills: {many.seconds:.1f} s, {many.seconds / few.seconds:.1f} times 1,000; {many.megabytes:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("repositories", nargs="*", type=Path)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--skillsaw", action="store_true", help="time skillsaw too, which is slow")
    parser.add_argument("--scale", action="store_true", help="time 1,000 and 10,000 generated skills")
    options = parser.parse_args()
    peers = {name: command for name, command in install_peers().items() if name == "agnix" or options.skillsaw}
    with tempfile.TemporaryDirectory() as name:
        scratch, cache = Path(name), Path(name, "cache")
        print("| Repository | No cache (times agnix) | After one edit | agnix | skillsaw | Memory |")
        print("| --- " * 6 + "|")
        for repository in options.repositories:
            copy = shutil.copytree(repository, scratch / repository.resolve().name, symlinks=True)
            print_comparison(copy.name, compare(copy, peers, cache, options.rounds))
        if options.scale:
            print_growth(scratch, cache)


if __name__ == "__main__":
    main()
