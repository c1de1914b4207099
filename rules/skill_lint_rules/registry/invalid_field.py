"""A field of a registry is missing, has the wrong type, or has a value that is not allowed.

Each shape is held to its JSON Schema, which editors can use too. It is an error where the plugin or skill then does
not load, as for a marketplace name that is reserved for its host. What the host puts up with is a warning: a
malformed `author` in a manifest, an unknown kind and a priority outside 0 to 1000. So is a name that Cursor's schema
refuses. The form of another plugin's name or
version is info where it loads, and a warning under the strict profile. Unknown keys are allowed, and so is a
vocabulary of kinds or priorities that a whole registry keeps to.

A fault for which a host loses all the hooks, servers or settings of a file is reported here too. Fixes wrap events
in `hooks` and give a remote server its `type`.

## Setup

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```

## Bad

```json .claude-plugin/plugin.json
{"name": "sailing", "version": 1}
```

```json hooks/hooks.json
{"Stop": [{"hooks": [{"type": "command", "command": "date"}]}]}
```

## Good

```json .claude-plugin/plugin.json
{"name": "sailing", "version": "1.0.0"}
```
"""

from collections.abc import Iterator

from skill_lint.api import Node, Problem, Problems, Repository, TaggedData, data_rule, pattern, quoted
from skill_lint.toolkit import DECLARES, bundled_mismatches, declaring_files, nearest, refusals
from skill_lint_rules.registry._files import CATALOGUE, shaped_files
from skill_lint_rules.registry._manifests import RUN_SHAPES, Steps, judged_by_host

_TOLERATED = ("name", "version", "type", "category", "kind", "priority", "step")
_KIND_KEYS = ("type", "category", "kind")
# Each of the three keys has its own list, but a word from another's means the same.
_KINDS = ("harness", "main", "orchestrator", "router", "sub", "sub-skill", "sub-agent", "utility", "tool", "standalone")
_CURSOR_NAME = pattern(r"[a-z0-9.-]++")
_QUOTED = pattern(r"`([^`]+)`")


def _files(repository: Repository) -> dict[str, str]:
    return declaring_files(repository) | shaped_files(repository)


@data_rule("registry/invalid-field", "error", files=_files, fixable="both")
def check(file: TaggedData) -> Problems:
    yield from refusals(file.data, file.tag, file.settings)
    root, (shape, _, use) = file.data.root, file.tag.partition(" ")
    if not root or shape == DECLARES:
        return
    problems = list(_mismatches(root, shape, use))
    if shape in RUN_SHAPES:
        yield from judged_by_host(root, shape, problems, is_strict=file.settings.strict)
    else:
        yield from (problem for problem, _ in problems)
    name = root.get("name") if file.data.source.path.endswith(".cursor-plugin/plugin.json") else None
    if name and name.string and not _CURSOR_NAME.fullmatch(name.raw):
        message = f"`name` is {quoted(name.raw)}, which Cursor's schema for plugins refuses."
        advice = "Use lower-case letters, digits, dots and hyphens. `displayName` takes any text."
        yield Problem(message, name.span, advice, severity="warning")


def _mismatches(root: Node, shape: str, use: str) -> Iterator[tuple[Problem, Steps]]:
    # A host enforces the other shapes. These are conventions, read by the repository's own code.
    is_convention = shape in ("harness-registry", "skill-definition") or shape.startswith("other-")
    seen, own_words = set(), _own_vocabulary(root) if is_convention else ()
    for mismatch, keyword, steps in bundled_mismatches(root, f"{shape}.schema.json"):
        node = root.at(steps) or root
        key = steps[-1] if steps else ""
        # The keys of a catalogue of Agent Skills mean whatever its author likes.
        if (use == CATALOGUE and len(steps) > 1 and key != "version") or (mismatch.span, keyword) in seen:
            continue
        if is_convention and (key in own_words or (key in _KIND_KEYS and node.raw.replace("_", "-") in _KINDS)):
            continue
        seen.add((mismatch.span, keyword))
        message, advice = mismatch.message, mismatch.help
        if keyword == "contains":
            message = f"{quoted(key)} lacks `SKILL.md`, so installers reject the entry."
        elif keyword == "required":
            advice = _misspelling(node, advice)
        is_tolerated = keyword not in ("required", "type") and key in _TOLERATED and "index" not in shape
        is_minor = is_convention and keyword != "required" and len(steps) > (shape != "skill-definition")
        is_tolerated |= shape == "agent-plugin" and key == "extensions"  # Hosts read on without it.
        problem = Problem(message, mismatch.span, advice, severity="warning" if is_tolerated or is_minor else None)
        is_style = key == "version" and (use == CATALOGUE or (shape.startswith("other-") and keyword == "pattern"))
        yield problem._replace(severity="info") if is_style else problem, steps


def _own_vocabulary(root: Node) -> set[str]:
    """The keys that several entries fill with words, none of them the convention's: `category: finance`."""
    skills = root.get("skills")
    entries = (skills.items or [value for _, value in skills.pairs]) if skills else []
    found = set()
    for key in (*_KIND_KEYS, "priority"):
        values = [value for entry in entries if (value := entry.get(key))]
        words = {value.string or "" for value in values}
        are_own = (word[:1].isalpha() and word not in _KINDS and not nearest(word, _KINDS, 0.8) for word in words)
        if len(values) > 1 and all(are_own):
            found.add(key)
    return found


def _misspelling(node: Node, advice: str) -> str:
    for missing in _QUOTED.findall(advice):
        if written := nearest(missing, (key.raw for key, _ in node.pairs), 0.75):
            return f"{advice} Is {quoted(written)} a misspelling of {quoted(missing)}?"
    return advice
