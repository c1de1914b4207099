"""Discover rules, and look them up by id, former id or group."""

import pkgutil
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from importlib import import_module

from skill_lint.errors import SkillLintError
from skill_lint.rulebook.rule import Rule
from skill_lint.text.wording import did_you_mean, quoted

_BUILT_IN_PACKAGE = "skill_lint_rules"


class Catalog:
    """The built-in rules and the `added` ones. A built-in rule is imported when it is first needed."""

    def __init__(self, added: Iterable[Rule] = ()) -> None:
        self._added: dict[str, Rule] = {}
        for rule in added:
            for name in (rule.id, *rule.aliases):
                if self._added.setdefault(name, rule) is not rule:
                    raise SkillLintError(f"Two rules have the id {quoted(name)}.")

    @cached_property
    def rules(self) -> list[Rule]:
        groups = sorted({*built_in_groups(), *(rule.group for rule in self._added.values())})
        return [rule for group in groups for rule in self.in_group(group)]

    def rule(self, rule_id: str) -> Rule:
        """The rule that is known to have this id."""
        return self._added.get(rule_id) or _built_in_rule(rule_id)

    def in_group(self, group: str) -> list[Rule]:
        added = {rule.id for rule in self._added.values() if rule.group == group}
        return [self.rule(rule_id) for rule_id in sorted(added or _built_in_ids(group))]

    def get(self, rule_id: str) -> Rule | None:
        if rule_id in self._added or rule_id in _built_in_ids(rule_id.partition("/")[0]):
            return self.rule(rule_id)
        return next((rule for rule in self.rules if rule_id in rule.aliases), None) if "/" in rule_id else None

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


def built_in_groups() -> Sequence[str]:
    return _public_modules(_BUILT_IN_PACKAGE)


def built_in_rules() -> list[Rule]:
    return Catalog().rules


def _built_in_ids(group: str) -> list[str]:
    modules = _public_modules(f"{_BUILT_IN_PACKAGE}.{group}") if group in built_in_groups() else ()
    return [f"{group}/{module.replace('_', '-')}" for module in modules]


@cache
def _built_in_rule(rule_id: str) -> Rule:
    rule: Rule = import_module(f"{_BUILT_IN_PACKAGE}.{rule_id.replace('/', '.').replace('-', '_')}").check
    return rule


@cache
def _public_modules(package: str) -> Sequence[str]:
    """Each holds one group or one rule. Modules that start with `_` are shared helpers."""
    return [module.name for module in pkgutil.iter_modules(import_module(package).__path__) if module.name[0] != "_"]
