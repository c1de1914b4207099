"""A page or a memory file names a command to type, or a plugin to install, that is not here.

Checked are `/plugin:command` with one of the repository's own plugins, a prefix that is no plugin's although the names
behind it are ours, a `/command` that starts as most of ours do, and `plugin install NAME@MARKETPLACE` against the
repository's marketplace. Logs, plans, and sentences about the past or the future are left alone. A command that
stands only inside sentences is info, except on the front pages of the repository or a plugin.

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
    is_placeholder,
    known_names,
    paths,
    span_at,
    word_pattern,
)
from skill_lint_rules.pages._records import is_of_the_past
from skill_lint_rules.pages._stock import Stock

_NAME = r"[a-z0-9]++(?:-[a-z0-9]++)*+"
_END = r"(?![\w/<{\[$*@-]|[.:][\w<{\[$*.]|:?…)"
_COMMAND = pattern(rf"/(?<![^\s`*\"(]/)({_NAME}(?::{_NAME})++|(?<=`/)[a-z0-9]++-{_NAME}){_END}")
_INSTALL = pattern(rf"plugin install ({_NAME}@{_NAME}){_END}")
_ON_GITHUB = pattern(r"github\.com/[\w-]++/([\w-]++)")
_OTHER_TIME = word_pattern(r"(?i)\b(?:<catalogues.absent>|<pages.past>)\b|\bv[0-9]+\.[0-9]|🚧")
# What stands before a name that starts a line, an item or a cell.
_LEAD = pattern(r"(?:[^|]*+\|)*+[\W\d]*+")
_LONGEST_LINE = 1000
_FEWEST, _SHARE = 3, 0.75


def _typed(document: Document) -> list[Span]:
    spans = [Span(*found.span(1)) for form in (_COMMAND, _INSTALL) for found in form.finditer(document.text)]
    return spans if spans and not is_of_the_past(document) else []


_TYPED = Fact("pages/typed", (Role.PAGE, Role.MEMORY), _typed)


@repository_rule("pages/unknown-name", "warning", facts=(_TYPED, HEADER))
def check(repository: Repository) -> Problems:
    for path in repository.files(_TYPED.roles):
        spans: dict[str, list[Span]] = {}
        for span in repository.fact(_TYPED, path):
            spans.setdefault(repository.source(path).slice(span), []).append(span)
        commands, installs = ([name for name in spans if ("@" in name) == wanted] for wanted in (False, True))
        for name, fault, advice in (*_commands(repository, commands), *_installs(repository, installs)):
            # One sentence that says it is gone explains the page's other mentions.
            if not any(_is_about_another_time(repository.document(path), span) for span in spans[name]):
                is_offered = "@" in name or any(_is_offered(repository, path, span) for span in spans[name])
                for span in spans[name]:
                    problem = Problem(fault, span, advice, path, cause=Cause(fault, advice))
                    yield problem if is_offered else problem._replace(severity="info")


def _is_offered(repository: Repository, path: str, span: Span) -> bool:
    """Notes for contributors and essays also name commands that should not exist, or might."""
    folder, source = paths.parent(path), repository.source(path)
    if repository.role(path) is Role.PAGE and (not folder or folder in repository.layout.plugins):
        return True
    start = source.line_at(span.start).start
    return span.start - start < _LONGEST_LINE and _LEAD.fullmatch(source.text, start, span.start) is not None


def _is_about_another_time(document: Document, span: Span) -> bool:
    """Whether its line or its headings put a name in the past or the future, or a comment hides it."""
    section, line = document.section_at(span.start), document.source.slice(document.source.line_at(span.start))
    titles = (each.text for each in (section.heading, section.parent) if each and each.level > 1) if section else ()
    return (
        is_hedged(document.text, span)
        or span_at(document.comments, span.start) is not None
        or any(map(_OTHER_TIME.search, (*titles, line[:_LONGEST_LINE])))
    )


def _commands(repository: Repository, written: list[str]) -> Iterator[tuple[str, str, str]]:
    if not written:
        return
    names = repository.derived(Callables)
    for name in written:
        prefix, _, bare = name.partition(":")
        if name in names.by_name or is_placeholder(name) or name in known_names("commands"):
            continue
        if prefix in names.prefixes and bare:
            last = bare.rpartition(":")[2]
            if not repository.derived(Stock).has_anything_named(last, is_command=False):
                advice = did_you_mean(name, names.near.shortlist(name)) or "Correct the name, or remove it."
                yield name, f"The plugin {quoted(prefix)} has no skill or command {quoted(bare)} to run.", advice
        elif bare in names.by_name and prefix not in known_names("prefixes"):
            family = [other.partition(":")[2] for other in written if other.startswith(f"{prefix}:")]
            ours = [each for each in family if any(map(names.plugins_of, names.by_name.get(each, ())))]
            if bare in ours and len(ours) >= max(_FEWEST, _SHARE * len(family)):
                right = names.full_name(next(filter(names.plugins_of, names.by_name[bare])))
                yield (
                    name,
                    f"No plugin here is called {quoted(prefix)}, so its commands are not found.",
                    f"Write {quoted('/' + right)}.",
                )
        elif (
            not bare
            and _is_of_family(names, name)
            and not repository.derived(Stock).has_anything_named(name, is_command=False)
        ):
            advice = did_you_mean(name, names.near.shortlist(name)) or "Correct the name, or remove it."
            yield name, f"No skill or command here is called {quoted(name)}, so it is not found.", advice


def _is_of_family(names: Callables, name: str) -> bool:
    return names.first_words[name.partition("-")[0]] >= max(_FEWEST, names.first_words.total() / 3)


def _installs(repository: Repository, written: list[str]) -> Iterator[tuple[str, str, str]]:
    """A plugin may be in other marketplaces too, so only its own name or its repository's is a wrong one."""
    markets: dict[str, set[str]] = {}
    for registry in repository.registries if written else ():
        if registry.kind == "marketplace" and registry.root and (own := registry.root.text("name")):
            markets.setdefault(own.lower(), set()).update(entry.name.lower() for entry in registry.entries)
    for name in written:
        plugin, _, market = name.partition("@")
        home = next((own for own, plugins in markets.items() if plugin in plugins), None)
        if market in markets and plugin not in markets[market] and not _is_stand_in(plugin):
            advice = did_you_mean(plugin, markets[market]) or "Correct the name, or remove it."
            yield name, f"The marketplace {quoted(market)} lists no {quoted(plugin)}, so it is not found.", advice
        elif market not in markets and home and market in (plugin, *repository.derived(_repository_names)):
            fault = f"The marketplace here is called {quoted(home)}, so {quoted(name)} is not found."
            yield name, fault, f"Write {quoted(f'{plugin}@{home}')}."


def _is_stand_in(plugin: str) -> bool:
    return is_placeholder(plugin.replace("plugin", "skill"))


def _repository_names(repository: Repository) -> set[str]:
    nodes = (entry.place.node for registry in repository.registries for entry in registry.entries)
    addresses = (node.text(key) or "" for node in nodes for key in ("repository", "homepage"))
    return {found[1].lower() for found in map(_ON_GITHUB.search, addresses) if found}
