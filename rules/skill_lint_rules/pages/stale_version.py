"""A README gives another version than the plugin or the skill that it presents.

Read are a `version` badge, a line such as "Version: 1.2.0", a "v1.2.0" in or under the title or in a plugin's heading,
and the version column of a table of plugins or skills, unless the row starts with a date. A line under a plugin's
heading is about that plugin. Any version in a manifest, a marketplace, `package.json` or `SKILL.md` in the same folder
is accepted. With no plugin or skill there, the version of the only plugin below counts, or else the marketplace's own,
or that in a `VERSION` file.
The fix is unsafe. It is withheld where the page is ahead or the manifests disagree, and where a date, a link or words
go with the old number.

## Setup

```json .claude-plugin/plugin.json
{"name": "sailing", "version": "1.3.0"}
```

## Bad

```markdown README.md
**Version:** 1.2.0
```

## Good

```markdown README.md
**Version:** 1.3.0
```
"""

from collections import Counter

from skill_lint.api import (
    Document,
    Edit,
    Fact,
    Located,
    Problem,
    Problems,
    Related,
    Repository,
    Role,
    Source,
    Span,
    pattern,
    quoted,
    repository_rule,
    unsafe_fix,
)
from skill_lint.toolkit import HEADER, Cause, is_dated_row, parse_version, paths, rank, span_at, word_pattern
from skill_lint_rules.pages._catalogue import Catalogue, is_general
from skill_lint_rules.pages._entries import BLOCKS, headings_at
from skill_lint_rules.pages._stock import Stock
from skill_lint_rules.releases._versions import manifest_versions, stated_in_file

_NUMBER = pattern(r"[0-9]{1,4}+\.[0-9]{1,4}+(?:\.[0-9]{1,4}+)?+(?![\w+]|\.\w|--|-(?:alpha|beta|rc|dev))")
_LABEL = word_pattern(r"(?i)(?:/badge/<pages.version>-|^[ >*_-]*+<pages.version>(?:\*\*)? ?[:：][ *`\[]*+)v?\Z")
_OPENING = pattern(r"(?m)^(?:# [^\r\n]{1,80} \(?|[>*_ ]*+)v([0-9]{1,4}+\.[0-9]{1,4}+\.[0-9]{1,4}+)[)*_ ]*+\r?$")
_YEAR = pattern(r"(?<![%\w])20[0-9][0-9](?![0-9])")
_TOP = 300
_LOOK_BACK = 48
_MOST = 2


def _stated(document: Document) -> list[tuple[Span, str]]:
    """Each with the heading that it stands under, if that is not the title."""
    if not paths.name(document.path).lower().startswith("readme"):
        return []
    text, spans = document.text, []
    for number in _NUMBER.finditer(text, document.body.start):
        before = text[max(number.start() - _LOOK_BACK, 0) : number.start()].rpartition("\n")[2]
        is_stated = _LABEL.search(before) or (before == "**v" and text.startswith("** · ", number.end()))
        if is_stated and not span_at(document.verbatim, number.start()):
            spans.append(Span(*number.span()))
    opening = _OPENING.search(text, document.body.start, document.source.line_at(min(_TOP, len(text))).end)
    spans += [Span(*opening.span(1))] if opening else []
    return [(span, "".join(headings_at(document, span.start)[:1])) for span in spans]


_STATED = Fact("pages/versions", (Role.PAGE, Role.DOCUMENTATION), _stated)


