"""What a kind of file is."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from skill_lint.model.repository import Repository
from skill_lint.syntax.files import Syntax, syntax_by_suffix


class BasicRules(NamedTuple):
    """The rule that reports each of the checks that all files share. Empty leaves a check out."""

    syntax: str = "registry/invalid-syntax"
    encoding: str = "file/not-utf8"
    conflict: str = "file/merge-conflict"
    byte_order_mark: str = "registry/byte-order-mark"
    duplicate_key: str = "registry/duplicate-key"

    @classmethod
    def of_group(cls, group: str) -> "BasicRules":
        """As `registry` and `schemas` name theirs. There, a conflict shows as a syntax error."""
        syntax = f"{group}/invalid-syntax"
        return cls(syntax, syntax, "", f"{group}/byte-order-mark", f"{group}/duplicate-key")


# For a kind whose own rule calls the shared checks, among others.
OWN_RULE = BasicRules("", "", "", "", "")


class FileKind(NamedTuple):
    """`noun` is what messages call such a file, and no other kind has it. Without a `syntax`, the suffix decides."""

    noun: str
    find: Callable[[Repository], Iterable[str]]
    syntax: Syntax | None = None
    rules: BasicRules = BasicRules()
    is_general: bool = False  # whether it gives way to any other kind that a file has
    refuses_mark: bool = False  # whether its host fails on a byte order mark
    allows_comments: bool = False  # and trailing commas

    def files(self, repository: Repository) -> dict[str, str]:
        """For the `files` of a rule: each file of this kind, tagged with the noun."""
        return dict.fromkeys(repository.derived(self.find), self.noun)

    def syntax_of(self, path: str) -> Syntax:
        return self.syntax or syntax_by_suffix(path)
