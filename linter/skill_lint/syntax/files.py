"""The four syntaxes. Each knows how a file is parsed, how it suppresses a rule, and whether it still parses."""

from enum import IntEnum
from functools import cached_property
from typing import ClassVar

from skill_lint.syntax.data import DataFile, parse_data
from skill_lint.syntax.document import Document
from skill_lint.syntax.frontmatter import parse_frontmatter
from skill_lint.syntax.markdown import parse_markdown
from skill_lint.syntax.suppressions import MARK, Suppression, document_suppressions, hash_suppressions
from skill_lint.text.source import Source


class Soundness(IntEnum):
    UNREADABLE = 0
    NO_FRONTMATTER = 1
    INVALID = 2
    SOUND = 3


class PlainText:
    """One file, parsed when that is first needed. `comment` is the form of a comment, if it can hold any."""

    comment: ClassVar[str] = "# {}"

    def __init__(self, source: Source, *, expects_frontmatter: bool = False) -> None:
        self.source = source
        self._expects_frontmatter = expects_frontmatter

    @property
    def is_readable(self) -> bool:
        return not self.source.fault

    def suppressions(self) -> tuple[Suppression, ...]:
        return hash_suppressions(self.source, None)

    def soundness(self) -> Soundness:
        is_readable = not (self.source.fault or self.source.has_overlong_line())
        return self._parsed_soundness() if is_readable else Soundness.UNREADABLE

    def _parsed_soundness(self) -> Soundness:
        return Soundness.SOUND


class Markdown(PlainText):
    comment = "<!-- {} -->"

    @cached_property
    def document(self) -> Document:
        return parse_markdown(self.source, expects_frontmatter=self._expects_frontmatter)

    @property
    def is_readable(self) -> bool:
        return not self.document.source.fault

    def suppressions(self) -> tuple[Suppression, ...]:
        return document_suppressions(self.document)

    def _parsed_soundness(self) -> Soundness:
        frontmatter = parse_frontmatter(self.source, is_expected=self._expects_frontmatter)
        if frontmatter is None:
            return Soundness.NO_FRONTMATTER
        return Soundness.INVALID if frontmatter.fault or not frontmatter.is_closed else Soundness.SOUND


class Yaml(PlainText):
    @cached_property
    def data(self) -> DataFile:
        return parse_data(self.source)

    def suppressions(self) -> tuple[Suppression, ...]:
        return hash_suppressions(self.source, self.data.root) if MARK in self.source.text else ()

    def _parsed_soundness(self) -> Soundness:
        return Soundness.INVALID if self.data.fault else Soundness.SOUND


class Json(Yaml):
    comment = ""

    def suppressions(self) -> tuple[Suppression, ...]:
        return ()


Syntax = type[PlainText]
_BY_SUFFIX: dict[str, Syntax] = {"md": Markdown, "json": Json, "yaml": Yaml, "yml": Yaml}


def syntax_by_suffix(path: str) -> Syntax:
    return _BY_SUFFIX.get(path.rpartition(".")[2].lower(), PlainText)
