"""A plugin reaches its own file by a path that is right only in its repository.

An installed plugin lies in a cache, and the agent works in the user's project. A skill is told its own folder, and
nothing else; a command or a subagent is told no folder at all. So a path from the plugin's root is not found.

It is a warning for a script that a command line runs, and for a skill's page that a command or a subagent is to read,
or links to from the plugin's root, and for a page that a skill names in `references/` and that only the plugin's root
has. It is info in a file that uses the plugin's variable elsewhere, for a page in brackets or in a quotation, and for
scripts outside the skills of a repository that is itself the plugin, which may be for its maintainers. So is a
`SKILL.md` that the file also calls as `plugin:skill`, or names in brackets as its caller.

## Setup

```json plugins/rope/.claude-plugin/plugin.json
{"name": "rope"}
```

```sh plugins/rope/scripts/tie.sh
echo bowline
```

## Bad

```markdown plugins/rope/skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---

Run `sh scripts/tie.sh`.
```

## Good

```markdown plugins/rope/skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---

Run `sh ${CLAUDE_PLUGIN_ROOT}/scripts/tie.sh`.
```
"""

from collections.abc import Iterator
from itertools import groupby

from skill_lint.api import (
    ENTRY_ROLES,
    Edit,
    Problem,
    Problems,
    Related,
    Repository,
    Role,
    Span,
    pattern,
    quoted,
    unsafe_fix,
)
from skill_lint.toolkit import Cause, LinkTarget, MeantHosts, folder_rule, folders, paths, project_of
from skill_lint_rules.links._context import is_in_quotation
from skill_lint_rules.links._links import LINKS, followed_links
from skill_lint_rules.links._mentions import MENTIONS, PathMention, first_folder, followed_mentions

# The author has thought about where the plugin lies.
_FINDS_ITSELF = pattern(r"(?i)PLUGIN[_ -](?:ROOT|DIR)|\*\*/[\w-]++/|\{baseDir\}|SKILL[_-](?:DIR|PATH)")
_CALLED = pattern(r"(?<![\w/-])[\w-]++:([\w-]++)")
_MOST_NOTES = 20
_LONGEST_WRAPPER = 2500


@folder_rule("links/plugin-relative-path", "warning", facts=(MENTIONS, LINKS), fixable="unsafe")
def check(repository: Repository) -> Problems:
    named = [*repository.derived_here(followed_mentions), *_links_from_the_root(repository)]
    for path, mentions in groupby(sorted(named, key=lambda each: (each[0], each[1].span)), lambda each: each[0]):
        plugin = repository.plugin_of(path)
        if plugin is None or not _is_installed(repository, path, plugin):
            continue
        text = repository.source(path).text
        lost = {
            mention.span: target.path
            for _, mention, target in mentions
            if _is_needed(repository, path, mention, target)
            and _starts_above(repository, path, target)
            and paths.is_within(target.path, plugin)
            and text[mention.span.start - 1] != "/"  # after the author's own variable
        }
        if not lost:
            continue
        shipped = {
            span: place
            for span, place in lost.items()
            if plugin or place.startswith(("skills/", "references/")) or repository.folder_of(place)
        }
        needed = {
            span: place
            for span, place in shipped.items()
            if not _is_aside(text, span) and not _is_pointer(repository, path, span, place)
        }
        edits = [Edit(span, _once_installed(repository, path, place)) for span, place in (needed or lost).items()]
        is_sure = bool(needed) and not _FINDS_ITSELF.search(text)
        yield Problem(
            f"{quoted(text[slice(*edits[0].span)])} is a file of the plugin, and is not found from the user's project.",
            edits[0].span,
            f"Write {quoted(edits[0].text, 160)}.",
            path,
            tuple(Related("Also here.", edit.span) for edit in edits[1:_MOST_NOTES]),
            unsafe_fix("Correct where the paths start", *edits) if is_sure else None,
            None if is_sure else "info",
            cause=Cause(
                "Paths to a plugin's files are looked for in the user's project.",
                "Start them at `${CLAUDE_SKILL_DIR}` or `${CLAUDE_PLUGIN_ROOT}`.",
            ),
        )


