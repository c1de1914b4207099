"""Validated settings, as they apply to the repository or to one path."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, cast

from skill_lint.settings.option import Option, Value
from skill_lint.text.severity import Severity
from skill_lint.workspace.globs import Globs

Table = Mapping[str, Any]


class Settings:
    """`values` has the shape of settings.schema.json. `overrides` are the ones already merged into it."""

    def __init__(self, values: Table | None = None, overrides: tuple[Table, ...] = ()) -> None:
        self.values: Table = values or {}
        self.overrides = overrides
        self._variants: dict[tuple[int, ...], Settings] = {}

    @property
    def strict(self) -> bool:
        return self.values.get("profile") == "strict"

    @property
    def fail_on(self) -> Severity:
        return cast("Severity", self.values.get("fail-on", "warning" if self.strict else "error"))

    @property
    def show(self) -> Severity:
        """The lowest severity that reports list. What fails a run is always listed."""
        return "info" if self.fail_on == "info" else cast("Severity", self.values.get("show", "warning"))

    def strings(self, key: str) -> tuple[str, ...]:
        return tuple(self.values.get(key, ()))

    def table(self, key: str) -> Table:
        return cast("Table", self.values.get(key, {}))

    def rule(self, rule_id: str) -> Table:
        """The severity and options set for a rule. A bare string is short for its severity."""
        written = self.table("rules").get(rule_id, {})
        return {"severity": written} if isinstance(written, str) else cast("Table", written)

    def option(self, option: Option[Value]) -> Value:
        value = self.rule(option.rule_id).get(option.name, option.strict if self.strict else option.default)
        return cast("Value", tuple(value) if isinstance(value, list) else value)

    def includes(self, path: str) -> bool:
        include, exclude = self._scope
        return (not include or include.match(path)) and not exclude.match(path)

    def for_path(self, path: str) -> "Settings":
        """These settings with every matching override applied, later ones last."""
        if not self._override_globs:
            return self
        matching = tuple(index for index, globs in enumerate(self._override_globs) if globs.match(path))
        if matching not in self._variants:
            overrides = tuple(self.values["overrides"][index] for index in matching)
            values = {key: value for key, value in self.values.items() if key != "overrides"}
            for override in overrides:
                own = {key: value for key, value in override.items() if key not in ("paths", "select", "ignore")}
                values = merged(_with_rule_tables(values), _with_rule_tables(own))
            self._variants[matching] = Settings(values, overrides)
        return self._variants[matching]

    @cached_property
    def _scope(self) -> tuple[Globs, Globs]:
        return Globs(self.strings("include")), Globs(self.strings("exclude"))

    @cached_property
    def _override_globs(self) -> list[Globs]:
        return [Globs(override["paths"]) for override in self.values.get("overrides", ())]


def merged(base: Table, top: Table) -> dict[str, Any]:
    """Tables merge key by key; any other value replaces."""
    result = dict(base)
    for key, value in top.items():
        below = result.get(key)
        result[key] = merged(below, value) if isinstance(below, dict) and isinstance(value, dict) else value
    return result


def _with_rule_tables(values: Table) -> Table:
    settings = Settings(values)
    return {**values, "rules": {rule_id: settings.rule(rule_id) for rule_id in settings.table("rules")}}
