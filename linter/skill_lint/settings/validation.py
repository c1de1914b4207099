"""Check settings against their JSON Schema."""

from typing import Any

from skill_lint.settings.file import SettingsError
from skill_lint.settings.tables import Table
from skill_lint.text.wording import did_you_mean, listed, quoted
from skill_lint.workspace.globs import is_valid_glob

_SCHEMA = "settings.schema.json"
_TYPE_NAMES = {
    "array": "a list",
    "boolean": "true or false",
    "integer": "a whole number",
    "number": "a number",
    "object": "a table",
    "string": "a string",
}


def validate_settings(values: Table) -> None:
    """Raises `SettingsError` for the first mistake."""
    # jsonschema is slow to import, and most repositories have no settings.
    from jsonschema.exceptions import best_match

    from skill_lint.syntax.conformance import bundled_validator

    if error := best_match(bundled_validator(_SCHEMA).iter_errors(values)):
        raise _explained(error)
    globs = {key: values.get(key, ()) for key in ("include", "exclude")}
    globs["overrides"] = [glob for override in values.get("overrides", ()) for glob in override["paths"]]
    for key, patterns in globs.items():
        for glob in patterns:
            if not is_valid_glob(glob):
                raise SettingsError([key], f"{quoted(glob)} is not a valid pattern. Use the syntax of .gitignore.")


def _explained(error: Any) -> SettingsError:
    keys = list(error.absolute_path)
    name = quoted(".".join(key for key in keys if isinstance(key, str)) or "tool.skill-lint")
    if error.validator == "additionalProperties":
        known = error.schema.get("properties", {})
        unknown = next(key for key in error.instance if key not in known)
        advice = did_you_mean(unknown, known, 0.6) or f"The keys here are {listed(map(quoted, known))}."
        return SettingsError([*keys, unknown], f"Unknown setting {quoted(unknown)}. {advice}")
    if keys == ["version"] and not isinstance(error.instance, int):
        return SettingsError(keys, "`version` must be a whole number, without quotes: `version = 1`.")
    if keys == ["version"]:
        return SettingsError(keys, f"Settings version {quoted(error.instance)} is unknown. Upgrade skill-lint.")
    if error.validator == "enum":
        choices = listed(map(quoted, error.validator_value), "or")
        return SettingsError(
            keys, f"{name} is {quoted(error.instance) if error.instance != '' else 'empty'}, and must be {choices}."
        )
    if error.validator == "type":
        wanted = [error.validator_value] if isinstance(error.validator_value, str) else error.validator_value
        kinds = listed((_TYPE_NAMES.get(kind, kind) for kind in wanted), "or")
        return SettingsError(keys, f"{name} holds {quoted(error.instance)} where {kinds} is needed.")
    return SettingsError(keys, f"{name} is not valid: {error.message}.")
