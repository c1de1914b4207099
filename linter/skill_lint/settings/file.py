"""Read a settings file, and point at the line of a mistake in it."""

import os
import re
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from skill_lint.errors import SkillLintError
from skill_lint.text.causes import likely_cause
from skill_lint.text.source import Source
from skill_lint.text.wording import has_same_letters
from skill_lint.workspace.workspace import read_file


class SettingsError(SkillLintError):
    """A mistake at a path of keys and indexes. `word` is the text to point at, if not the last key."""

    def __init__(self, keys: Sequence[str | int], message: str, word: str = "") -> None:
        super().__init__(message.strip())
        self.words = [*(key for key in keys if isinstance(key, str)), *filter(None, [word])]


class SettingsFile(NamedTuple):
    source: Source
    values: dict[str, Any]

    def locate(self, error: SettingsError) -> SkillLintError:
        """TOML parsers keep no positions, so each key is looked for after the one before it."""
        text = re.sub(r"(?m)^[ \t]*#.*", lambda comment: " " * len(comment[0]), self.source.text)
        table = re.search(r"""(?m)^[ \t\[]*(?:tool[ \t]*\.[ \t]*)?["']?skill-lint\b""", text)
        offset = table.start() if table else 0
        for word in error.words:
            found = re.compile(rf"(?<![\w/-]){re.escape(word)}(?![\w/-])").search(text, offset)
            offset = found.start() if found else offset
        line, column = self.source.position(offset)
        return SkillLintError(f"{self.source.path}:{line}:{column}: {error}")


def read_settings(path: Path) -> SettingsFile:
    shown = os.path.relpath(path) if path.is_relative_to(Path.cwd()) else str(path)
    source = Source.decode(shown, read_file(path))
    if source.fault:
        raise SkillLintError(f"{shown}: the settings cannot be read: {source.fault.reason}.")
    if source.text != source.exact:
        line = source.line_of(source.text.index("\ufffd"))
        raise SkillLintError(f"{shown}:{line}: the settings are not UTF-8. Save the file as UTF-8.")
    try:
        values = tomllib.loads(source.text[source.start :])
    except (ValueError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        line = int(place[1]) if place else len(source.line_starts)
        cause = likely_cause(source, line) or error
        raise SkillLintError(f"{shown}:{line}: the settings are not valid TOML: {cause}.") from error
    tools = values.get("tool")
    for name in tools if isinstance(tools, dict) and "skill-lint" not in tools else ():
        if has_same_letters(name, "skill-lint"):
            slip = SettingsError((name,), f"`tool.{name}` is not read. Write `tool.skill-lint`.")
            raise SettingsFile(source, {}).locate(slip)
    if path.name == "pyproject.toml" or (isinstance(tools, dict) and "skill-lint" in tools):
        values = tools.get("skill-lint", {}) if isinstance(tools, dict) else {}
    file = SettingsFile(source, values)
    if (keys := next(_oversized(values, ()), None)) is not None:
        raise file.locate(SettingsError(keys, "The number is too large: TOML allows 64 bits."))
    return file


def _oversized(value: object, keys: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """The keys of each such number, which tomllib lets through and Python may not even be able to print."""
    if isinstance(value, int) and value.bit_length() > 63:
        yield keys
    for key, inner in value.items() if isinstance(value, dict) else ():
        yield from _oversized(inner, (*keys, key))
    for inner in value if isinstance(value, list) else ():
        yield from _oversized(inner, keys)
