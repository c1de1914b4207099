"""A skill, a command or a subagent names one of the repository's own that is not there.

The host answers that the name is unknown, so the step is skipped or made up. Read are `/plugin:command`,
`Skill(name)`, `subagent_type`, a subagent's `skills`, a skill's `agent`, and a name that the text calls a skill or an
agent. A subagent that is called as a skill, or the reverse, is not found either.

A name counts as the repository's own if it has a plugin's prefix, resembles the other names, stands among names that
are here, or was here at the revision of `--since`. Any other may belong to a host or to someone else's plugin, and is
left alone. So is a sentence about the past, the future, or something that may be installed. It is info in a sample, a
log, a dated row or a list of old or planned names, beside its successor, and where the evidence is weak: a short
`plugin:name` that nothing calls a skill, a bare name that is unlike the others, a subagent's `/name` on a line that
also gives its plain name, or a call in a code block of a file whose other calls lead nowhere either. Info has no fix.

## Setup

```json .claude-plugin/plugin.json
{"name": "sailing"}
```

```markdown commands/tides.md
---
description: Reads the tide table.
---
```

## Bad

```markdown skills/crossing/SKILL.md
---
name: crossing
description: Plans a crossing.
---
Run `/sailing-kit:tides`, and then `/sailing:weather`.
```

## Good

```markdown skills/crossing/SKILL.md
---
name: crossing
description: Plans a crossing.
---
Run `/sailing:tides` first.
```
"""

from skill_lint.api import Edit, Problem, Problems, Repository, quoted, unsafe_fix
from skill_lint.toolkit import (
    NAME_USES,
    Callables,
    Cause,
    Ownership,
    Reference,
    Vertex,
    find_references,
    folded,
    folder_rule,
    name_at,
)
from skill_lint_rules._audience import is_shown_only

_NOUNS = {"skill": "skill or command", "subagent": "subagent", "": "skill, command or subagent"}
_WAYS = {"subagent": "Start it as a subagent, with `subagent_type`.", "": "Call it with the Skill tool."}


@folder_rule("graph/dangling-reference", "warning", facts=(NAME_USES,), fixable="unsafe")
def check(repository: Repository) -> Problems:
    references = repository.derived_here(find_references)
    ownership = Ownership(repository, references)
    dangling = list(filter(ownership.is_dangling, references))
    # `graph/unknown-skill` reports the calls that are edges of the graph.
    skills = {reference.source for reference in dangling if reference.source.kind == "skill"}
    taken = {(edge.path, edge.span) for skill in skills for edge in repository.graph.edges_from(skill)}
    # One certain use settles what the name means in its file.
    certain = {(each.path, each.name) for each in dangling if ownership.is_certain(each)}
    for reference in dangling:
        if (reference.path, reference.use.span) not in taken:
            problem = _problem(repository, reference, ownership.was_removed(reference))
            is_warning = (reference.path, reference.name) in certain and not is_shown_only(repository, reference.path)
            yield problem if is_warning else problem._replace(severity="info", fix=None)


def _problem(repository: Repository, reference: Reference, was_removed: bool) -> Problem:
    names, use, new, fix = repository.derived(Callables), reference.use, "", None
    name = quoted("/" * (use.form == "slash") + use.name)
    fault = f"{name} has been removed" if was_removed else f"No {_NOUNS[use.wanted]} here is called {name}"
    if reference.namesakes:
        kind = reference.namesakes[0].kind
        fault, advice = f"{quoted(use.name)} is a {kind}, not a {_NOUNS[use.wanted]}", _WAYS.get(kind, _WAYS[""])
    elif successor := _successor(repository, reference):
        new = names.full_name(successor) if ":" in use.name else successor.name
        advice = f"It is called {quoted(new)}."
        # Where a plugin's name cannot be typed, it is the plugin that needs another.
        fix = None if " " in new else unsafe_fix(f"Write {quoted(new)}", Edit(use.span, new))
    else:
        near = _suggestion(names, reference)
        advice = f"Did you mean {quoted(near)}?" if near else "Correct the name, or remove the reference."
    cause = Cause(f"{fault}.", advice)
    prefix, colon, _ = use.name.partition(":")
    if new and colon and prefix not in names.prefixes:
        remedy = f"Start them with {quoted(new.partition(':')[0] + ':')}." if ":" in new else "Leave it out."
        cause = Cause(f"Names start with {quoted(prefix + ':')}, which is no plugin's name.", remedy)
    return Problem(f"{fault}, so the reference leads nowhere.", use.span, advice, reference.path, fix=fix, cause=cause)


def _suggestion(names: Callables, reference: Reference) -> str | None:
    """A shared prefix would make any two names alike, so it is left out of the comparison."""
    near = names.near.nearest(reference.name.rpartition(":")[2])
    found = next(filter(reference.use.fits, names.find(near or "", reference.path)), None)
    if found is None:
        return None
    return names.full_name(found) if ":" in reference.name else found.name


def _successor(repository: Repository, reference: Reference) -> Vertex | None:
    """The only one that has the very same name under another prefix, or whose file git shows to have been renamed."""
    names, (prefix, _, bare) = repository.derived(Callables), reference.name.rpartition(":")
    fits = reference.use.fits
    found = [*filter(fits, names.by_name.get(bare, ()))] or [*filter(fits, repository.derived(_renamed).get(bare, ()))]
    if prefix in names.prefixes:
        # Many plugins have a `status`, so a plain word in another plugin is another command.
        found = [each for each in filter(names.plugins_of, found) if "-" in bare or prefix in names.plugins_of(each)]
    beside = [vertex for vertex in found if set(names.plugins_of(vertex)) & set(names.plugins_of(reference.source))]
    return (beside or found)[0] if len(beside or found) == 1 else None


def _renamed(repository: Repository) -> dict[str, set[Vertex]]:
    """By the names that they had."""
    renamed: dict[str, set[Vertex]] = {}
    for old, new in repository.workspace.renames.items():
        if vertex := repository.derived(Callables).by_path.get(new):
            renamed.setdefault(folded(name_at(old)), set()).add(vertex)
    return renamed