@repository_rule("pages/stale-version", "warning", facts=(_STATED, BLOCKS, HEADER), fixable="unsafe")
def check(repository: Repository) -> Problems:
    for path in repository.files(_STATED.roles):
        stated, home = repository.fact(_STATED, path), paths.parent(path)
        under = Counter(heading for _, heading in stated)
        for span, heading in stated:
            plugin = repository.derived(Stock).plugin_named(heading, home)
            # Many lines of this form give the versions of parts, or of the past.
            is_alone = under[heading] == 1 if plugin else len(stated) <= _MOST
            if is_alone:
                yield from _compare(repository, path, span, plugin or home)
    for path in repository.files(BLOCKS.roles):
        blocks = [block for block in repository.fact(BLOCKS, path) if any(each.version for each in block.mentions)]
        for _, rows in Catalogue(repository, path, blocks).blocks if blocks and is_general(path) else ():
            for mention, item in rows.items():
                start = repository.source(path).text.find(mention.version, *mention.span)
                entry = repository.source(path).slice(mention.span)
                # The heading of a skill gives the release that brought it.
                is_logged = is_dated_row(entry) or (entry.startswith("#") and item.kind != "plugins")
                if start >= 0 and _NUMBER.fullmatch(mention.version) and not is_logged:
                    yield from _compare(repository, path, Span(start, start + len(mention.version)), item.place)


def _compare(repository: Repository, path: str, span: Span, folder: str) -> Problems:
    own, written = _own_versions(repository, folder), repository.source(path).slice(span)
    if not own:
        return
    right = own[0].node.raw
    if not any(_agrees(written, each) for each in (*(v.node.raw for v in own), *_other_versions(repository, folder))):
        is_behind = len({each.node.raw for each in own}) == 1 and rank(written) < rank(right)
        is_plain = is_behind and _NUMBER.fullmatch(right) and _stands_alone(repository.source(path), span)
        yield Problem(
            f"The page gives version {quoted(written)}, and {quoted(own[0].path)} says {quoted(right)}.",
            span,
            "Make the two agree.",
            path,
            (Related("The version is set here.", own[0].span, own[0].path),),
            unsafe_fix(f"Write {quoted(right)}", Edit(span, right)) if is_plain else None,
            cause=Cause(f"The version in {quoted(own[0].path)} is {quoted(right)}.", "Make the pages agree."),
        )


def _stands_alone(source: Source, span: Span) -> bool:
    """A date, a link to its tag or words about it belong to the old release, and would be wrong of the new one."""
    line = source.line_at(span.start)
    first, last = source.line_at(max(line.start - 1, 0)), source.line_at(min(line.end + 2, len(source.text)))
    after = source.text[span.end : line.end]
    is_described = not after.startswith("-") and any(map(str.isalpha, after.partition("|")[0]))
    is_dated = _YEAR.search(source.text, first.start, last.end)
    return not is_described and not is_dated and source.slice(line).count(source.slice(span)) == 1


def _own_versions(repository: Repository, folder: str) -> list[Located]:
    found = list(repository.derived(manifest_versions).get(folder, {}).values())
    if skill := repository.layout.skill_folders.get(folder):
        header = repository.fact(HEADER, skill).root
        found += (Located(skill, node) for node in (header.get("version"), header.at(("metadata", "version"))) if node)
    if not found and len(plugins := repository.derived(Stock).within(folder, "plugins")) == 1:
        found = list(repository.derived(manifest_versions).get(plugins[0].place, {}).values())
    if not found:
        markets = (each for each in repository.registries if each.kind == "marketplace" and each.base == folder)
        nodes = ((each.path, each.root.at(("metadata", "version"))) for each in markets if each.root)
        found = [Located(path, node) for path, node in nodes if node and node.raw != "1.0.0"]
    found = found or stated_in_file(repository, folder)
    # A commit's hash may serve as a version.
    return [each for each in found if "." in each.node.raw and parse_version(each.node.raw) is not None]


def _other_versions(repository: Repository, folder: str) -> list[str]:
    roots = [registry.root for registry in repository.registries if registry.base == folder]
    if repository.listing.is_file(package := paths.join(folder, "package.json")):
        roots.append(repository.data(package).root)
    nodes = (root.at(steps) for root in roots if root for steps in (("version",), ("metadata", "version")))
    return [node.raw for node in nodes if node] + [each.node.raw for each in stated_in_file(repository, folder)]


def _agrees(written: str, version: str) -> bool:
    """`1.2` stands for any 1.2.x."""
    one, other = (text.lstrip("v").partition("-")[0].partition("+")[0].split(".") for text in (written, version))
    return one[: len(other)] == other[: len(one)]
