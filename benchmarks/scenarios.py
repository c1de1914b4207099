"""Time 1,000 scenarios on the fixture harness against a run of one. Linux and macOS.

    python benchmarks/scenarios.py [ROUNDS]

Exits 1 if they take more than 50 times as long, need 200 MB, or give different output twice.
"""

import shutil
import subprocess
import sys
import tempfile
from itertools import cycle
from pathlib import Path

from common import PROJECT, SKILL_LINT
from speed import interleave, measure

COUNT, MOST_TIMES, MOST_MEGABYTES = 1000, 50, 200
COMMAND = [SKILL_LINT, "test", "--format=text"]


def harness_with(count: int, folder: Path) -> Path:
    """The fixture's scenarios in turn, the standard one first. Each has report texts of its own, so none is cached."""
    shutil.copytree(PROJECT / "fixtures/harness", folder)
    home = folder / "tests/scenarios"
    files = sorted(home.glob("*.scenario.yaml"), key=lambda file: (not file.name.startswith("standard"), file))
    scenarios = [file.read_text(encoding="utf-8") for file in files]
    reports = {file.name: file.read_text(encoding="utf-8") for file in (home / "reports").iterdir()}
    for file in files:
        file.unlink()
    for number, scenario in zip(range(count), cycle(scenarios)):
        for name in (name for name in reports if f"reports/{name}" in scenario):
            (home / f"reports/{number}-{name}").write_text(reports[name].replace("\n", f" {number}\n", 1), "utf-8")
        (home / f"{number}.scenario.yaml").write_text(scenario.replace("reports/", f"reports/{number}-"), "utf-8")
    return folder


def main(rounds: int) -> int:
    with tempfile.TemporaryDirectory() as scratch:
        one, many = (harness_with(count, Path(scratch, str(count))) for count in (1, COUNT))
        cache = Path(scratch, "cache")
        outputs = {subprocess.run([*COMMAND, "-v"], cwd=many, capture_output=True, check=True).stdout for _ in range(2)}
        cases = {"one": lambda: measure(COMMAND, one, cache), "many": lambda: measure(COMMAND, many, cache)}
        costs = interleave(list(cases.items()), rounds)
    times = costs["many"].seconds / costs["one"].seconds
    print("| Scenarios | Time | Peak memory |\n| --- | --- | --- |")
    for count, cost in zip((1, COUNT), costs.values(), strict=True):
        print(f"| {count:,} | {cost.seconds:.2f} s | {cost.megabytes:.0f} MB |")
    print(f"\n{times:.0f} times as long. Two runs gave {'the same' if len(outputs) == 1 else 'different'} traces.")
    return int(times > MOST_TIMES or costs["many"].megabytes >= MOST_MEGABYTES or len(outputs) > 1)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 3))
