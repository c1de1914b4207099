"""A limit is advice until the repository sets it."""

from skill_lint.api import Settings, Severity


def severity_under(settings: Settings, key: str) -> Severity | None:
    return "warning" if key in settings.budget.written else None


def overrun(settings: Settings, key: str, limit: int) -> str:
    return f"over the {'limit' if severity_under(settings, key) else 'advised limit'} of {limit:,}"


def may_exceed(text: str, limit: int) -> bool:
    """Spares counting a short text: no byte is estimated at two tokens."""
    return limit > 0 and 2 * len(text.encode(errors="replace")) > limit