def _links_from_the_root(repository: Repository) -> Iterator[tuple[str, PathMention, LinkTarget]]:
    """Such a link in a command or a subagent works neither for the agent nor on the rendered page."""
    for path, link, target, _ in repository.derived_here(followed_links):
        is_beside = paths.join(paths.parent(path), target.relative) == target.path
        if target.relative and not is_beside and repository.role(path) in (Role.COMMAND, Role.SUBAGENT):
            yield path, PathMention(target.relative, link.address, "linked"), target


def _is_installed(repository: Repository, path: str, plugin: str) -> bool:
    """Whether Claude Code loads the file from its cache."""
    is_claudes = repository.layout.is_claude_plugin(plugin)
    is_loaded = repository.role(path) in ENTRY_ROLES and path not in repository.listing.symlinks
    inner, manifest = paths.relative(path, plugin).split("/"), paths.join(plugin, ".claude-plugin/plugin.json")
    if inner[0] == "skills" and len(inner) > 3 and repository.listing.is_file(manifest):
        # A skill in a subfolder loads only if the manifest leads there.
        is_loaded &= inner[1] in repository.source(manifest).text
    return is_claudes and is_loaded and project_of(path) is None


def _is_needed(repository: Repository, path: str, mention: PathMention, target: LinkTarget) -> bool:
    written, is_prose = mention.written, mention.use in ("named", "listed")
    if not set(written.split("/")).isdisjoint(folders.TESTS):
        return False  # Maintainers run those, in the repository.
    if mention.use == "linked":
        return repository.role(path) is not Role.SKILL
    if not written.endswith(".md"):
        return mention.use == "run" or (is_prose and written.startswith("./") and written.endswith((".py", ".sh")))
    # A long file stands on its own, and may name a skill only as further reading.
    parts, is_wrapper = written.split("/"), len(repository.source(path).text) < _LONGEST_WRAPPER
    is_read = not {"references", "reference"}.isdisjoint(parts) or (is_wrapper and "skills" in parts)
    if repository.role(path) is Role.SKILL:
        is_read = first_folder(target) == "references"  # The agent looks for it in the skill.
    return is_read and is_prose


def _starts_above(repository: Repository, path: str, target: LinkTarget) -> bool:
    """Whether it resolves as written from the plugin's root or above, and not from the skill."""
    folder, relative = repository.folder_of(path), paths.join("", target.relative)
    if target.status != "file" or target.prefix or relative.startswith((".", "~")):
        return False
    is_from_skill = folder is not None and repository.listing.status(paths.join(folder, relative)) == "file"
    return f"/{target.path}".endswith(f"/{relative}") and not is_from_skill


def _is_aside(text: str, span: Span) -> bool:
    """A page in brackets or in a quotation is a source, or a message for the user."""
    is_enclosed = text[span.start - 1] in '("' and not text.endswith("](", 0, span.start)
    return text.endswith(".md", 0, span.end) and (is_enclosed or is_in_quotation(text, span))


def _is_pointer(repository: Repository, path: str, span: Span, place: str) -> bool:
    """A skill need not be opened if the file calls it by name, or is called by it and says so in brackets."""
    text, own, skill = repository.source(path).text, paths.stem(path), paths.name(paths.parent(place))
    if paths.name(place) != "SKILL.md" or skill == own:
        return False
    is_enclosed = text.endswith(("(`", "（`"), 0, span.start)
    return skill in _CALLED.findall(text) or (is_enclosed and own in _CALLED.findall(repository.source(place).text))


def _once_installed(repository: Repository, path: str, place: str) -> str:
    folder = repository.folder_of(path)
    if folder is not None and repository.role(path) is Role.SKILL and paths.is_within(place, folder):
        # Other hosts leave the variable empty, and all of them find a path from the skill's folder.
        is_claudes = [host.id for host in repository.derived(MeantHosts).of(path)] == ["claude-code"]
        return "${CLAUDE_SKILL_DIR}/" * is_claudes + paths.relative(place, folder)
    return "${CLAUDE_PLUGIN_ROOT}/" + paths.relative(place, repository.plugin_of(path) or "")
