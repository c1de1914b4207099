"""One copy of a real skill or harness, and the ways to change it."""

import json
import re
from collections.abc import Callable, Iterable
from random import Random
from typing import Any, NamedTuple, TypeVar

from markdown_it import MarkdownIt
from markdown_it.token import Token

T = TypeVar("T")
MARKETPLACE = "/.claude-plugin/marketplace.json"
MANIFEST = ".claude-plugin/plugin.json"
FRONTMATTER = re.compile(r"\A---\n.*?\n---\n", re.DOTALL)
_MARKDOWN = MarkdownIt().enable("table")


class UnsuitableError(Exception):
    """The copy has no place for this defect, so another is drawn."""


class Place(NamedTuple):
    """Where a defect should be reported. Without lines, anywhere in the file or folder."""

    path: str
    first: int = 0
    last: int = 10**9


class Site:
    """`main` is the SKILL.md or the orchestrator, and `entry` a plugin's line in the marketplace."""

    def __init__(self, name: str, files: dict[str, bytes], main: str, random: Random) -> None:
        self.name, self.files, self.main, self.random = name, dict(files), main, random
        self.folder = main.rpartition("/")[0]
        self.entry: dict[str, Any] = {}
        self.links: dict[str, str] = {}
        if MANIFEST in files:
            self.entry = {"name": name, "source": f"./plugins/{name}"}
            self.write_json(MANIFEST, {**json.loads(files[MANIFEST]), "name": name})
        self.settle()

    def settle(self) -> None:
        """Take the present state for the sound one, after adding what the corpus has no example of."""
        self.sound_files, self.sound_entry = dict(self.files), dict(self.entry)

    def pick(self, choices: Iterable[T]) -> T:
        if not (listed := list(choices)):
            raise UnsuitableError
        return self.random.choice(listed)

    def one_of(self, *choices: T) -> T:
        return self.pick(choices)

    def file(self, expression: str) -> str:
        return self.pick(path for path in self.files if re.search(expression, path))

    def text(self, path: str) -> str:
        try:
            return self.files[path].decode()
        except UnicodeDecodeError:
            raise UnsuitableError from None

    def write(self, path: str, text: str) -> list[Place]:
        self.files[path] = text.encode()
        return [Place(path)]

    def write_json(self, path: str, value: object) -> list[Place]:
        return self.write(path, json.dumps(value, indent=2) + "\n")

    def splice(self, path: str, start: int, end: int, new: str) -> list[Place]:
        text = self.text(path)
        self.write(path, text[:start] + new + text[end:])
        first = text.count("\n", 0, start) + 1
        return [Place(path, first, first + new.rstrip("\n").count("\n"))]

    def replace(self, path: str, expression: str, change: Callable[[str], str], *, prose: bool = False) -> list[Place]:
        """Change the first group of one match. With `prose`, only outside frontmatter, code blocks and HTML."""
        text = self.text(path)
        matches = list(re.finditer(expression, text, re.MULTILINE))
        if prose and matches:
            lines = {line for block in self.blocks(path, "inline") for line in range(*block.map)}
            matches = [found for found in matches if text.count("\n", 0, found.start(1)) in lines]
        found = self.pick(matches)
        if (new := change(found[1])) == found[1]:
            raise UnsuitableError
        return self.splice(path, *found.span(1), new)

    def blocks(self, path: str, kind: str) -> list[Token]:
        body = FRONTMATTER.sub(lambda found: "\n" * found[0].count("\n"), self.text(path))
        return [token for token in _MARKDOWN.parse(body) if token.type == kind and token.map]

    def lines(self, path: str, start: int = 0, end: int | None = None) -> list[str]:
        return [line + "\n" for line in self.text(path).split("\n")[start:end]]

    def replace_lines(self, path: str, start: int, end: int, new: str) -> list[Place]:
        first, last = (min(len("".join(self.lines(path, 0, line))), len(self.text(path))) for line in (start, end))
        return self.splice(path, first, last, new)

    def insert(self, block: str, path: str = "") -> list[Place]:
        """Add a block above any top-level paragraph."""
        path = path or self.main
        line = self.pick(token.map[0] for token in self.blocks(path, "paragraph_open") if not token.level)
        return self.replace_lines(path, line, line, f"\n{block}\n\n")

    def add_key(self, lines: str, path: str = "") -> list[Place]:
        path = path or self.main
        found = FRONTMATTER.match(self.text(path))
        if not found or f"\n{lines.partition(':')[0]}:" in found[0]:
            raise UnsuitableError
        return self.splice(path, found.end() - 4, found.end() - 4, lines + "\n")

    def set_key(self, key: str, change: Callable[[str], str], path: str = "") -> list[Place]:
        """`change` gets the value on one line, without its quotes, and gives the lines that replace the pair."""
        path = path or self.main
        header = self.pick(FRONTMATTER.findall(self.text(path)))
        found = self.pick(re.finditer(rf"(?m)^{key}:(.*\n(?:(?:[ \t].*)?\n)*)", header))
        return self.splice(path, *found.span(), change(" ".join(found[1].split()).lstrip(">|- ").strip("'\"")))

    def misspell(self, word: str) -> str:
        """Drop, double or swap a letter."""
        at = self.pick(i for i in range(1, len(word) - 1) if word[i : i + 2].isalpha() and word[i] != word[i + 1])
        return (
            word[:at] + self.one_of(word[at + 1], word[at] * 2 + word[at + 1], word[at + 1] + word[at]) + word[at + 2 :]
        )


Inject = Callable[[Site], list[Place]]


class Injection(NamedTuple):
    """`rule` is the one that claims the defect, and `on` is `skill` or `harness`."""

    rule: str
    on: str
    inject: Inject


INJECTIONS: list[Injection] = []


def injects(rule: str, on: str = "skill") -> Callable[[Inject], Inject]:
    def register(inject: Inject) -> Inject:
        INJECTIONS.append(Injection(rule, on, inject))
        return inject

    return register
