"""A page or a memory file gives a command to type, or a way to install a plugin, that does not exist.

Checked are `/plugin:command` with one of the repository's own plugins, a prefix that is no plugin's although the names
behind it are ours, and a `/command` that starts as most of ours do. Logs, plans, sentences about the past or the
future, and an old name beside its successor are left alone. A command that stands only inside sentences is info, except
on the front pages of the repository or a plugin.

Installing fails with a command that Claude Code lacks, such as `plugin add` or `/install`; with an address or a path
after `plugin install`; with a plugin or a marketplace under another name than the marketplace file gives it, unless the
page or the README adds another marketplace; and with `marketplace add` for a file's page on GitHub, or for this
repository when it has no such file. It fails with an option that `claude plugin` lacks, such as `--from`; with
`skills add --skill` for a folder's path, or for a skill that this repository lacks; and with `cp` or `ln` of a skill's
folder that is not here.

## Setup

```json .claude-plugin/plugin.json
{"name": "sailing"}
```

```markdown commands/tides.md
---
description: Reads the tide table.
---
```

## Bad

```markdown README.md
Run `/sailing:tide-table` before you leave.
```

## Good

```markdown README.md
Run `/sailing:tides` before you leave.
```
"""

from collections.abc import Iterator

from skill_lint.api import (
    Document,
    Fact,
    Problem,
    Problems,
    Repository,
    Role,
    Span,
    did_you_mean,
    pattern,
    quoted,
    repository_rule,
)
from skill_lint.toolkit import (
    HEADER,
    Callables,
    Cause,
    is_hedged,
    is_in_retrospect,
    is_placeholder,
    known_names,
    paths,
    span_at,
    word_pattern,
)
from skill_lint_rules.pages._entries import headings_at
from skill_lint_rules.pages._installs import INSTALLS, refusals
from skill_lint_rules.pages._picks import Pick, failures, find_picks
from skill_lint_rules.pages._records import is_of_the_past
from skill_lint_rules.pages._stock import Stock

_NAME = r"[a-z0-9]++(?:-[a-z0-9]++)*+"
_END = r"(?![\w/<{\[$*@-]|[.:][\w<{\[$*.]|:?…)"
_COMMAND = pattern(rf"/(?<![^\s`*\"(]/)({_NAME}(?::{_NAME})++|(?<=`/)[a-z0-9]++-{_NAME}){_END}")
_OTHER_TIME = word_pattern(r"(?i)\b(?:<catalogues.absent>|<pages.past>)\b|\bv[0-9]+\.[0-9]|🚧")
# What stands before a name that starts a line, an item or a cell.
_LEAD = pattern(r"(?:[^|]*+\|)*+[\W\d]*+")
_LONGEST_LINE = 1000
_FEWEST, _SHARE = 3, 0.75


def _typed(document: Document) -> list[Span]:
    spans = [Span(*found.span(1)) for found in _COMMAND.finditer(document.text)]
    return spans if spans and not is_of_the_past(document) else []


def _picks(document: Document) -> list[Pick]:
    picks = list(find_picks(document))
    return picks if picks and not is_of_the_past(document) else []


_TYPED = Fact("pages/typed", (Role.PAGE, Role.MEMORY), _typed)
_PICKS = Fact("pages/picks", (Role.PAGE,), _picks)


@repository_rule("pages/unknown-name", "warning", facts=(_TYPED, INSTALLS, _PICKS, HEADER))
def check(repository: Repository) -> Problems:
    for path in repository.files(_TYPED.roles):
        picks = repository.fact(_PICKS, path) if repository.role(path) is Role.PAGE else []
        installs = repository.fact(INSTALLS, path)
        if picks or installs:
            for problem in (*failures(repository, path, picks), *refusals(repository, installs)):
                yield problem._replace(path=path, cause=Cause(problem.message, problem.help))
        spans: dict[str, list[Span]] = {}
        for span in repository.fact(_TYPED, path):
            spans.setdefault(repository.source(path).slice(span), []).append(span)
        for name, fault, advice, remedy in _commands(repository, path, list(spans)):
            # One sentence that says it is gone explains the page's other mentions.
            if not any(_is_about_another_time(repository, path, span) for span in spans[name]):
                is_offered = any(_is_offered(repository, path, span) for span in spans[name])
                cause = Cause(fault, remedy or advice)
                for span in spans[name]:
                    problem = Problem(fault, span, advice, path, cause=cause)
                    yield problem if is_offered else problem._replace(severity="info")


def _is_offered(repository: Repository, path: str, span: Span) -> bool:
    """Notes for contributors and essays also name commands that should not exist, or might."""
    folder, source = paths.parent(path), repository.source(path)
    if repository.role(path) is Role.PAGE and (not folder or folder in repository.layout.plugins):
        return True
    start = source.line_at(span.start).start
    return span.start - start < _LONGEST_LINE and _LEAD.fullmatch(source.text, start, span.start) is not None


def _is_about_another_time(repository: Repository, path: str, span: Span) -> bool:
    """Whether its line or its headings put a name in the past or the future, or a comment hides it."""
    document = repository.document(path)
    titles, line = headings_at(document, span.start), document.source.slice(document.source.line_at(span.start))
    return (
        is_hedged(document.text, span)
        or is_in_retrospect(document, span, repository.derived(Callables).by_name)
        or span_at(document.comments, span.start) is not None
        or any(map(_OTHER_TIME.search, (*titles, line[:_LONGEST_LINE])))
    )


def _commands(repository: Repository, path: str, written: list[str]) -> Iterator[tuple[str, str, str, str]]:
    """Each unknown name, its fault, the advice, and a remedy if one serves several names."""
    for name in written:
        names, (prefix, _, bare) = repository.derived(Callables), name.partition(":")
        if name in names.by_name or is_placeholder(name) or name in known_names("commands"):
            continue
        if bare and prefix not in names.prefixes:
            family = [other.partition(":")[2] for other in written if other.startswith(f"{prefix}:")]
            ours = [each for each in family if each in names.by_name]
            is_known = prefix in known_names("prefixes") or prefix in known_names("plugins")
            if bare in ours and len(ours) >= max(_FEWEST, _SHARE * len(family)) and not is_known:
                right = names.full_name((*names.find(bare, path), *names.by_name[bare])[0])
                start = right.removesuffix(bare)
                remedy = f"Start them with {quoted(start)}." if start else "Leave the prefix out."
                fault = f"No plugin here is called {quoted(prefix)}, so its commands are not found."
                yield name, fault, f"Write {quoted('/' + right)}.", remedy
        elif (bare or _is_of_family(names, name)) and not _may_be_supplied(repository, name):
            fault = f"No skill or command here is called {quoted(name)}, so it is not found."
            if bare:
                fault = f"The plugin {quoted(prefix)} has no skill or command {quoted(bare)} to run."
            yield name, fault, did_you_mean(name, names.near.shortlist(name)) or "Correct the name, or remove it.", ""


def _may_be_supplied(repository: Repository, name: str) -> bool:
    """Behind a plugin's prefix, only a command in another host's form can answer."""
    prefix, _, last = name.rpartition(":")
    if last in repository.derived(Callables).out_of_sight:
        return True
    if prefix.partition(":")[0] in repository.graph.plugins.folders:
        return any(repository.listing.named(last + ending) for ending in (".toml", ".prompt.md"))
    return repository.derived(Stock).has_anything_named(last, is_command=False)


def _is_of_family(names: Callables, name: str) -> bool:
    return names.first_words[name.partition("-")[0]] >= max(_FEWEST, names.first_words.total() / 3)
