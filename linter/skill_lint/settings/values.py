"""Validated settings, as they apply to the repository or to one path."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import cast

from skill_lint.settings import tables
from skill_lint.settings.option import Option, Value
from skill_lint.settings.tables import Table, as_fields, merged, with_defaults
from skill_lint.text.severity import SEVERITIES, Severity
from skill_lint.workspace.globs import Globs

_UNSET = tables.RuleSettings()


class Settings:
    """`values` has the shape of settings.schema.json, and serves only to compare, store and rebuild the settings.

    `applied` are the overrides already merged into it. None stands for a list that is not given, as against empty.
    """

    def __init__(self, values: Table | None = None, applied: Sequence[tables.Override] = ()) -> None:
        values = values or {}
        self.values: Table = values
        self.applied = applied
        self.strict: bool = values.get("profile") == "strict"
        self.fail_on: Severity = values.get("fail-on", "warning" if self.strict else "error")
        # What fails a run is always listed.
        self.show: Severity = max(values.get("show", "warning"), self.fail_on, key=SEVERITIES.index)
        self.select: Sequence[str] | None = values.get("select")
        self.ignore: Sequence[str] = values.get("ignore", ())
        self.include: Sequence[str] = values.get("include", ())
        self.exclude: Sequence[str] = values.get("exclude", ())
        self.allow_empty: bool = values.get("allow-empty", False)
        self.targets: Sequence[str] = values.get("targets", ())
        self.baseline: str = values.get("baseline", "")
        self.registries: Sequence[str] = values.get("registries", ())
        self.required_files: Sequence[str] | None = values.get("required-files")
        self.frontmatter_schema: str = values.get("frontmatter-schema", "")
        self.has_gate_retries: bool = "gate-retries" in values.get("executor", ())
        self.plugins: Sequence[str] = values.get("plugins", ())
        # These extend the facts in hosts.json, and become records together with them.
        self.hosts: Mapping[str, Table] = values.get("hosts", {})
        self.sections = tables.SectionSettings(**as_fields(values.get("sections", {})))
        self.examples = [tables.ExampleFiles(**each) for each in values.get("examples", {}).get("files", ())]
        self.house_rules = {name: tables.HouseRuleSettings(**t) for name, t in values.get("house-rules", {}).items()}
        self.overrides = [_override(table) for table in values.get("overrides", ())]
        self._rules = {name: tables.RuleSettings(t.get("severity"), t) for name, t in _rule_tables(values).items()}
        self._variants: dict[tuple[int, ...], Settings] = {}

    @cached_property
    def budget(self) -> tables.BudgetSettings:
        written = frozenset(self.values.get("budget", ()))
        return tables.BudgetSettings(**with_defaults(self.values, "budget"), written=written)

    @cached_property
    def resolver(self) -> tables.ResolverSettings:
        return tables.ResolverSettings(**with_defaults(self.values, "resolver"))

    @cached_property
    def executor(self) -> tables.ExecutorSettings:
        fields = with_defaults(self.values, "executor")
        levels = tables.DegradationLevels(**as_fields(fields.pop("degradation")))
        return tables.ExecutorSettings(**fields, degradation=levels)

    def rule(self, rule_id: str) -> tables.RuleSettings:
        return self._rules.get(rule_id, _UNSET)

    def option(self, option: Option[Value]) -> Value:
        value = self.rule(option.rule_id).options.get(option.name, option.strict if self.strict else option.default)
        return cast("Value", tuple(value) if isinstance(value, list) else value)

    def includes(self, path: str) -> bool:
        include, exclude = self._scope
        return (not include or include.match(path)) and not exclude.match(path)

    def for_path(self, path: str) -> "Settings":
        """These settings with every matching override applied, later ones last."""
        if not self.overrides:
            return self
        matching = tuple(index for index, globs in enumerate(self._override_globs) if globs.match(path))
        if matching not in self._variants:
            applied = [self.overrides[index] for index in matching]
            values = {**self.values, "overrides": [], "rules": _rule_tables(self.values)}
            for override in applied:
                values = merged(values, override.values)
            self._variants[matching] = Settings(values, applied)
        return self._variants[matching]

    @cached_property
    def _scope(self) -> tuple[Globs, Globs]:
        return Globs(self.include), Globs(self.exclude)

    @cached_property
    def _override_globs(self) -> list[Globs]:
        return [Globs(override.paths) for override in self.overrides]


def _override(table: Table) -> tables.Override:
    own, rules = dict(table), _rule_tables(table)
    paths, select, ignore = (own.pop(key, ()) for key in ("paths", "select", "ignore"))
    strict, schema = own.get("profile") == "strict", own.get("frontmatter-schema", "")
    return tables.Override(paths, select, ignore, [*rules], strict, schema, own | {"rules": rules})


def _rule_tables(values: Table) -> dict[str, Table]:
    """A bare string is short for a rule's severity."""
    return {name: {"severity": t} if isinstance(t, str) else t for name, t in values.get("rules", {}).items()}
