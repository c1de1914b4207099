"""A link leads to a file that does not exist.

The agent follows it into nothing and carries on without what it was meant to read. Inline links, reference
definitions, images and HTML all count. A target may start at its own file, at the skill's folder, or at
`{baseDir}`, `${CLAUDE_SKILL_DIR}` or `${CLAUDE_PLUGIN_ROOT}`.

A template slot such as `{date}.md` is not a link to check. A link that is probably not meant to resolve here
is info: one in a template, an example or a page copied from a website, a route, or a build's output.
The fix is unsafe, because a file with a similar name may be about something else.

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

Read [the hitches](references/hitchs.md).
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
    Problem,
    Problems,
    Repository,
    Severity,
    pattern,
    quoted,
    unsafe_fix,
)
from skill_lint.model.folders import project_of
from skill_lint.rulebook.rule import folder_rule
from skill_lint.text import paths
from skill_lint.text.wording import listed
from skill_lint_rules._audience import is_copied_page, is_template_skill
from skill_lint_rules.links._context import has_example_words, has_stand_in_label, is_stand_in, sentence_before
from skill_lint_rules.links._links import LINKS, Followed, as_target, followed_links, true_case
from skill_lint_rules.links._near import near_files

_SUFFIX = pattern(r"\.[A-Za-z]\w{0,9}$")
_TEMPLATE_FILE = pattern(r"(?i)(?:^|/)(?:templates?|assets|fixtures|boilerplate)/|template[^/]{0,255}$")
_WEB_ADDRESS = pattern(r"[\w.-]+\.(?:com|org|net|io|dev|ai|gov|edu)(?:/|$)|[^/@]+@[^/@]+$")
# What a build, an install or the user makes, which a fresh clone lacks.
_NOT_CHECKED_IN = pattern(r"(?:^|/)(?:(?:node_modules|dist|\.venv|\.next)/|\.env(?:\.local)?$)")


@folder_rule("links/missing-file", "error", facts=(LINKS,), fixable="unsafe")
def check(repository: Repository) -> Problems:
    for followed in repository.derived_here(followed_links):
        if followed.target.status == "missing" and not true_case(repository, followed.target):
            yield from _report(repository, followed)


def _report(repository: Repository, followed: Followed) -> Problems:
    path, link, target, _ = followed
    project = project_of(path)
    places = (paths.join(base, target.relative) for base in (project or "", ""))
    from_root = next((place for place in places if repository.listing.status(place) in ("file", "folder")), "")
    if not target.prefix and from_root and ("/" in from_root or project is not None):
        near = [from_root]
        severity: Severity | None = "warning" if project is None else "info"
        message = f"{quoted(target.relative)} resolves only from the repository's root, not from this file or skill."
    else:
        near = near_files(repository, path, target.path)
        if not near and "/" not in target.relative and not _SUFFIX.search(target.relative):
            return  # a slot, as in [title](url)
        severity = _severity(repository, followed, is_near=bool(near))
        message = f"{quoted(link.written.partition('#')[0])} does not exist, so the link leads nowhere."
    choices = [target.prefix + paths.relative(other, target.bases[0]) for other in near[:3]]
    advice, fix = "Add the file, or correct or remove the link.", None
    if choices:
        advice = f"Did you mean {listed(map(quoted, choices), 'or')}?"
    elif _WEB_ADDRESS.match(target.relative):
        advice = "Start a web address with `https://`, and a mail address with `mailto:`."
    if len(choices) == 1:
        fix = unsafe_fix(f"Link to {quoted(choices[0])}", Edit(link.address, as_target(choices[0])))
    yield Problem(message, link.span, advice, path, fix=fix, severity=severity)


def _severity(repository: Repository, followed: Followed, *, is_near: bool) -> Severity | None:
    path, link, target, _ = followed
    text = repository.source(path).text
    if is_copied_page(repository.role(path), text):
        return "info"
    if is_near:
        return None
    if is_template_skill(path) or has_stand_in_label(text, link.span.start) or _NOT_CHECKED_IN.search(target.path):
        return "info"
    is_entry = repository.role(path) in ENTRY_ROLES
    is_route = target.prefix == "/" and repository.listing.status(target.path.partition("/")[0]) == "missing"
    is_template = not is_entry and _TEMPLATE_FILE.search(path[len(repository.folder_of(path) or "") :])
    if is_template or is_stand_in(target.relative) or (is_route and not (is_entry and target.path.endswith(".md"))):
        return "info"
    sentence = sentence_before(text, link.span.start).rpartition("[")[0]
    if has_example_words(sentence) and not repository.listing.is_folder(paths.parent(target.path)):
        return "info"
    if not _SUFFIX.search(target.relative) and not target.relative.endswith("/"):
        return "warning" if is_entry else "info"
    # A reference page copied from a documentation site keeps that site's own links.
    return "info" if not is_entry and target.path.endswith((".html", ".mdx", ".htm")) else None
