"""Skills with so many pages that a program probably made them."""

from collections import Counter

from skill_lint.model.base_repository import BaseRepository
from skill_lint.model.facts import HEADER
from skill_lint.model.folders import RESOURCES
from skill_lint.model.roles import Role
from skill_lint.model.standing.per_folder import per_folder
from skill_lint.model.standing.reach import is_led_to
from skill_lint.text import paths
from skill_lint.text.patterns import pattern
from skill_lint.text.span import Span
from skill_lint.text.wording import quoted

_LINK = pattern(r"\[[^\[\]\n]{0,200}+\]\(([^()\s]{1,200}+)\)")
_PAGES_OF_A_MANUAL = 100


def as_manual(repository: BaseRepository, path: str, folder: str) -> str:
    """Size is only a hint, since a large team may write as much by hand."""
    if len(per_folder(repository, _pages, folder)) < _PAGES_OF_A_MANUAL:
        return ""
    inner = [
        above for above in paths.ancestors(path) if len(above) > len(folder) and paths.name(above) not in RESOURCES
    ]
    if inner and len(per_folder(repository, _pages, inner[-1])) >= _PAGES_OF_A_MANUAL:
        return f"With so many pages, {quoted(paths.name(inner[-1]))} seems to be an imported manual"
    if repository.fact(HEADER, path).root.key("title") or not is_led_to(repository, path):
        return "With so many pages, this skill seems to hold an imported manual"
    return ""


def stamped_links(repository: BaseRepository, path: str, folder: str) -> list[Span]:
    """The links that a program put on every page of a manual, as in a footer."""
    stamps = per_folder(repository, _stamps, folder)
    links = _LINK.finditer(repository.source(path).text) if stamps else ()
    return [Span(*link.span()) for link in links if link[1] in stamps]


def _stamps(repository: BaseRepository, folder: str) -> set[str]:
    pages = per_folder(repository, _pages, folder)
    texts = (repository.source(page).text for page in pages) if len(pages) >= _PAGES_OF_A_MANUAL else ()
    counts = Counter(target for text in texts for target in set(_LINK.findall(text)))
    return {target for target, count in counts.items() if count >= _PAGES_OF_A_MANUAL}


def _pages(repository: BaseRepository, folder: str) -> list[str]:
    return [path for path in repository.listing.files_below(folder) if repository.role(path) is Role.REFERENCE]
