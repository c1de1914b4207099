"""What shows that a path in prose is right for another place or time, though it leads nowhere from its skill."""

from skill_lint.api import Repository, pattern
from skill_lint.toolkit import MENTIONED, folders, is_ignored, is_led_to, paths, word_pattern
from skill_lint_rules._audience import is_for_another_project
from skill_lint_rules._paragraphs import paragraph_after, paragraph_before
from skill_lint_rules.links._context import is_in_example_column, is_in_history, is_in_quotation, sentence_before
from skill_lint_rules.links._mentions import CODE, MOST_FILES, ending_alike, first_folder
from skill_lint_rules.links._ownership import is_the_odd_one
from skill_lint_rules.links._page import LINK_AS_CODE, LostPath

_OWNER = word_pattern(
    r"(?<![A-Za-z0-9_-])([A-Za-z][A-Za-z0-9_-]*+)[`*]*+(?: plugin| ?<graph.skill-nouns>| ?<counts.skills>)?"
    r" ?<mentions.possessive> ?[`*]*+\Z"
)
# A few words after the path, a name as code with the noun on either side.
_OWNER_AFTER = word_pattern(
    r"(?i)`?(?: [^\W\d]++){1,4}? (?:(?:<graph.skill-nouns>|<counts.skills>)(?: [^\W\d]++){0,2} `([\w:-]++)`"
    r"|`([\w:-]++)` <graph.skill-nouns>)"
)
_NAME = pattern(r"(?<![a-z0-9-])[a-z][a-z0-9]*+(?:-[a-z0-9]++)++|(?<=`)[a-z][a-z0-9]++(?=`)")
# A name like a skill's, which heads the list item or stands just before the path.
_CITED = pattern(r"\A *+`([a-z]++(?:-[a-z]++)++)`|`([a-z]++(?:-[a-z]++)++)`[^`,;:|]{0,12}+`?\Z")
_LINE = 300


def starts_at_named_folder(repository: Repository, lost: LostPath) -> bool:
    """The path is right from another skill that the page names, or from a folder that a command goes into."""
    page, (_, (start, end), use), target, _ = lost
    if target.prefix or target.relative.startswith("../") or use == "linked":
        return False
    before, after = paragraph_before(page.text, start, 2 * _LINE), paragraph_after(page.text, end, _LINE)
    # A command or a subagent has no files of its own, and may name the skill anywhere.
    near = page.text if page.skill is None else f"{before} {after}"
    for other in ending_alike(repository, target):
        base = other.removesuffix("/" + paths.join("", target.relative))
        name = paths.name(base)
        is_skill = base in repository.layout.skill_folders and name != paths.name(page.skill or "")
        if (is_skill and (name in near or name in page.names)) or page.entered.get(name, start) < start:
            return True
    return False


def doubt(repository: Repository, lost: LostPath) -> str:
    """A sentence that says why the skill may not be meant to ship the file."""
    page, (_, span, _), target, found = lost
    path, text, first = page.path, page.text, first_folder(target)
    before = text[max(span.start - _LINE, 0) : span.start].rpartition("\n")[2]
    if page.is_shown_only or is_in_history(text, span.start):
        return "In a log, a template or a sample, the path may be right for another time or place."
    if not (found and "/references/" in f"/{path}") and not is_led_to(repository, path):
        return "Nothing leads the agent to this file."
    if is_for_another_project(path, target.path, page.skill):
        return "This file is copied into a project, where the path may be right."
    is_supplied = first != "references" and (is_ignored(repository, target.path) or _is_destination(repository, lost))
    if is_supplied or _is_installed(repository, target.path) or (not found and _is_written(repository, lost)):
        return "An installer, a script or an earlier step may put it there."
    if not target.prefix and first in MENTIONED and _names_owner(repository, lost, before):
        return "It may belong to the other skill that the line names."
    if not found and is_in_example_column(repository.document(path), span.start):
        return "In a column of examples, the path may be made up."
    is_quoted = (first != "references" and is_in_quotation(text, span)) or LINK_AS_CODE.search(
        before + text[span.start]
    )
    # A manual on skills has files of its own too.
    is_used = lost.mention.use == "run" or bool(target.prefix) or page.siblings["file", first] > 3
    is_its_own = page.path.endswith("SKILL.md") and is_used and is_the_odd_one(lost)
    is_its_own = is_its_own or f"skills/{paths.name(page.skill or '')}/" in lost.mention.written
    if is_quoted or (not found and page.is_about_skills and not is_its_own):
        return "In a quotation, or in a text about writing skills or links, the path may be an example."
    return ""


def _names_owner(repository: Repository, lost: LostPath, before: str) -> bool:
    page, (_, (start, end), use), target, found = lost
    own = paths.name(page.skill or "")
    possessor = _OWNER.search(before[-80:]) or _OWNER_AFTER.match(page.text, end)
    if possessor and possessor[possessor.lastindex or 0].lower() not in (own, "skill", "plugin", "this", "the"):
        return True
    cited = _CITED.search(sentence_before(page.text, start)) if use == "named" and not found else None
    if cited and (cited[1] or cited[2]).partition("-")[0] not in f"{page.path}/{target.relative}".lower():
        return True
    line = before + " " + page.text[end : end + _LINE].partition("\n")[0]
    named = (folder for name in _NAME.findall(line) if name != own for folder in repository.listing.folders_named(name))
    return any(folder in repository.layout.skill_folders for folder in named)


def _is_destination(repository: Repository, lost: LostPath) -> bool:
    """The file is among the samples, or the text names its missing subfolder, as a place to copy to."""
    target, relative = lost.target, paths.join("", lost.target.relative)
    if target.prefix or first_folder(target) not in MENTIONED:
        return False
    way = set((lost.found or "").removeprefix(target.bases[-1]).split("/")[:-1]) - set(relative.split("/"))
    if first_folder(target) not in folders.COPIED and any(map(folders.holds_samples, way)):
        return True
    is_named = paths.parent(relative) in lost.page.subfolders
    return is_named and not repository.listing.is_folder(paths.parent(target.path))


def _is_installed(repository: Repository, missing: str) -> bool:
    """The repository has the file, and a shell script above the skill names the folder that is missing here."""
    listing, lost = repository.listing, paths.parent(missing)
    if listing.is_folder(lost):
        return False
    while not listing.is_folder(paths.parent(lost)):
        lost = paths.parent(lost)
    ending, skill = missing.removeprefix(paths.parent(lost)), repository.folder_of(lost)
    if not any(f"/{other}".endswith(ending) for other in listing.named(paths.name(ending))[:MOST_FILES]):
        return False
    beside = (other for above in paths.ancestors(lost) for other in listing.children(above))
    scripts = [other for other in beside if other.endswith((".sh", ".ps1"))]
    texts = (repository.source(script).text for script in scripts[:MOST_FILES])
    return any(paths.name(skill or "") in text and f"/{paths.name(lost)}" in text for text in texts)


def _is_written(repository: Repository, lost: LostPath) -> bool:
    """A script of the skill knows the name of a file that the page does not run."""
    folder, name = lost.page.skill, paths.name(lost.target.path)
    if folder is None or lost.mention.use == "run" or (lost.mention.use == "listed" and name.endswith(CODE)):
        return False
    scripts = [other for other in repository.listing.children(paths.join(folder, "scripts")) if other.endswith(CODE)]
    return any(name + quote in repository.source(script).text for script in scripts[:MOST_FILES] for quote in "\"'")
