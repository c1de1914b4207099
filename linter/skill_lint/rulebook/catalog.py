"""Discover rules, and look them up by id, former id or group."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import NamedTuple

from skill_lint.errors import SkillLintError
from skill_lint.model.repository import Repository
from skill_lint.rulebook.rule import Rule
from skill_lint.text.wording import did_you_mean, quoted

_BUILT_IN_PACKAGE = "skill_lint_rules"


class Group(NamedTuple):
    """A built-in group declares these in its `__init__.py`, so that its rules need not be imported to ask.

    With `is_remembered`, its data and repository rules read nothing but the `Repository`, and little of any
    file's body, so their results can be kept between runs. Where `applies` is false, they can find nothing in the
    reported files, except for those in the modules that `always` names.
    """

    is_remembered: bool = False
    has_file_rules: bool = True
    applies: Callable[[Repository], bool] | None = None
    always: tuple[str, ...] = ()


_DECLARED_AS = {field: field.upper() for field in Group._fields} | {"applies": "applies"}


class Catalog:
    """The given rules, and those of the built-in groups, each of which is imported when it is first needed."""

    def __init__(self, rules: Iterable[Rule] = (), built_in: Mapping[str, Group] | None = None) -> None:
        self._loaded: dict[str, list[Rule]] = {}
        self._by_id: dict[str, Rule] = {}
        for rule in sorted(rules, key=lambda rule: rule.id):
            self._add(rule)
        self._groups = dict(sorted((dict.fromkeys(self._loaded, Group()) | dict(built_in or {})).items()))

    def _add(self, rule: Rule) -> None:
        self._loaded.setdefault(rule.group, []).append(rule)
        for name in (rule.id, *rule.aliases):
            if self._by_id.setdefault(name, rule) is not rule:
                raise SkillLintError(f"Two rules have the id {quoted(name)}.")

    @property
    def rules(self) -> list[Rule]:
        return [rule for group in self._groups for rule in self.in_group(group)]

    def rules_of(self, repository: Repository | None = None, **traits: bool) -> Iterator[Rule]:
        """The rules of the groups that have these fields of `Group`, less those that cannot apply to `repository`."""
        for name, group in self._groups.items():
            if any(getattr(group, trait) != value for trait, value in traits.items()):
                continue
            if repository and group.applies and not _may_apply(group.applies, repository):
                yield from (_rule_in(name, module) for module in group.always)
            else:
                yield from self.in_group(name)

    def in_group(self, group: str) -> list[Rule]:
        if group in self._groups and group not in self._loaded:
            for rule in rules_of_group(group):
                self._add(rule)
        return self._loaded.get(group, [])

    def get(self, rule_id: str) -> Rule | None:
        if "/" not in rule_id:
            return None
        self.in_group(rule_id.partition("/")[0])
        # A former id may be in another group.
        return self._by_id.get(rule_id) or next((rule for rule in self.rules if rule_id in rule.aliases), None)

    def matching(self, selector: str) -> list[Rule]:
        """The rules of an id, of a group, or of `all`."""
        rule = self.get(selector)
        return [rule] if rule else self.rules if selector == "all" else self.in_group(selector)

    def selectors(self) -> list[str]:
        return sorted({"all", *(name for rule in self.rules for name in (rule.group, rule.id, *rule.aliases))})

    def unknown(self, selector: str) -> str:
        """The message for a selector that matches nothing."""
        by_name = [rule.id for rule in self.rules if rule.id.partition("/")[2] == selector.rpartition("/")[2]]
        advice = did_you_mean(selector, self.selectors(), 0.8) or did_you_mean(selector, by_name, 0)
        advice = advice or did_you_mean(selector, self.selectors(), 0.6)
        return f"Unknown rule or group {quoted(selector)}. {advice or 'Run `skill-lint rules` for the list.'}"


def _may_apply(applies: Callable[[Repository], bool], repository: Repository) -> bool:
    try:
        return applies(repository)
    except Exception:
        return True  # A rule will meet the same fault, and is then named while the others go on.


@cache
def built_in_groups() -> dict[str, Group]:
    folder = import_module(_BUILT_IN_PACKAGE).__path__[0]
    names = (name for name in os.listdir(folder) if name.isidentifier() and not name.startswith("_"))
    declared = {name: vars(import_module(f"{_BUILT_IN_PACKAGE}.{name}")) for name in sorted(names)}
    return {
        name: Group(**{field: values[spelling] for field, spelling in _DECLARED_AS.items() if spelling in values})
        for name, values in declared.items()
    }


@cache
def rules_of_group(group: str) -> tuple[Rule, ...]:
    """Each public module of a built-in group holds one rule. Modules that start with `_` are shared helpers."""
    package = import_module(f"{_BUILT_IN_PACKAGE}.{group}")
    files = (name for name in os.listdir(package.__path__[0]) if name.endswith(".py") and name[0].isalnum())
    return tuple(sorted((_rule_in(group, name.removesuffix(".py")) for name in files), key=lambda rule: rule.id))


def _rule_in(group: str, module: str) -> Rule:
    rule: Rule = import_module(f"{_BUILT_IN_PACKAGE}.{group}.{module}").check
    return rule


def built_in_rules() -> list[Rule]:
    return Catalog((), built_in_groups()).rules
