"""The table of all kinds, and which kind each file has."""

import pkgutil
from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module

from skill_lint.kinds.kind import FileKind
from skill_lint.model.repository import Repository
from skill_lint.syntax.files import Syntax, syntax_by_suffix

# By path, the noun of its kind.
Inventory = Mapping[str, str]


@cache
def all_kinds() -> Mapping[str, FileKind]:
    """By noun, every `FileKind` in the `KINDS` of a module of this package."""
    names = (module.name for module in pkgutil.iter_modules(import_module(__package__).__path__))
    modules = (import_module(f"{__package__}.{name}") for name in names)
    return {kind.noun: kind for module in modules for kind in getattr(module, "KINDS", ())}


def inventory(repository: Repository) -> Inventory:
    found: dict[str, str] = {}
    for kind in sorted(all_kinds().values(), key=lambda kind: not kind.is_general):
        found |= kind.files(repository)
    return found


def syntax_of(path: str, kinds: Inventory) -> Syntax:
    return all_kinds()[kinds[path]].syntax_of(path) if path in kinds else syntax_by_suffix(path)


def reported_by(rule_id: str) -> Callable[[Repository], Mapping[str, str]]:
    """For the `files` of a rule that kinds name among their `BasicRules`."""

    def files(repository: Repository) -> Mapping[str, str]:
        kinds = all_kinds()
        return {path: noun for path, noun in repository.derived(inventory).items() if rule_id in kinds[noun].rules}

    return files
