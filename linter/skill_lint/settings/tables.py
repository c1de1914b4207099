"""A record for each table of the settings. The schemas in `settings/` describe the fields and hold their defaults."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

import skill_lint_schemas
from skill_lint.text.severity import Severity

Table = Mapping[str, Any]


class RuleSettings(NamedTuple):
    severity: Severity | Literal["off"] | None = None
    options: Mapping[str, object] = {}


class Override(NamedTuple):
    """`values` are those that it lays over the settings."""

    paths: Sequence[str]
    select: Sequence[str]
    ignore: Sequence[str]
    rules: Sequence[str]
    strict: bool
    frontmatter_schema: str
    values: Table


class SectionSettings(NamedTuple):
    """None leaves the choice to the file's role and the profile."""

    required: Sequence[str] | None = None
    recommended: Sequence[str] | None = None
    aliases: Mapping[str, Sequence[str]] = {}
    allow_aliases: bool | None = None


class ExampleFiles(NamedTuple):
    paths: Sequence[str]
    schema: str


class HouseRuleSettings(NamedTuple):
    message: str
    forbid: str = ""
    require: str = ""
    field: str = ""
    section: str = ""
    help: str = ""
    severity: Severity = "warning"
    roles: Sequence[str] = ()


class BudgetSettings(NamedTuple):
    """`written` holds the keys that the settings give."""

    max_description_tokens: int
    max_body_tokens: int
    max_lines: int
    max_reference_tokens: int
    max_listing_tokens: int
    context_window: int
    output_reserve: int
    orchestrator_share: float
    input_factor: float
    call_overhead: int
    written: frozenset[str]


class ResolverSettings(NamedTuple):
    threshold: float
    keyword_weight: float
    semantic_weight: float
    stop_words: Sequence[str]
    trigger_rank: int
    trigger_floor: float


class DegradationLevels(NamedTuple):
    fallback_skill: int
    missing_step: int
    failed_gate: int
    failed_tool: int


class ExecutorSettings(NamedTuple):
    """`attempts` is by the category of the error, and `baselines_ms` by skill."""

    attempts: Mapping[str, int]
    backoff_ms: int
    gate_retries: int
    repairs: bool
    degradation: DegradationLevels
    step_timeout_ms: int
    baselines_ms: Mapping[str, float]
    max_parallel: int


def as_fields(table: Table) -> dict[str, Any]:
    """The keys, spelt as Python names."""
    return {key.replace("-", "_"): value for key, value in table.items()}


def with_defaults(values: Table, name: str) -> dict[str, Any]:
    """The fields of a table of the settings, over the defaults of its schema."""
    return as_fields(merged(_defaults(skill_lint_schemas.load(f"settings/{name}.schema.json")), values.get(name, {})))


def _defaults(schema: Table) -> Any:
    if "properties" in schema:
        return {key: _defaults(child) for key, child in schema["properties"].items()}
    return schema["default"]


def merged(base: Table, top: Table) -> dict[str, Any]:
    """Tables merge key by key; any other value replaces."""
    result = dict(base)
    for key, value in top.items():
        below = result.get(key)
        result[key] = merged(below, value) if isinstance(below, dict) and isinstance(value, dict) else value
    return result
