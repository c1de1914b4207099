"""The files that declare hooks, servers and a project's settings."""

from functools import partial

from skill_lint.kinds.kind import FileKind
from skill_lint.model.components.host_facts import component_facts
from skill_lint.model.components.places import HOOKS, Declaration, declarations, monitor_files
from skill_lint.model.repository import Repository
from skill_lint.syntax.files import Json
from skill_lint.text.source import Source


def _noun(repository: Repository, declaration: Declaration) -> str:
    holds, form, owner, host = declaration.reading
    if component_facts(repository.settings)[host].json_comments:
        return "configuration file"
    if form == "settings":
        return "settings file"
    whose = "plugin's " if owner == "plugin" and declaration.is_for_claude_code else ""
    return f"{whose}{'hooks' if holds == HOOKS else 'server'} file"


def _files(noun: str, repository: Repository) -> list[str]:
    found = (each for each in repository.derived(declarations) if not each.node and _noun(repository, each) == noun)
    # A project's empty file sets nothing, and loses nothing.
    return [each.path for each in found if each.is_plugin or not _is_empty(repository.source(each.path))]


def _is_empty(source: Source) -> bool:
    return not source.fault and not source.text.strip()


def _kind(noun: str, *, refuses_mark: bool = False, allows_comments: bool = False) -> FileKind:
    return FileKind(noun, partial(_files, noun), Json, refuses_mark=refuses_mark, allows_comments=allows_comments)


KINDS = [
    _kind("plugin's hooks file", refuses_mark=True),
    _kind("plugin's server file", refuses_mark=True),
    FileKind("monitors file", monitor_files, Json),
    _kind("hooks file"),
    _kind("server file"),
    _kind("settings file"),
    _kind("configuration file", allows_comments=True),
]
