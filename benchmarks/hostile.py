"""Lint hostile input under a 1 GB memory cap, and print the processor time for each case. Linux only.

    python benchmarks/hostile.py [limits|growth|shapes]

In `limits`, a file past a limit must give one finding within a second. The cases of `growth` stay below the
limits and are run at two sizes, four times apart: a ratio near 4 is linear, and one near 16 is quadratic.
So are those of `shapes`, most of which pair one long thing with many short ones that each refer to it.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import NamedTuple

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

CHECK = ("--no-cache", "--format", "json")
GATE = ("gate", "report.md")
DIFF = ("--no-cache", "--diff")
CLAIM = "This is a claim that holds for item {0} here."
MARKS = "\u0301\u0316"  # out of order, so Unicode normalisation has to sort them


class Shape(NamedTuple):
    """A file of fixed texts and of pieces, in tuples, that each repeat to fill the size. `{0}` counts the repeats."""

    path: str
    parts: tuple[str | tuple[str], ...]
    arguments: tuple[str, ...] = CHECK
    size: int = 80_000

    def files(self, size: int) -> dict[str, str]:
        texts = (
            part if isinstance(part, str) else "".join(map(part[0].format, range(size // len(part[0].format(1000)))))
            for part in self.parts
        )
        return {"skills/main.md": BODY + "## Workflow\n", self.path: "".join(texts)}


def skill(*parts: str | tuple[str], arguments: tuple[str, ...] = CHECK, size: int = 80_000) -> Shape:
    return Shape(ENTRY, (HEAD, *parts), arguments, size)


def harness(*parts: str | tuple[str]) -> Shape:
    return Shape("skills/main.md", (BODY, "## Workflow\n\n", *parts))


def report(*parts: str | tuple[str]) -> Shape:
    return Shape("report.md", ("## Scope\n\n", *parts), GATE)


SHAPES = {
    "heading of dots": skill("---\n## ", (".",), "\n\nSee `references/a.md`.\n"),
    "long heading, many mentions": skill("---\n## ", ("a ",), "\n\n", ("See `references/a.md`.\n",)),
    "long heading, many gates": harness("## ", ("a ",), "\n\n", ("- G1: a\n",)),
    "long table header, many gates": harness("| Gate | ", ("a ",), "|\n|-|-|\n", ("| G1 | a |\n",)),
    "wide tables, short rows": skill("---\n", ("|a" * 300 + "\n" + "|-" * 300 + "\n" + "a\n" * 300 + "\n",)),
    "many comments, many blank lines": skill("---\n", ("<!-- skill-lint: disable-next-line a -->",), ("\n",)),
    "deep path": skill("---\n[a](", ("a/",), "b.md)\n"),
    "marks in a path": skill("---\n[a](a", (MARKS,), ".md)\n"),
    "marks in a heading": harness("## a", (MARKS,), "\n"),
    "wildcards in a tool": skill('allowed-tools: ["mcp__', ("*",), '\\na"]\n---\n', size=32_000),
    "long address of an API": skill("dependencies:\n- type: api\n  name: a://", ("a",), " b\n---\n", size=32_000),
    "spaces in a gates file": Shape("gates.yaml", ("check:", (" ",), "a\n")),
    "many dependencies in a registry": Shape(
        "config/skill_registry.json", ('{"skills": [', ('{{"name": "s{0}", "dependencies": ["t{0}"]}},',), "{}]}")
    ),
    "patch of every other line": skill("---\n## B\n", ("\n{0}\n\n[{0}](#b-)\n",), arguments=DIFF, size=160_000),
    "report: many sections of sources": report(("## Sources\n\n- a{0}\n\n",)),
    "report: many summaries": Shape("report.md", (("**Summary and recommendation:** a\n\n",),), GATE),
    "report: long heading, many claims": report("## Analysis ", ("w{0} ",), "\n\n", (f"**L{{0}}:** {CLAIM}\n\n",)),
    "report: long item, many below it": report("## Analysis\n\n- ", ("w{0} ",), "\n", (f"  - {CLAIM}\n",)),
    "report: long header, many sources": report("## Sources\n\n| ", ("w{0} ",), "|\n|-|\n", ("| a{0} |\n",)),
    "report: long source, many namesakes": report("## Sources\n\n- a\n  - ", ("w ",), "\n", ("- a www.a.b/{0}\n",)),
    "report: marks": report("## Analysis\n\na", (MARKS,), "\n"),
}


def lint(
    files: dict[str, str], prepare: Callable[[Path], object] = id, arguments: tuple[str, ...] = CHECK
) -> tuple[float, Counter[str]]:
    """The processor time, and the errors and warnings by rule."""
    with tempfile.TemporaryDirectory() as folder:
        write_files(Path(folder), {"skills/fine/SKILL.md": BODY.replace("hostile", "fine"), **files})
        prepare(Path(folder))
        before = sum(os.times()[2:4])
        command = [SKILL_LINT, *arguments]
        done = subprocess.run(command, cwd=folder, capture_output=True, check=False, preexec_fn=_cap)
        seconds = sum(os.times()[2:4]) - before
    if done.returncode not in (0, 1):
        return seconds, Counter([f"FAILED with exit {done.returncode}: {done.stderr.decode()[-200:]}"])
    findings = json.loads(done.stdout)["findings"] if arguments == CHECK else ()
    return seconds, Counter(finding["rule"] for finding in findings)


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
    cases["stars in .gitignore"] = lint({".gitignore": "*a" * 12 + "*b", f"skills/{'a' * 60}.md": ""})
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


def compare_sizes(cases: Iterable[tuple[str, Callable[[int], dict[str, str]], int, tuple[str, ...]]]) -> None:
    start_up = lint(filled("a", 100))[0]
    for name, files, size, arguments in cases:
        small, (large, rules) = lint(files(size // 4), id, arguments)[0], lint(files(size), id, arguments)
        ratio = (large - start_up) / max(small - start_up, 0.15)
        failed = [rule for rule in rules if rule.startswith("FAILED")]
        print(f"{name:36.36} {large:6.2f} s  x{max(ratio, 0):4.1f}", *failed, flush=True)


def growth() -> None:
    compare_sizes((repr(unit), partial(filled, unit), 160_000, CHECK) for unit in UNITS)


def shapes() -> None:
    compare_sizes((name, shape.files, shape.size, shape.arguments) for name, shape in SHAPES.items())


if __name__ == "__main__":
    parts = {"limits": limits, "growth": growth, "shapes": shapes}
    for part in sys.argv[1:] or parts:
        parts[part]()
