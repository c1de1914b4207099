"""Where gates files are."""

from skill_lint.model.base_repository import BaseRepository
from skill_lint.text import paths
from skill_lint.text.patterns import pattern

_NAMES = ("gates.yaml", "gates.yml", "gates.json")
# The name is a common one. A file of another shape with none of these marks belongs to some other tool.
_OWN_MARKS = pattern(
    r"""\b(?:check|params)["']?[ \t]*:[{"'\s]*(?:present|matches|count|number|one_of|order|schema|all|any|not)\b"""
    r"""|\b(?:U[1-6]|G-?[0-9]+|G-[A-Z]+)["']?[ \t]*:"""
)


def gates_files(repository: BaseRepository, folder: str) -> list[str]:
    """The gates files of the harness or skill in `folder`, the most general first.

    The root's files also serve the skills below it, unless the root is a harness or a skill itself.
    """
    present = repository.derived(_present)
    if not present:
        return []
    layout = repository.layout
    is_shared = "" not in layout.harnesses and "" not in layout.skill_folders
    homes = [*(("", "config") if is_shared else ()), folder, paths.join(folder, "config"), paths.join(folder, "skills")]
    return [path for home in dict.fromkeys(homes) for name in _NAMES if (path := paths.join(home, name)) in present]


def _present(repository: BaseRepository) -> frozenset[str]:
    named = (path for name in _NAMES for path in repository.listing.named(name))
    # A symlink that leads nowhere, or out of the repository, is reported rather than passed over.
    links = (path for path in repository.listing.symlinks if paths.name(path) in _NAMES)
    return frozenset(path for path in (*named, *links) if _is_own(repository, path))


def _is_own(repository: BaseRepository, path: str) -> bool:
    data = repository.data(path)
    if data.root is None or _OWN_MARKS.search(data.source.text):
        return True
    gates = data.root.get("gates")
    if gates and any(gate.get("check") or gate.get("step") or gate.get("description") for _, gate in gates.pairs):
        return True
    has_other_keys = any(key.raw not in ("$schema", "version", "gates") for key, _ in data.root.pairs)
    return not has_other_keys and not any(item.pairs for item in (gates or data.root).items)
