"""Two keys contradict each other.

`agent` and `background` do nothing without `context: fork`. A tool cannot be both allowed and disallowed. With
`disable-model-invocation: true` and `user-invocable: false`, nobody can start the skill. That is info, because it is
also the way to keep a skill for other uses; `graph/uninvocable-skill` reports whoever calls or preloads it.

An idle `agent` is info among keys that no host knows, since the repository's own code then reads the frontmatter. So is
`background: false`, which asks for nothing.

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
agent: Plan
---
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
context: fork
agent: Plan
---
```
"""

from collections.abc import Collection

from skill_lint.api import MarkdownFile, Node, Problem, Problems, Related, Role, file_rule, quoted
from skill_lint.toolkit import hosts_for
from skill_lint_rules.frontmatter._fields import frontmatter_of
from skill_lint_rules.hosts._report import HOSTED_ROLES
from skill_lint_rules.hosts._tools import tool_entries

_TRUE = ("true", "yes", "on", "1")
_FALSE = ("false", "no", "off", "0")


@file_rule("hosts/contradictory-fields", "warning", roles=HOSTED_ROLES)
def check(file: MarkdownFile) -> Problems:
    frontmatter = frontmatter_of(file.document)
    if not frontmatter:
        return
    if file.role is not Role.SUBAGENT:
        yield from _invocation(frontmatter.root, hosts_for(file.settings).fields)
    if not frontmatter.root.get("disallowed-tools") and not frontmatter.root.get("disallowedTools"):
        return
    entries = list(tool_entries(file))
    denied = {entry.text: entry for entry in entries if not entry.allows}
    for entry in entries:
        if entry.allows and (denial := denied.get(entry.text) or denied.get(entry.name)):
            message = f"{quoted(entry.text)} is in `{entry.key}`, but `{denial.key}` takes it away."
            yield Problem(
                message,
                entry.span,
                "Remove it from one of them.",
                related=(Related("It is taken away here.", denial.span),),
            )


def _invocation(root: Node, known: Collection[str]) -> Problems:
    by_model, by_user = root.get("disable-model-invocation"), root.get("user-invocable")
    if by_model and by_user and by_model.raw.lower() in _TRUE and by_user.raw.lower() in _FALSE:
        yield Problem(
            "`user-invocable` is off and `disable-model-invocation` is on, so nobody can start the skill.",
            by_user.span,
            "Remove one of them.",
            related=(Related("The model is shut out here.", by_model.span),),
            severity="info",
        )
    # A wrong `context` is hosts/invalid-value's.
    for key in () if root.get("context") else filter(None, map(root.key, ("agent", "background"))):
        has_own_keys = any(other.raw not in (*known, "version", "author", "tags") for other, _ in root.pairs)
        is_off = (value := root.get(key.raw)) is not None and value.raw.lower() in _FALSE
        message, advice = f"`{key.raw}` has no effect without `context: fork`.", "Add `context: fork`, or remove it."
        yield Problem(message, key.span, advice, severity="info" if has_own_keys or is_off else None)
