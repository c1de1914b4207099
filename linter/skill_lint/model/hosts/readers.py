"""How each host that was run finds and parses frontmatter. benchmarks/conformance holds these to its answers.

A reader gives the maps that the host would try, in order, and none if it can read nothing. Their spans mean nothing.
"""

from collections.abc import Callable, Iterator

from skill_lint.model.hosts.dialects import EMPTY, bun_yaml, js_yaml, libyaml
from skill_lint.syntax.nodes import Node
from skill_lint.text.patterns import pattern
from skill_lint.text.span import FILE_START

Reader = Callable[[str], Iterator[Node]]

# Claude Code closes the block at the first three hyphens, even inside a line.
CLAUDE_BLOCK = pattern(r"(?s)\ufeff?---[^\S\n]*+\n(.*?)---")
_CODEX_BLOCK = pattern(r"(?ms)\ufeff?[^\S\n]*+---[^\S\n]*+\n(.*?)^[^\S\n]*+---[^\S\n]*+$")
_COPILOT_BLOCK = pattern(r"(?ms)\ufeff?---[^\S\n]*+\n(.*?)^---[^\S\n]*+$")
_GEMINI_BLOCK = pattern(r"(?s)\ufeff?---[ \t]*+\r?\n(.*?)\n---[ \t]*+(?:\r?\n|\Z)")
_OPENCODE_BLOCK = pattern(r"(?ms)\ufeff?---[ \t]*+(?i:ya?ml|json)?[ \t\r]*+\n(.*?)(?:^---|\Z)")

_CLAUDE_ENTRY = pattern(r"([A-Za-z_-]++):\s++(.++)")
_CLAUDE_SPECIAL = pattern(r"[{}\[\]*&#!|>%@`]|: ")
_CODEX_ENTRY = pattern(r"([^:]++):\s++(.++)")
_CODEX_KEYS = ("name", "description", "metadata")
_CODEX_COMMENT = pattern(r"(?:\A|\s)#")
_COLON_SPACE = pattern(r":\s")
_GEMINI_ENTRY = pattern(r"(?im)^[ \t]*+(name|description)[ \t]*+:(?=(.*+(?:\n[ \t]++[^\s#].*+)?))")
_OPENCODE_ENTRY = pattern(r"([A-Za-z_][A-Za-z0-9_]*+)\s*+:\s*+(.++)")


def _lines(block: str) -> list[str]:
    return block.replace("\r\n", "\n").removesuffix("\n").removesuffix("\r").split("\n")


def _quoted(key: str, value: str) -> str:
    return "{}: '{}'".format(key, value.replace("'", "''"))


def _claude_code(text: str) -> Iterator[Node]:
    """After a failure, it quotes each top-level value that has punctuation."""

    def mended(line: str) -> str:
        entry = _CLAUDE_ENTRY.fullmatch(line)
        if not entry or not _CLAUDE_SPECIAL.search(value := entry[2]) or (value[0] == value[-1] and value[0] in "'\""):
            return line
        return _quoted(entry[1], value)

    if block := CLAUDE_BLOCK.match(text):
        lines = _lines(block[1])
        if root := bun_yaml("\n".join(lines)) or bun_yaml("\n".join(map(mended, lines))):
            yield root


def _codex(text: str) -> Iterator[Node]:
    """It also tries again after a value of the wrong type."""
    if block := _CODEX_BLOCK.match(text):
        lines = _lines(block[1])
        yield from filter(None, [libyaml("\n".join(lines), _CODEX_KEYS)])
        yield from filter(None, [libyaml("\n".join(_mended_by_codex(lines)), _CODEX_KEYS)])


def _mended_by_codex(lines: list[str]) -> Iterator[str]:
    """At any depth outside block scalars, it quotes a value that has a colon or is broken from its first character."""
    scalar_indent = None
    for line in lines:
        indent = len(line) - len(line.lstrip(" "))
        if scalar_indent is not None and (indent > scalar_indent or not line.strip()):
            yield line
            continue
        entry = _CODEX_ENTRY.fullmatch(line)
        value = _CODEX_COMMENT.split(entry[2], maxsplit=1)[0].rstrip() if entry else ""
        scalar_indent = indent if value.startswith(("|", ">")) else None
        is_broken = value.startswith(("[", "{", "@", "`")) and not libyaml(value)
        is_mended = not value.startswith(("|", ">", "'", '"')) and (is_broken or _COLON_SPACE.search(value))
        yield _quoted(entry[1], value) if entry and is_mended else line


def _copilot(text: str) -> Iterator[Node]:
    """It mends nothing, and takes anything but a map for an empty one."""
    if (block := _COPILOT_BLOCK.match(text)) and (root := libyaml("\n".join(_lines(block[1])))):
        yield root if root.kind == "map" else EMPTY


def _gemini(text: str) -> Iterator[Node]:
    """Unless YAML gives it two strings, it picks them from the lines, in any case and at any depth."""

    def string(value: str) -> Node:
        return Node("string", value, FILE_START, raw=value)

    if block := _GEMINI_BLOCK.match(text):
        yield from filter(None, [js_yaml("\n".join(_lines(block[1])))])
        entries = _GEMINI_ENTRY.findall(block[1])
        yield EMPTY._replace(value=tuple((string(key.lower()), string(value.strip())) for key, value in entries))


def _opencode(text: str) -> Iterator[Node]:
    """After a failure, it makes a block of each value that has a colon, if its key is at the top and has no hyphen."""

    def mended(line: str) -> str:
        entry = _OPENCODE_ENTRY.fullmatch(line)
        return f"{entry[1]}: |-\n  {entry[2]}" if entry and ":" in entry[2] and entry[2][0] not in "'\"" else line

    if block := _OPENCODE_BLOCK.match(text):
        lines, can_mend = _lines(block[1]), text.startswith(("---\n", "---\r\n")) and block[0].endswith("\n---")
        if root := js_yaml("\n".join(lines)) or (can_mend and js_yaml("\n".join(map(mended, lines)))):
            yield root


READERS: dict[str, Reader] = {
    "claude-code": _claude_code,
    "codex": _codex,
    "copilot": _copilot,
    "gemini": _gemini,
    "opencode": _opencode,
}
