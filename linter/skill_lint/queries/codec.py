"""Values as JSON text, the form in which they are stored and sent between processes. Annotations bring them back."""

import json
from collections.abc import Callable, Mapping, Sequence
from collections.abc import Set as AbstractSet
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from skill_lint.syntax.nodes import Node, restore_node
from skill_lint.text.credentials import find_credentials, masked
from skill_lint.text.patterns import pattern
from skill_lint.text.span import Span, new_span

Restore = Callable[[Any], Any]
_STRING = pattern(r'"(?:[^"\\]++|\\.)*+"')
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False, default=sorted).encode


def encode(value: object) -> str:
    """Nothing that is stored holds a credential. Strings are masked one by one, or a key would run on."""
    text = _encode(value)
    return _STRING.sub(lambda found: masked(found[0]), text) if any(find_credentials(text)) else text


def _as_it_is(stored: Any) -> Any:
    return stored


@cache
def restorer(annotation: Any) -> Restore:
    """What turns JSON's value back into a scalar, an enum, a named tuple, a collection of those, or None."""
    if annotation in (Node, Span):
        return restore_node if annotation is Node else new_span
    if origin := get_origin(annotation):
        return _generic(origin, get_args(annotation))
    if isinstance(annotation, type) and issubclass(annotation, tuple):
        return _record(annotation, list(get_type_hints(annotation).values()))
    if isinstance(annotation, type) and issubclass(annotation, Enum):
        return {member.value: member for member in annotation}.__getitem__
    return _as_it_is


def _generic(origin: Any, arguments: Sequence[Any]) -> Restore:
    if origin in (Union, UnionType):
        restore = restorer(next(argument for argument in arguments if argument is not NoneType))
        return restore if restore is _as_it_is else lambda stored: None if stored is None else restore(stored)
    if origin is tuple and arguments[-1] is not Ellipsis:
        return _record(tuple, arguments)
    if origin in (dict, Mapping):
        restore = restorer(arguments[1])
        return lambda stored: dict(zip(stored, map(restore, stored.values()), strict=True))
    if isinstance(origin, type):
        restore = restorer(arguments[0])
        collect = origin if origin in (tuple, set) else frozenset if issubclass(origin, AbstractSet) else list
        return lambda stored: collect(map(restore, stored))
    return _as_it_is


def _record(record: Any, fields: Sequence[Any]) -> Restore:
    nested = [(at, restore) for at, restore in enumerate(map(restorer, fields)) if restore is not _as_it_is]

    def restore_record(stored: list[Any]) -> Any:
        for at, restore in nested:
            stored[at] = restore(stored[at])
        return tuple.__new__(record, stored)

    return restore_record
