"""A rule's page in the manual."""

import json

from skill_lint.rulebook.rule import Rule

FIXES = {None: "none", "safe": "safe", "unsafe": "unsafe", "both": "safe or unsafe"}


def render_page(rule: Rule) -> str:
    """Markdown: the rule's facts, its own text, and its options."""
    strict = f" ({rule.strict} under `--profile strict`)" if rule.strict else ""
    parts = [f"# {rule.id}", f"Severity: {rule.severity}{strict}. Fix: {FIXES[rule.fixable]}.", rule.page]
    if rule.strict_only:
        parts[1] += " Its info findings need `--profile strict`, or the rule's id in `select` or `rules`."
    if rule.is_opt_in:
        parts[1] += " It runs only with its id in `select` or `rules`."
    if rule.aliases:
        parts.insert(2, f"Former ids: {', '.join(f'`{alias}`' for alias in rule.aliases)}.")
    if rule.options:
        lines = []
        for option in rule.options:
            stricter = f", strict `{json.dumps(option.strict)}`" if option.strict != option.default else ""
            lines.append(f"- `{option.name}` (default `{json.dumps(option.default)}`{stricter}): {option.description}")
        parts += ["## Options", "\n".join(lines)]
    return "\n\n".join(parts) + "\n"
