"""A link leads to a file that does not exist.

The agent follows it into nothing and carries on without what it was meant to read. Inline links, reference definitions,
images and HTML all count. A target may start at its own file, at the skill's folder, or at `{baseDir}`,
`${CLAUDE_SKILL_DIR}` or `${CLAUDE_PLUGIN_ROOT}`. A start at the skill's folder is dead on the rendered page, so it is a
warning where it climbs with `../` or most links of the skill's inner pages start at their own file.

It is an error in a file that the agent is led to, if the target is plainly meant to ship: it lies elsewhere in the
repository, its folder exists, or it is a skill or a skill's page. Any other is a warning. A link that is probably not
meant to resolve here is info: one in a log or a dated entry, a template, a form, a quotation, a sample, a test's input
or an imported manual, one in a page between tags such as `<report_template>` or between two broken fences, one in a
mirror that is right in its original, a route such as `/quickstart`, a picture or a licence that a reference lacks, or a
build's output. A target that git ignores is never an error. The unsafe fix follows a rename that git knows, another
separator, or the same file name elsewhere, but not out of a skill that is installed alone. A similar name is only a
hint.

## Setup

```markdown skills/knots/references/hitches.md
# Hitches

## Clove hitch
```

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---

Read [the hitches](docs/hitches.md).
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---

Read [the hitches](references/hitches.md).
```
"""

from skill_lint.api import (
    ENTRY_ROLES,
    Edit,
    Fix,
    Problem,
    Problems,
    Repository,
    Role,
    Severity,
    Span,
    pattern,
    quoted,
    unsafe_fix,
)
from skill_lint.toolkit import (
    RESOURCES,
    SURROUNDING_ROLES,
    LinkTarget,
    folder_rule,
    is_ignored,
    listed,
    paths,
    project_of,
)
from skill_lint_rules._audience import is_sample
from skill_lint_rules._moves import look_alike, move_as_cause, namesakes
from skill_lint_rules.links._context import is_not_needed
from skill_lint_rules.links._dead import DeadLink, dead_links, has_suffix
from skill_lint_rules.links._links import LINKS, as_target, followed_links

_CURLY = "“”"
_WEB_ADDRESS = pattern(r"[\w.-]+\.(?:com|org|net|io|dev|ai|gov|edu)(?:/|$)|[^/@]+@[^/@]+$")


@folder_rule("links/missing-file", "error", facts=(LINKS,), fixable="unsafe")
def check(repository: Repository) -> Problems:
    for dead in repository.derived_here(dead_links):
        (path, link, target, _), found = dead.followed, dead.found
        message = f"{quoted(link.written.partition('#')[0])} does not exist, so the link leads nowhere."
        if (bare := link.written.strip(_CURLY)) and link.written[0] in _CURLY and link.written[-1] in _CURLY:
            message = f"The quotation marks round {quoted(bare)} are curly, so they become part of the address."
            yield Problem(message, link.span, "Use straight ones.", path, severity="warning")
            continue
        if dead.resolves_from is not None:
            start = quoted(dead.resolves_from) if dead.resolves_from else "the repository's root"
            message = f"{quoted(target.relative)} resolves only from {start}, not from this file."
        yield Problem(
            message,
            link.span,
            f"{_advice(repository, dead)} {dead.doubt}",
            path,
            fix=_fix(repository, dead, found) if found and not dead.doubt else None,
            severity=_severity(repository, dead),
            cause=move_as_cause(repository, target.path, found),
        )


