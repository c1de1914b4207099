"""A step's number is repeated or out of order.

An agent that is told to go back to step 2 cannot tell which one is meant. Numbered headings are checked anywhere in a
skill, a command, a subagent or a README, and numbered lists and bold steps in a workflow. `Step 1.5`, `Step 2a`, a
preliminary `2.0`, a remark on an earlier step or a variant of it, and a list that numbers every item `1.` are fine.
A skipped number is info, unless it is the only one that a run of headings lacks and the file has it nowhere else. The
order of parts and inserted steps, such as `2b` or `1.5`, is info too: each still has a number of its own.

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
## Step 1: Ask

## Step 2: Pick

## Step 2: Tie
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
## Step 1: Ask

## Step 2: Pick

## Step 3: Tie
```
"""

from itertools import pairwise

from skill_lint.api import ENTRY_ROLES, MarkdownFile, Problem, Problems, Related, Role, file_rule, quoted
from skill_lint_rules._audience import is_record
from skill_lint_rules.sections._outline import body_of
from skill_lint_rules.sections._steps import NumberedStep, bold_runs, heading_runs, list_runs
from skill_lint_rules.sections._wanted import WORKFLOW, find

_LONG_RUN = 4
_ADVICE = "Renumber them, and whatever refers to them."


@file_rule("sections/step-order", "warning", roles=ENTRY_ROLES | {Role.PAGE})
def check(file: MarkdownFile) -> Problems:
    document = file.document
    is_page = file.role is Role.PAGE
    if is_page and is_record(document.path, file.role, document.text):
        return
    match = None if is_page else find(file, WORKFLOW)
    workflow = body_of(document, match.position) if match else None
    runs = list(heading_runs(document))
    if workflow:
        runs += (*bold_runs(document, workflow), *list_runs(document, workflow))
    for run in (part for whole in runs for part in _sequences(whole)):
        if problem := _disorder(run, file.settings.strict) or (None if is_page else _gap(file, run)):
            yield problem


def _sequences(run: list[NumberedStep]) -> list[list[NumberedStep]]:
    """Counting again from 1, 2 after two or more steps starts another procedure, as going back to `1b` does."""
    numbers = [step.number for step in run]
    restarts = (
        i
        for i in range(2, len(run))
        if (numbers[i : i + 2] == [(1,), (2,)] and numbers[i - 1] >= (2,))
        or (run[i].label[-1].isalpha() and numbers[i][0] < numbers[i - 1][0])
    )
    return [run[start:end] for start, end in pairwise((0, *restarts, len(run)))]


def _disorder(run: list[NumberedStep], is_strict: bool) -> Problem | None:
    advice, firsts = None, {step.number: step for step in reversed(run)}
    for before, step in pairwise(run):
        is_prepared = before.number == (*step.number, 0)  # `2.0` leads up to `2`.
        if step.number <= before.number and not is_prepared and not _is_later_decimal(before, step):
            first = firsts[step.number]
            fault = f"comes after {quoted(before.label)}" if first is step else "is used twice"
            related = (
                Related("The step before it.", before.span) if first is step else Related("The first one.", first.span)
            )
            message = f"{quoted(step.label)} {fault}, so the order is unclear."
            problem = Problem(message, step.span, _ADVICE, related=(related,))
            is_whole_step = len(step.number) == 1 and step.number[0] != before.number[0]
            if is_strict or first is not step or is_whole_step:
                return problem
            advice = advice or problem._replace(severity="info")
    return advice


def _is_later_decimal(before: NumberedStep, step: NumberedStep) -> bool:
    """`7.55` is squeezed in between `7.5` and `7.6`, but `7.10` follows `7.9`."""
    (whole, _, first), (same, _, second) = (each.label.rpartition(" ")[2].partition(".") for each in (before, step))
    return (
        whole == same
        and (first + second).isdigit()
        and first < second
        and first[1:] not in ("", "0")
        and first[0] != "1"
    )


def _gap(file: MarkdownFile, run: list[NumberedStep]) -> Problem | None:
    numbers = {step.number[0] for step in run}
    for before, step in pairwise(run):
        if step.number[0] > before.number[0] + 1:
            message = f"{quoted(step.label)} follows {quoted(before.label)}, so a step seems to be missing."
            word = step.label.rpartition(" ")[0]
            is_lone = min(numbers) <= 1 and len(numbers) == max(numbers) - min(numbers) >= _LONG_RUN
            is_lost = is_lone and word and f"{word} {step.number[0] - 1}" not in file.document.text
            is_heading = file.document.text.startswith("#", step.span.start)
            is_certain = file.settings.strict or (is_lost and is_heading)
            return Problem(message, step.span, _ADVICE, severity=None if is_certain else "info")
    return None
