"""The links that lead nowhere, each with what speaks against its being a defect."""

from collections import Counter
from itertools import takewhile
from typing import NamedTuple

from skill_lint.api import ENTRY_ROLES, Repository, Role, pattern, quoted
from skill_lint.toolkit import (
    COPIED,
    RESOURCES,
    SURROUNDING_ROLES,
    folders,
    is_copied_page,
    is_ignored,
    is_log,
    paths,
    project_of,
)
from skill_lint_rules._audience import is_for_another_project, is_sample
from skill_lint_rules._moves import moved, namesakes
from skill_lint_rules.links._context import (
    has_example_words,
    has_stand_in_label,
    is_in_history,
    is_in_quotation,
    is_not_needed,
    is_stand_in,
    sentence_before,
)
from skill_lint_rules.links._links import Followed, followed_links, true_case

_SUFFIX = pattern(r"\.[A-Za-z]\w{0,9}$|(?:^|/)(?:LICEN[CS]E|NOTICE|COPYING)$")
# What a build, an install or the user makes, which a fresh clone lacks.
_NOT_CHECKED_IN = pattern(r"(?:^|/)(?:(?:node_modules|dist|\.venv|\.next)/|\.env(?:\.local)?$)")
_OF_A_FRONT_PAGE = pattern(r"\.(?:png|jpe?g|gif|svg|webp)$|(?:^|/)(?:LICEN[CS]E|CONTRIBUTING|CHANGELOG)(?:\.\w+)?$")
# One of the first lines is a label, in any language, and a web address.
_ORIGIN = pattern(r"(?:[^\n]*+\n){0,4}?[>*_ ]*+\w++[*_ ]*+[:：][*_ ]*+<?https?://\S++\r?\n")
_SITE_FILES = (".html", ".htm", ".mdx", ".css")
# Nobody loses this many pages of their own.
_LOST_FROM_A_MANUAL = 15
_MOST_TWINS = 50


class DeadLink(NamedTuple):
    """`found` is where the target is. `resolves_from` is a folder further up, from which the link would be right.

    `doubt` is a sentence that says why the link may not be meant to resolve here.
    """

    followed: Followed
    found: str | None
    resolves_from: str | None
    doubt: str = ""


def has_suffix(path: str) -> bool:
    """Or is one of the files that go without."""
    return _SUFFIX.search(path) is not None


def dead_links(repository: Repository) -> list[DeadLink]:
    links = [each for each in repository.derived_here(followed_links) if each.target.relative]
    missing = (each for each in links if each.target.status == "missing" and not true_case(repository, each.target))
    # A bare word that names nothing is a slot, as in [title](url).
    dead = [
        link
        for link in _cross_checked(repository, [_locate(repository, each) for each in missing])
        if link.found or "/" in link.followed.target.relative or has_suffix(link.followed.target.relative)
    ]
    dead += _slips(repository, links)
    live = Counter(each.path for each in links if each.target.status in ("file", "folder"))
    live.update(link.followed.path for link in dead if link.found)
    foreign = _foreign_pages(repository, dead, live)
    of_files = {path: _doubt_of_file(repository, path, live[path]) for path in {link.followed.path for link in dead}}

    def doubt(link: DeadLink) -> str:
        path = link.followed.path
        return of_files[path] or _doubt(repository, link, path in foreign) or _doubt_of_copy(repository, link.followed)

    return [link._replace(doubt=doubt(link)) for link in dead]


def _locate(repository: Repository, followed: Followed) -> DeadLink:
    path, _, target, _ = followed
    project, is_bare = project_of(path), "/" not in paths.join("", target.relative)
    if not target.prefix and not target.relative.startswith("../"):
        for base in paths.ancestors(path) if not is_bare else () if project is None else (project,):
            place = paths.join(base, target.relative)
            if repository.listing.status(place) in ("file", "folder"):
                return DeadLink(followed, place, base)
    if not target.relative.endswith("/") and repository.listing.is_file(target.path + ".md"):
        return DeadLink(followed, target.path + ".md", None)
    return DeadLink(
        followed,
        moved(
            repository, target.path, repository.listing.resolve(path), "/" * (target.prefix == "/") + target.relative
        ),
        None,
    )


