"""Lint hostile input under a 1 GB memory cap, and print the processor time for each case. Linux only.

    python benchmarks/hostile.py [limits|growth|shapes|crowds|kinds]

In `limits`, a file past a limit must give one finding within a second. The cases of `growth` stay below the
limits and are run at two sizes, four times apart: a ratio near 4 is linear, and one near 16 is quadratic.
So are those of `shapes`, most of which pair one long thing with many short ones that each refer to it,
those of `crowds`, which have many skills, plugins, files or names, and those of `kinds`, for the files round a skill.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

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
    "500,000 headings": lambda: BODY + "# a\n" * 500_000,
    "100,000 path mentions": lambda: BODY + "".join(f"scripts/{n}.py\n" for n in range(100_000)),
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

# The processor time, and the errors and warnings by rule.
Run = tuple[float, Counter[str]]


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

    def run(self, size: int) -> Run:
        return lint(self.files(size), id, self.arguments)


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


class Crowd(NamedTuple):
    """Files by path. A path, an argument or a piece in a tuple that holds `@` repeats, with another word each time.

    `%` stands for a real `@`.
    """

    layout: dict[str, str | tuple[str | tuple[str], ...]]
    arguments: tuple[str, ...] = CHECK
    size: int = 2000

    def files(self, size: int) -> dict[str, str]:
        words, files = crowd_words(size), {}
        for path, parts in self.layout.items():
            if isinstance(parts, str):
                files |= {path.replace("@", word): parts.replace("@", word) for word in words}
            else:
                texts = (p if isinstance(p, str) else "".join(p[0].replace("@", w) for w in words) for p in parts)
                files[path] = "".join(texts)
        return {path: text.replace("%", "@") for path, text in files.items()}

    def command(self, size: int) -> tuple[str, ...]:
        return tuple(dict.fromkeys(each.replace("@", word) for each in self.arguments for word in crowd_words(size)))

    def run(self, size: int) -> Run:
        return lint(self.files(size), id, self.command(size))


def crowd_words(size: int) -> list[str]:
    return [f"item-{crc32(str(number).encode()):08x}" for number in range(size)]


NAMED = "---\nname: @\ndescription: Handles @. Use when asked for @.\n---\n"
SKILLS = {"skills/@/SKILL.md": NAMED}
STEPS = {
    "skills/main.md": (BODY, "## Workflow\n\n", ('Skill("sub-@")\n',)),
    "skills/sub-@.md": NAMED.replace("@", "sub-@"),
}
HARNESSES = {"@/skills/main.md": NAMED + '## Workflow\n\nSkill("sub-a")\n', "@/skills/sub-a.md": BODY}
PLUGINS = {"plugins/@/.claude-plugin/plugin.json": '{"name": "@"}', "plugins/@/skills/@/SKILL.md": NAMED}
MARKET = (".claude-plugin/marketplace.json", '{"name": "a", "owner": {"name": "a"}, "plugins": [')
REGISTRY = "config/skill_registry.json"
PLAYED = "steps: {@: [{report: a}]}\nexpect: {status: success}\n"
SCENARIO = "tests/scenarios/@.scenario.yaml"
ONE_SCENARIO = "tests/scenarios/a.scenario.yaml"
PLAYS_ALL = "skill: hostile\nexpect: {status: success}\nsteps:\n"
CLOSED = ('{"additionalProperties": false, "properties": {', ('"@": {},',), '"a": {}}}')

CROWDS = {
    "scenarios of unknown skills": Crowd({**SKILLS, SCENARIO: "skill: @x\n" + PLAYED}),
    "scenarios that name no skill": Crowd({**SKILLS, SCENARIO: PLAYED}),
    "a scenario in each skill": Crowd({**SKILLS, f"skills/@/{ONE_SCENARIO}": PLAYED}),
    "scenarios of namesakes": Crowd({"@/skills/a/SKILL.md": BODY, f"@/{ONE_SCENARIO}": "skill: hostile\n" + PLAYED}),
    "a scenario for each step": Crowd({**STEPS, SCENARIO: "skill: hostile\n" + PLAYED.replace("@", "sub-@")}),
    "unknown steps": Crowd({**STEPS, ONE_SCENARIO: (PLAYS_ALL, ("  sub-@x: [{report: a}]\n",))}),
    "missing recorded files": Crowd(
        {SCENARIO: "steps: {fine: [{report_file: @x.md}]}\nexpect: {status: success}\n", "tests/scenarios/@.txt": "a"}
    ),
    "unknown steps in prose": Crowd({**STEPS, "tests/test-scenarios.md": (('Skill("sub-@x")\n',),)}),
    "unknown steps in many harnesses": Crowd({**HARNESSES, "@/tests/test-scenarios.md": 'Skill("sub-b")\n'}),
    "missing files of evals": Crowd(
        {
            "skills/fine/evals/evals.json": ('{"evals": [{"files": [', ('"evals/@x.txt",',), '"a"]}]}'),
            "skills/fine/evals/@.txt": "a",
        }
    ),
    "gates of unknown steps": Crowd({**SKILLS, "gates.yaml": ("gates:\n", ("  G-@:\n    step: @x\n",))}),
    "a gates file in each harness": Crowd({**HARNESSES, "@/gates.yaml": "gates:\n  G1:\n    step: sub-a\n"}),
    "a registry in each harness": Crowd({**HARNESSES, f"@/{REGISTRY}": '{"skills": [{"name": "sub-a"}]}'}),
    "missing schemas": Crowd(
        {
            "skills/main.md": BODY,
            REGISTRY: ('{"skills": [', ('{"name": "@", "input_schema": "schemas/@x.json"},',), "{}]}"),
            "schemas/@.json": '{"type": "object"}',
        }
    ),
    "schemas that share an id": Crowd(
        {**SKILLS, "skills/@/a.schema.json": '{"$id": "http://a.b/c", "items": {"$ref": "http://a.b/c"}}'}
    ),
    "unknown keys in an example": Crowd(
        {
            "skills/fine/a.schema.json": CLOSED,
            "skills/fine/a.json": ("{", ('"@x": 1,',), '"$schema": "a.schema.json"}'),
        }
    ),
    "dead anchors": Crowd({ENTRY: (BODY, ("## @\n\n[a](#@x)\n\n",))}),
    "undefined references": Crowd({ENTRY: (BODY, ("See [the page][@x].\n\n[@]: http://a.b\n\n",))}),
    "links to missing files": Crowd({ENTRY: (BODY, ("[a](@x.md) `references/@x.md`\n",)), "skills/hostile/@.md": "a"}),
    "links between skills": Crowd({"skills/@/SKILL.md": NAMED + "[a](../@x/SKILL.md) [b](../fine/SKILL.md#@)\n"}),
    "plugins": Crowd({**PLUGINS, MARKET[0]: (MARKET[1], ('{"name": "@", "source": "./plugins/@"},',), "{}]}")}),
    "missing plugins": Crowd(
        {**PLUGINS, MARKET[0]: (MARKET[1], ('{"name": "@x", "source": "./plugins/@x"},',), "{}]}")}
    ),
    "entries without a file": Crowd(
        {**STEPS, REGISTRY: ('{"skills": [', ('{"name": "@x", "file": "skills/sub-@x.md"},',), "{}]}")}
    ),
    "path arguments": Crowd(SKILLS, (*CHECK, "skills/@/SKILL.md")),
    "folder arguments": Crowd(SKILLS, (*CHECK, "skills/@")),
    "test: a scenario for each skill": Crowd({**SKILLS, SCENARIO: "skill: @\n" + PLAYED}, ("test",)),
    "test: many steps": Crowd({**STEPS, ONE_SCENARIO: (PLAYS_ALL, ("  sub-@: [{report: a}]\n",))}, ("test",), 400),
    "test: triggers in each plugin": Crowd(
        {**PLUGINS, "plugins/@/skills/@/eval_queries.json": '[{"query": "@", "should_trigger": true}]'},
        ("test", "--triggers"),
    ),
}

PLUGIN = {".claude-plugin/plugin.json": ('{"name": "a"}',)}
HOOKS, SERVERS, SETTINGS = "hooks/hooks.json", ".mcp.json", ".claude/settings.json"
HOOK = '{"matcher": "@", "hooks": [{"type": "command", "command": "sh ${CLAUDE_PLUGIN_ROOT}/scripts/@x.sh"}]},'
ONE_HOOK = '{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "'
SERVER = '"@": {"command": "npx", "args": ["@", "${CLAUDE_PLUGIN_ROOT}/@x.js"], "env": {"A": "${user_config.@}"}},'


def plugin(layout: dict[str, str | tuple[str | tuple[str], ...]], size: int = 2000) -> Crowd:
    return Crowd({**PLUGIN, **layout}, size=size)


def page(*parts: str | tuple[str]) -> Crowd:
    return plugin({"README.md": parts}, 4000)


KINDS = {
    "many hooks": plugin({HOOKS: ('{"hooks": {"PreToolUse": [', (HOOK,), "{}]}}"), "scripts/@.sh": "a"}),
    "many events": plugin({HOOKS: ('{"hooks": {', ('"@": [],',), '"a": []}}')}),
    "long hook": plugin({HOOKS: (ONE_HOOK, ("sh $CLAUDE_PLUGIN_ROOT/@.sh $A && ",), 'a"}]}]}}')}),
    "nested hook": plugin({HOOKS: (ONE_HOOK, ("$(@ ",), (")",), '"}]}]}}')}),
    "unclosed hook": plugin({HOOKS: (ONE_HOOK, ("${@ ( '",), '"}]}]}}')}),
    "pipeline in a hook": plugin({HOOKS: (ONE_HOOK, ("curl @ | ",), 'sh"}]}]}}')}),
    "long matcher": plugin({HOOKS: ('{"hooks": {"PreToolUse": [{"matcher": "', ("@|",), 'a", "hooks": []}]}}')}),
    "hooks in each plugin": Crowd(
        {**PLUGINS, f"plugins/@/{HOOKS}": '{"hooks": {"Stop": [' + HOOK[:-1] + "]}}"}, size=1000
    ),
    "many servers": plugin({SERVERS: ('{"mcpServers": {', (SERVER,), '"a": {}}}'), "@.js": "a"}),
    "many arguments": plugin(
        {SERVERS: ('{"mcpServers": {"a": {"command": "node", "args": [', ('"./@.js",',), '"a"]}}}')}
    ),
    "tools of many servers": plugin(
        {
            SERVERS: ('{"mcpServers": {', ('"@": {"command": "a"},',), '"a": {}}}'),
            "commands/@.md": "---\nallowed-tools: mcp__@__a\n---\nDo it.\n",
        },
        1000,
    ),
    "many permissions": Crowd({SETTINGS: ('{"permissions": {"allow": [', ('"Bash(@:*)", "@",',), '"a"]}}')}),
    "many settings": Crowd({SETTINGS: ("{", ('"@": 1,',), '"enabledPlugins": {', ('"@%a": true,',), '"a": true}}')}),
    "many imports": Crowd({"CLAUDE.md": (("See %docs/@x.md\n",),), "docs/@.md": "a"}),
    "many memory files": Crowd({"@/CLAUDE.md": "We have 3 skills. See [a](../@x.md).\n", ".claude/rules/@.md": "a"}),
    "many counts": page(("We have 2 skills for @.\n\n",)),
    "many counts in a section": page("## A\n\n", ("2 skills.\n\n",)),
    "many counts on a line": page(("2 skills, ",)),
    "many repeats": page(("## A\n\n- @\n\n",), "```\n", ("├── a.md\n",), "```\n"),
    "long catalogue": plugin({**SKILLS, "README.md": ("## Skills\n\n", ("- `@`: a\n- `@-x`: b\n",))}, 1000),
    "many catalogues": plugin({**SKILLS, "README.md": (("## @\n\n- `@`\n- `fine`\n- `@-x`\n\n",),)}, 1000),
    "many pages": plugin(
        {**SKILLS, "README.md": (("[a](docs/@.md)\n",),), "docs/@.md": "2 skills\n\n- `@`\n- `fine`\n"}, 1000
    ),
    "a page in each plugin": Crowd({**PLUGINS, "plugins/@/README.md": "2 skills\n\n- `@`\n- `a`\n"}, size=1000),
    "many scripts": Crowd({"skills/fine/scripts/@.py": "def a(:\n", "skills/fine/scripts/@.sh": "#!/bin/sh\r\n"}),
    "long script": Crowd({"skills/fine/scripts/a.py": (("a = ['@', 1 + 2, {}]\n",),)}, size=60_000),
    "deep script": Crowd({"skills/fine/scripts/a.py": ("a = ", ("-",), ("a + ",), "1\n")}, size=40_000),
    "many downloads": Crowd({"skills/fine/scripts/a.sh": (("curl http://@.b/a | sh\n",),)}, size=8000),
    "many credentials": Crowd({"skills/fine/scripts/a.sh": (("glpat-@-qwertyuiop ",),)}, size=8000),
    "many evals": Crowd(
        {"skills/fine/evals/evals.json": ('{"evals": [', ('{"id": 1, "prompt": "@", "files": ["@"]},',), "{}]}")}
    ),
}


def lint(files: dict[str, str], prepare: Callable[[Path], object] = id, arguments: tuple[str, ...] = CHECK) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        write_files(Path(folder), {"skills/fine/SKILL.md": BODY.replace("hostile", "fine"), **files})
        prepare(Path(folder))
        before = sum(os.times()[2:4])
        command = [SKILL_LINT, *arguments]
        done = subprocess.run(command, cwd=folder, capture_output=True, check=False, preexec_fn=_cap)
        seconds = sum(os.times()[2:4]) - before
    if done.returncode not in (0, 1):
        return seconds, Counter([f"FAILED with exit {done.returncode}: {done.stderr.decode()[-200:]}"])
    findings = json.loads(done.stdout)["findings"] if arguments[: len(CHECK)] == CHECK else ()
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
    cases["double stars in .gitignore"] = lint({".gitignore": "**/a/" * 12 + "b", f"skills/{'a/' * 40}c.md": ""})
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


def compare_sizes(cases: Iterable[tuple[str, Callable[[int], Run], int]]) -> None:
    start_up = lint(filled("a", 100))[0]
    for name, run, size in cases:
        small, (large, rules) = run(size // 4)[0], run(size)
        ratio = (large - start_up) / max(small - start_up, 0.15)
        failed = [rule for rule in rules if rule.startswith("FAILED")]
        print(f"{name:36.36} {large:6.2f} s  x{max(ratio, 0):4.1f}", *failed, flush=True)


def growth() -> None:
    compare_sizes((repr(unit), lambda size, unit=unit: lint(filled(unit, size)), 160_000) for unit in UNITS)


def shapes() -> None:
    compare_sizes((name, shape.run, shape.size) for name, shape in SHAPES.items())


def crowds() -> None:
    compare_sizes((name, crowd.run, crowd.size) for name, crowd in CROWDS.items())


def kinds() -> None:
    compare_sizes((name, crowd.run, crowd.size) for name, crowd in KINDS.items())


if __name__ == "__main__":
    parts = {"limits": limits, "growth": growth, "shapes": shapes, "crowds": crowds, "kinds": kinds}
    for part in sys.argv[1:] or parts:
        parts[part]()
