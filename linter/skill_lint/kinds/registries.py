"""Registries, manifests and the other lists of what a repository holds."""

from functools import partial

from skill_lint.kinds.kind import BasicRules, FileKind
from skill_lint.model.repository import Repository
from skill_lint.syntax.data import DATA_SUFFIXES

_NOUNS = {"harness": "registry", "plugin": "manifest", "marketplace": "marketplace", "index": "index"}
_RULES = BasicRules.of_group("registry")
_SYNTAX_ONLY = _RULES._replace(byte_order_mark="", duplicate_key="")


def _registries(kind: str, repository: Repository) -> list[str]:
    found = (registry.path for registry in repository.registries if registry.kind == kind)
    return [path for path in found if path.lower().endswith(DATA_SUFFIXES)]


def _tool_catalogues(repository: Repository) -> list[str]:
    return [path for harness in repository.harnesses for path in repository.graph.tools(harness.folder).catalogues]


def _beside_manifests(repository: Repository) -> list[str]:
    folders = repository.listing.folders_named(".claude-plugin")
    return [path for folder in folders for path in repository.listing.children(folder) if path.endswith(".json")]


# No host reads it, so its faults are warnings.
UNREAD = FileKind("plugin's data file", _beside_manifests, rules=_SYNTAX_ONLY, is_general=True)
KINDS = [
    UNREAD,
    *(FileKind(noun, partial(_registries, kind), rules=_RULES) for kind, noun in _NOUNS.items()),
    FileKind("tool catalogue", _tool_catalogues, rules=_RULES),
]
