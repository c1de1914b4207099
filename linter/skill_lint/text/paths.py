"""Paths inside the root. They use forward slashes on every system, and the root itself is `""`."""

import posixpath
from collections.abc import Callable, Container, Iterable, Iterator
from typing import TypeVar

LONGEST_REAL_PATH = 4096
_Item = TypeVar("_Item")


def parent(path: str) -> str:
    return path.rpartition("/")[0]


def name(path: str) -> str:
    return path.rpartition("/")[2]


def stem(path: str) -> str:
    file = name(path)
    return file.rpartition(".")[0] or file


def join(folder: str, relative: str) -> str:
    """A normalised path, which starts with `..` if it leaves the root."""
    joined = posixpath.normpath(f"{folder}/{relative}" if folder else relative.lstrip("/"))
    return "" if joined == "." else joined


def leaves_root(path: str) -> bool:
    return path == ".." or path.startswith("../")


def is_within(path: str, folder: str) -> bool:
    """Whether `path` is `folder` or lies below it."""
    return path == folder or path.startswith(folder + "/") if folder else not leaves_root(path)


def relative(path: str, folder: str) -> str:
    """How to reach `path` from `folder`."""
    return posixpath.relpath("/" + path, "/" + folder)


def ancestors(path: str) -> Iterator[str]:
    """The folders above `path`, nearest first, ending with the root."""
    while path:
        path = parent(path)
        yield path


def grouped(items: Iterable[_Item], path_of: Callable[[_Item], str]) -> dict[str, list[_Item]]:
    """For each path and each folder above it, the items that lie within it, in their order."""
    groups: dict[str, list[_Item]] = {}
    for item in items:
        path = path_of(item)
        for place in (path, *ancestors(path)):
            groups.setdefault(place, []).append(item)
    return groups


def closest(groups: dict[str, list[_Item]], path: str) -> _Item | None:
    """The first of the `grouped` items that share the most folders with `path`."""
    return next((groups[place][0] for place in (path, *ancestors(path)) if place in groups), None)


def enclosing(path: str, folders: Container[str]) -> str | None:
    """The nearest of `folders` above `path`."""
    if len(path) > LONGEST_REAL_PATH:  # a link may be, and each step copies it
        path = path[:LONGEST_REAL_PATH]
    while path:
        path = path.rpartition("/")[0]
        if path in folders:
            return path
    return None
