"""A gate is used and never defined.

The agent is told to pass a check that nothing describes, or a scenario tests a gate that is gone. Uses are
looked for in a harness's skills, its registry and `tests/test-scenarios.md`. U1 to U6 are always defined. Where
a harness describes no gate at all, the ids in its registry count as its definitions, and so do looser forms
such as `Gate 1: ...` and the files that its orchestrator names.

## Setup

```markdown skills/main.md
---
name: tide-advisor
description: Advises when a causeway is safe to cross.
---

## Quality Gates

| Gate | Check |
| --- | --- |
| G1 | A crossing window is stated |
| G2 | Every height has a unit |
```

## Bad

```markdown tests/test-scenarios.md
# Scenarios

## Scenario 1: A spring tide

- **Gates:** U1-U6, G1, G3
```

## Good

```markdown tests/test-scenarios.md
# Scenarios

## Scenario 1: A spring tide

- **Gates:** U1-U6, G1, G2
```
"""

from collections.abc import Iterator

from skill_lint.api import Harness, Problem, Problems, Related, Repository, Span, pattern, quoted, repository_rule
from skill_lint.toolkit import listed, paths
from skill_lint_rules.gates._harness import gated, is_readable, listed_gates, markdown_files, swallowed
from skill_lint_rules.gates._loose import loosely_defined

# Where the words beside it do not settle it, `G7` is a gate only if its number is close to the defined ones.
_REACH = 2
_MOST_NAMED = 12
_ROW_OR_HEADING = pattern(r"(?m)^[|#*-][|#* ]{0,8}(G[\w-]{1,40})")


@repository_rule("gates/undefined-gate", "warning")
def check(repository: Repository) -> Problems:
    for harness in repository.derived(gated):
        defined = _defined(repository, harness)
        unknown = list(_unknown(repository, harness, defined))
        if not unknown or not is_readable(repository, harness):
            continue
        if defined <= repository.gates.universal.keys():
            defined |= loosely_defined(repository, harness)
        defined |= set(_ROW_OR_HEADING.findall(swallowed(repository, harness)))
        defined |= _defined_elsewhere(repository, harness, {name for _, _, names in unknown for name in names})
        places: dict[tuple[str, str], list[Span]] = {}
        for path, span, names in unknown:
            for name in (name for name in names if name not in defined):
                places.setdefault((path, name), []).append(span)
        yield from _problems(places, defined - repository.gates.universal.keys())


def _defined(repository: Repository, harness: Harness) -> set[str]:
    gates = repository.gates
    in_lists = list(listed_gates(repository, harness))
    written = [gate for member in harness.members for gate in gates.written(member)]
    described = {gate.id for gate in (*written, *gates.shared(harness))} | {gate.id for gate in in_lists if gate.text}
    has_text = described - {"", *gates.universal}
    return {*gates.universal, *described, *(() if has_text else (gate.id for gate in in_lists))} - {""}


def _unknown(repository: Repository, harness: Harness, defined: set[str]) -> Iterator[tuple[str, Span, list[str]]]:
    numbers = [int(name[1:]) for name in defined if name[0] == "G" and name[1:].isdecimal() and len(name) < 5]
    likely = {f"G{number + step}" for number in numbers for step in range(-_REACH, _REACH + 1)}
    for path in markdown_files(repository, harness):
        for use in repository.gates.mentions(path).uses:
            if names := [name for name in use.ids if name not in defined and (use.is_certain or name in likely)]:
                yield path, use.span, names
    for gate in listed_gates(repository, harness):
        if gate.id and gate.id not in defined:
            yield gate.path, gate.span, [gate.id]


def _defined_elsewhere(repository: Repository, harness: Harness, names: set[str]) -> set[str]:
    """In shared includes, references and the SKILL.md beside the harness."""
    scenarios = repository.gates.scenarios_file(harness)
    others = (path for path in repository.layout.roles if paths.is_within(path, harness.folder) and path != scenarios)
    letters = {name[:2] for name in names}
    likely = (path for path in others if any(start in repository.source(path).text for start in letters))
    return {gate.id for path in likely for gate in repository.gates.in_file(path) if gate.id}


def _problems(places: dict[tuple[str, str], list[Span]], own: set[str]) -> Iterator[Problem]:
    """One for each first use in a file, so a range with several unknown ids gives one."""
    first: dict[tuple[str, Span], list[str]] = {}
    for (path, name), spans in places.items():
        first.setdefault((path, spans[0]), []).append(name)
    known = sorted(own, key=lambda name: (len(name), name))
    hint = f" The harness defines {listed(known)} beside U1-U6." if 0 < len(known) <= _MOST_NAMED else ""
    for (path, span), names in first.items():
        subject = f"gate {quoted(names[0])} is" if len(names) == 1 else f"gates {quoted(', '.join(names))} are"
        yield Problem(
            f"The {subject} defined nowhere, so there is nothing to check.",
            span,
            f"Correct the id, or add it to the orchestrator's Quality Gates.{hint}",
            path,
            tuple(Related("also used here", other) for other in places[path, names[0]][1:_MOST_NAMED]),
        )
