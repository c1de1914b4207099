"""A value has the wrong type.

YAML reads `[branch]` as a list and `1.10` as the number 1.1. A host that needs text drops the skill or shows
something else. It is an error where a host for which the skill is meant drops it, as Copilot does for such a hint or
for `"true"` in quotes. It is info where the hosts put up with it: a list as a hint, a map of the author's own design,
and a number or a list under `metadata`, unless its text changes. Quoting is unsafe where the author may have meant
the list or map.

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
argument-hint: [rope]
---
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
argument-hint: "[rope]"
---
```
"""

from collections.abc import Iterator

from skill_lint.api import (
    ENTRY_ROLES,
    HARNESS_ROLES,
    Edit,
    Fix,
    MarkdownFile,
    Node,
    Problem,
    Problems,
    Role,
    Severity,
    Source,
    file_rule,
    pattern,
    quoted,
    safe_fix,
    unsafe_fix,
)
from skill_lint.toolkit import is_template_skill, listed
from skill_lint_rules._hosts import KEYS, Effect, effect_of
from skill_lint_rules.frontmatter._fields import PROSE_KEYS, fields_of, frontmatter_of, is_cut_by_hash, required_keys
from skill_lint_rules.frontmatter._quoting import quote

_TYPE_NAMES = {"string": "text", "list": "a list", "map": "a map", "number": "a number", "boolean": "`true` or `false`"}
_BOOLEAN_WORDS = ("true", "false", "yes", "no", "on", "off", "1", "0")
# Installers and the dependency graph read these as they are.
_TYPED_METADATA = ("internal", "dependencies", "requires")
_COMMENT = pattern(r"\s#")


@file_rule("frontmatter/wrong-type", "warning", roles=ENTRY_ROLES, fixable="both")
def check(file: MarkdownFile) -> Problems:
    frontmatter, fields = frontmatter_of(file.document), fields_of(file.role)
    for key, value in frontmatter.root.pairs if frontmatter else ():
        if key.raw not in fields or value.kind == "null" or value.style == "recovered":
            continue
        types = fields[key.raw]["types"]
        if value.kind in types:
            yield from _inside(file, key, value)
        elif not is_cut_by_hash(file.document.source, key, value):
            effect = effect_of(file, KEYS, key.raw)
            if effect.verdict == "dropped" or not _is_excused(file.role, key, value, types):
                problem = _problem(file.document.source, key.raw, key, value, types, effect.clause)
                yield problem._replace(severity=_severity(file, key.raw, value, effect))


def _is_excused(role: Role, key: Node, value: Node, types: list[str]) -> bool:
    if role in HARNESS_ROLES:
        return key.raw == "version" and value.kind == "number"  # frontmatter/invalid-version has it.
    return "boolean" in types and value.raw.lower() in _BOOLEAN_WORDS


def _inside(file: MarkdownFile, key: Node, value: Node) -> Iterator[Problem]:
    source = file.document.source
    if key.raw == "metadata" and file.role is Role.SKILL:
        for inner, item in value.pairs:
            if item.kind not in ("string", "null") and inner.raw not in _TYPED_METADATA:
                problem = _problem(source, f"metadata.{inner.raw}", inner, item, ["string"])
                is_changed = item.kind == "number" and _changes(item)
                yield problem._replace(severity=None if is_changed else "info", fix=problem.fix if item.raw else None)
    elif key.raw in ("triggers", "paths", "arguments", "skills"):
        for item in (item for item in value.items if item.kind in ("list", "map")):
            problem = _problem(source, f"{key.raw}[]", item, item, ["string"])
            # A record with a name is written on purpose, for people or for another tool.
            yield problem._replace(severity="info") if item.get("name") else problem


def _changes(value: Node) -> bool:
    """Whether reading it as a number loses what was written, as with `1.10`."""
    return value.kind == "number" and str(value.value) != value.raw


def _severity(file: MarkdownFile, key: str, value: Node, effect: Effect) -> Severity | None:
    if is_template_skill(file.document.path):
        return "info"
    if effect.verdict == "dropped":
        return "error"
    if key in required_keys(file.role) and (file.role is not Role.SKILL or file.settings.strict):
        return "error"
    is_converted = key == "argument-hint" and value.kind == "list"
    # Nobody writes several indented keys by accident.
    is_own_form = key in ("when_to_use", "compatibility") and len(value.pairs) > 1
    return (
        "info"
        if is_converted
        or (is_own_form and not effect.clause)
        or (key == "version" and value.raw and not _changes(value))
        else None
    )


def _problem(source: Source, name: str, key: Node, value: Node, types: list[str], clause: str = "") -> Problem:
    wanted, written = listed((_TYPE_NAMES[kind] for kind in types), "or"), source.slice(value.span)
    actual = (
        f"the {value.kind} {quoted(value.value if _changes(value) else value.raw)}" if value.raw else f"a {value.kind}"
    )
    fix = _quoting(source, name, value) if "string" in types and value.span.start >= key.span.start else None
    advice = "Put the value in quotes." if fix else f"Give {wanted}."
    if "boolean" in types and value.raw.lower() in _BOOLEAN_WORDS and written[:1] not in "&!*":
        word = "false" if _BOOLEAN_WORDS.index(value.raw.lower()) % 2 else "true"
        advice, fix = f"Write `{word}`, without quotes.", safe_fix(f"Write `{word}`", Edit(value.span, word))
    return Problem(
        f"YAML reads {quoted(name)} as {actual}, but it must be {wanted}{clause or ', so a host may misread it'}.",
        key.span if "\n" in written else value.span,
        advice,
        fix=fix,
    )


def _quoting(source: Source, name: str, value: Node) -> Fix | None:
    written = source.slice(value.span)
    if written[:1] in "&!" or (name == "name" and not value.raw):
        return None
    if len(value.items) == 1 and (item := source.slice(value.items[0].span)).startswith(("'", '"')):
        # The quotes say where the text ends, so the brackets are no part of it.
        return unsafe_fix("Write the text without the list", Edit(value.span, item)) if written[0] == "[" else None
    if value.style == "block":
        # One line of a sentence under the key, which a colon has turned into a map.
        if name not in PROSE_KEYS or len(value.pairs) != 1 or "\n" in written:
            return None
        is_certain = " " in value.pairs[0][0].raw
    else:
        has_quoted_items = any(node.style in "\"'" for node in value.walk())
        is_certain = bool(value.raw) or (name in PROSE_KEYS and not has_quoted_items)
    make = safe_fix if is_certain and not _COMMENT.search(written) else unsafe_fix
    return make("Quote the value", *quote(source, value.span))
