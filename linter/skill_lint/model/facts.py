"""Compact knowledge about one document, which repository rules can use without parsing it again."""

from collections.abc import Callable, Collection
from functools import cached_property
from typing import Any, Generic, NamedTuple, Protocol, TypeVar, get_type_hints

from skill_lint.model.roles import ENTRY_ROLES, Role
from skill_lint.queries.codec import restorer
from skill_lint.syntax.document import Document
from skill_lint.syntax.nodes import Node
from skill_lint.text.span import FILE_START

Value = TypeVar("Value")


class Fact(Generic[Value]):
    """A pure function of a document.

    `extract` gives tuples, lists, dictionaries and scalars, which are cached as JSON. `restore` turns what JSON gives
    back into the typed value; without it, the return annotation of `extract` does. Files with one of the `roles` have
    the fact extracted while they are parsed for the file rules; any other file is parsed for it on demand.
    """

    def __init__(
        self,
        name: str,
        roles: Collection[Role],
        extract: Callable[[Document], Value],
        restore: Callable[[Any], Value] | None = None,
    ) -> None:
        self.name = name
        self.roles = roles
        self.extract = extract
        self._restore = restore

    @cached_property
    def restore(self) -> Callable[[Any], Value]:
        return self._restore or restorer(get_type_hints(self.extract).get("return", Any))


class Documents(Protocol):
    """Where the model gets parsed files from."""

    def document(self, path: str) -> Document: ...

    def fact(self, fact: Fact[Value], path: str) -> Value: ...


class Header(NamedTuple):
    """A file's frontmatter keys, recovered if need be. `is_sound` says that a strict loader reads them too."""

    root: Node
    is_sound: bool


def _header(document: Document) -> Header:
    found = document.frontmatter
    if not found:
        return Header(Node("map", (), FILE_START), False)
    return Header(found.root, found.is_closed and not found.fault and not found.leading)


HEADER = Fact("header", ENTRY_ROLES | {Role.PAGE}, _header)
