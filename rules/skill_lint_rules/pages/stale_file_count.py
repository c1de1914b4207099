"""A page miscounts the reference files of a skill or a plugin.

"7 reference files" is about the skill or plugin that its line links to, or else the one that the page presents. In a
drawn tree, a number beside `references/` counts that folder if it stands alone, or before "files" or "references". Any
fair way of counting is accepted: with or without subfolders, an index or files of another type. A number that is far
off is taken to be about something else.

## Setup

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---

See [bends](references/bends.md), [hitches](references/hitches.md) and [loops](references/loops.md).
```

```markdown skills/knots/references/bends.md
A bend joins two ropes.
```

```markdown skills/knots/references/hitches.md
A hitch ties a rope to a post.
```

```markdown skills/knots/references/loops.md
A loop does not slip.
```

## Bad

```markdown README.md
- [knots](skills/knots) comes with 2 reference files.
```

## Good

```markdown README.md
- [knots](skills/knots) comes with 3 reference files.
```
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from skill_lint.api import Document, Fact, Problem, Problems, Repository, Role, Span, pattern, quoted, repository_rule
from skill_lint.toolkit import paths, span_at
from skill_lint_rules.pages._catalogue import is_general
from skill_lint_rules.pages._claims import NUMBER, is_current, plain
from skill_lint_rules.pages._entries import TARGET
from skill_lint_rules.pages._records import is_of_the_past
from skill_lint_rules.pages._stock import Stock
from skill_lint_rules.pages._trees import drawn_trees

_LINE_OF_REFERENCES = pattern(r"(?im)^[^\r\n]{0,999}? reference[^\r\n]*+")
_REFERENCES = pattern(r"(?i) ++(?:[a-z-]++ )??reference(?:s|(?: (?:file|doc|document|guide)s))\b(?! (?:to|per|each)\b)")
_NOUNS = pattern(r"(?i) *+(?P<alone>\))|(?: [a-z-]++){1,4}")
_INDEXES = ("readme", "index", "claude", "agents")


class _Claim(NamedTuple):
    """`folder` is as a tree draws it. Without one, the claim is about references, and its line links to `targets`."""

    span: Span
    folder: str = ""
    targets: tuple[str, ...] = ()
    is_lead: bool = False


def _claims(document: Document) -> list[_Claim]:
    if not is_general(document.path) or is_of_the_past(document):
        return []
    return [claim for claim in (*_of_trees(document), *_of_references(document)) if is_current(document, claim.span)]


def _of_trees(document: Document) -> Iterator[_Claim]:
    for line in (line for tree in drawn_trees(document) for line in tree if line.names[-1].endswith("references/")):
        end = line.with_remark.end
        numbers = list(NUMBER.finditer(document.text, line.span.end, end))
        if len(numbers) == 1 and (nouns := _NOUNS.match(document.text, numbers[0].end(), end)):
            is_alone = nouns["alone"] and document.text[numbers[0].start() - 1] == "("
            if is_alone or not {"files", "references"}.isdisjoint(nouns[0].lower().split()):
                yield _Claim(Span(*numbers[0].span()), ("".join(line.parts) or line.top).strip("/"))


def _of_references(document: Document) -> Iterator[_Claim]:
    for line in _LINE_OF_REFERENCES.finditer(document.text, document.body.start):
        text = plain(line[0])
        numbers = [number for number in NUMBER.finditer(text) if _REFERENCES.match(text, number.end())]
        if len(numbers) == 1 and not span_at(document.verbatim, line.start()):
            section = document.section_at(line.start())
            is_lead = section is None or section.heading.level == 1
            yield _Claim(Span(*numbers[0].span()).shift(line.start()), "", tuple(TARGET.findall(line[0])), is_lead)


_CLAIMS = Fact("pages/file-claims", (Role.PAGE, Role.MEMORY, Role.DOCUMENTATION), _claims)


@repository_rule("pages/stale-file-count", "warning", facts=(_CLAIMS,))
def check(repository: Repository) -> Problems:
    for path in repository.files(_CLAIMS.roles):
        for claim in repository.fact(_CLAIMS, path):
            folders, least = _drawn(repository, path, claim) if claim.folder else _references(repository, path, claim)
            files = [file for folder in folders for file in repository.listing.files_below(folder)]
            main = [
                file for file in files if paths.stem(file).lower() not in _INDEXES and paths.name(file)[0] not in "._"
            ]
            number = int(repository.source(path).slice(claim.span))
            if least * len(main) <= number <= len(main) / least and number not in _tallies(folders, files, main):
                where = f"{quoted(folders[0])} has" if len(folders) == 1 else "the `references` folders have"
                yield Problem(
                    f"The text counts {number} files, and {where} {len(main)}.",
                    claim.span,
                    f"Write {len(main)}, or leave the number out.",
                    path,
                )


def _drawn(repository: Repository, path: str, claim: _Claim) -> tuple[list[str], float]:
    """The folder, with the least share of its files that the number may be."""
    folder = paths.join(paths.parent(path), claim.folder)
    return [folder] * repository.listing.is_folder(folder), 1 / 2


def _references(repository: Repository, path: str, claim: _Claim) -> tuple[list[str], float]:
    """The folders, with the least share of their files that the number may be."""
    stock = repository.derived(Stock)
    places = {repository.target(path, target).path for target in claim.targets}
    linked = {place for each in places for place in (each, paths.parent(each)) if stock.at(place)}
    home = min(linked, default=paths.parent(path))
    folders = [each for each in repository.listing.folders_named("references") if paths.is_within(each, home)]
    folders = [each for each in folders if stock.at(paths.parent(each)) or paths.parent(each) == home]
    if len(linked) > 1 or (not linked and any("://" in target for target in claim.targets)):
        return [], 1
    if linked or claim.is_lead:
        return folders, 1 / 2
    # Below the opening, several numbers are those of parts or of earlier releases.
    others = (each for each in repository.fact(_CLAIMS, path) if not (each.folder or each.targets))
    if len({repository.source(path).slice(each.span) for each in others}) > 1:
        return [], 1
    return folders, 2 / 3 if folders == [paths.join(home, "references")] else 0.95


def _tallies(folders: list[str], files: list[str], main: list[str]) -> set[int]:
    found = set()
    for way in (files, main):
        direct = [file for file in way if paths.parent(file) in folders]
        inner = {paths.relative(file, folders[0]).partition("/")[0] for file in way} if len(folders) == 1 else set()
        found |= {len(way), len(direct), len(way) - len(direct), len(inner), len(inner) - len(direct)}
        found |= {len({paths.name(file).partition(".")[0] for file in way}), *Counter(map(paths.parent, way)).values()}
        found.update(n for each in (way, direct) for n in Counter(file.rpartition(".")[2] for file in each).values())
    return found
