"""Where a missing file went.

Only evidence of identity counts: a rename that git knows, a difference in case or separator, or the same name
elsewhere. A similar name is a hint for a person, and never a fix.
"""

from functools import lru_cache
from itertools import takewhile
from operator import eq

from skill_lint.api import Repository, pattern, quoted
from skill_lint.toolkit import Cause, nearest, paths

# Any folder may have one, so it is known by its folder's name too.
_COMMON_NAMES = ("skill.md", "readme.md", "index.md", "main.md", "changelog.md", "agents.md", "claude.md", "license")
_SEPARATOR = pattern(r"[-_ ]")
# Beyond this many a namesake or a look-alike means little, and comparing with each of them costs too much.
_MOST_CANDIDATES = 200


def moved(repository: Repository, missing: str, source: str, written: str = "") -> str | None:
    """What is now at the place of `missing`, which the file `source` spells as `written`."""
    if len(missing) > paths.LONGEST_REAL_PATH:
        return None
    found = renamed(repository, missing) or respelt(repository, missing)
    if found is None:
        best = namesakes(repository, missing, source)
        found = best[0] if len(best) == 1 and _is_same(repository, missing, best[0], source, written) else None
    return found if found != source else None


def renamed(repository: Repository, missing: str) -> str | None:
    """Git follows files, so a folder is followed through the file that makes it a skill or a plugin.

    A file that only gained an ending, such as `.bak`, was put away and not moved.
    """
    for inside in ("", "/SKILL.md", "/.claude-plugin/plugin.json"):
        new = repository.workspace.renames.get(missing + inside)
        is_put_away = new and "." in paths.name(missing) and new.startswith(f"{missing}.")
        if new and new.endswith(inside) and repository.listing.is_file(new) and not is_put_away:
            return new.removesuffix(inside)
    return None


def respelt(repository: Repository, missing: str) -> str | None:
    """The one path that differs in case and separators alone."""
    listing, found = repository.listing, ""
    for part in missing.split("/"):
        alike = [paths.join(found, part)]
        if listing.status(alike[0]) == "missing":
            names = _by_spelling(tuple(listing.folders.get(listing.resolve(found), ())))
            alike = [paths.join(found, name) for name in names.get(_folded(part), ())]
        if len(alike) != 1:
            return None
        found = alike[0]
    return found if listing.status(found) in ("file", "folder") else None


