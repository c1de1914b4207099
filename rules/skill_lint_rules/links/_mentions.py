"""Bundled files that prose and commands name without a link."""

from bisect import bisect_right
from typing import Literal, NamedTuple

from skill_lint.api import ALL_ROLES, Document, Fact, Fence, Repository, Role, Span, pattern
from skill_lint.toolkit import LinkTarget, folders, paths, span_at, word_pattern
from skill_lint_rules._fences import is_garbled
from skill_lint_rules.links._context import (
    has_example_words,
    is_in_example_section,
    is_not_needed,
    is_stand_in,
    sentence_before,
)

_FOLDERS = "|".join(folders.MENTIONED)
# With the accents of decomposed letters, and the vowel signs of South Asian scripts.
_IN_NAME = r"[\w.\u0300-\u036f\u0900-\u0963\u0980-\u0eff\u3099\u309a-]"
# One star makes a pattern of a path, and two make it bold.
_END = r"(?![A-Za-z0-9_/{<$\[-]|\*(?!\*)|\.[a-z*{<])"
# Anchored on the slash, which the regex engine finds quickly. The letter before it rules out most.
_AFTER_FOLDER = pattern(
    r"/(?<=[se}RT.]/)(?:"
    + "|".join(f"(?<={name}/)" for name in (*folders.MENTIONED, "skills", r"\.\.", r"\}", "_DIR", "_ROOT"))
    + rf")(?:{_IN_NAME}{{1,80}}/){{0,8}}[\w-]{_IN_NAME}{{0,120}}\.[A-Za-z][A-Za-z0-9]{{0,9}}"
    + _END
)
# Chinese and Japanese put no space before a path.
_START = pattern(
    r"(?:\{baseDir\}|\$\{?CLAUDE_(?:SKILL_DIR|PLUGIN_ROOT)\}?"
    rf"|(?<![A-Za-z0-9_/\\.$}}~<>:\]-])(?<![^*]\*)(?:(?:\./)?(?:{_FOLDERS}|skills)|\.\.))\Z"
)
# An author's own word for the skill's folder, such as `$SKILL_DIR/` or `<skill-dir>/`.
_SKILL_FOLDER = r"[$<{]{1,3}+(?i:(?:this[_-])?skill[_ -]?(?:base[_-])?(?:dir|directory|root|path|folder))[>}]*+/"
_AFTER_VARIABLE = pattern(rf"{_SKILL_FOLDER}({_FOLDERS})\Z")
_VARIABLE_AT_END = pattern(rf"{_SKILL_FOLDER}\Z")
_OTHER_FILE = pattern(r"/[\w.-]{1,120}\.(?:md|py|sh|m?js|ts)" + _END)
_OTHER_START = pattern(r"(?<![^\s`(\"'])(?:~/)?(?:[\w.-]{1,80}/){0,8}[\w.-]{1,80}\Z")
_ENTRY = pattern(r"SKILL\.md$|(?:^|/)(?:commands|agents)/(?!.*/skills/)")
INSTALLED = pattern(r"(?:~/)?(?:\.[a-z]+/)?skills/([^/]+)/(.+)")
_SKILLS_BELOW = pattern(r"[a-z\d][\w-]*+/skills/(.+)")
_RUNNER = r"(?:python[\d.]*|py|bash|sh|zsh|node|deno run|bun(?: run)?|tsx|ts-node|ruby|perl|pwsh|uv run|Rscript|source)"
_COMMAND = pattern(rf"(?:^|[\s`(]){_RUNNER}(?: +-[\w-]+){{0,4}} +[\"']?\Z")
_POINTER = pattern(r"(?:--|—|→|->) (?:\w{1,12} )?\Z")
_LINE_START = pattern(r"[\s>$]*[\"']?")
_ITEM = pattern(r"\s*+(?:[-*+|]|\d++\.) [*`]*+")
_REDIRECTION = pattern(r"(?:[^-=]>|-o|--out\w*|\btouch|\btee)[ =]+[\"']?\Z")
# The verb governs the path only if little stands between them. It is tried on lower-cased text.
_MADE = word_pattern(r"(?<![a-z-])<mentions.making>(?![a-z-])((?:[^\w,;(—，；（]++\w++){0,4})[^\w,;(—，；（]*+\Z")
_MADE_AFTER = word_pattern(r"[`* ]*+<mentions.making-after>")
_DESTINATION = word_pattern(r"(?<!according) <mentions.destination>\Z")
_WORD = pattern(r"\w++")
# As "If you would like more, " is before "see `x`". Its words say nothing about the path.
_NEW_CLAUSE = pattern(r"\A[^`]*?\w \w++ \w++, (?=\w[^`,]*+`?\Z)")
_CLONE = pattern(r"g(?<!\wg)(?:it|h repo) clone\b")
# After these, a relative path no longer starts at the skill.
_LEAVES = pattern(
    r"(?i)\b(?:(?:docker|kubectl)(?: compose)? (?:exec|run)|cd (?![^\n&;]{0,600}(?:skill|plugin|basedir)))"
)
_TITLE_COMMENT = pattern(r"\s*(?:#+|//|<!--)\s*(?:[Ff]ile:\s*)?`?")
_SHELLS = ("", "bash", "sh", "shell", "zsh", "console", "powershell", "pwsh", "!")
_LOOK_BACK = 200
CODE = (".py", ".sh", ".js", ".mjs", ".cjs", ".ts", ".ps1", ".rb")
MOST_FILES = 50

