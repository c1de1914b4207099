"""Lint hostile input under a 1 GB memory cap, and print the processor time for each case. Linux only.

    python benchmarks/hostile.py [limits|growth]

In `limits`, a file past a limit must give one finding within a second. The cases of `growth` stay below the
limits and are run at two sizes, four times apart: a ratio near 4 is linear, and one near 16 is quadratic.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from common import SKILL_LINT, write_files

HEAD = "---\nname: hostile\ndescription: Tests the limits. Use when testing.\n"
BODY = HEAD + "---\n"
ENTRY = "skills/hostile/SKILL.md"
MEMORY_CAP = 1 << 30
ALIAS_BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 12))

EXTREMES: dict[str, Callable[[], str]] = {
    "100 MB file": lambda: BODY + "A line of text.\n" * 6_500_000,
    "one enormous line": lambda: BODY + "word " * 400_000,
    "large frontmatter": lambda: HEAD + "key: value\n" * 20_000 + "---\n",
    "alias bomb": lambda: HEAD + ALIAS_BOMB + "---\n",
    "5,000 brackets in YAML": lambda: HEAD + "a: " + "[" * 5000 + "]" * 5000 + "\n---\n",
    "5,000 brackets in Markdown": lambda: BODY + "[" * 5000 + "a" + "](b)" * 5000,
    "50,000 nested quotes": lambda: BODY + ">" * 50_000 + " a",
    "50,000 unclosed links": lambda: BODY + "[a](" * 50_000,
    "50,000 unclosed links, one a line": lambda: BODY + "[a](\n" * 50_000,
}
UNITS = [
    *'`*_[]<>|#\\-!$&:./a1é \t\n\r\u202e"({',
    *("Ã©", "[a](b.md) ", "[a](#b) ", "[a][b] ", "\n[a]: b.md\n", "<!--", "<a ", "<a b='", "![a]("),
    *("\n## a\n", "\n# a\n#### b\n", "a\n---\n", "\n```\n", "\n```a\n", "\n| a | b |\n", "\n| a |\n|---|\n", "- "),
    *("\n1. a", "TODO ", "\nTODO: a\n", "See `references/a.md`. ", "scripts/", "http://a.info ", "/Users/a/", "$1 "),
    *('Skill("a") ', "`sub-a` ", "\n### Step 1", "\n<<<<<<< a", "U1-", "G1, ", "\n| G1 | a |", "a: ", "${A}"),
    "\n<!-- skill-lint: disable-next-line links -->\n[a](b.md)\n",
]


def lint(files: dict[str, str], prepare: Callable[[Path], object] = id) -> tuple[float, Counter[str]]:
    """The processor time, and the errors and warnings by rule."""
    with tempfile.TemporaryDirectory() as folder:
        write_files(Path(folder), {"skills/fine/SKILL.md": BODY.replace("hostile", "fine"), **files})
        prepare(Path(folder))
        before = sum(os.times()[2:4])
        command = [SKILL_LINT, "--no-cache", "--format", "json"]
        done = subprocess.run(command, cwd=folder, capture_output=True, check=False, preexec_fn=_cap)
        seconds = sum(os.times()[2:4]) - before
    if done.returncode not in (0, 1):
        return seconds, Counter([f"FAILED with exit {done.returncode}: {done.stderr.decode()[-200:]}"])
    return seconds, Counter(finding["rule"] for finding in json.loads(done.stdout)["findings"])


def _cap() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))


def chain(length: int, *, is_closed: bool) -> dict[str, str]:
    needs = [*(f"s{n}" for n in range(1, length)), "s0" if is_closed else ""]
    head = "---\nname: s{0}\ndescription: Does step {0} of the work.\ndependencies: [{1}]\n---\n"
    return {f"skills/s{n}/SKILL.md": head.format(n, needed) for n, needed in enumerate(needs)}


def special_files(root: Path) -> None:
    (root / ENTRY).parent.mkdir()
    os.mkfifo(root / ENTRY)
    (root / "skills/loop").symlink_to("..")


def limits() -> None:
    cases = {name: lint({ENTRY: make()}) for name, make in EXTREMES.items()}
    cases["a named pipe and a symlink loop"] = lint({}, special_files)
    cases["a chain of 10,000 skills"] = lint(chain(10_000, is_closed=False))
    cases["a cycle of 10,000 skills"] = lint(chain(10_000, is_closed=True))
    for name, (seconds, rules) in cases.items():
        print(f"{name:36} {seconds:6.2f} s  {dict(rules)}")


def filled(unit: str, size: int) -> dict[str, str]:
    """The unit run together, on many lines, and in the frontmatter, of an Agent Skill and of a harness."""
    line = unit * (size // 2 // len(unit))
    column = f"a {unit}\n" * (size // 2 // (len(unit) + 3))
    return {
        ENTRY: f"{BODY}a {line}\n\n{column}",
        "skills/main.md": f"{BODY}## Workflow\n\n{column}\n\n## Quality Gates\n\n{line}",
        "skills/header/SKILL.md": f"---\nname: header\ndescription: a{line[: size // 6]}a\n---\n",
    }


def growth() -> None:
    start_up = lint(filled("a", 100))[0]
    for unit in UNITS:
        small, (large, rules) = lint(filled(unit, 40_000))[0], lint(filled(unit, 160_000))
        ratio = (large - start_up) / max(small - start_up, 0.15)
        failed = [rule for rule in rules if rule.startswith("FAILED")]
        print(f"{unit!r:30.30} {large:6.2f} s  x{max(ratio, 0):4.1f}", *failed, flush=True)


if __name__ == "__main__":
    for part in sys.argv[1:] or ["limits", "growth"]:
        {"limits": limits, "growth": growth}[part]()
