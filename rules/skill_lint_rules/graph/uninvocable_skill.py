"""The model is told to call a skill or a command that only the user may start.

With `disable-model-invocation: true`, Claude Code refuses the call, and does not preload the skill into a subagent
that lists it under `skills`. A sentence that leaves the start to the user is fine. English prose is a warning where it
says to invoke the skill, or to give it to the Skill tool. Other prose that names it as a skill is info: it may be a
message to the user, or mean that the file is to be read.

## Setup

```markdown skills/crossing/SKILL.md
---
name: crossing
description: Plans a crossing.
---
Invoke `Skill("tide-tables")` first.
```

## Bad

```markdown skills/tide-tables/SKILL.md
---
name: tide-tables
description: Reads the tide table.
disable-model-invocation: true
---
```

## Good

```markdown skills/tide-tables/SKILL.md
---
name: tide-tables
description: Reads the tide table.
---
```
"""

from skill_lint.api import Problem, Problems, Related, Repository, pattern, quoted
from skill_lint.toolkit import (
    NAME_USES,
    Cause,
    Reference,
    find_references,
    folder_rule,
    is_for_the_user,
    is_hedged,
    is_invoked,
    is_manual,
    word_pattern,
)
from skill_lint_rules._audience import is_shown_only
from skill_lint_rules._paragraphs import paragraph_before

_SKILL_TOOL = pattern(r"\bSkill[`*]*+ tool(?: to| with|:)[^.\n]{0,20}\Z")
# The verb opens its clause, as it does not in "you must not invoke".
_ORDER = word_pattern(r"(?i)(?:^|[^\w\s]|\bthen)\s{0,9}+<graph.invoke>(?: the)?[ *`/]{1,5}\Z")
_PARAGRAPH = 600
_ADVICE = "Remove `disable-model-invocation` from it, or have the user start it."


@folder_rule("graph/uninvocable-skill", "warning", facts=(NAME_USES,))
def check(repository: Repository) -> Problems:
    for reference in repository.derived_here(find_references):
        files = [target.member.skill for target in reference.targets if target.kind != "subagent"]
        if not files or not all(file and is_manual(file.frontmatter) for file in files):
            continue
        target, use = reference.targets[0], reference.use
        if reference.source not in reference.targets and _is_for_the_model(repository, reference):
            fault = f"Only the user may start {quoted(target.name)}"
            outcome = "the subagent does not get it" if use.form == "field" else "the model's call is refused"
            is_call = reference.is_call or _is_sent_to_the_tool(repository, reference)
            switch = target.member.fields["disable-model-invocation"]
            yield Problem(
                f"{fault}, so {outcome}.",
                use.span,
                _ADVICE,
                reference.path,
                (Related("the model may not invoke it", switch.span, switch.path),),
                severity=None if is_call and not is_shown_only(repository, reference.path) else "info",
                cause=Cause(f"{fault}, so the model's calls are refused.", _ADVICE),
            )


def _is_sent_to_the_tool(repository: Repository, reference: Reference) -> bool:
    """An order to invoke it, in the file that the host loads. In quotation marks, that is a message to the user."""
    if reference.path != reference.source.path or reference.use.is_fenced:
        return False
    text, start = repository.source(reference.path).text, reference.use.span.start
    before = paragraph_before(text, start, _PARAGRAPH).removesuffix('"')
    if before.count('"') % 2:
        return False
    return _ORDER.search(before) is not None or _SKILL_TOOL.search(before) is not None


def _is_for_the_model(repository: Repository, reference: Reference) -> bool:
    """A slash command is most often one that the user is to type."""
    use = reference.use
    if use.form == "field":
        return True
    text = repository.source(reference.path).text
    # The frontmatter describes and permits, and calls nothing.
    is_named = use.form in ("noun", "prose") and use.span.start >= repository.document(reference.path).body.start
    is_call = use.form == "tool" or is_named or is_invoked(text, use.span.start)
    is_call = is_call or _is_sent_to_the_tool(repository, reference)
    return is_call and not is_hedged(text, use.span) and not is_for_the_user(text, use.span)
