"""Semantic versions and npm-style ranges."""

from functools import lru_cache
from typing import Any

from skill_lint.text.patterns import pattern

_SPACE_AFTER_OPERATOR = pattern(r"(?<=[<>=^~])\s+")
_LONGEST = 256


@lru_cache(maxsize=4096)
def parse_version(text: str) -> Any:
    """A comparable version, read leniently: `v1.2` is 1.2.0. None if it is no version at all."""
    from semantic_version import Version

    try:
        return Version.coerce(text[:_LONGEST].strip().removeprefix("v"))
    except ValueError:
        return None


@lru_cache(maxsize=4096)
def parse_range(text: str) -> Any:
    """A range that versions can be `in`, or None. Python's `==` and commas are understood too."""
    from semantic_version import NpmSpec

    if len(text) > _LONGEST:
        return None
    words = _SPACE_AFTER_OPERATOR.sub("", text.replace("==", "=").replace(",", " ")).split()
    try:
        return NpmSpec("*" if words == ["latest"] else " ".join(words))
    except (ValueError, AttributeError):
        return None


def rank(version: str) -> tuple[Any, ...]:
    """A sort key under which a missing version comes first."""
    parsed = parse_version(version) if version else None
    return () if parsed is None else (parsed,)


def satisfies(version: str, wanted: str) -> bool | None:
    """None if either cannot be read."""
    parsed, allowed = parse_version(version), parse_range(wanted)
    return None if parsed is None or allowed is None else parsed in allowed
