"""A key of a registry is a near miss of a known one, or stands in the wrong place.

Hosts ignore unknown keys, so the setting silently has no effect. The wrong place is inside `author` or `components`.
Older versions of Claude Code even refuse a manifest or an entry with any unknown key. That is a warning if the key
gives a path to components, which are then not loaded, or is an entry's `source`, `strict` or `tags`, and else info.

The fix renames a key that has the same letters. It is unsafe because your own code may read it as it is.

## Setup

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```

## Bad

```json .claude-plugin/plugin.json
{"name": "sailing", "verison": "1.0.0"}
```

## Good

```json .claude-plugin/plugin.json
{"name": "sailing", "version": "1.0.0"}
```
"""

from functools import lru_cache

from skill_lint.api import Node, Problem, Problems, TaggedData, data_rule, pattern, quoted
from skill_lint.toolkit import has_same_letters, nearest, splices
from skill_lint_rules.registry._entries import optional_fix
from skill_lint_rules.registry._files import CATALOGUE, keyed_maps, shaped_files

# Where one of these is missing, registry/invalid-field says so.
_REQUIRED = ("name", "source", "owner", "plugins", "digest", "url", "files")
# Words of their own, however close to a known key.
_DISTINCT = frozenset(
    ("authors", "categories", "descriptions", "displayName", "display_name", "files", "input", "kinds", "license_url")
) | {"output", "paths", "repositories", "steps", "types", "versions", "quality_gate", "capability", "licenses"}
_DISTINCT |= {"example", "example_inputs", "example_outputs"}
# `category` is one too, but authors keep it in both places on purpose.
_OF_ENTRY = ("source", "strict", "tags")
_COMPONENTS = ("skills", "commands", "agents", "hooks", "mcpServers")
_OF_PLUGIN = ("version", "license", "keywords", *_COMPONENTS)
_COMPONENT_PATH = pattern(r"(?:\./)?(?:skills|commands|agents|hooks|tools|scripts|bin)/")


@data_rule("registry/misspelt-key", "warning", files=shaped_files, fixable="unsafe")
def check(file: TaggedData) -> Problems:
    root, (shape, _, use) = file.data.root, file.tag.partition(" ")
    assert root
    if shape == "claude-plugin":
        yield from _misplaced(root)
    for node, known in keyed_maps(root, shape) if use != CATALOGUE else ():
        for key, value in (pair for pair in node.pairs if pair[0].raw not in known):
            meant = None if key.raw in _DISTINCT else _meant(key.raw, tuple(known))
            if meant in _REQUIRED:
                continue
            if meant and not node.get(meant):
                splice = splices.replacement(file.data.source, key, meant) if has_same_letters(key.raw, meant) else None
                message = f"{quoted(key.raw)} is not a key of the format, so it is ignored."
                fix = optional_fix(f"Rename it to {quoted(meant)}", splice)
                yield Problem(message, key.span, f"Did you mean {quoted(meant)}?", fix=fix)
            elif shape.startswith("claude") and key.raw != "components":
                is_path = any(_COMPONENT_PATH.match(each.string or "") for each in value.walk())
                is_meant = is_path or (key.raw.startswith(_COMPONENTS) and bool(value.string))
                is_meant |= shape == "claude-plugin" and key.raw in _OF_ENTRY
                message = f"{quoted(key.raw)} has no effect here, and older versions of Claude Code refuse it."
                yield Problem(message, key.span, "Remove it.", severity=None if is_meant else "info")


def _misplaced(manifest: Node) -> Problems:
    for holder in ("author", "components"):
        for key, _ in node.pairs if (node := manifest.get(holder)) else ():
            if key.raw in _OF_PLUGIN and not manifest.get(key.raw):
                message = f"`{key.raw}` is inside `{holder}`, so it is ignored."
                yield Problem(message, key.span, "Move it to the top level, or remove it.")


@lru_cache(maxsize=1024)
def _meant(key: str, known: tuple[str, ...]) -> str | None:
    match = nearest(key, known, 0.83)
    # A longer key that holds a known one, such as `input_schema_id`, is another key.
    return None if match and abs(len(match) - len(key)) > 2 else match
