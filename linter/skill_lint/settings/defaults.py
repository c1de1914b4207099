"""A settings table with the defaults of its schema."""

from typing import Any

import skill_lint_schemas
from skill_lint.settings.values import Settings


def with_defaults(settings: Settings, table: str) -> dict[str, Any]:
    """Every key of a flat table, spelt as a Python name."""
    keys, written = skill_lint_schemas.load(f"settings/{table}.schema.json")["properties"], settings.table(table)
    return {key.replace("-", "_"): written.get(key, schema["default"]) for key, schema in keys.items()}
