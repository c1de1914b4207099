"""The scripts and data that a skill or a plugin ships, and that have no closer kind."""

from skill_lint.kinds.kind import OWN_RULE, FileKind
from skill_lint.model.repository import Repository
from skill_lint.model.shipped import shipped_files
from skill_lint.text import paths

_SCRIPTS = (".sh", ".bash", ".zsh", ".ps1", ".py", ".js", ".mjs", ".cjs", ".ts", ".rb", ".pl")
_DATA = (".json", ".yaml", ".yml", ".toml", ".ini", ".cfg", ".conf", ".txt", ".pem", ".key", ".npmrc", ".pypirc")
_RULES = OWN_RULE._replace(conflict="file/merge-conflict")


def _scripts(repository: Repository) -> list[str]:
    found = repository.derived(shipped_files)
    return [path for path in found if path.endswith(_SCRIPTS) or _is_program(path)]


def _is_program(path: str) -> bool:
    return "." not in paths.name(path) and paths.name(paths.parent(path)) in ("bin", "scripts", "hooks")


def _data(repository: Repository) -> list[str]:
    found = repository.derived(shipped_files)
    return [path for path in found if path.endswith(_DATA) or paths.name(path).startswith((".env", "id_"))]


SCRIPT = FileKind("script", _scripts, rules=_RULES, is_general=True)
KINDS = [SCRIPT, FileKind("bundled file", _data, rules=_RULES, is_general=True)]
