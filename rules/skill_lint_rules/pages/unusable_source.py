"""The README's install command does not say where to install from.

The repository's address is still a placeholder, or `npx skills` has lost its `add`, so whoever copies the command gets
an error. A placeholder is left alone if another command on the page gives a real address, or if it stands for a folder
on the reader's disk or for their own fork.

## Setup

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```

## Bad

```markdown README.md
    npx skills add <owner>/<repo>
```

## Good

```markdown README.md
    npx skills add harbour/sailing
```
"""

from skill_lint.api import MarkdownFile, Problem, Problems, Role, Span, file_rule, pattern, quoted
from skill_lint.toolkit import paths, span_at

_COMMAND = pattern(
    r"(?:plugins? marketplace add|(?P<clone>git clone)(?= https://github)|(?:npx|bunx) (?:-y )?skills(?:@latest)?"
    r"(?: add|(?P<bare>))) (?:-[gy] )*+(?P<source>(?:https?://[\w.]++/|git@[\w.]++:)?"
    r"(?P<owner>[^\s`/]++)(?P<rest>/[^\s`]++)?)"
)
_SLOT = pattern(r"(?i)[<{\[].*|your[-_]?(?:org|name|user|git|account|handle|team|company).*|owner|org|user(?:name)?")
_FORK = pattern(r"(?i)fork|template|contribut")
_ON_DISK = pattern(r"(?i)path|dir|folder|local|root")


@file_rule("pages/unusable-source", "warning", roles=(Role.PAGE,))
def check(file: MarkdownFile) -> Problems:
    document = file.document
    if paths.parent(document.path) or not document.path.lower().startswith("readme"):
        return
    commands = [each for each in _COMMAND.finditer(document.text) if span_at(document.verbatim, each.start())]
    addressed = [each for each in commands if each["rest"] and each["owner"][0].isalnum()]
    is_told = any(not _SLOT.fullmatch(each["owner"]) for each in addressed)
    for command in commands:
        source, span = quoted(command["source"]), Span(*command.span("source"))
        section = document.section_at(span.start)
        title = section and (section.parent if section.parent and section.parent.level > 1 else section.heading)
        is_of_fork = command["clone"] and _FORK.search(document.text, title.span.start if title else 0, span.end)
        if is_of_fork or span_at(document.comments, span.start):
            continue
        if command["bare"] is not None:
            if command in addressed:
                yield Problem(
                    f"`skills` has no command {source}, so nothing is installed.", span, "Put `add` before it."
                )
        elif not is_told and _SLOT.fullmatch(command["owner"]) and not _ON_DISK.search(command["owner"]):
            yield Problem(f"{source} is a placeholder, so the command fails.", span, "Write this repository's address.")