def _slips(repository: Repository, links: list[Followed]) -> list[DeadLink]:
    """Links of inner pages that start at the skill's folder, where most others start at their own page."""
    slips: list[DeadLink] = []
    lead: Counter[str] = Counter()
    for followed in links:
        target, skill = followed.target, repository.folder_of(followed.path)
        if target.status not in ("file", "folder") or target.prefix or skill is None or skill not in target.bases[1:]:
            continue
        inner = takewhile(skill.__ne__, paths.ancestors(repository.listing.resolve(followed.path)))
        beside, *between = (paths.join(folder, target.relative) for folder in inner)
        is_beside = repository.listing.status(beside) != "missing"
        lead[skill] += 1 if is_beside else -1
        if not is_beside and not any(map(repository.listing.is_file, between)):
            slips.append(DeadLink(followed._replace(target=target._replace(path=beside)), target.path, skill))
    return [
        slip for slip in slips if lead[slip.resolves_from or ""] > 0 or slip.followed.target.relative.startswith("../")
    ]


def _cross_checked(repository: Repository, dead: list[DeadLink]) -> list[DeadLink]:
    """Several files that went from one folder to one other show that the folder moved.

    One file cannot be what two lost folders each held.
    """
    listing = repository.listing
    moves: dict[str, dict[str, str | None]] = {}
    claims: dict[str | None, set[str]] = {}
    for (path, _, target, _), found, _, _ in dead:
        folder = paths.parent(target.path)
        if listing.is_folder(folder):
            continue
        claims.setdefault(found, set()).add(paths.name(folder))
        if found is None:
            alike = namesakes(repository, target.path, path)
            moves.setdefault(folder, {})[target.path] = alike[0] if len(alike) == 1 else None
    together = {
        missing: found
        for files in moves.values()
        if len(files) > 1 and len({found and paths.parent(found) for found in files.values()}) == 1
        for missing, found in files.items()
    }
    return [
        link._replace(found=None)
        if link.found and link.resolves_from is None and len(claims.get(link.found, ())) > 1
        else link._replace(found=link.found or together.get(link.followed.target.path))
        for link in dead
    ]


def _foreign_pages(repository: Repository, dead: list[DeadLink], live: Counter[str]) -> set[str]:
    """Pages whose links were written for another place: an imported manual, a pasted page, a sample of output."""
    lost: dict[str, set[str]] = {}
    for (path, _, target, _), found, _, _ in dead:
        if not found and repository.role(path) not in ENTRY_ROLES | SURROUNDING_ROLES:
            lost.setdefault(path, set()).add(target.path)
    in_skill: dict[str | None, set[str]] = {}
    for path, targets in lost.items():
        in_skill.setdefault(repository.folder_of(path), set()).update(targets)
    return {
        path
        for path, targets in lost.items()
        if (len(in_skill[repository.folder_of(path)]) >= _LOST_FROM_A_MANUAL and len(targets) >= min(live[path], 5))
        or len(targets) > max(4, 2 * live[path])
        or (not live[path] and (_lead_elsewhere(repository, path, targets) or _gives_origin(repository, path)))
    }


def _gives_origin(repository: Repository, path: str) -> bool:
    return _ORIGIN.match(repository.source(path).text) is not None


def _lead_elsewhere(repository: Repository, path: str, targets: set[str]) -> bool:
    """A few lost pages beside the file, or in a skill's usual folders, are more likely its own."""
    parts = (paths.relative(target, paths.parent(path)).split("/") for target in targets)
    is_own = any("SKILL.md" in each or not set(each).isdisjoint(RESOURCES) for each in parts)
    is_placed = any(repository.listing.is_folder(paths.parent(target)) for target in targets)
    return not (is_own or is_placed)


def _doubt_of_file(repository: Repository, path: str, live: int) -> str:
    role, text, folder = repository.role(path), repository.source(path).text, repository.folder_of(path)
    if is_log(path, role, text):
        return "This is a log, so the link may have been right at the time."
    if is_copied_page(role, text):
        return "This page was copied from a website, with that site's links."
    if role not in ENTRY_ROLES and folders.is_test_input(paths.relative(path, folder or "")):
        return "This is a test's input, which may be incomplete on purpose."
    # A page of examples that also has links which work is written for this place.
    is_form = role in ENTRY_ROLES or any(word in paths.relative(path, folder or "").lower() for word in COPIED)
    if is_sample(path, role, folder) and (is_form or not live):
        return "This is a template or a sample, so the link may be right where a copy lands."
    return ""


