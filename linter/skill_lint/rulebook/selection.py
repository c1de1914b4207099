"""Which rules apply to which path, and at what severity."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from skill_lint.model.hosts.hosts import hosts_for
from skill_lint.rulebook.catalog import Catalog
from skill_lint.rulebook.extensions import load_extensions
from skill_lint.rulebook.rule import Rule
from skill_lint.settings.file import SettingsError
from skill_lint.settings.tables import Table
from skill_lint.settings.values import Settings
from skill_lint.text.severity import Severity
from skill_lint.text.wording import did_you_mean, listed, quoted

_TYPE_NAMES = {bool: "true or false", int: "a whole number", float: "a number", str: "a string"}


class Selection:
    """Raises `SettingsError` for a rule, an option or a host that does not exist."""

    def __init__(self, settings: Settings) -> None:
        self.extensions = load_extensions(settings)
        self.catalog = Catalog(self.extensions.rules)
        values = self._checked(settings.values, [])
        if "overrides" in values:
            values["overrides"] = [self._checked(override, ["overrides"]) for override in values["overrides"]]
        self.settings = Settings(values)
        hosts_for(self.settings)
        self._enabled: dict[tuple[str, Settings], bool] = {}

    def is_enabled(self, rule: Rule, path: str) -> bool:
        key = (rule.id, self.settings.for_path(path))
        if key not in self._enabled:
            self._enabled[key] = _is_enabled(rule, key[1])
        return self._enabled[key]

    def enabled_anywhere(self, rules: Iterable[Rule]) -> list[Rule]:
        """Those of the rules that may apply to some path."""
        named = [name for override in self.settings.overrides for name in (*override.select, *override.rules)]
        cases = [self.settings]
        if any(override.strict for override in self.settings.overrides):
            cases.append(Settings({**self.settings.values, "profile": "strict"}))
        return [rule for rule in rules if any(_is_enabled(rule, each) for each in cases) or _specificity(rule, named)]

    def _checked(self, table: Table, keys: Sequence[str]) -> dict[str, Any]:
        """A copy of the table in which former rule ids are replaced."""
        checked = dict(table)
        for key in {"select", "ignore"} & table.keys():
            checked[key] = [self._current_name(selector, [*keys, key]) for selector in table[key]]
        if "rules" in table:
            checked["rules"] = {}
            for name, written in table["rules"].items():
                rule = self.catalog.get(self._current_name(name, [*keys, "rules"]))
                if rule is None:
                    message = f"{quoted(name)} is a group. Name one of its rules, or use `select` and `ignore`."
                    raise SettingsError([*keys, "rules", name], message)
                _check_options(rule, {} if isinstance(written, str) else written, [*keys, "rules", name])
                checked["rules"][rule.id] = written
        return checked

    def _current_name(self, selector: str, keys: Sequence[str]) -> str:
        if not self.catalog.matching(selector):
            raise SettingsError(keys, self.catalog.unknown(selector), selector)
        rule = self.catalog.get(selector)
        return rule.id if rule else selector


def severity_of(rule: Rule, settings: Settings, of_problem: Severity | None = None) -> Severity:
    written = settings.rule(rule.id).severity
    chosen = None if written == "off" else written
    return chosen or of_problem or (settings.strict and rule.strict) or rule.severity


def _is_enabled(rule: Rule, settings: Settings) -> bool:
    """In each layer the more specific of `select` and `ignore` wins, and `ignore` wins a tie."""
    enabled = settings.select is None
    layers = [(settings.select or (), settings.ignore), *((each.select, each.ignore) for each in settings.applied)]
    for select, ignore in layers:
        selected, ignored = _specificity(rule, select), _specificity(rule, ignore)
        if selected or ignored:
            enabled = selected > ignored
    is_asked_for = not rule.is_opt_in or _is_named(rule, settings)
    return (
        enabled
        and is_asked_for
        and settings.rule(rule.id).severity != "off"
        and is_wanted(rule, settings, rule.severity)
    )


def is_wanted(rule: Rule, settings: Settings, severity: Severity) -> bool:
    """The advice of a `strict_only` rule needs that profile, or settings that name the rule."""
    return severity != "info" or not rule.strict_only or settings.strict or _is_named(rule, settings)


def _is_named(rule: Rule, settings: Settings) -> bool:
    selections = (settings.select or (), *(each.select for each in settings.applied))
    return bool(settings.rule(rule.id).options) or any(rule.id in select for select in selections)


def _specificity(rule: Rule, selectors: Collection[str]) -> int:
    return 3 if rule.id in selectors else 2 if rule.group in selectors else int("all" in selectors)


def _check_options(rule: Rule, written: Table, keys: Sequence[str]) -> None:
    options = {option.name: option for option in rule.options}
    for name, value in written.items():
        if name == "severity":
            continue
        if name not in options:
            known = ["severity", *options]
            advice = did_you_mean(name, known, 0.6) or f"It takes {listed(map(quoted, known))}."
            raise SettingsError([*keys, name], f"{quoted(rule.id)} has no option {quoted(name)}. {advice}")
        wanted = type(options[name].default)
        if wanted is tuple:
            fits = isinstance(value, list) and all(isinstance(item, str) for item in value)
        else:
            fits = type(value) is wanted or (wanted is float and type(value) is int)
        if not fits:
            message = f"{quoted(name)} of {quoted(rule.id)} must be {_TYPE_NAMES.get(wanted, 'a list of strings')}."
            raise SettingsError([*keys, name], message)
