"""The skill tells the agent to run, read or see a file that it does not ship.

This covers paths outside links, such as `scripts/x.py` in a command or `references/y.md` in a sentence. They may
start at the file, the skill, the plugin or the repository. Examples, and files that the reader is told to create,
are left alone. A path that is only named, or that may belong to the user's own project, is info.

Correcting the case is safe. Moving to a file with a similar name is not, as it may do something else.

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

See `references/hitchs.md` before you choose.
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

from skill_lint.api import (
    SKILL_ROLES,
    Edit,
    Problem,
    Problems,
    Repository,
    quoted,
    safe_fix,
    unsafe_fix,
)
from skill_lint.model.folders import project_of
from skill_lint.model.targets import LinkTarget
from skill_lint.rulebook.rule import folder_rule
from skill_lint.text import paths
from skill_lint.text.words import word_list
from skill_lint_rules._audience import is_template_skill
from skill_lint_rules.links._links import true_case
from skill_lint_rules.links._mentions import MENTIONS, Mention, followed_mentions
from skill_lint_rules.links._near import near_files

_MOST_NAMESAKES = 50


@folder_rule("links/missing-bundled-file", "warning", facts=(MENTIONS,), fixable="both")
def check(repository: Repository) -> Problems:
    for path, mention, target in repository.derived_here(followed_mentions):
        if target.status != "missing":
            continue
        if actual := true_case(repository, target):
            yield Problem(
                f"{quoted(target.relative)} is spelt {quoted(actual)} on disk, so it is not found on Linux.",
                mention.span,
                f"Write {quoted(actual)}.",
                path,
                fix=safe_fix(f"Write {quoted(actual)}", Edit(mention.span, target.prefix + actual)),
            )
        elif target.prefix or not _belongs_to_another_skill(repository, path, target):
            yield from _report(repository, path, mention, target)


def _report(repository: Repository, path: str, mention: Mention, target: LinkTarget) -> Problems:
    base = target.bases[-1]
    missing = paths.join(base, target.relative)
    if paths.leaves_root(missing):
        return
    near = near_files(repository, path, missing)
    first = paths.join("", target.relative).partition("/")[0]
    has_folder = bool(target.prefix) or repository.listing.is_folder(paths.join(base, first))
    if not (mention.is_told or has_folder):
        return
    # Any project has scripts/ and templates/; references/ is a skill's own word.
    is_own = has_folder or first == "references" or (first == "assets" and repository.folder_of(path) is not None)
    is_own = (
        is_own or bool(near) or (repository.role(path) in SKILL_ROLES and _speaks_of_bundle(repository, path, mention))
    )
    # `tools/x.py` may be short for `src/app/tools/x.py`.
    is_own = is_own and (has_folder or not any(other.endswith(f"/{target.relative}") for other in near))
    is_own = (
        is_own and not is_template_skill(path) and (bool(target.prefix) or not _is_in_project(repository, path, target))
    )
    advice, fix = "Add the file, or correct or remove the mention.", None
    if len(near) == 1:
        meant = target.prefix + "./" * target.relative.startswith("./") + paths.relative(near[0], base)
        advice, fix = f"Did you mean {quoted(meant)}?", unsafe_fix(f"Write {quoted(meant)}", Edit(mention.span, meant))
    message = f"{quoted(target.relative)} does not exist, so the agent will not find it."
    yield Problem(message, mention.span, advice, path, fix=fix, severity=None if mention.is_told and is_own else "info")


def _is_in_project(repository: Repository, path: str, target: LinkTarget) -> bool:
    """As `scripts/seed.py` is, for a project's own skill, when the project has `backend/scripts/seed.py`."""
    if project_of(path) is None:
        return False
    ending = "/" + target.relative.lstrip("./")
    namesakes = repository.listing.named(paths.name(ending))[:_MOST_NAMESAKES]
    return any(other.endswith(ending) and project_of(other) is None for other in namesakes)


def _speaks_of_bundle(repository: Repository, path: str, mention: Mention) -> bool:
    before = repository.source(path).text[max(mention.span.start - 200, 0) : mention.span.start].lower()
    return any(words in before for words in word_list("mentions.bundled"))


def _belongs_to_another_skill(repository: Repository, path: str, target: LinkTarget) -> bool:
    """As in: the `knots` skill's `references/hitches.md`."""
    ending = "/" + target.relative.lstrip("./")
    namesakes = repository.listing.named(paths.name(ending))[:_MOST_NAMESAKES]
    owners = {other.removesuffix(ending) for other in namesakes} & repository.layout.skill_folders.keys()
    folder = repository.folder_of(path)
    if folder is None:
        return bool(owners)
    return any(name in repository.source(path).text for name in set(map(paths.name, owners)) - {paths.name(folder)})
