"""Discover rules, and look them up by id, former id or group."""

import os
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import import_module
from types import ModuleType

from skill_lint.errors import SkillLintError
from skill_lint.rulebook.rule import Rule
from skill_lint.text.wording import did_you_mean, quoted

_BUILT_IN_PACKAGE = "skill_lint_rules"


class Catalog:
    def __init__(self, rules: Iterable[Rule]) -> None:
        self.rules = tuple(sorted(rules, key=lambda rule: rule.id))
        self._by_id: dict[str, Rule] = {}
        for rule in self.rules:
            for name in (rule.id, *rule.aliases):
                if self._by_id.setdefault(name, rule) is not rule:
                    raise SkillLintError(f"Two rules have the id {quoted(name)}.")

    def get(self, rule_id: str) -> Rule | None:
        return self._by_id.get(rule_id)

    def matching(self, selector: str) -> list[Rule]:
        """The rules of an id, of a group, or of `all`."""
        rule = self.get(selector)
        return [rule] if rule else [rule for rule in self.rules if selector in (rule.group, "all")]

    def selectors(self) -> list[str]:
        return sorted({"all", *(rule.group for rule in self.rules), *self._by_id})

    def unknown(self, selector: str) -> str:
        """The message for a selector that matches nothing."""
        by_name = [rule.id for rule in self.rules if rule.id.partition("/")[2] == selector.rpartition("/")[2]]
        advice = did_you_mean(selector, self.selectors(), 0.8) or did_you_mean(selector, by_name, 0)
        advice = advice or did_you_mean(selector, self.selectors(), 0.6)
        return f"Unknown rule or group {quoted(selector)}. {advice or 'Run `skill-lint rules` for the list.'}"


def rules_in(module: ModuleType) -> Iterator[Rule]:
    """The rules that a module defines."""
    for value in vars(module).values():
        if isinstance(value, Rule) and value.check.__module__ == module.__name__:
            yield value


@cache
def built_in_rules() -> tuple[Rule, ...]:
    """Each public module of each group holds one rule. Modules that start with `_` are shared helpers."""
    folder = import_module(_BUILT_IN_PACKAGE).__path__[0]
    modules = (
        f"{_BUILT_IN_PACKAGE}.{group}.{name.removesuffix('.py')}"
        for group in os.listdir(folder)
        if group.isidentifier() and not group.startswith("_")
        for name in os.listdir(os.path.join(folder, group))
        if name.endswith(".py") and not name.startswith(("_", "."))
    )
    return tuple(rule for name in sorted(modules) for rule in rules_in(import_module(name)))
