"""Which files the agent is sent to."""

from itertools import filterfalse

from skill_lint.model.base_repository import BaseRepository
from skill_lint.model.folders import RESOURCES
from skill_lint.model.roles import ENTRY_ROLES, Role
from skill_lint.model.standing.per_folder import per_folder
from skill_lint.text import paths
from skill_lint.text.patterns import pattern

_NAME = pattern(r"[\w.-]++/?")
_OPEN_FOLDER = pattern(r"(?<![\w.-])([\w.-]++)/(?![\w.-])")
_SUBAGENT_TYPE = pattern(r"subagent_type\W{1,6}([\w:-]{1,100}+)")
_SUBAGENT_FILE = pattern(r"agents/([\w-]{1,100}+)\.md")
_FRONT_PAGE = pattern(r"(?<![\w.-])[\w.-]++/(?i:readme\.md)")


def is_led_to(repository: BaseRepository, path: str) -> bool:
    """A file is reached if a reached one names it, or names its folder as a whole."""
    role, folder = repository.role(path), repository.folder_of(path)
    if role in ENTRY_ROLES or folder is None:
        return role in ENTRY_ROLES
    return path in per_folder(repository, _reached, folder)


def reader_of_prompt(repository: BaseRepository, path: str) -> str | None:
    """A skill or a command that names the file of an undescribed subagent, which none starts by its name."""
    is_described = "description:" in repository.source(path).text
    return None if is_described else repository.derived(_readers).get((repository.plugin_of(path), paths.stem(path)))


def _readers(repository: BaseRepository) -> dict[tuple[str | None, str], str]:
    """By the plugin and the subagent's name."""
    readers: dict[tuple[str | None, str], str] = {}
    started = set()
    for path in (each for each, role in repository.layout.roles.items() if role in (Role.SKILL, Role.COMMAND)):
        plugin, text = repository.plugin_of(path), repository.source(path).text
        readers |= {(plugin, name): path for name in _SUBAGENT_FILE.findall(text)}
        started |= {(plugin, name.rpartition(":")[2]) for name in _SUBAGENT_TYPE.findall(text)}
    return {key: path for key, path in readers.items() if key not in started}


def _reached(repository: BaseRepository, folder: str) -> set[str]:
    layout = repository.layout
    by_name: dict[str, list[str]] = {}
    for path in repository.listing.files_below(folder):
        if repository.role(path) is Role.REFERENCE:
            # A stem of one word is too easily met in prose.
            stems = () if paths.stem(path).isalpha() else (paths.stem(path),)
            for name in (paths.name(path), *stems, paths.name(paths.parent(path)) + "/"):
                by_name.setdefault(name, []).append(path)
        elif (
            repository.role(path) is Role.DOCUMENTATION and paths.relative(path, folder).partition("/")[0] in RESOURCES
        ):
            # So many files are called README.md that only its folder tells which is meant.
            by_name.setdefault(f"{paths.name(paths.parent(path))}/{paths.name(path)}", []).append(path)
    pending = [*layout.harnesses[folder]] if folder in layout.harnesses else [layout.skill_folders[folder]]
    reached = set(pending)
    while pending and by_name:
        for name in per_folder(repository, _names_in, pending.pop()):
            new = [path for path in by_name.pop(name, ()) if path not in reached]
            reached.update(new)
            pending += new
    return reached


def _names_in(repository: BaseRepository, path: str) -> set[str]:
    """Of files and folders. None is a plain word, and most words are plain or repeated."""
    text = " ".join(filterfalse(str.isalpha, set(repository.source(path).text.split())))
    names = {name.rstrip(".") for name in _NAME.findall(text) if name[-1] != "/"}
    folders = (name + "/" for name in _OPEN_FOLDER.findall(text))
    return {*filterfalse(str.isalpha, names), *folders, *_FRONT_PAGE.findall(text)}
