"""A dependency has an unknown type, no `spec`, or a malformed range, package or API.

Whatever loads the skill cannot tell what it needs. The types are file, skill, package, api and config. A
range for a skill or a plugin is npm-style, such as `^1.2` or `>=1.0 <2`. For a package and an API only the
form is checked; nothing is looked up.

## Setup

```markdown skills/ropes/SKILL.md
---
name: ropes
description: Picks a rope for a load.
---
```

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
dependencies:
  - {type: skil, spec: ropes}
---
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
dependencies:
  - {type: skill, spec: ropes}
---
```
"""

from skill_lint.api import Located, Problem, Problems, Repository, did_you_mean, pattern, quoted, repository_rule
from skill_lint.toolkit import Dependency, listed, nearest, parse_range

_TYPES = ("file", "skill", "package", "api", "config")
_PACKAGE = pattern(r"@?\w[\w.:/+-]*|\w[\w+.-]*://\S+|\w[\w.-]*\s?[(;].+")
_PACKAGE_RANGE = pattern(r"(?:(?:[<>]=?|[=!~]=|===|[=^~])?\s{0,4}+[\w*][\w.*+!:/#@-]*+[\s,|-]*+)*+(?:;.*)?")
_API = pattern(r"\w[\w+.-]*://[^\s/]\S*|[\w$/{][^:]*(?::(?!/)[^:]*)?")


@repository_rule("graph/invalid-dependency", "error")
def check(repository: Repository) -> Problems:
    for vertex in repository.graph.vertices:
        for dependency, _ in repository.graph.dependencies(vertex):
            # Other tools have types of their own in the frontmatter of Agent Skills.
            is_harness = vertex.harness is not None or vertex.member.entry is not None
            if fault := _fault(dependency, is_harness):
                place, message, advice = fault
                yield Problem(message, place.span, advice, place.path)


def _fault(dependency: Dependency, is_harness: bool) -> tuple[Located, str, str] | None:
    kind, name, wanted = dependency.type, dependency.name, dependency.range
    if kind in ("skill", "plugin") and wanted and parse_range(wanted) is None:
        message = f"{quoted(wanted)} is not a version range, so no version of {quoted(name)} can be chosen."
        return dependency.range_place, message, "Write an npm-style range, such as `^1.2` or `>=1.0 <2`."
    if not dependency.is_typed or kind in ("plugin", "other"):
        return None
    if kind not in _TYPES:
        if not is_harness and not nearest(kind, _TYPES):
            return None
        message = f"{quoted(kind)} is not a type of dependency, so this one is never checked or loaded."
        advice = did_you_mean(kind, _TYPES) or f"Use {listed(map(quoted, _TYPES), 'or')}."
        return dependency.type_place or dependency.place, message, advice
    if not name:
        return dependency.place, f"This {kind} dependency has no `spec`, so it names nothing.", "Add a `spec`."
    written = quoted(dependency.place.node.raw)
    if kind == "package" and not (_PACKAGE.fullmatch(name) and _PACKAGE_RANGE.fullmatch(wanted)):
        message = f"{written} is not a package name with an optional version, so it cannot be installed."
        return dependency.place, message, "Write it as an installer would take it, such as `requests>=2.31`."
    if kind == "api" and not _API.fullmatch(name):
        return (
            dependency.place,
            f"{written} is neither the name nor the address of an API.",
            "Give a name or a whole URL.",
        )
    return None
