"""A hook stands under an event that its host does not have.

It never fires. An event of another host that reads the same file is allowed. Add newer events under `hook-events`
of the host in the settings. The fix mends the case of the name, and is unsafe because the hook then starts to run.

## Setup

```json .claude-plugin/plugin.json
{"name": "sailing"}
```

## Bad

```json hooks/hooks.json
{"hooks": {"preToolUse": [{"hooks": [
  {"type": "command", "command": "date"}
]}]}}
```

## Good

```json hooks/hooks.json
{"hooks": {"PreToolUse": [{"hooks": [
  {"type": "command", "command": "date"}
]}]}}
```
"""

from skill_lint.api import Problems, Repository, repository_rule
from skill_lint.toolkit import HEADER, Components, component_facts


@repository_rule("hooks/unknown-event", "warning", facts=(HEADER,), fixable="unsafe")
def check(repository: Repository) -> Problems:
    facts = component_facts(repository.settings)
    for declaration, (problem, extent) in repository.derived(Components).flaws:
        if extent == "event" and declaration.reading.form != "frontmatter":
            name = repository.source(declaration.path).slice(problem.span).strip('"')
            if not any(name in facts[host].hook_events for host in declaration.other_hosts):
                yield problem._replace(path=declaration.path)