# `linked`: in a link that raw HTML hides from the parser. `listed`: first in a list item or a row.
# `argument`: anywhere else in a block of commands. `elsewhere`: an earlier command went to another folder.
Use = Literal["run", "linked", "listed", "named", "argument", "elsewhere"]


class PathMention(NamedTuple):
    written: str
    span: Span
    use: Use


def is_command(before: str) -> bool:
    """Whether an interpreter runs the path that follows this part of a line."""
    return _COMMAND.search(before) is not None


def _mentions(document: Document) -> list[PathMention]:
    spans = _paths_in(document)
    if not spans:
        return []
    links, clone = [link.whole for link in document.links], _CLONE.search(document.text)
    spans = [span for span in spans if not is_garbled(document, span.start) and not span_at(links, span.start)]
    uses = [(document.source.slice(span), span, _use(document, span)) for span in spans]
    made = {written.removeprefix("./") for written, _, use in uses if use == "made"}
    return [
        PathMention(written, span, "elsewhere" if clone and clone.start() < span.start and use != "argument" else use)
        for written, span, use in uses
        if use != "made" and use != "example" and written.removeprefix("./") not in made
    ]


def _paths_in(document: Document) -> list[Span]:
    """Paths into a skill's usual folders. Where a host loads the file, any path may be meant for a bundled one."""
    text, starts = document.text, {}
    searches = [(_OTHER_FILE, _OTHER_START, _LOOK_BACK)] * bool(_ENTRY.search(document.path))
    for ending, beginning, reach in (*searches, (_AFTER_FOLDER, _START, 24)):
        for rest in ending.finditer(text, document.body.start):
            start = beginning.search(text, max(rest.start() - reach, 0), rest.start())
            start = start or _AFTER_VARIABLE.search(text, max(rest.start() - 2 * reach, 0), rest.start())
            if start and not is_stand_in(text[(at := start.start(start.lastindex or 0)) : rest.end()]):
                starts[rest.end()] = at
    return sorted(Span(start, end) for end, start in starts.items())


def _use(document: Document, span: Span) -> Use | Literal["made", "example"]:
    """`made`: the reader or the run creates the file. No wording is needed to make a path count."""
    text = document.text
    line = text[max(span.start - _LOOK_BACK, 0) : span.start].rpartition("\n")[2]
    line = _VARIABLE_AT_END.sub("", line) if line.endswith("/") else line
    index = bisect_right(document.fences, span.start, key=lambda fence: fence.span.start)
    fence = document.fences[index - 1] if index and document.fences[index - 1].span.covers(span.start) else None
    if _TITLE_COMMENT.fullmatch(line) and fence and not text[span.end : span.end + 2].strip("`\r\n"):
        return "made"
    if fence:
        return _use_in_code(text, span, line, fence)
    sentence, is_run = sentence_before(text, span.start), is_command(line)
    if span_at(document.comments, span.start):
        return "example"
    if is_run and text[span.start] in "${":
        return "run"
    # A skill's references are there to be read, so only the words next to one can say otherwise.
    is_reference = text.startswith(("references/", "./references/"), span.start) and text.endswith(".md", *span)
    verb = _MADE.search(sentence.lower())
    is_far = verb and is_reference and len(_WORD.findall(verb[1])) > 2 and not _DESTINATION.search(verb[1])
    is_made = (verb and not is_far) or _MADE_AFTER.match(text, span.end)
    if not is_run and (is_made or _REDIRECTION.search(line.lstrip("> "))):
        return "made"
    sentence = _NEW_CLAUSE.sub("", sentence) if is_reference else sentence
    is_in_examples = not is_reference and is_in_example_section(document, span.start)
    if has_example_words(sentence) or is_not_needed(text, span) or is_in_examples:
        return "example"
    return "run" if is_run else "linked" if line.endswith("](") else "listed" if _ITEM.fullmatch(line) else "named"


