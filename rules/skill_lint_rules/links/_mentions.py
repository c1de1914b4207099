"""Bundled files that prose and commands name without a link."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from skill_lint.api import ALL_ROLES, Document, Fact, Repository, Role, Span, pattern
from skill_lint.model import folders
from skill_lint.model.targets import LinkTarget
from skill_lint.syntax.document import span_at
from skill_lint.text import paths
from skill_lint.text.words import word_pattern
from skill_lint_rules._fences import is_garbled
from skill_lint_rules.links._context import has_example_words, is_in_example_section, is_stand_in, sentence_before

_FOLDERS = "|".join(folders.MENTIONED)
# Anchored on the slash, which the regex engine finds quickly. The letter before it rules out most.
_AFTER_FOLDER = pattern(
    r"/(?<=[se}RT]/)(?:" + "|".join(f"(?<={name}/)" for name in (*folders.MENTIONED, r"\}", "_DIR", "_ROOT")) + ")"
    r"(?:[\w.-]{1,80}/){0,8}[\w-][\w.-]{0,120}\.[A-Za-z]\w{0,9}(?![\w/*{<$\[-])"
)
_START = pattern(
    r"(?:(?P<variable>\{baseDir\}|\$\{?CLAUDE_(?:SKILL_DIR|PLUGIN_ROOT)\}?)"
    rf"|(?<![\w/\\.$}}~<>*:\]-])(?:\.\.?/){{0,4}}(?:{_FOLDERS}))\Z"
)
_RUNNER = (
    r"(?:python[\d.]*|py|bash|sh|zsh|node|deno run|bun(?: run)?|tsx|ts-node|ruby|perl|pwsh|uv run|Rscript|source|cat)"
)
_COMMAND = pattern(rf"(?:^|[\s`(]){_RUNNER}(?: +-[\w-]+){{0,4}} +[\"']?\Z")
_SEE = pattern(r"(?:--|—|→|->) see \Z")
_LINE_START = pattern(r"[\s>$]*[\"']?")
# These three are tried on lower-cased text: IGNORECASE doubles the time to compile and to search.
_TOLD = word_pattern(r"\b<mentions.reading>\b|\b<mentions.located>\W{1,4}\Z")
_MADE = word_pattern(
    r"\b<mentions.making-stems><mentions.endings>?\b(?!.{0,300}\b<mentions.drawing-on>\b)"
    r"|(?:>|-o|--out\w*|\btouch|\btee)[ =]+[\"']?\Z",
    re.DOTALL,
)
_ELSEWHERE = word_pattern(
    r"\b(?:<mentions.other-owners>\s+(?:\w+\s+)?<mentions.projects>|<mentions.roots>|<mentions.negations>"
    r"|<mentions.conditions>\b[^.]{0,80}\b<mentions.existing>)\b"
)
# After these, a relative path no longer starts at the skill.
_LEAVES = pattern(
    r"(?i)\b(?:git clone|(?:docker|kubectl)(?: compose)? (?:exec|run)|cd (?![^\n&;]{0,600}(?:skill|plugin|basedir)))"
)
_TITLE_COMMENT = pattern(r"\s*(?:#+|//|<!--)\s*(?:[Ff]ile:\s*)?`?")
_ITEM_START = pattern(r"[ \t]*[*_`]*")
_SHELLS = ("", "bash", "sh", "shell", "zsh", "console", "powershell", "pwsh", "!")
_LOOK_BACK = 200


class Mention(NamedTuple):
    """`is_told` says that the reader is told to run, read or see the file."""

    written: str
    span: Span
    is_told: bool


def _mentions(document: Document) -> list[Mention]:
    spans = list(_paths_in(document))
    if not spans:
        return []
    links = [link.whole for link in document.links]
    spans = [span for span in spans if not is_garbled(document, span.start)]
    uses = [(span, _use(document, span)) for span in spans if not span_at(links, span.start)]
    made = {document.source.slice(span).removeprefix("./") for span, use in uses if use == "made"}
    return [
        Mention(written, span, use == "told")
        for span, use in uses
        if use in ("told", "named") and (written := document.source.slice(span)).removeprefix("./") not in made
    ]


def _paths_in(document: Document) -> Iterator[Span]:
    text = document.text
    for rest in _AFTER_FOLDER.finditer(text, document.body.start):
        start = _START.search(text, max(rest.start() - 24, 0), rest.start())
        if start and not is_stand_in(rest[0]):
            yield Span(start.start(), rest.end())


def _use(document: Document, span: Span) -> str:
    """One of `told`, `named`, `made` (the reader or the run creates the file) and `example`."""
    text = document.text
    line = text[max(span.start - _LOOK_BACK, 0) : span.start].rpartition("\n")[2]
    index = bisect_right(document.fences, span.start, key=lambda fence: fence.span.start)
    fence = document.fences[index - 1] if index and document.fences[index - 1].span.covers(span.start) else None
    if _TITLE_COMMENT.fullmatch(line) and (fence or "#" in line) and not text[span.end : span.end + 2].strip("`\r\n"):
        return "made"
    if fence:
        return _use_in_code(document, span, line, fence.language, fence.span.start)
    sentence = sentence_before(text, span.start)
    after = text[span.end : span.end + 60].partition("\n")[0].partition(". ")[0]
    if _MADE.search(sentence.lower()) and not _COMMAND.search(sentence):
        return "made"
    if (
        has_example_words(sentence)
        or _ELSEWHERE.search((sentence + after).lower())
        or span_at(document.comments, span.start)
    ):
        return "example"
    if line.startswith("|"):
        sentence += _table_header(text, span.start)
    elif _ITEM_START.fullmatch(sentence):
        sentence = _lead_in(text, span.start)
    is_told = _TOLD.search(sentence.lower()) or _COMMAND.search(line)
    if has_example_words(sentence) or is_in_example_section(document, span.start):
        return "example"
    return "told" if is_told else "named"


def _use_in_code(document: Document, span: Span, line: str, language: str, fence_start: int) -> str:
    if _SEE.search(line) and not language:
        return "told"
    if language not in _SHELLS or "#" in line:
        return "example"
    is_run = _COMMAND.search(line) or (_LINE_START.fullmatch(line) and (language or document.text[span.start] in ".${"))
    if not is_run:
        return "made" if _MADE.search(line.lower()) else "example"
    if document.text[span.start] not in "${" and _LEAVES.search(
        document.text, max(fence_start, span.start - 600), span.start
    ):
        return "named"
    above = document.text[max(fence_start - _LOOK_BACK, 0) : fence_start].rstrip()
    lead = sentence_before(above, len(above))
    return "example" if _ELSEWHERE.search(lead.lower()) else "told"


def _lead_in(text: str, offset: int) -> str:
    """The sentence that introduces the list which `offset` is in, if it ends with a colon."""
    lines = text[max(offset - 1500, 0) : offset].split("\n")[:-1]
    above = next((line for line in reversed(lines) if line.strip() and line.lstrip()[:2] not in ("- ", "* ")), "")
    return sentence_before(above, len(above.rstrip())) if above.rstrip("*\r ").endswith(":") else ""


def _table_header(text: str, offset: int) -> str:
    """The first row of the table that `offset` is in, which may say `Read` or `Load when`."""
    lines = text[max(offset - 3000, 0) : offset].split("\n")
    rows = list(takewhile(lambda line: line.startswith("|"), reversed(lines)))
    return rows[-1] if rows else ""


MENTIONS = Fact("links/mentions", ALL_ROLES - {Role.DOCUMENTATION}, _mentions)


def followed_mentions(repository: Repository) -> list[tuple[str, Mention, LinkTarget]]:
    """A bare path may also start at the plugin's folder or at the root."""
    found = []
    for path in repository.files(MENTIONS.roles):
        for mention in repository.fact(MENTIONS, path):
            target = repository.target(path, mention.written)
            if target.status == "missing" and not target.prefix:
                wider = (paths.join(base, target.relative) for base in paths.ancestors(path))
                if place := next((place for place in wider if repository.listing.status(place) != "missing"), None):
                    target = target._replace(status=repository.listing.status(place), path=place)
            found.append((path, mention, target))
    return found
