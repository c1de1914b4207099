"""Measure the resolver on the trigger tests that public repositories ship.

    python benchmarks/triggers.py CLONES

CLONES holds a check-out named OWNER+NAME for each repository in triggers.tsv. The skills are dealt into two halves
by their names: tune on the first, and report the second.
"""

import csv
import sys
from collections.abc import Sequence
from pathlib import Path
from zlib import crc32

from skill_lint.engine.linter import Linter
from skill_lint.engine.project import open_project
from skill_lint.resolver.trigger_files import read_trigger_tests
from skill_lint.resolver.triggers import TriggerResult, judge_triggers


def share(outcomes: Sequence[bool]) -> str:
    return f"{sum(outcomes)}/{len(outcomes)} ({sum(outcomes) / max(len(outcomes), 1):.0%})"


def main(clones: Path) -> None:
    halves: tuple[list[tuple[TriggerResult, bool]], ...] = ([], [])
    with Path(__file__).with_suffix(".tsv").open(encoding="utf-8") as table:
        names = [row["repo"].replace("/", "+") for row in csv.DictReader(table, delimiter="\t")]
    if missing := [name for name in names if not (clones / name).is_dir()]:
        sys.exit(f"{clones} has no check-out of {', '.join(missing)}.")
    for name in names:
        repository = Linter(open_project([(clones / name).resolve()], flags={})).load()
        for result in judge_triggers(repository, read_trigger_tests(repository)):
            is_chosen = result.rank == 1 and result.match.score >= repository.settings.resolver.threshold
            halves[crc32(result.test.skill.name.encode()) % 2].append((result, is_chosen))
    print("| Half | Tests passed | `resolve` picks the skill when it should | And not when it should not |")
    print("| --- | ---: | ---: | ---: |")
    for title, half in zip(("tuning", "held out"), halves, strict=True):
        picked = [is_chosen for result, is_chosen in half if result.test.should_trigger]
        spared = [not is_chosen for result, is_chosen in half if not result.test.should_trigger]
        print(f"| {title} | {share([result.passed for result, _ in half])} | {share(picked)} | {share(spared)} |")


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
