"""A manifest points at a file where the host needs the folder.

A `skills` path names a skill's folder, or a folder of skills, and a `source` names the plugin's folder.
Given `SKILL.md` or `plugin.json` itself, the entry fails to load. Claude Code reports that even where its default scan
of `skills/` still finds the skill. The fix drops the file's name.

## Setup

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```

## Bad

```json .claude-plugin/marketplace.json
{
  "name": "harbour",
  "owner": {"name": "Harbour"},
  "plugins": [
    {"name": "sailing", "source": "./", "skills": ["./skills/knots/SKILL.md"]}
  ]
}
```

## Good

```json .claude-plugin/marketplace.json
{
  "name": "harbour",
  "owner": {"name": "Harbour"},
  "plugins": [
    {"name": "sailing", "source": "./", "skills": ["./skills/knots"]}
  ]
}
```
"""

from skill_lint.api import Problem, Problems, Repository, pattern, quoted, repository_rule
from skill_lint.toolkit import RegistryMemberships, paths
from skill_lint_rules.registry._entries import rewriting

_OWN_FILES = {
    "skills": pattern(r"(?i)(?:^|/)SKILL\.md\Z"),
    "plugin": pattern(r"(?:^|/)(?:\.\w{1,20}-plugin/)?plugin\.json\Z"),
}


@repository_rule("registry/file-for-folder", "error", fixable="safe")
def check(repository: Repository) -> Problems:
    for registry, _, listed in repository.derived(RegistryMemberships).listed:
        if listed.holds not in _OWN_FILES or not repository.listing.is_file(listed.candidates[0]):
            continue
        written = listed.written.node
        own = _OWN_FILES[listed.holds].search(written.raw)
        folder = written.raw[: own.start()] if own else ""
        folder = "./" if folder in ("", ".") else folder
        home = paths.parent(paths.parent(listed.candidates[0]))
        is_scanned = own and registry.shape == "claude-plugin" and home == paths.join(registry.base, "skills")
        outcome = "it reports a load error, though its default scan finds the skill"
        outcome = outcome if is_scanned else "this entry loads nothing"
        yield Problem(
            f"{quoted(written.raw)} is a file, but the host needs a folder here, so {outcome}.",
            written.span,
            f"Write {quoted(folder)}." if own else "Move it into a folder of its own, and give that folder.",
            registry.path,
            fix=rewriting(repository, listed.written, folder, is_safe=True) if own else None,
        )