@lru_cache(maxsize=16)
def _by_spelling(names: tuple[str, ...]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for name in names:
        found.setdefault(_folded(name), []).append(name)
    return found


def _folded(name: str) -> str:
    return _SEPARATOR.sub("-", name.lower())


def namesakes(repository: Repository, missing: str, source: str) -> list[str]:
    """Of the files or folders with that name, those that share the longest ending with it, and then lie nearest."""
    name, listing = paths.name(missing), repository.listing
    if name.lower() in _COMMON_NAMES:
        places = (paths.join(folder, name) for folder in listing.folders_named(paths.name(paths.parent(missing))))
        found = [path for path in places if listing.is_file(path) and paths.parent(path)]
    else:
        found = listing.named(name) or listing.folders_named(name) if name else []
    if len(found) > _MOST_CANDIDATES:
        return []
    home = _home(repository, source)
    is_inward = paths.is_within(missing, home)
    ranks = {
        path: (
            is_inward and _home(repository, path) == home,
            _shared_end(path, missing),
            _shared_start(path, missing),
            _shared_start(path, source),
        )
        for path in sorted(found)
        if not paths.is_within(source, path)
    }
    best = max(ranks.values(), default=None)
    return [path for path, rank in ranks.items() if rank == best]


def _is_same(repository: Repository, missing: str, found: str, source: str, written: str) -> bool:
    """Two skills may each have an `api.md` of their own, so a name says less the further away it is."""
    listing, home, plugin = repository.listing, _home(repository, source), repository.plugin_of(source)
    old, new = _differing_folders(missing, found)
    spelt = [part for part in written.split("/") if part not in ("", ".", "..")]
    is_spelt_out = bool(spelt) and found.split("/")[-len(spelt) :] == spelt
    is_one_word = _SEPARATOR.search(paths.name(found)) is None
    is_telling = not is_one_word or _shared_end(missing, found) > 1
    # `/features/search` may be a route, which a skill called `search` has nothing to do with.
    is_skill = found in repository.layout.skill_folders and not written.startswith("/")
    if listing.is_folder(found) and not (is_telling or is_skill or paths.is_within(found, home)):
        return False
    owner = repository.folder_of(found + "/SKILL.md" * listing.is_folder(found))
    if owner and owner != home and paths.name(owner) in missing.split("/"):
        return _shared_end(missing, found) > found[len(owner) :].count("/") or paths.is_within(missing, owner)
    if paths.is_within(found, home):
        if owner and owner != home and not is_telling:
            return False
        return (is_spelt_out or paths.is_within(missing, home)) and not _are_parallel(repository, old, new)
    if not owner and old and paths.is_within(new, old):
        return True
    if is_spelt_out and not owner and (len(spelt) > 1 or written.startswith("..")):
        return paths.is_within(source, new) or (plugin is not None and paths.is_within(found, plugin))
    if not owner and is_telling and not paths.is_within(missing, home) and listing.named(paths.name(found)) == [found]:
        return True
    if plugin is None or not paths.is_within(found, plugin) or _shared_end(missing, found) < 2:
        return False
    if owner and not paths.is_within(missing, home):
        return False
    is_only = sum(paths.is_within(path, plugin) for path in listing.named(paths.name(found))) == 1
    return is_only and not (is_one_word and listing.is_folder(paths.parent(missing)))


def _are_parallel(repository: Repository, one: str, other: str) -> bool:
    """As `go/` and `rust/` are, when each has its own `setup.md`."""
    if paths.is_within(one, other) or paths.is_within(other, one):
        return False
    names, others = (set(map(paths.name, repository.listing.children(folder))) for folder in (one, other))
    return not names.isdisjoint(others)


def _home(repository: Repository, source: str) -> str:
    folders = (repository.folder_of(source), repository.plugin_of(source), paths.parent(source))
    return next(folder for folder in folders if folder is not None)


def _shared_start(one: str, other: str) -> int:
    return sum(takewhile(bool, map(eq, one.split("/"), other.split("/"))))


def _shared_end(one: str, other: str) -> int:
    return sum(takewhile(bool, map(eq, reversed(one.split("/")), reversed(other.split("/")))))


def _differing_folders(missing: str, found: str) -> tuple[str, str]:
    """The two paths without the ending that they share."""
    shared = _shared_end(missing, found)
    old, new = (path.split("/") for path in (missing, found))
    return "/".join(old[: len(old) - shared]), "/".join(new[: len(new) - shared])


def move_as_cause(repository: Repository, missing: str, found: str | None) -> Cause:
    """The way that the file went, or else the outermost thing that is not there. Many paths share either."""
    if found is None:
        lost = missing[: paths.LONGEST_REAL_PATH]
        while lost and repository.listing.status(paths.parent(lost)) == "missing":
            lost = paths.parent(lost)
        return Cause(f"{quoted(lost, 160)} does not exist.", "Restore it, or correct or remove what points there.")
    old, new = _differing_folders(missing, found)
    if old != missing and new != old and paths.is_within(new, old):
        level = quoted(f"{paths.name(new)}/", 160)
        return Cause(f"Files lie further down, in {level}, than the paths to them say.", "Point the paths there.")
    before, after = (quoted(path, 160) if path else "the root" for path in (old, new))
    where = "the file is at" if old == missing else "the files are in"
    return Cause(f"Paths lead to {before}, but {where} {after}.", "Point the paths there.")


def look_alike(repository: Repository, missing: str) -> str | None:
    """An existing path that differs by a misspelling in the first part that does not exist."""
    listing, wrong = repository.listing, missing[: paths.LONGEST_REAL_PATH]
    while wrong and not listing.is_folder(paths.parent(wrong)):
        wrong = paths.parent(wrong)
    if len(listing.folders.get(listing.resolve(paths.parent(wrong)), ())) > _MOST_CANDIDATES:
        return None
    siblings = listing.children(paths.parent(wrong))
    stems = (paths.stem(wrong), nearest(paths.stem(wrong), map(paths.stem, siblings), 0.85))
    alike = (path + missing[len(wrong) :] for stem in stems for path in siblings if paths.stem(path) == stem)
    return next((path for path in alike if listing.status(path) in ("file", "folder")), None)
