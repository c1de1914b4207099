"""The frontmatter of a Copilot custom agent is not valid YAML, or misspells a key.

The setting then has no effect. Files called `agents/NAME.agent.md` are read. Their tools and models are not checked,
since each of Copilot's hosts has its own.

## Setup

```markdown .github/skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```

## Bad

```markdown .github/agents/pilot.agent.md
---
description: Lays a course.
user-invokable: false
---
```

## Good

```markdown .github/agents/pilot.agent.md
---
description: Lays a course.
user-invocable: false
---
```
"""

import skill_lint_schemas
from skill_lint.api import Problem, Problems, Span, quoted
from skill_lint.toolkit import CUSTOM_AGENT, TaggedFile, source_rule
from skill_lint_rules.frontmatter._fields import frontmatter_of, meant_key

_OTHER_WORDS = {"title": "name", "allowed-tools": "tools"}
_OF_PROMPT_FILES = ("agent", "mode")


@source_rule("hosts/copilot-agent", "warning", files=CUSTOM_AGENT.files)
def check(file: TaggedFile) -> Problems:
    frontmatter = frontmatter_of(file.document)
    if not frontmatter or not frontmatter.is_closed:
        return
    if fault := frontmatter.fault:
        start = min(fault.span.start, max(frontmatter.content.end - 1, 0))
        reason = " ".join(fault.reason.split())[:200]
        message = f"The frontmatter is not valid YAML: {reason}. Strict loaders cannot read any of it."
        yield Problem(message, Span(start, start + 1), "Quote values that hold punctuation, and indent with spaces.")
        return
    known = tuple(skill_lint_schemas.load("known-names.json")["copilot-agent-keys"])
    for key in (key for key, _ in frontmatter.root.pairs if key.raw not in (*known, *_OF_PROMPT_FILES)):
        meant = _OTHER_WORDS.get(key.raw) or meant_key(key.raw, known)
        if meant and not frontmatter.root.key(meant):
            message = f"{quoted(key.raw)} is not a key of a custom agent, so it is ignored and `{meant}` is not set."
            yield Problem(message, key.span, f"Did you mean `{meant}`?")
