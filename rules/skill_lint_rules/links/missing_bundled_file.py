"""The skill names a file of its own that it does not ship.

This covers paths outside links, such as `scripts/x.py` in a command or `references/y.md` in a sentence of any language.
They may start at the file, the skill, the plugin, the repository, another skill that the page names, or where an
earlier `cd` went. Examples, and files that the reader is told to create, are left alone. For a page in `references/`,
only the words next to it can show that.

It is a warning where something shows that the file is the skill's own: the path starts at a host's variable, at the
skill's name or at `references/`, the file lies elsewhere in the skill, or the skill has the folder and the page's other
paths into it work. Any other is info. So is one in a log, a sample, a quotation or a text about writing skills, and one
that git ignores or that an installer, a script or a copy may supply.

Correcting the case is safe. A first folder in capitals, as in `SCRIPTS/x.py`, may be a placeholder, so it is info and
has no fix. Following a file that moved is unsafe. A similar name is only a hint.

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

See `references/rope/hitches.md` before you choose.
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---

See `references/hitches.md` before you choose.
```
"""

from itertools import groupby
from operator import itemgetter

from skill_lint.api import ENTRY_ROLES, Edit, Problem, Problems, Repository, quoted, safe_fix, unsafe_fix
from skill_lint.toolkit import LinkTarget, folder_rule, paths, project_of
from skill_lint_rules._moves import look_alike, move_as_cause, moved, namesakes
from skill_lint_rules.links._context import is_in_history
from skill_lint_rules.links._elsewhere import doubt, starts_at_named_folder
from skill_lint_rules.links._links import spelt_otherwise, true_case
from skill_lint_rules.links._mentions import MENTIONS, PathMention, followed_mentions
from skill_lint_rules.links._ownership import is_own
from skill_lint_rules.links._page import LostPath, Page


@folder_rule("links/missing-bundled-file", "warning", facts=(MENTIONS,), fixable="both")
def check(repository: Repository) -> Problems:
    for path, named in groupby(repository.derived_here(followed_mentions), itemgetter(0)):
        mentions = [(mention, target) for _, mention, target in named]
        missing = [(mention, target) for mention, target in mentions if target.status == "missing"]
        if not missing:
            continue
        page = Page(repository, path, mentions)
        for mention, target in missing:
            if mention.written[0] != "~" and (actual := true_case(repository, target)):
                yield _wrong_case(page, mention, target, actual)
            elif not paths.leaves_root(target.path):
                found = moved(repository, target.path, repository.listing.resolve(path), target.relative)
                lost = LostPath(page, mention, target, found)
                if starts_at_named_folder(repository, lost):
                    continue
                why = doubt(repository, lost) if is_own(repository, lost) else "It may be a file of another project."
                if mention.use != "argument" or not why:
                    yield _missing(repository, lost, why)


def _wrong_case(page: Page, mention: PathMention, target: LinkTarget, actual: str) -> Problem:
    first, slash, _ = mention.written.partition("/")
    is_slot = not target.prefix and first.isupper() and not actual.startswith(first + slash)
    return Problem(
        f"{quoted(target.relative)} {spelt_otherwise(target, actual)}, so it is not found on Linux.",
        mention.span,
        f"Write {quoted(actual)}" + (f", unless {quoted(first)} is a placeholder." if is_slot else "."),
        page.path,
        fix=None if is_slot else safe_fix(f"Write {quoted(actual)}", Edit(mention.span, target.prefix + actual)),
        severity="info" if is_slot or is_in_history(page.text, mention.span.start) else None,
    )


def _missing(repository: Repository, lost: LostPath, why: str) -> Problem:
    path, (_, mention, target, found) = lost.page.path, lost
    advice, fix = "Add the file, or correct or remove the mention.", None
    if found:
        meant = _spelling(repository, path, target, found)
        advice = f"It is at {quoted(meant, 160)}."
        # After a `cd`, the path starts at a folder that is not known.
        is_placed = mention.use != "elsewhere"
        # Code that a reference only names may lie so in what the skill builds.
        is_built = mention.use == "named" and repository.role(path) not in ENTRY_ROLES and not found.endswith(".md")
        if not why and " " not in meant and is_placed and not (is_built and target.relative.startswith("../")):
            fix = unsafe_fix(f"Write {quoted(meant)}", Edit(mention.span, meant))
    elif hint := look_alike(repository, target.path) or next(iter(namesakes(repository, target.path, path)), None):
        advice = f"Did you mean {quoted(_spelling(repository, path, target, hint), 160)}?"
    return Problem(
        f"{quoted(mention.written.removeprefix(target.prefix))} does not exist, so the agent will not find it.",
        mention.span,
        f"{advice} {why}",
        path,
        fix=fix,
        severity="info" if why else None,
        cause=move_as_cause(repository, target.path, found),
    )


def _spelling(repository: Repository, path: str, target: LinkTarget, place: str) -> str:
    """In the style of the wrong path. Only the plugin's variable leads a command or a subagent to a file."""
    real = repository.listing.resolve(path)
    folder, plugin = repository.folder_of(real), repository.plugin_of(real)
    is_in_skill = folder is not None and paths.is_within(place, folder)
    if target.prefix:
        return target.prefix + paths.relative(place, target.bases[0])
    is_loaded = repository.layout.is_claude_plugin(plugin) and repository.role(real) in ENTRY_ROLES
    if plugin is not None and is_loaded and not is_in_skill and paths.is_within(place, plugin):
        return "${CLAUDE_PLUGIN_ROOT}/" + paths.relative(place, plugin)
    if target.relative.startswith("../"):
        return paths.relative(place, paths.parent(real))
    if (project := project_of(real)) is not None and not is_in_skill:
        return paths.relative(place, project)
    relative = paths.relative(place, folder or "")
    return "./" * (target.relative.startswith("./") and not relative.startswith("../")) + relative
