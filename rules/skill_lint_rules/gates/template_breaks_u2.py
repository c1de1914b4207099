"""An output template puts the recommendation before the disclosure, against the harness's own U2.

A report that follows the template fails U2, and one that passes U2 departs from the template. The
orchestrator's template is also reported if it has a recommendation and no disclosure at all. The rule applies
only to a harness that declares U2, and knows the same headings as `skill-lint gate`.

## Bad

````markdown skills/main.md
---
name: tide-advisor
description: Advises when a causeway is safe to cross.
---

## Output Format

```markdown
## Evidence
## Recommendation
## Disclosure
```

## Quality Gates

| Gate | Check |
| --- | --- |
| U2 | The disclosure precedes the recommendation |
````

## Good

````markdown skills/main.md
---
name: tide-advisor
description: Advises when a causeway is safe to cross.
---

## Output Format

```markdown
## Evidence
## Disclosure
## Recommendation
```

## Quality Gates

| Gate | Check |
| --- | --- |
| U2 | The disclosure precedes the recommendation |
````
"""

from collections.abc import Iterator

from skill_lint.api import Member, Problem, Problems, Related, Repository, pattern, quoted, repository_rule

_NOTICE = pattern(r"(?i)disclosure|disclaimer|công bố")


@repository_rule("gates/template-breaks-u2", "warning")
def check(repository: Repository) -> Problems:
    gates = repository.gates
    for harness in repository.harnesses:
        is_declared = any(gate.id == "U2" for gate in gates.declared(harness))
        for member in harness.members:
            is_bound = any(gate.id == "U2" for gate in gates.listed(member))
            if is_declared or is_bound:
                yield from _in_template(repository, member, is_bound=is_bound or member.is_orchestrator)


def _in_template(repository: Repository, member: Member, *, is_bound: bool) -> Iterator[Problem]:
    gates = repository.gates
    template = gates.template(member)
    sections = template.sections if template else ()
    advice = next((section for section in sections if gates.is_recommendation(section.title)), None)
    if not template or not advice:
        return
    notices = [section for section in sections if gates.is_disclosure(section.title)]
    before = repository.source(template.path).text[sections[0].span.start : advice.span.start]
    # The "Limitations" of a step in the middle are notes for the next step, not the report's disclosure.
    late = next((each for each in notices if is_bound or _NOTICE.search(each.title)), None)
    if notices and notices[0].span < advice.span:
        return
    if late:
        yield Problem(
            f"The output template has {quoted(late.title)} after {quoted(advice.title)}, "
            "so output that follows it fails U2.",
            late.span,
            f"Move it above {quoted(advice.title)}.",
            template.path,
            (Related("the recommendation", advice.span),),
        )
    elif member.is_orchestrator and not _NOTICE.search(before):
        yield Problem(
            f"The output template has no disclosure before {quoted(advice.title)}, so output that follows it fails U2.",
            advice.span,
            "Add a Disclosure / Limitations section above it.",
            template.path,
        )
