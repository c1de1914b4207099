"""Where a link leads."""

from typing import Literal, NamedTuple
from urllib.parse import unquote

from skill_lint.model.base_repository import BaseRepository
from skill_lint.model.roles import Role
from skill_lint.text import paths
from skill_lint.text.patterns import pattern

# Two letters or more before the colon: a single one is a Windows drive.
_EXTERNAL = pattern(r"[a-zA-Z][a-zA-Z0-9+.-]+:(?!\d+(?:[-:]\d+)?$)|//|www\.")
_VARIABLE = pattern(
    r"(?:(?P<skill>\{baseDir\}|\$\{CLAUDE_SKILL_DIR\}|\$CLAUDE_SKILL_DIR)"
    r"|(?P<plugin>\$\{CLAUDE_PLUGIN_ROOT\}|\$CLAUDE_PLUGIN_ROOT))(?:/|$)"
)
_TEMPLATED = pattern(r"[{}<>$*|…]|\.\.\.|^~|^[a-zA-Z]:[\\/]|^\[.*\]|%[sd](?![0-9a-fA-F])")
_MACHINE_PATH = pattern(r"file:(?:[\\/.~]|[a-zA-Z]:)|/(?:Users|home|root|tmp|Volumes|mnt/[a-z])/|/?[a-zA-Z]:[\\/]")
_LINE_SUFFIX = pattern(r":\d+(?:[-:]\d+)?$")


class LinkTarget(NamedTuple):
    """`status` is `unknown` for what cannot be checked: a URL, a template slot, or a place outside the listing.

    `path` is where the target was found, else where it was first looked for. `relative` is the decoded
    path as written, without `prefix`, its leading variable or slash. `bases` are the folders that it may start at.
    """

    status: Literal["file", "folder", "missing", "unknown"]
    path: str = ""
    fragment: str = ""
    prefix: str = ""
    relative: str = ""
    bases: tuple[str, ...] = ()


def is_external(written: str) -> bool:
    return _EXTERNAL.match(written) is not None


def is_machine_path(written: str) -> bool:
    """Whether it exists only on one person's machine."""
    return _MACHINE_PATH.match(written) is not None


def find_target(repository: BaseRepository, source: str, written: str) -> LinkTarget:
    """Resolve a link in the file `source`: from that file, from its skill's folder, or from a variable."""
    if written.startswith("#"):
        return LinkTarget("file", source, unquote(written[1:]))
    if is_external(written):
        return LinkTarget("unknown")
    address, _, fragment = written.partition("#")
    address = _LINE_SUFFIX.sub("", address.partition("?")[0])
    if not address:
        return LinkTarget("file", source, unquote(fragment))
    prefix, bases = _starting_points(repository, source, address)
    relative, listing = unquote(address[len(prefix) :]), repository.listing
    candidates, statuses = [], []
    for base in bases:
        candidates.append(paths.join(base, relative))
        statuses.append(listing.status(candidates[-1]))
        if statuses[-1] in ("file", "folder"):
            return LinkTarget(statuses[-1], listing.resolve(candidates[-1]), unquote(fragment), prefix, relative, bases)
    target = LinkTarget("unknown", "", unquote(fragment), prefix, relative, bases)
    if not bases or _TEMPLATED.search(relative):
        return target._replace(bases=())
    for candidate, status in zip(candidates, statuses, strict=True):
        # Climbing out of the root from the skill's folder proves nothing about a link that stays inside from its file.
        if status == "unknown" and (candidate is candidates[0] or not paths.leaves_root(candidate)):
            return target._replace(path=candidate)
    return target._replace(status="missing", path=candidates[0])


def _starting_points(repository: BaseRepository, source: str, address: str) -> tuple[str, tuple[str, ...]]:
    folder, own = repository.folder_of(source), paths.parent(source)
    bases: tuple[str | None, ...]
    variable = _VARIABLE.match(address) if address[0] in "{$" else None
    if variable and variable["skill"]:
        bases = (folder, own) if folder is None or folder in repository.layout.harnesses else (folder,)
    elif variable:
        bases = (repository.plugin_of(source),)
    elif address.startswith("/"):
        # A host mounts skills and the user's files under /mnt.
        return "/", () if address.startswith("/mnt/") else ("",)
    elif repository.role(source) is Role.PAGE:
        bases = (own,)
    else:
        bases = (own, folder, repository.plugin_of(source) if folder is None else None)
    return variable[0] if variable else "", tuple(dict.fromkeys(base for base in bases if base is not None))
