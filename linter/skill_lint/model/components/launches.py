"""The commands that hooks and servers start, and the files that those name."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import skill_lint_schemas
from skill_lint.model.components.host_facts import ComponentFacts
from skill_lint.model.components.places import Declaration
from skill_lint.syntax.nodes import Node
from skill_lint.syntax.shell import SHELLS, UNKNOWN, WORK_TREE, ShellScript, ShellWord, is_inline_flag, parse_shell
from skill_lint.text import paths
from skill_lint.text.patterns import pattern
from skill_lint.text.source import Source
from skill_lint.text.span import Span

Anchor = Literal["plugin", "project", "relative", "home", "personal"]
# Where a path starts, if that is known, and the rest of it.
_Place = tuple[Anchor | None, str]

_VARIABLE = pattern(r"\$\{([\w|]++)(?::-[^{}]*+)?\}")
_UNSETTLED = pattern(r"[$*?\[{}<>%\\`\n]|://")
_JSON_CHARACTER = pattern(r"(?s)\\u[dD][89abAB]\w\w\\u\w{4}|\\u\w{4}|\\.|.")
# A path whose quotes also enclose what follows it.
_WITH_OPTIONS = pattern(r"\$\{\w++\}/\S++ --?\w")
_PERSONAL = pattern(r"/(?:Users|home)/[^/]+/")


class Launch(NamedTuple):
    """A command. Without `args`, it goes to a shell. `has_cwd`: it says where it starts."""

    declaration: Declaration
    command: Node
    args: Sequence[Node] | None = None
    has_cwd: bool = False

    @property
    def shell_text(self) -> Node | None:
        """The value that a shell reads: the command, or what follows `sh -c`."""
        if self.args is None:
            return self.command
        is_shell = paths.name(self.command.raw) in SHELLS and len(self.args) > 1 and is_inline_flag(self.args[0].raw)
        return self.args[1] if is_shell else None

    @property
    def script(self) -> ShellScript:
        """The spans in it count from the start of the value of `shell_text`."""
        return parse_shell(node.raw) if (node := self.shell_text) else ShellScript()


class StartedFile(NamedTuple):
    """A file that a command runs, named by `word` in the value of `node`.

    `rest` is its path from the `anchor`. `is_direct`: it is the program itself, and `runner` is then empty.
    `is_optional`: the command first asks whether it is there.
    """

    launch: Launch
    node: Node
    word: ShellWord
    anchor: Anchor
    rest: str
    runner: str
    is_optional: bool

    @property
    def path(self) -> str | None:
        """Where it has to be in the repository, if the command says that."""
        declaration = self.launch.declaration
        is_anchored = self.anchor == "plugin" if declaration.is_plugin else self.anchor in ("project", "relative")
        return paths.join(declaration.home, self.rest) if is_anchored and declaration.home is not None else None


def span_in(source: Source, node: Node, inner: Span) -> Span:
    """Where a part of a string's value is written; the whole string if that cannot be told."""
    written = source.slice(node.span)
    if (start := written.find(node.raw, node.style in ("'", '"'))) >= 0:
        return inner.shift(node.span.start + start)
    starts = [found.start() for found in _JSON_CHARACTER.finditer(written, 1)]
    if node.style == '"' and len(starts) == len(node.raw) + 1:
        return Span(starts[inner.start], starts[inner.end]).shift(node.span.start)
    return node.span


def started_files(launch: Launch, facts: ComponentFacts) -> Iterator[StartedFile]:
    script, node = launch.script, launch.shell_text
    commands = [[(node, word) for word in words] for words in script.commands if node]
    if not node:
        commands = [[(each, _as_word(each)) for each in (launch.command, *(launch.args or ()))]]
    folder: _Place = (None, "") if launch.has_cwd else ("relative", "")
    for command in commands:
        texts = [word.text for _, word in command]
        if not set(texts).isdisjoint(command_words("change-folder")):
            is_plain = texts[0] == "cd" and len(texts) == 2 and script.is_straight
            folder = _anchored(texts[1], launch, facts) if is_plain else (None, "")
            # A plugin that goes into the user's project means the user's files.
            folder = folder if folder[0] == ("plugin" if launch.declaration.is_plugin else "project") else (None, "")
        for index, runner in _files_among(texts):
            holder, word = command[index]
            anchor, rest = _anchored(word.text, launch, facts)
            if anchor == "relative" and folder[0] != "relative":
                anchor, rest = folder[0], paths.join(folder[1], rest)
            if anchor and rest and not _UNSETTLED.search(rest):
                yield StartedFile(launch, holder, word, anchor, rest, runner, word.text in script.tested)


def _as_word(node: Node) -> ShellWord:
    return ShellWord(_VARIABLE.sub(r"${\1}", node.raw.replace("${/}", "/")), Span(0, len(node.raw)))


def command_words(role: str) -> tuple[str, ...]:
    return tuple(skill_lint_schemas.load("components.json")["commands"][role])


def _files_among(words: Sequence[str]) -> Iterator[tuple[int, str]]:
    """The index of each word that is run, with the program that runs it."""
    passed, runners = command_words("wrappers"), command_words("runners")
    start = next(
        (i for i, word in enumerate(words) if word not in passed and "=" not in word and not word.isdigit()), 0
    )
    if "/" in words[start] and (" " not in words[start] or _WITH_OPTIONS.match(words[start])):
        yield start, ""
    runner = paths.name(words[start]).removesuffix(".exe")
    if runner not in runners:
        return
    is_first = True
    for index, word in enumerate(words[start + 1 :], start + 1):
        if is_first and (word in command_words("inline-flags") or is_inline_flag(word)):
            return
        # Other runners may add an ending themselves.
        may_be_script = word.endswith(command_words("suffixes")) or (runner in SHELLS and is_first and "/" in word)
        is_script = may_be_script and not word.startswith("-")
        is_bundled = word.startswith("${") and not word.startswith(UNKNOWN)
        # Only a package runner is given a name that looks like a file and is none.
        if is_script and (is_bundled or (is_first and ("/" in word or runner not in command_words("package-runners")))):
            yield index, runner if is_first else words[start]
        elif is_first and is_bundled and (index == start + 1 or _WITH_OPTIONS.match(word)):
            yield index, runner
        is_first = is_first and (word.startswith("-") or word in (*runners, "run"))


def _anchored(text: str, launch: Launch, facts: ComponentFacts) -> _Place:
    first, _, rest = text.partition("/")
    names = set(found[1].split("|")) if (found := _VARIABLE.fullmatch(first)) else set()
    if names & set(facts.root_variables):
        return "plugin", rest
    # A project in a subfolder may have a work tree of its own, or lie in this one.
    is_top = first == WORK_TREE and (launch.declaration.is_plugin or not launch.declaration.home)
    if names & set(facts.project_variables) or is_top:
        return "project", rest
    if first == "~" or names == {"HOME"}:
        return "home", rest
    if _PERSONAL.match(text):
        return "personal", text
    return ("relative", text) if first and first[0] != "@" and ":" not in first else (None, "")