def _use_in_code(text: str, span: Span, line: str, fence: Fence) -> Use | Literal["made", "example"]:
    if _POINTER.search(line) and not fence.language:
        return "named"
    if fence.language not in _SHELLS or "#" in line:
        return "example"
    if _REDIRECTION.search(line.lstrip("> ")):
        return "made"
    if _LEAVES.search(text, max(fence.span.start, span.start - 600), span.start):
        return "elsewhere" if is_command(line) else "example"
    is_continued = text[max(span.start - _LOOK_BACK, 0) : span.start].rstrip(" \t\r\n\"'").endswith("\\")
    is_first = _LINE_START.fullmatch(line) and not is_continued and (fence.language or text[span.start] in ".${")
    return "run" if is_first or is_command(line) else "argument"


MENTIONS = Fact("links/mentions", ALL_ROLES - {Role.DOCUMENTATION}, _mentions)


def followed_mentions(repository: Repository) -> list[tuple[str, PathMention, LinkTarget]]:
    return [
        (path, mention, _follow(repository, repository.listing.resolve(path), mention.written))
        for path in repository.files(MENTIONS.roles)
        for mention in repository.fact(MENTIONS, path)
    ]


def first_folder(target: LinkTarget) -> str:
    first = paths.join("", target.relative).partition("/")[0]
    return "references" if first == "reference" else first


def ending_alike(repository: Repository, target: LinkTarget) -> list[str]:
    """The files whose paths end with the one that is written."""
    ending = "/" + target.relative.lstrip("./")
    return [other for other in repository.listing.named(paths.name(ending))[:MOST_FILES] if other.endswith(ending)]


def _follow(repository: Repository, path: str, written: str) -> LinkTarget:
    """A bare path may start at any folder above the file, and `.claude/skills/NAME/` is that skill, wherever it is."""
    target, listing = repository.target(path, written.removeprefix("~/")), repository.listing
    if target.status != "missing" or target.prefix or target.relative.startswith("../"):
        return target
    relative, project = paths.join("", target.relative), folders.project_of(path)
    places = [paths.join(base, relative) for base in paths.ancestors(path)]
    first, home = relative.partition("/")[0], target.bases[-1]
    installed = INSTALLED.fullmatch(relative)
    named = listing.folders_named(installed[1]) if installed else ()
    skills = sorted(
        (f for f in named if f in repository.layout.skill_folders), key=lambda f: not paths.is_within(path, f)
    )
    top = repository.layout.skill_folders.get("")
    if installed and top and not skills:
        # A skill that is the whole repository is installed under any name.
        skills = [""] * (installed[1] in repository.agent_skill(top).names or listing.is_file(installed[2]))
    if installed and skills:
        places += [paths.join(skill, installed[2]) for skill in skills]
        missing = paths.join(skills[0], installed[2])
    elif first not in folders.MENTIONED:
        missing = paths.join(home, relative)
        target = target if _is_bundled_name(repository, path, relative) else target._replace(status="unknown")
    elif (
        project is not None
        and not listing.is_folder(paths.join(home, first))
        and listing.is_folder(paths.join(project, first))
    ):
        missing = paths.join(project, relative)
    else:
        missing = paths.join(home, relative)
    found = next((place for place in places if listing.status(place) != "missing"), None)
    if found is None:
        return target._replace(path=missing)
    return target._replace(status=listing.status(found), path=found)


def _is_bundled_name(repository: Repository, path: str, relative: str) -> bool:
    """By its name, by a start at the skill's own name, by its end in a sibling, or by a folder of the skill's."""
    folder, listing = repository.folder_of(path), repository.listing
    if folder is None:
        return False
    is_page, inner = relative.endswith(".md"), _SKILLS_BELOW.fullmatch(relative)
    home = paths.join(folder, paths.parent(relative))
    # The folders of a whole repository have names that the user's project may have too.
    is_in_own_folder = listing.is_folder(home) and (
        not repository.is_repository_top(folder) or (is_page and _names_several_in(repository, path, home))
    )
    return (
        listing.is_file(paths.join(folder, f"{'references' if is_page else 'scripts'}/{paths.name(relative)}"))
        or (not is_page and relative.startswith(f"{paths.name(folder)}/"))
        or ("/" in folder and paths.is_within(relative, folder))
        or (inner is not None and listing.is_file(paths.join(paths.parent(folder), inner[1])))
        or (is_in_own_folder and "/" in relative and not relative.startswith("."))
    )


def _names_several_in(repository: Repository, path: str, folder: str) -> bool:
    text = repository.source(path).text
    files = repository.listing.children(folder)[:MOST_FILES]
    return sum(f"{paths.name(folder)}/{paths.name(file)}" in text for file in files) > 1
