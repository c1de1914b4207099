"""A path in a registry has a form that its host refuses.

Paths in Claude Code and Codex manifests start with `./`, use forward slashes and stay inside the plugin,
since installing copies that folder alone. A bare name is allowed as a source where `metadata.pluginRoot` is
set. The fix adds the `./` or turns the slashes, where the result exists.

## Setup

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```

## Bad

```json .claude-plugin/plugin.json
{"name": "sailing", "skills": "skills/"}
```

## Good

```json .claude-plugin/plugin.json
{"name": "sailing", "skills": "./skills/"}
```
"""

from skill_lint.api import Listed, Problem, Problems, Registry, Repository, quoted, repository_rule, safe_fix
from skill_lint.model.registries.membership import RegistryMemberships
from skill_lint.text import paths
from skill_lint_rules._data_edits import replacement
from skill_lint_rules.registry._paths import form_fault


@repository_rule("registry/invalid-path", "error", fixable="safe")
def check(repository: Repository) -> Problems:
    rosters = repository.derived(RegistryMemberships)
    for registry, _, listed in rosters.listed:
        written, fault = listed.written.node.raw, form_fault(registry, listed)
        mended = written.replace("\\", "/")
        if _lacks_dot(registry, listed, mended):
            mended = f"./{mended}"
            if not fault and rosters.target(listed) is not None:
                fault = "does not start with `./`, so the host rejects it"
        if not fault:
            continue
        turned = tuple(paths.join("", path.replace("\\", "/")) for path in listed.candidates)
        is_mended = (
            mended != written and ".." not in mended and rosters.target(listed._replace(candidates=turned)) is not None
        )
        edit = replacement(repository.source(registry.path), listed.written.node, mended) if is_mended else None
        yield Problem(
            f"{quoted(written)} {fault}.",
            listed.written.span,
            f"Write {quoted(mended)}." if is_mended else "Give a relative path with forward slashes that stays inside.",
            registry.path,
            fix=safe_fix(f"Write {quoted(mended)}", edit) if edit else None,
        )


def _lacks_dot(registry: Registry, listed: Listed, written: str) -> bool:
    if registry.family not in ("claude", "codex") or written == "." or written.startswith(("./", "../", "/", "~", "$")):
        return False
    has_root = registry.root is not None and registry.root.at(("metadata", "pluginRoot")) is not None
    return not (listed.holds == "plugin" and has_root)
