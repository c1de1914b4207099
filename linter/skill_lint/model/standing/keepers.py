"""Signs that a file is not kept by hand where it lies, so that the next update would overwrite a correction.

Each function gives the sign as the start of a sentence, or nothing.
"""

from collections.abc import Iterator

from skill_lint.model.base_repository import BaseRepository
from skill_lint.model.facts import HEADER
from skill_lint.model.folders import project_of
from skill_lint.model.roles import Role
from skill_lint.model.standing.manuals import as_manual
from skill_lint.model.standing.per_folder import per_folder
from skill_lint.text import paths
from skill_lint.text.patterns import pattern
from skill_lint.text.wording import quoted
from skill_lint.text.words import word_pattern
from skill_lint.workspace.globs import Globs

# What installers write: in the project, with an entry for each skill, and in the skill.
_LOCKS = ("skills-lock.json", ".agents/.skill-lock.json", ".clawhub/lock.json")
_RECEIPTS = (".openskills.json", ".clawhub/origin.json", ".clawdhub/origin.json")
_STAMPS = ("github-tree-sha", "generatedBy", "managed-by")
_ORIGIN_FILE = pattern(r"(?i)\.?(?:sync|upstream|vendor|generation|source|origin)(?:ed)?(?:\.(?:md|json|ya?ml|txt))?")
_COPY = pattern(r"[-_](?:upstream|vendored)$|^(?:upstream|vendored)[-_]docs?$")
_PIN = pattern(r"\b[0-9a-f]{40}\b|https://git(?:hub|lab)\.com/")
_SYNC_JOBS = (".github/workflows", ".github/scripts", "scripts")
_SYNC_JOB = pattern(r"(?:^|[-_])(?:sync|vendor|upstream)[-_.]")
_FETCH = pattern(r"(?m)^[^#\n]{0,200}?(?:clone\w*+ [^\n]{0,80}?https://|\brepository: )")
_PATH = pattern(r"(?<![\w.-])[\w.-]++(?:/[\w.-]++)++")
_ATTRIBUTE = pattern(r"(?m)^([^#\s]\S*+)[^\n]*?[ \t]([-!]?)linguist-(?:generated|vendored)(=false)?")
_FRONTMATTER = pattern(r"(?s)\A\ufeff?---.*?\n---")
_ASIDE = pattern(r"<!--(?s:.{0,500}?)-->|(?m:^>.*+)")
_PART_END = pattern(r"(?i)<!-- *+(?:<<<|/|[\w:-]{0,80}?\bend\b)")
_MADE = word_pattern(r"(?i)(?<![a-z])<generated.made>(?![a-z])")
_HANDS_OFF = word_pattern(r"(?i)(?<![a-z])<generated.hands-off>(?![a-z])")
_NOTICE = word_pattern(r"(?i)\W{0,12}<generated.notices>(?![a-z])")
_HEAD_LINES = 4


def other_source(repository: BaseRepository, path: str) -> str:
    """A sign that the file is corrected in another repository."""
    folder = repository.folder_of(path)
    if repository.derived(_marked).match(path):
        return "`.gitattributes` marks this file as generated or vendored"
    if folder and (sign := per_folder(repository, _origin, folder)):
        return sign
    if folder is None or repository.role(path) not in (Role.REFERENCE, Role.DOCUMENTATION):
        return ""
    copy = next(filter(_COPY.search, paths.relative(path, folder).split("/")[:-1]), None)
    return f"The pages in {quoted(copy)} come from elsewhere" if copy else ""


def generator(repository: BaseRepository, path: str) -> str:
    """A sign that a program writes the file."""
    role, folder = repository.role(path), repository.folder_of(path)
    if role is not None and _has_notice(repository.source(path).text):
        return "This file says that it is generated or copied"
    if folder is None or role not in (Role.REFERENCE, Role.DOCUMENTATION):
        return ""
    if _is_compiled(repository, path, folder):
        return "This page is compiled from those in `rules/`"
    return as_manual(repository, path, folder)


def _marked(repository: BaseRepository) -> Globs:
    text = repository.source(".gitattributes").text if repository.listing.is_file(".gitattributes") else ""
    # A whole type of file is marked only to steer GitHub's count of languages.
    marks = (mark for mark in _ATTRIBUTE.findall(text) if "/" in mark[0].removeprefix("**/") or "*" not in mark[0])
    return Globs("!" * bool(unset or false) + glob for glob, unset, false in marks)


def _has_notice(text: str) -> bool:
    """A comment or a quotation in the first lines. One that opens a generated part, such as the contents, is closed."""
    start = header.end() if (header := _FRONTMATTER.match(text)) else 0
    head = "\n".join([line for line in text[start : start + 1500].splitlines() if line.strip()][:_HEAD_LINES])
    asides = _ASIDE.findall(head)
    is_notice = any(map(_NOTICE.match, asides)) or all(any(map(says.search, asides)) for says in (_MADE, _HANDS_OFF))
    return is_notice and not _PART_END.search(text)


def _is_compiled(repository: BaseRepository, path: str, folder: str) -> bool:
    is_digest = paths.parent(path) == folder and paths.name(path).startswith("AGENTS.")
    return is_digest and repository.listing.is_folder(paths.join(folder, "rules"))


def _origin(repository: BaseRepository, folder: str) -> str:
    record = next(_origin_records(repository, folder), None)
    return "" if record is None else f"{quoted(record)} shows that this skill comes from elsewhere"


def _origin_records(repository: BaseRepository, folder: str) -> Iterator[str]:
    listing, entry = repository.listing, repository.layout.skill_folders.get(folder)
    if entry is None or repository.is_repository_top(folder):
        return
    if (project := project_of(entry)) is not None:
        for lock in filter(listing.is_file, (paths.join(project, name) for name in _LOCKS)):
            root = repository.data(lock).root
            if root and (locked := root.at(("skills", paths.name(folder)))) and locked.text("sourceType") != "local":
                yield lock
        yield from (key for key in _STAMPS if repository.fact(HEADER, entry).root.at(("metadata", key)))
    yield from (name for name in _RECEIPTS if listing.is_file(paths.join(folder, name)))
    for path in listing.children(folder):
        name = paths.name(path)
        if _ORIGIN_FILE.fullmatch(name) and listing.is_file(path) and _PIN.search(repository.source(path).text, 0, 600):
            yield name
    fronts = (f"{above}/README.md" for above in paths.ancestors(folder) if above)
    yield from (page for page in fronts if listing.is_file(page) and _NOTICE.match(repository.source(page).text))
    jobs = repository.derived(_synced_folders)
    yield from (jobs[place] for place in (folder, paths.parent(folder)) if place in jobs)


def _synced_folders(repository: BaseRepository) -> dict[str, str]:
    """The paths that are named by a job which fetches another repository, each with that job."""
    listing = repository.listing
    jobs = (path for home in _SYNC_JOBS if listing.is_folder(home) for path in listing.children(home))
    texts = {
        job: repository.source(job).text for job in jobs if _SYNC_JOB.search(paths.name(job)) and listing.is_file(job)
    }
    return {place: job for job, text in texts.items() if _FETCH.search(text) for place in _PATH.findall(text)}
