"""A `CLAUDE_` variable is one that Claude Code does not fill in, so the path that it starts is wrong.

The name is invented, as `${CLAUDE_SKILL_ROOT}` is, or it lacks the braces without which it is not replaced. The shell
does not have these variables either. A variable that the text assigns, tests or explains is left alone.

## Setup

```sh skills/knots/scripts/tie.sh
echo bowline
```

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---

Run `sh ${CLAUDE_SKILL_ROOT}/scripts/tie.sh`.
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---

Run `sh ${CLAUDE_SKILL_DIR}/scripts/tie.sh`.
```
"""

from typing import NamedTuple

import skill_lint_schemas
from skill_lint.api import (
    Document,
    Edit,
    Fact,
    Problem,
    Problems,
    Related,
    Repository,
    Role,
    Span,
    did_you_mean,
    pattern,
    quoted,
    unsafe_fix,
)
from skill_lint.toolkit import folder_rule, paths
from skill_lint_rules.hosts._report import HOSTED_ROLES

_USE = pattern(r"(?<!\\)(?P<whole>\$(?:\{(?P<braced>CLAUDE_\w++)\}|(?P<bare>CLAUDE_\w++)))\"?(?P<rest>/[\w./-]*\w)?")
_PROVIDED = pattern(r"\b(CLAUDE_\w++)(?:=|:?-|:[=?])|-[nz] \"?\$\{?(CLAUDE_\w++)|`(CLAUDE_\w++)`")
# Names that can only be meant as the host's own.
_OF_THE_HOST = pattern(r"CLAUDE_(?:SKILLS?|PLUGINS?|PROJECT|COMMAND|AGENT)_(?:DIR|ROOT|PATH|HOME|BASE|FOLDER)\w*")


class UnsetVariable(NamedTuple):
    name: str
    span: Span
    rest: str


def _unset(document: Document) -> list[UnsetVariable]:
    text = document.text
    uses = list(_USE.finditer(text, document.body.start)) if "CLAUDE_" in text else []
    if not uses:
        return []
    known = skill_lint_schemas.load("known-names.json")
    provided = {*known["shell-variables"], *("".join(found.groups("")) for found in _PROVIDED.finditer(text))}
    return [
        UnsetVariable(name, Span(*use.span("whole")), use["rest"] or "")
        for use in uses
        if (name := use["braced"] or use["bare"]) not in provided and use["braced"] not in known["replaced-variables"]
    ]


UNSET = Fact("unset-variables", HOSTED_ROLES, _unset)


@folder_rule("hosts/unknown-variable", "warning", facts=(UNSET,), fixable="unsafe")
def check(repository: Repository) -> Problems:
    replaced = skill_lint_schemas.load("known-names.json")["replaced-variables"]
    for path in repository.files(HOSTED_ROLES):
        by_name: dict[str, list[tuple[UnsetVariable, str]]] = {}
        for use in repository.fact(UNSET, path):
            right = _variable_for(repository, path, use.rest)
            if right == use.name or (use.name not in replaced and (right or _OF_THE_HOST.fullmatch(use.name))):
                by_name.setdefault(use.name, []).append((use, right))
        for name, uses in by_name.items():
            (first, right), *rest = uses
            edits = [Edit(use.span, f"${{{own}}}") for use, own in uses if own]
            # Half a rename would leave the file at odds with itself.
            is_whole = name in replaced or repository.source(path).text.count(name) == len(edits)
            written = quoted(repository.source(path).slice(first.span))
            reason = "is replaced only with braces round its name" if name in replaced else "is set by no host"
            yield Problem(
                f"{written} {reason}, so the shell finds it empty.",
                first.span,
                f"Write `${{{right}}}`." if right else did_you_mean(name, replaced, 0),
                path,
                tuple(Related("Also here.", use.span) for use, _ in rest[:20]),
                unsafe_fix("Use the variable that is filled in", *edits) if edits and is_whole else None,
            )


def _variable_for(repository: Repository, path: str, rest: str) -> str:
    """The variable from which `rest` leads to a bundled file."""
    skill = paths.parent(path) if repository.role(path) is Role.SKILL else None
    homes = {"CLAUDE_SKILL_DIR": skill, "CLAUDE_PLUGIN_ROOT": repository.plugin_of(path)}
    found = (
        name
        for name, home in homes.items()
        if rest and home is not None and repository.listing.is_file(paths.join(home, rest))
    )
    return next(found, "")
