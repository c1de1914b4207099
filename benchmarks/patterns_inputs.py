"""Texts that make a regular expression work hardest, derived from its parse tree."""

import re
from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from itertools import product
from typing import Any, NamedTuple

# The parser is private, and has no type stubs.
sre = import_module("re._parser")
sre_compiler = import_module("re._compiler")

Node = tuple[Any, Any]

REPEATS = (sre.MAX_REPEAT, sre.MIN_REPEAT, sre.POSSESSIVE_REPEAT)
CHARACTERS = (sre.LITERAL, sre.NOT_LITERAL, sre.ANY, sre.IN)
COMMON_CHARACTERS = "a1A -./_\n\t\ré中\0"
MOST_ALTERNATIVES = 6
# A repeat that must stop sooner costs a constant at each position.
LONG_REPEAT = 500


class Input(NamedTuple):
    prefix: str
    pumped: str
    suffix: str
    padding: str = ""

    def text(self, size: int) -> str:
        count = size // len(self.pumped + self.padding)
        return self.prefix + self.pumped * count + self.suffix + self.padding * count

    def __str__(self) -> str:
        padding = f" + {self.padding!r} * n" if self.padding else ""
        return f"{self.prefix!r} + {self.pumped!r} * n + {self.suffix!r}{padding}"


def _parts(node: Node) -> list[Sequence[Node]]:
    kind, value = node
    if kind is sre.BRANCH:
        return list(value[1])
    if kind is sre.GROUPREF_EXISTS:
        return [value[1], value[2] or []]
    if kind is sre.ATOMIC_GROUP:
        return [value]
    if kind in (*REPEATS, sre.SUBPATTERN, sre.ASSERT, sre.ASSERT_NOT):
        return [value[-1]]
    if kind in (*CHARACTERS, sre.AT, sre.GROUPREF, sre.FAILURE):
        return []
    raise NotImplementedError(kind)


def _walk(nodes: Sequence[Node]) -> Iterator[Node]:
    for node in nodes:
        yield node
        for part in _parts(node):
            yield from _walk(part)


def _named_characters(node: Node) -> Iterator[str]:
    for kind, value in node[1] if node[0] is sre.IN else [node]:
        if kind in (sre.LITERAL, sre.NOT_LITERAL, sre.RANGE):
            yield chr(value[0] if kind is sre.RANGE else value)


def _distinct(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(texts))


class Generator:
    def __init__(self, expression: re.Pattern[str]) -> None:
        self._tree = sre.parse(expression.pattern, expression.flags)
        nodes = list(_walk(self._tree))
        self._groups = {value[0]: value[-1] for kind, value in nodes if kind is sre.SUBPATTERN}
        atoms = {str(node): node for node in nodes if node[0] in CHARACTERS}
        named = (each for node in atoms.values() for each in _named_characters(node))
        candidates = "".join(_distinct([*COMMON_CHARACTERS, *named]))
        self._members = {key: self._matching(node, candidates) for key, node in atoms.items()}
        # Characters that no class tells apart need one trial between them. Letters of words count as alike.
        classes = [self._members[key] for key, node in atoms.items() if not _is_letter(node)]
        kinds = {(each.isalnum(), *(each in members for members in classes)): each for each in reversed(candidates)}
        self._alphabet = sorted(kinds.values(), key=candidates.index)

    def _matching(self, node: Node, candidates: str) -> list[str]:
        atom = sre_compiler.compile(sre.SubPattern(self._tree.state, [node]))
        return [found[0] for found in atom.finditer(candidates)]

    def inputs(self) -> list[Input]:
        return [each for each in dict.fromkeys(self._inputs(self._tree, [], [])) if each.pumped]

    def _inputs(self, nodes: Sequence[Node], before: list[Node], after: list[Node]) -> Iterator[Input]:
        nodes = list(nodes)
        for index, node in enumerate(nodes):
            leading, trailing = [*before, *nodes[:index]], [*nodes[index + 1 :], *after]
            if node[0] in REPEATS and node[1][1] >= LONG_REPEAT:
                yield from self._inputs_for_repeat(node[1][2], leading, trailing)
            for part in _parts(node):
                yield from self._inputs(part, leading, trailing)
            if node[0] in REPEATS and node[1][1] > 1:
                # An outer repeat starts the inner ones anew, as a search does.
                prefix = self._samples(leading)[0]
                yield from (each._replace(prefix=prefix + each.prefix) for each in self._inputs(node[1][2], [], []))

    def _inputs_for_repeat(self, body: Sequence[Node], leading: list[Node], trailing: list[Node]) -> Iterator[Input]:
        prefixes, pieces = self._samples(leading), self._samples(body)
        prefix, piece = prefixes[0], pieces[0]
        sequels = _distinct(each for count in (1, 2, len(trailing)) for each in self._samples(trailing[:count])[:4])
        # Repeats that compete for the same characters, or for the text between them.
        pumps = [(prefix, each) for each in (*pieces, *sequels, *(piece + sequel for sequel in sequels))]
        pumps += [(each, piece) for each in prefixes]
        # A search that starts again inside the stretch that it has just scanned.
        pumps += [("", each + gap) for each in prefixes for gap in ("", " ", "\n", piece, piece + " ")]
        pumps += [("", start + each) for each in pieces for start in (prefix, prefix + piece)]
        for suffix in ("", "\0\n\0", "é", "".join(reversed(self._alphabet))):
            yield from (Input(start, pumped, suffix) for start, pumped in pumps)
        # In a negative look-ahead, it is finding the sequel that fails.
        for sequel, gap in product(sequels, ("", " ")):
            yield Input("", prefix + gap, sequel + gap, padding=piece)

    def _samples(self, nodes: Sequence[Node]) -> list[str]:
        """A short text that the nodes match, then those that differ from it in one choice."""
        choices = [self._choices(node) for node in nodes]
        first = [each[0] for each in choices]
        others = ([*first[:at], other, *first[at + 1 :]] for at, each in enumerate(choices) for other in each[1:])
        return _distinct(map("".join, [first, *others]))

    def _choices(self, node: Node) -> list[str]:
        kind, value = node
        if kind is sre.LITERAL:
            return [chr(value)]
        if kind in CHARACTERS:
            members = self._members[str(node)]
            return [each for each in self._alphabet if each in members] or members[:1]
        if kind in REPEATS:
            samples = self._samples(value[2])
            return _distinct([samples[0] * value[0], *(sample * max(value[0], 1) for sample in samples)])
        if kind is sre.GROUPREF:
            return self._samples(self._groups[value])[:1]
        if kind is sre.ASSERT:
            # The neighbours may or may not supply what it looks for.
            samples = self._samples(value[1])
            return [*samples, ""] if value[0] < 0 else ["", *samples]
        if kind in (sre.AT, sre.ASSERT_NOT, sre.FAILURE):
            return [""]
        alternatives = _parts(node)
        step = -(-len(alternatives) // MOST_ALTERNATIVES)
        return _distinct(each for part in alternatives[::step] for each in self._samples(part))


def _is_letter(node: Node) -> bool:
    return node[0] is sre.LITERAL and chr(node[1]).isalpha()


def hard_inputs(expression: re.Pattern[str]) -> list[Input]:
    return Generator(expression).inputs()
