"""Small harnesses for the tests of schemas and gates."""

import json

from support import skill


def harness(main="", **steps):
    """An orchestrator that calls the steps in order. Each step is a dictionary of frontmatter keys."""
    calls = "".join(f'{number}. Invoke `Skill("sub-{name}")`.\n' for number, name in enumerate(steps, 1))
    lead, body = (main, "") if isinstance(main, dict) else ({}, main)
    files = {"skills/main.md": skill("tide-advisor", f"\n## Workflow\n\n{calls}\n{body}", _keys(lead))}
    return files | {f"skills/sub-{name}.md": skill(f"sub-{name}", "", _keys(keys)) for name, keys in steps.items()}


def _keys(keys):
    return "".join(f"{key}: {json.dumps(value)}\n" for key, value in keys.items())


def record(required=True, closed=False, **properties):
    """An object schema. A property is a schema, or the name of a type."""
    schemas = {name: {"type": each} if isinstance(each, str) else each for name, each in properties.items()}
    schema = {"type": "object", "properties": schemas, "required": list(schemas) if required else []}
    return schema | ({"additionalProperties": False} if closed else {})


def marked(repo, *select, **flags):
    """Each finding as its severity, the name of its rule and the text that it underlines."""
    found = []
    for finding in repo.lint(*select, **flags):
        place = finding.location
        line = repo.read(place.path).decode().splitlines()[place.line - 1]
        text = line[place.column - 1 : place.end_column - 1 if place.end_line == place.line else None]
        found.append(f"{finding.severity} {finding.rule.partition('/')[2]} {text}".strip())
    return found
