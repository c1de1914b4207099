"""A file lists its tools, and its text needs one that the list leaves out.

A subagent has no other tools than those that it lists, so it cannot take the step. A skill or a command stops to ask
for permission. Only what is plainly a step counts: a bundled script in a block of shell, and in a subagent a call such
as `Skill(knots)`, unless its sentence forbids it.

## Bad

````markdown .claude/agents/pilot.md
---
name: pilot
description: Lays a course.
tools: Read, Grep
---

```sh
python3 scripts/tides.py
```
````

## Good

````markdown .claude/agents/pilot.md
---
name: pilot
description: Lays a course.
tools: Read, Grep, Bash
---

```sh
python3 scripts/tides.py
```
````
"""

from collections.abc import Iterator

from skill_lint.api import MarkdownFile, Problem, Problems, Related, Role, Span, file_rule, pattern
from skill_lint.toolkit import SHELLS, hosts_for, is_hedged
from skill_lint_rules.hosts._report import HOSTED_ROLES, may_be_for_claude_code
from skill_lint_rules.hosts._tools import tool_entries

_SCRIPT = pattern(
    r"""(?m)^[ \t]*+(?:\w++ ){0,3}+["']?((?:\$\{CLAUDE_(?:PLUGIN_ROOT|SKILL_DIR)\}|(?:\./)?scripts)/[\w./-]++)"""
)
# `Agent(...)` is left out: a subagent's text uses it to show how the subagent itself is called.
_CALL = pattern(r"(?<![\w.])(Skill|TodoWrite|WebFetch|WebSearch)\((?=[\"'{a-z])")


@file_rule("hosts/unlisted-tool", "warning", roles=HOSTED_ROLES)
def check(file: MarkdownFile) -> Problems:
    entries = list(tool_entries(file))
    grants, named = [entry for entry in entries if entry.allows], {entry.name.lower() for entry in entries}
    is_claudes = any(grant.name in hosts_for(file.settings).claude_code.tools for grant in grants)
    if not is_claudes or "*" in named or not may_be_for_claude_code(file):
        return
    cost = "the subagent cannot take it" if file.role is Role.SUBAGENT else "Claude Code stops to ask for permission"
    for tool, span in _needs(file):
        if tool.lower() not in named:
            named.add(tool.lower())
            yield Problem(
                f"This step needs `{tool}`, which `{grants[0].key}` leaves out, so {cost}.",
                span,
                f"Add `{tool}` to `{grants[0].key}`, or remove the step.",
                related=(Related("The tools are listed here.", Span(grants[0].span.start, grants[-1].span.end)),),
            )


def _needs(file: MarkdownFile) -> Iterator[tuple[str, Span]]:
    document = file.document
    for fence in (fence for fence in document.fences if fence.language in (*SHELLS, "shell")):
        if found := _SCRIPT.search(document.text, *fence.content):
            yield "Bash", Span(*found.span(1))
    for call in _CALL.finditer(document.text, document.body.start) if file.role is Role.SUBAGENT else ():
        if not is_hedged(document.text, span := Span(*call.span(1))):
            yield call[1], span
