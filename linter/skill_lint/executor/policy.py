"""The `[executor]` settings, with the defaults of their schema."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import skill_lint_schemas
from skill_lint.settings.values import Settings, merged


class Policy(NamedTuple):
    attempts: Mapping[str, int]
    backoff_ms: int
    gate_retries: int
    repairs: bool
    degradation: Mapping[str, int]
    step_timeout_ms: int
    baselines_ms: Mapping[str, float]
    max_parallel: int

    @classmethod
    def of(cls, settings: Settings) -> "Policy":
        values = merged(_defaults(skill_lint_schemas.load("settings/executor.schema.json")), settings.table("executor"))
        return cls(**{key.replace("-", "_"): value for key, value in values.items()})


def _defaults(schema: Mapping[str, Any]) -> Any:
    if "properties" in schema:
        return {key: _defaults(child) for key, child in schema["properties"].items()}
    return schema["default"]
