"""A digest in the skills index is not that of the file that it describes.

Installers verify the download against the digest and refuse the skill. It goes stale whenever the file is
edited. The fix writes the digest of the file as it is now, which is unsafe because a digest exists to catch
changes that nobody meant.

## Setup

```markdown .well-known/agent-skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```

## Bad

```json .well-known/agent-skills/index.json
{
  "$schema": "https://schemas.agentskills.io/discovery/0.2.0/schema.json",
  "skills": [{
    "name": "knots", "type": "skill-md", "description": "Picks a knot for a job.", "url": "knots/SKILL.md",
    "digest": "sha256:0000000000000000000000000000000000000000000000000000000000000000"
  }]
}
```

## Good

```json .well-known/agent-skills/index.json
{
  "$schema": "https://schemas.agentskills.io/discovery/0.2.0/schema.json",
  "skills": [{
    "name": "knots", "type": "skill-md", "description": "Picks a knot for a job.", "url": "knots/SKILL.md",
    "digest": "sha256:87f937019ac76141e55401c7c463449db4aafac01fac0214c8f113afe75d88f1"
  }]
}
```
"""

import hashlib

from skill_lint.api import FILE_START, Problem, Problems, Related, Repository, pattern, quoted, repository_rule
from skill_lint.toolkit import RegistryMemberships
from skill_lint_rules.registry._entries import rewriting

_DIGEST = pattern(r"sha256:[0-9a-f]{64}")


@repository_rule("registry/stale-digest", "error", fixable="unsafe")
def check(repository: Repository) -> Problems:
    for registry, entry, listed in repository.derived(RegistryMemberships).listed:
        digest, path = entry.fields.get("digest"), listed.candidates[0]
        if not digest or listed.written is not entry.fields.get("url") or not _DIGEST.fullmatch(digest.node.raw):
            continue
        content, fault = repository.workspace.read(path), repository.source(path).fault
        if not isinstance(content, bytes) or (fault and fault.kind == "limit"):
            continue
        # Git may have turned the line endings on checkout.
        found = [f"sha256:{hashlib.sha256(form).hexdigest()}" for form in (content, content.replace(b"\r\n", b"\n"))]
        if digest.node.raw not in found:
            yield Problem(
                f"The digest is not that of {quoted(path)}, so installers refuse {quoted(entry.name)}.",
                digest.span,
                f"If the file is as it should be, write `{found[0]}`.",
                registry.path,
                (Related("the file", FILE_START, path),),
                rewriting(repository, digest, found[0]),
            )