def _severity(repository: Repository, dead: DeadLink) -> Severity | None:
    path, link, target, _ = dead.followed
    if dead.doubt or (dead.resolves_from is not None and dead.resolves_from == project_of(path)):
        return "info"
    if dead.resolves_from is not None:
        # The agent that reads a memory file works from the root.
        return "info" if repository.role(path) is Role.MEMORY else "warning"
    if not dead.found and not has_suffix(target.relative) and not target.relative.endswith("/"):
        return "warning" if repository.role(path) in ENTRY_ROLES or _is_to_a_sibling(repository, dead) else "info"
    role = repository.role(path)
    if role in (Role.DOCUMENTATION, *SURROUNDING_ROLES) or is_sample(path, role, repository.folder_of(path)):
        return "warning"
    if is_ignored(repository, target.path):
        return "warning"
    is_sure = _is_surely_shipped(repository, path, target)
    return None if dead.found or (is_sure and not is_not_needed(repository.source(path).text, link.span)) else "warning"


def _is_to_a_sibling(repository: Repository, dead: DeadLink) -> bool:
    """A link with no ending may be a route, but not among links to the folders beside its target."""
    path, _, target, _ = dead.followed
    return (path, paths.parent(target.path)) in repository.derived_here(_homes_of_linked_folders)


def _homes_of_linked_folders(repository: Repository) -> set[tuple[str, str]]:
    links = repository.derived_here(followed_links)
    return {(path, paths.parent(target.path)) for path, _, target, _ in links if target.status == "folder"}


def _is_surely_shipped(repository: Repository, path: str, target: LinkTarget) -> bool:
    """Else it may be something that a run writes, or that the user's project has."""
    home, parts = repository.folder_of(path), paths.join("", target.relative).split("/")
    if target.prefix not in ("", "/") or "SKILL.md" in parts or not set(parts).isdisjoint(RESOURCES):
        return True
    if repository.listing.is_folder(paths.parent(target.path)):
        # A command has no folder of its own, so a bare name says little.
        return home is not None or len(parts) > 1
    return home is not None and paths.is_within(target.path, home) and target.path.endswith(".md")


def _spelling(dead: DeadLink, place: str) -> str:
    target = dead.followed.target
    relative = paths.relative(place, target.bases[0])
    dot = "./" * (target.relative.startswith("./") and not relative.startswith("../"))
    return target.prefix + dot + relative + "/" * target.relative.endswith("/")


def _advice(repository: Repository, dead: DeadLink) -> str:
    path, _, target, _ = dead.followed
    if dead.found:
        return f"It is at {quoted(_spelling(dead, dead.found), 160)}."
    alike = look_alike(repository, target.path)
    if hints := [alike] if alike else namesakes(repository, target.path, path)[:3]:
        return f"Did you mean {listed((quoted(_spelling(dead, hint), 160) for hint in hints), 'or')}?"
    if _WEB_ADDRESS.match(target.relative):
        return "Start a web address with `https://`, and a mail address with `mailto:`."
    if is_ignored(repository, target.path) and not dead.doubt:
        return "Git ignores it, so no clone has it. Check it in, or remove the link."
    return "Add the file, or correct or remove the link."


def _fix(repository: Repository, dead: DeadLink, found: str) -> Fix | None:
    """A link's text that repeats its path changes with it."""
    path, link, target, _ = dead.followed
    new, old = _spelling(dead, found), target.prefix + target.relative
    if target.prefix and not paths.is_within(found, target.bases[0]):
        return None
    # A skill is installed alone, so a link out of it would work only here. The file may have to be copied in instead.
    home = repository.folder_of(path)
    is_left_behind = not repository.folder_of(found) or project_of(found) is not None
    if home and project_of(path) is None and paths.is_within(target.path, home) and is_left_behind:
        return None
    edits = [Edit(link.address, target.prefix + as_target(new.removeprefix(target.prefix)))]
    for tick in ("", "`"):
        label = f"[{tick}{old}{tick}]("
        if "/" in old.removeprefix("./") and repository.source(path).text.endswith(label, 0, link.span.start):
            start = link.span.start - len(label) + len(tick) + 1
            edits.append(Edit(Span(start, start + len(old)), new))
    return unsafe_fix(f"Link to {quoted(new)}", *edits)
