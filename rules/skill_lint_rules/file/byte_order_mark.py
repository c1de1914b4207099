r"""The file starts with a byte order mark.

Some Windows editors put three invisible bytes before the first `---`. Codex, Gemini CLI, the reference
validator and older Claude Code then see no frontmatter and drop the skill. It is an error if such a host is
a target.

## Bad

```markdown skills/knots/SKILL.md escaped
\xef\xbb\xbf---
name: knots
description: Picks a knot for a job.
---
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```
"""

from skill_lint.api import ENTRY_ROLES, Edit, MarkdownFile, Problem, Problems, Role, Span, file_rule, safe_fix
from skill_lint.model.hosts.hosts import hosts_for


@file_rule("file/byte-order-mark", "warning", fixable="safe")
def check(file: MarkdownFile) -> Problems:
    source = file.document.source
    if source.start and source.encoding == "utf-8":
        hides_frontmatter = file.role in ENTRY_ROLES and file.document.frontmatter is not None
        consequence = ", which hides the frontmatter from several hosts" if hides_frontmatter else ""
        targets = hosts_for(file.settings).targets if file.role is Role.SKILL else ()
        is_fatal = any(host.on_fault("byte-order-mark") == "dropped" for host in targets)
        yield Problem(
            f"The file starts with a byte order mark{consequence}.",
            Span(0, 1),
            "Save the file as UTF-8 without a byte order mark.",
            fix=safe_fix("Remove the byte order mark", Edit(Span(0, 1), "")),
            severity="info" if not hides_frontmatter else "error" if is_fatal else None,
        )
