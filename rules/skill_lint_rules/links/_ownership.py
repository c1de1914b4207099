"""What shows that a path in prose means a file which the skill itself is to ship."""

from bisect import bisect_left

from skill_lint.api import ENTRY_ROLES, Repository, Role, pattern
from skill_lint.toolkit import MENTIONED, STANDARD, LinkTarget, paths, project_of
from skill_lint_rules.links._mentions import CODE, INSTALLED, ending_alike, first_folder
from skill_lint_rules.links._page import LostPath

# As `.claude/x.md` starts, and `./steps/x.md` does not.
_HIDDEN = pattern(r"\.[^/]")
_NEAR = 600


def is_own(repository: Repository, lost: LostPath) -> bool:
    """The way that a path starts decides how much more it takes."""
    page, (written, span, use), target, found = lost
    first, parts, is_page = first_folder(target), target.relative.split("/"), target.path.endswith(".md")
    is_in_skill, is_entry = page.skill is not None, repository.role(page.path) in ENTRY_ROLES
    is_projects = project_of(page.path) is not None
    if use == "argument":
        is_script = first == "scripts" and not is_page and _has_folder(repository, target)
        is_read = is_entry and is_in_skill and is_page and page.text.endswith("cat ", 0, span.start)
        is_reference = is_page and "references" in parts
        return (is_read and first == "references") or (bool(found) and bool(target.prefix or is_reference or is_script))
    if use not in ("run", "elsewhere") and not is_page and not found and page.text[span.start - 1] in "'\"":
        return False  # A string in code or in settings starts at the file that it is for.
    if target.prefix:
        return is_in_skill or "PLUGIN" in target.prefix or bool(found)
    if first == ".." and is_page and page.text[span.start - 1] == "@":
        return True  # An import starts at its own file.
    if use in ("named", "linked") and not found and _is_cited(repository, lost):
        return False
    if use == "linked":
        return True
    if first == "..":
        is_to_a_skill = "references" in parts or ("SKILL.md" in parts and "-" in parts[-2])
        is_to_a_folder = repository.role(page.path) is Role.SUBAGENT and parts[-2] != ".."
        is_skills = is_page and (is_to_a_skill or is_to_a_folder)
        # A project's other files are named from wherever its tools run.
        return is_skills or (found is not None and (is_page or not is_projects or bool(repository.folder_of(found))))
    if INSTALLED.match(written):
        # Where a skill is installed, it may also keep what it writes.
        is_named = is_page or (is_entry and target.path.endswith(CODE))
        return use == "run" or (is_named and use != "elsewhere" and (written[0] != "~" or bool(found)))
    if first not in MENTIONED:
        return (use == "run" or (is_page and use != "elsewhere")) and not _is_a_copy(lost)
    if is_projects and not paths.is_within(target.path, target.bases[-1]):
        return bool(found) and use != "elsewhere"
    if first == "references":
        # Any project has scripts/ and templates/, but this is a skill's own word.
        is_placed = not is_projects or (is_in_skill and (is_entry or _has_folder(repository, target)))
        return bool(found) or (is_placed and (is_page or (is_entry and is_the_odd_one(lost))))
    return is_in_skill and use != "elsewhere" and _fits_the_bundle(repository, lost)


def is_the_odd_one(lost: LostPath) -> bool:
    """The page names other files in the same folder, and they are all there."""
    start = "variable" if lost.target.prefix else first_folder(lost.target)
    return lost.page.siblings["file", start] > 0 and lost.page.siblings["missing", start] == 1


def _fits_the_bundle(repository: Repository, lost: LostPath) -> bool:
    """The skill has the folder, and the page's other paths into it lead somewhere."""
    page, (_, span, use), target, found = lost
    is_entry, is_projects = repository.role(page.path) in ENTRY_ROLES, project_of(page.path) is not None
    if is_projects and any(project_of(other) is None for other in ending_alike(repository, target)):
        return False
    if found:
        return _has_folder(repository, target) or use == "run"
    live, dead = (page.siblings[status, first_folder(target)] for status in ("file", "missing"))
    if not live and page.siblings["file", "variable"] and use != "listed":
        return False  # The page starts its own files at a variable.
    is_sure = (is_entry or use == "run") if live >= dead else is_entry and (use == "run" or dead == 1)
    if is_sure and repository.listing.is_folder(paths.parent(target.path)):
        return True
    # A whole folder may be gone, which only the company of a bundled file shows.
    has_company = bisect_left(page.bundled_at, span.start - _NEAR) < bisect_left(page.bundled_at, span.start + _NEAR)
    return has_company and is_entry and not is_projects and (use != "named" or target.path.endswith(".md"))


def _is_cited(repository: Repository, lost: LostPath) -> bool:
    """A sentence of a reference may speak of any file. So may one whose path is right for a project's file."""
    if INSTALLED.match(lost.mention.written):
        return False
    if repository.role(lost.page.path) is Role.REFERENCE:
        return "/SKILL.md" not in lost.target.relative
    others = ending_alike(repository, lost.target)
    is_outside = first_folder(lost.target) != "references" and not any(map(repository.folder_of, others))
    return bool(others) and (project_of(lost.page.path) is not None or is_outside)


def _is_a_copy(lost: LostPath) -> bool:
    """A path that has the name of a bundled file, and may be where that is installed or copied to."""
    written, name = lost.mention.written, paths.name(lost.mention.written)
    is_named_rightly = any(f"{folder}/{name}" in lost.page.targets for folder in STANDARD)
    skill = lost.page.skill or ""
    is_installed = written[0] == "~" or (f"/{paths.name(skill)}/" in written and not written.startswith(f"{skill}/"))
    return (
        is_installed
        or (is_named_rightly and ("-" not in name or _is_apart(lost)))
        or (_HIDDEN.match(written) is not None and name.endswith(".md"))
    )


def _is_apart(lost: LostPath) -> bool:
    """It lies deep in folders that skills do not have."""
    above = lost.mention.written.split("/")[:-1]
    return len(above) > 1 and set(above).isdisjoint((*MENTIONED, "skills", ".."))


def _has_folder(repository: Repository, target: LinkTarget) -> bool:
    first = paths.join("", target.relative).partition("/")[0]
    return repository.listing.is_folder(paths.join(target.bases[-1], first))
