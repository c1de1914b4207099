"""The sections that the settings ask of a skill, and the headings that provide them."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from skill_lint.api import FILE_START, HARNESS_ROLES, MarkdownFile, Problem, Span, pattern, quoted
from skill_lint.toolkit import nearest
from skill_lint_rules._damage import hides_frontmatter
from skill_lint_rules._fences import troubles
from skill_lint_rules.sections._outline import outline
from skill_lint_rules.sections._steps import is_step_heading

WORKFLOW = "Workflow"
DEFAULTS = {"required": ("Role & Persona", WORKFLOW), "recommended": ("Tools", "Output Format", "Quality Gates")}
ALIASES = {
    "Role & Persona": ("Role", "Purpose", "Persona", "Your Role"),
    WORKFLOW: ("*workflow*", "*flow*", "*procedure*", "*process*", "*protocol*", "*steps*"),
    "Tools": ("Tools Used", "Tools Available", "Available Tools", "Required Tools", "Tools Required"),
    "Output Format": ("Output", "Output Schema", "Output Template", "Final Output Template", "*output format*"),
    "Quality Gates": ("*quality gate*",),
}
_SUFFIX = pattern(r"(?<=\S)\s?(?:\([^()]*+\)|\[[^\[\]]*+\])\W{0,200}+$")
_NUMBERING = pattern(r"^\W*+(?:\d[\d.\ufe0f\u20e3]*+|[IVX]++[.)]|[A-Z][.)])")
_WORD = pattern(r"[^\W_]+|&")
_PARTS = pattern(r"[&/:—–,]| and | - ")
_HEADING_LINE = pattern(r"(?m)^#{1,6} ([^\r\n]{1,200})")


class HeadingMatch(NamedTuple):
    """`position` is the heading's index in the outline."""

    position: int
    is_alias: bool


def wanted(file: MarkdownFile, kind: str) -> Sequence[str]:
    """The `required` or the `recommended` sections. One that is both counts as required."""
    names = file.settings.sections.required if kind == "required" else file.settings.sections.recommended
    if names is None:
        names = DEFAULTS[kind] if file.role in HARNESS_ROLES else ()
    required = {words(name) for name in wanted(file, "required")} if names and kind == "recommended" else ()
    return [name for name in names if words(name) not in required]


def allows_aliases(file: MarkdownFile) -> bool:
    allowed = file.settings.sections.allow_aliases
    return not file.settings.strict if allowed is None else allowed


def core(title: str) -> str:
    """A heading without its numbering and its bracketed suffix."""
    return _NUMBERING.sub("", _SUFFIX.sub("", title[:200]))


@lru_cache(maxsize=4096)
def words(title: str) -> str:
    return " ".join("&" if word == "and" else word for word in _WORD.findall(core(title).casefold()))


@lru_cache(maxsize=4096)
def _singular(title: str) -> str:
    return " ".join(word.removesuffix("s") if word != "steps" else word for word in words(title).split())


def _aliases(file: MarkdownFile, name: str) -> list[str]:
    tables = (ALIASES, file.settings.sections.aliases)
    own = [alias for table in tables for key in table if words(key) == words(name) for alias in table[key]]
    return [name, *own]


def _is_alias(title: str, aliases: Sequence[str], *, is_title: bool = False) -> bool:
    """The title of a file names its subject, so a word in it, such as `process`, stands for no section."""
    whole = _singular(title)
    parts = {whole} if is_title else {whole, *map(_singular, _PARTS.split(core(title)))}
    return any(
        _singular(alias) in parts or (alias[0] == "*" and not is_title and f" {_singular(alias)} " in f" {whole} ")
        for alias in aliases
    )


@lru_cache(maxsize=64)
def _clue(aliases: tuple[str, ...]) -> re.Pattern[str]:
    """A cheap test that every matching heading passes: it holds the first word of an alias."""
    return re.compile("|".join(re.escape(_singular(alias).partition(" ")[0].replace("&", "")) for alias in aliases))


def find(file: MarkdownFile, name: str) -> HeadingMatch | None:
    """The heading with that name, else the outermost one that is an alias of it."""
    aliases = _aliases(file, name)
    clue = _clue(tuple(aliases))
    entries = enumerate(outline(file.document))
    headings = [(index, entry.heading) for index, entry in entries if clue.search(entry.heading.text.casefold())]
    for index, heading in headings:
        if words(heading.text) == words(name):
            return HeadingMatch(index, False)
    found = [
        (heading.level, index)
        for index, heading in headings
        if _is_alias(heading.text, aliases, is_title=index == 0 and heading.level == 1)
    ]
    return HeadingMatch(min(found)[1], True) if found else None


def _is_implied(file: MarkdownFile, name: str) -> bool:
    """A broken fence hides the heading, or the steps of the workflow are headings themselves."""
    document, aliases = file.document, _aliases(file, name)
    hidden = (
        line[1] for broken in troubles(document) for line in _HEADING_LINE.finditer(document.text, *broken.garbled)
    )
    if any(_is_alias(title, aliases) for title in hidden):
        return True
    steps = sum(is_step_heading(entry.heading.text) for entry in outline(document))
    return words(name) == words(WORKFLOW) and steps > 1 and allows_aliases(file)


def top_of(file: MarkdownFile) -> Span:
    """Where to report what a file lacks."""
    entries = outline(file.document)
    return entries[0].heading.span if entries and entries[0].heading.level == 1 else FILE_START


def missing(file: MarkdownFile, kind: str) -> Iterator[Problem]:
    names = wanted(file, kind)
    for name in () if names and hides_frontmatter(file.document) else names:
        if find(file, name) or _is_implied(file, name):
            continue
        titles = {entry.heading.text: entry.heading.span for entry in outline(file.document)}
        message = f"The skill has no {quoted(name)} section, which is {'required' if file.settings.strict else kind}."
        if near := nearest(name, titles):
            yield Problem(message, titles[near], f"Did you mean {quoted(name)} where it says {quoted(near)}?")
        else:
            advice = f"Add a {quoted(f'## {name}')} section, or change `sections.{kind}` in the settings."
            yield Problem(message, top_of(file), advice)
