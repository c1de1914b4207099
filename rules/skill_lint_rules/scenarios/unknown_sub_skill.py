"""A prose scenario names a sub-skill that the harness does not have.

The scenario expects a step that was renamed or removed, so it no longer describes a possible run. English words
such as "sub-score" are left alone: a name counts if it is called, is in a chain of steps, has several parts, or
nearly matches a real one.

## Setup

```markdown skills/main.md
---
name: tide-advisor
description: Advises when a causeway is safe to cross.
---

Invoke `Skill("sub-tide-reader")`.
```

```markdown skills/sub-tide-reader.md
---
name: sub-tide-reader
description: One step of the tide advisor.
---
```

## Bad

```markdown tests/test-scenarios.md
# Scenarios

## Scenario 1: A spring tide

- **Expected:** sub-tide-raeder gives the height.
```

## Good

```markdown tests/test-scenarios.md
# Scenarios

## Scenario 1: A spring tide

- **Expected:** sub-tide-reader gives the height.
```
"""

from skill_lint.api import (
    Harness,
    Problem,
    Problems,
    Related,
    Repository,
    Span,
    did_you_mean,
    pattern,
    quoted,
    repository_rule,
)
from skill_lint.toolkit import NearNames, is_english
from skill_lint_rules.scenarios._prose import Name, names_in

_REQUEST = pattern(r"(?i)[\s>*_+-]{0,12}(?:(?:user|sample) )?(?:inputs?|user|prompt|request|query)[*_]{0,2}:")
_STEP_BEFORE = pattern(r"(?:→|->|=>|(?i:invokes?|calls?|runs?))[ `*]{0,4}\Z|`\Z")
_STEP_AFTER = pattern(r"\.md\b|[ `*]{0,4}(?:→|->|=>)")
_MOST_NAMES = 200


@repository_rule("scenarios/unknown-sub-skill", "warning")
def check(repository: Repository) -> Problems:
    for harness in repository.harnesses:
        path = repository.gates.scenarios_file(harness)
        if not path or not all(registry.root for registry in harness.registries):
            continue
        text = repository.source(path).text
        known = {name for member in harness.members for name in member.names}
        unknown: dict[str, list[Name]] = {}
        for name in names_in(text):
            if name.text in known or is_english(name.text):
                continue
            # What the user says is full of words such as "sub-floor-heating".
            if name.is_call or not _REQUEST.match(text, repository.source(path).line_at(name.span.start).start):
                unknown.setdefault(name.text, []).append(name)
        near, called = NearNames(known), _called_in(repository, harness) if unknown else set()
        for written, uses in list(unknown.items())[:_MOST_NAMES]:
            is_step = written.count("-") > 1 or any(use.is_call or _is_step(text, use.span) for use in uses)
            advice = did_you_mean(written, near.shortlist(written), 0.7 if is_step else 0.85)
            # A skill from elsewhere in the repository is fine. One that the harness still calls is reported there.
            if (is_step or advice) and written not in called and not repository.graph.resolve(written):
                yield Problem(
                    f"The scenario names {quoted(written)}, which is not a skill of this harness.",
                    uses[0].span,
                    advice or "Name one of the harness's sub-skills, or add this one.",
                    path,
                    tuple(Related("also named here", use.span) for use in uses[1:10]),
                )


def _called_in(repository: Repository, harness: Harness) -> set[str]:
    graph = repository.graph
    edges = (edge for vertex in graph.members(harness) for edge in graph.edges_from(vertex))
    return {edge.name for edge in edges if edge.kind != "mention"}


def _is_step(text: str, span: Span) -> bool:
    return bool(_STEP_BEFORE.search(text, max(span.start - 16, 0), span.start) or _STEP_AFTER.match(text, span.end))