def _doubt(repository: Repository, dead: DeadLink, is_foreign: bool) -> str:
    path, link, target, _ = dead.followed
    text, role = repository.source(path).text, repository.role(path)
    if _NOT_CHECKED_IN.search(target.path) or _is_assembled(repository, dead):
        return "A build may put it there."
    if is_in_history(text, link.span.start) and not dead.found:
        return "In a dated entry, the link may have been right at the time."
    home = repository.folder_of(path)
    is_bundled = not set(target.relative.split("/")).isdisjoint((*RESOURCES, "SKILL.md"))
    must_ship = _must_ship(repository, dead.followed, is_bundled=is_bundled)
    is_miscounted = dead.found is not None and target.relative.startswith("../")
    if not must_ship and not is_miscounted and is_ignored(repository, target.path):
        return "Git ignores it, so a build or each user may make it."
    if is_for_another_project(path, target.path, home):
        return "This file is copied into a project, where the link may be right."
    if is_foreign:
        return "Few of this page's links resolve, so it seems to be written for another place."
    if link.is_embedded and not is_bundled:
        return "It seems to be part of a sample or of a page to be written, where the link may be right."
    if is_of_a_site(repository, dead):
        return "It may be an address on a website, or a slash command."
    if dead.found:
        return ""
    is_inner = role is Role.REFERENCE or (role is Role.DOCUMENTATION and paths.parent(path) != home)
    if is_inner and _OF_A_FRONT_PAGE.search(target.relative):
        return "Pictures and a project's papers stay behind when a page is copied, and the agent needs neither."
    if not is_bundled and is_not_needed(text, link.span):
        return "The text allows for its absence."
    if (link.is_in_form and not is_bundled) or _is_example(repository, dead.followed):
        return "It may be an example, or a slot in a form."
    return ""


def _doubt_of_copy(repository: Repository, followed: Followed) -> str:
    """A link out of a mirror in a host's folder is judged from the original."""
    path, link, target, _ = followed
    if project_of(path) is None or paths.is_within(target.path, repository.folder_of(path) or paths.parent(path)):
        return ""
    for folder in repository.listing.folders_named(paths.name(paths.parent(path)))[:_MOST_TWINS]:
        twin = paths.join(folder, paths.name(path))
        is_right = repository.role(twin) and repository.target(twin, link.target).status == "file"
        if is_right and project_of(twin) is None and repository.source(twin).text == repository.source(path).text:
            return f"This is a copy of {quoted(twin, 160)}, where the link is right."
    return ""


def _must_ship(repository: Repository, followed: Followed, *, is_bundled: bool) -> bool:
    """What a front page shows, a skill's resources, and a whole folder of a skill."""
    path, _, target, _ = followed
    role, home = repository.role(path), repository.folder_of(path)
    is_inside = paths.is_within(target.path, home or paths.parent(path))
    if role in (Role.MEMORY, Role.DOCUMENTATION) or (project_of(path) is not None and not is_inside):
        return False
    if role is Role.PAGE:
        return paths.name(path) == "README.md"
    return is_bundled or (is_inside and not repository.listing.is_folder(paths.parent(target.path)))


def is_of_a_site(repository: Repository, dead: DeadLink) -> bool:
    path, _, target, _ = dead.followed
    role = repository.role(path)
    is_route = target.prefix == "/" and repository.listing.status(target.path.partition("/")[0]) == "missing"
    is_slug = role is Role.REFERENCE and dead.found not in repository.layout.skill_folders
    if not has_suffix(target.relative) and (is_route or (is_slug and not target.relative.endswith("/"))):
        return True
    if role in ENTRY_ROLES:
        return is_route and not dead.found and not target.path.endswith(".md")
    return not dead.found and (is_route or target.path.endswith(_SITE_FILES))


def _is_example(repository: Repository, followed: Followed) -> bool:
    path, link, target, _ = followed
    text, folder = repository.source(path).text, paths.parent(path)
    if has_stand_in_label(text, link.span.start) or is_in_quotation(text, link.span):
        return True
    if is_stand_in(target.relative):
        return not any(paths.is_within(other, folder) for other in namesakes(repository, target.path, path))
    has_folder = repository.listing.is_folder(paths.parent(target.path))
    return not has_folder and has_example_words(sentence_before(text, link.span.start).rpartition("[")[0])


def _is_assembled(repository: Repository, dead: DeadLink) -> bool:
    """As `references/` is, when a `references.yml` stands in its place."""
    folder, first = (
        repository.folder_of(dead.followed.path),
        paths.join("", dead.followed.target.relative).split("/")[0],
    )
    if folder is None or first not in RESOURCES or repository.listing.is_folder(paths.join(folder, first)):
        return False
    return any(
        repository.listing.is_file(paths.join(folder, first + end)) for end in (".yml", ".yaml", ".json", ".toml")
    )
