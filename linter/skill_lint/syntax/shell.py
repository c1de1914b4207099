"""A shell command, taken apart far enough to tell what it starts and which variables it reads. Nothing is run."""

import shlex
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from skill_lint.text.patterns import pattern
from skill_lint.text.span import Span

if TYPE_CHECKING:
    from tree_sitter import Node as Branch
    from tree_sitter import Parser

SHELLS = ("sh", "bash", "zsh", "dash")
# Stands in a word for what is known only when the command runs.
UNKNOWN = "${?}"
# Stands for the command that gives the top of git's work tree.
WORK_TREE = "${?git}"
_ASKS_FOR_WORK_TREE = pattern(r"\$\(git rev-parse --show-toplevel(?: 2>/dev/null)?(?: \|\| pwd)?\)")
_LONGEST = 20_000
# Quotes follow other rules in a substitution, a here-document, `$'...'` and a comment.
_OWN_QUOTING = pattern(r"\$[(']|`|<<|(?<![^\s;&|(])#")
_EXPANSIONS = ("expansion", "simple_expansion")
_BRANCHING = ("subshell", "if_statement", "case_statement", "function_definition")
_FALLBACKS = (":-", "-", ":=", "=", ":?", "?")
_ASSIGNING = ("read", "getopts", "mapfile", "readarray")
_ESCAPE = pattern(r"\\([ \"'\\])")


class ShellWord(NamedTuple):
    """`text` has no quotes. A variable is `${NAME}` in it, and one that falls back on another is `${NAME|OTHER}`."""

    text: str
    span: Span


class Expansion(NamedTuple):
    """One use of a variable. `splits`: a space in its value would cut `word` in two. `outer` holds its fallbacks."""

    name: str
    span: Span
    outer: Span
    word: Span
    splits: bool
    is_optional: bool


class ShellScript(NamedTuple):
    """`tested` holds the words of its conditions, such as the file in `[ -f file ]`.

    It `is_straight` if it has no subshell and no branch, so that a `cd` holds for all that follows.
    """

    commands: tuple[tuple[ShellWord, ...], ...] = ()
    expansions: tuple[Expansion, ...] = ()
    assigned: frozenset[str] = frozenset()
    tested: frozenset[str] = frozenset()
    is_straight: bool = True


@cache
def _parser() -> "Parser":
    import tree_sitter
    import tree_sitter_bash

    return tree_sitter.Parser(tree_sitter.Language(tree_sitter_bash.language()))


@lru_cache(maxsize=1024)
def parse_shell(text: str) -> ShellScript:
    """Empty for text that is too long or is not Bash. What `sh -c '...'` is given counts as part of the script."""
    reader = _ShellReader(text)
    if len(text) <= _LONGEST:
        reader.read(Span(0, len(text)))
    return ShellScript(
        tuple(reader.commands),
        tuple(reader.expansions),
        frozenset(reader.assigned),
        frozenset(reader.tested),
        reader.is_straight,
    )


def leaves_quote_open(command: str) -> bool:
    if len(command) > _LONGEST or _OWN_QUOTING.search(command):
        return False
    try:
        shlex.split(f"{command} ")
    except ValueError:
        return True
    return False


def is_inline_flag(word: str) -> bool:
    """Whether a shell takes the next word as its script."""
    return word in ("-c", "-lc", "-ec", "-euc", "-ic")


def _below(branch: "Branch") -> "Iterator[Branch]":
    pending = [branch]
    while pending:
        yield (each := pending.pop())
        pending += reversed(each.named_children)


def _span(branch: "Branch") -> Span:
    return Span(branch.start_byte, branch.end_byte)


class _ShellReader:
    def __init__(self, text: str) -> None:
        self._text = text
        self.commands: list[tuple[ShellWord, ...]] = []
        self.expansions: list[Expansion] = []
        self.assigned: set[str] = set()
        self.tested: set[str] = set()
        self.is_straight = True

    def read(self, part: Span) -> None:
        # One byte for each character, and blanks before the part, so that the parser's offsets are the text's.
        root = (
            _parser().parse(b" " * part.start + self._text[part.start : part.end].encode("ascii", "replace")).root_node
        )
        for branch in () if root.has_error else _below(root):
            self.is_straight &= branch.type not in _BRANCHING
            if branch.type == "command":
                self._command(branch)
            elif branch.type in ("variable_assignment", "for_statement"):
                self.assigned.add(self._written(branch.named_children[0]))
            elif branch.type == "unary_expression":
                self.tested.add(self._value(branch.named_children[-1]))
            if branch.type in ("command", "file_redirect", "for_statement"):
                self._words(branch)
            elif branch.type not in ("concatenation", "command_name", *_EXPANSIONS):
                self._words(branch, splits=False)

    def _written(self, branch: "Branch") -> str:
        return self._text[branch.start_byte : branch.end_byte]

    def _command(self, command: "Branch") -> None:
        names = (name.named_children[0] for name in command.children_by_field_name("name") if name.named_children)
        branches = (*names, *command.children_by_field_name("argument"))
        words = tuple(ShellWord(self._value(branch), _span(branch)) for branch in branches)
        if not words:
            return
        self.commands.append(words)
        program, texts = words[0].text.rpartition("/")[2], [word.text for word in words]
        if program in _ASSIGNING:
            self.assigned.update(texts[1:])
        elif program in ("test", "["):
            self.tested.update(texts[1:])
        elif program in SHELLS and len(words) > 2 and is_inline_flag(texts[1]) and branches[2].type == "raw_string":
            self.read(Span(words[2].span.start + 1, words[2].span.end - 1))

    def _words(self, parent: "Branch", *, splits: bool = True) -> None:
        for child in parent.named_children:
            word = child.named_children[0] if child.type == "command_name" and child.named_children else child
            for piece in word.named_children if word.type == "concatenation" else (word,):
                if piece.type in _EXPANSIONS:
                    self._expansion(piece, _span(word), splits=splits)

    def _expansion(self, outer: "Branch", word: Span, *, splits: bool) -> None:
        is_optional = len(outer.children) > 3 and outer.children[2].type in (*_FALLBACKS, ":+", "+")
        self.expansions += (
            Expansion(self._written(name), _span(use), _span(outer), word, splits, is_optional)
            for use, name in _names(outer)
        )

    def _value(self, branch: "Branch") -> str:
        if branch.type in ("word", "number", "string_content"):
            return _ESCAPE.sub(r"\1", self._written(branch))
        if branch.type == "raw_string":
            return self._written(branch)[1:-1]
        if branch.type in ("string", "concatenation"):
            return "".join(map(self._value, branch.named_children))
        if branch.type in _EXPANSIONS and (len(branch.children) < 4 or branch.children[2].type in _FALLBACKS):
            return "${" + "|".join(self._written(name) for _, name in _names(branch)) + "}"
        return WORK_TREE if _ASKS_FOR_WORK_TREE.fullmatch(self._written(branch)) else UNKNOWN


def _names(expansion: "Branch") -> "Iterator[tuple[Branch, Branch]]":
    """An expansion and those that it falls back on, each with its variable."""
    pending = [expansion]
    while pending:
        use = pending.pop()
        yield from ((use, name) for name in use.named_children[:1] if name.type == "variable_name")
        pending += (inner for inner in use.named_children if inner.type in _EXPANSIONS)
