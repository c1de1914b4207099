"""Which files are data for the repository's own code."""

from skill_lint.model.base_repository import BaseRepository
from skill_lint.model.folders import PACKAGE_FILES, RESOURCES, TESTS
from skill_lint.model.pages import CODE
from skill_lint.model.standing.offers import is_offered
from skill_lint.model.standing.per_folder import per_folder
from skill_lint.text import paths
from skill_lint.text.patterns import pattern

_PACKAGE_FILES = ("__init__.py", *PACKAGE_FILES)
_HOST_FOLDER = pattern(r"\.(?:claude|agents|codex|cursor|gemini|opencode)\b")
_MOST_LOADERS = 40


def own_loader(repository: BaseRepository, path: str) -> str | None:
    """The code that reads a skill as its package's data. Code that names a host's folder installs it there instead."""
    folder = repository.folder_of(path)
    if not folder or folder not in repository.layout.skill_folders:
        return None
    is_file = repository.listing.is_file
    above = (place for place in paths.ancestors(folder) if place)
    packages = [place for place in above if any(is_file(paths.join(place, name)) for name in _PACKAGE_FILES)]
    is_example = "examples" in folder.split("/")[:-2] and any(map(is_file, _PACKAGE_FILES))
    if not (packages or is_example) or is_offered(repository, repository.layout.skill_folders[folder]):
        return None
    if not packages:
        return per_folder(repository, _example_program, paths.parent(folder))
    return per_folder(repository, _loader, packages[-1])


def _example_program(repository: BaseRepository, home: str) -> str | None:
    """Among a library's examples, the code beside a folder of skills that names it."""
    code = sorted(path for path in repository.listing.children(paths.parent(home)) if path.endswith(CODE))
    return next((path for path in code if f'{paths.name(home)}"' in repository.source(path).text), None)


def _loader(repository: BaseRepository, package: str) -> str | None:
    code = [
        path
        for path in repository.listing.files_below(package)
        if path.endswith(CODE)
        and "skill" in path[len(package) :].lower()
        and repository.folder_of(path) is None
        and set(path.split("/")).isdisjoint((*TESTS, *RESOURCES))
    ]
    texts = {path: repository.source(path).text for path in sorted(code)[:_MOST_LOADERS]}
    if any(map(_HOST_FOLDER.search, texts.values())):
        return None
    return next((path for path, text in texts.items() if "SKILL.md" in text), None)
