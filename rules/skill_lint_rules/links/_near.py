"""Find the file that a broken path was probably meant to name."""

from skill_lint.api import Repository
from skill_lint.text import paths
from skill_lint.text.wording import nearest

# Beyond this many siblings a look-alike means little, and comparing with each of them costs too much.
_MOST_SIBLINGS = 200


def near_files(repository: Repository, source: str, missing: str) -> list[str]:
    """Files of the same name elsewhere in the skill, else look-alikes where the path points."""
    listing, name = repository.listing, paths.name(missing)
    home = repository.folder_of(source)
    home = paths.parent(source) if home is None else home
    if name.lower() not in ("skill.md", "readme.md", "index.md") and len(listing.named(name)) <= _MOST_SIBLINGS:
        moved = [path for path in listing.named(name) if paths.is_within(path, home) and path != source]
        if moved:
            return moved
    # The first part of the path that does not exist is the misspelt one.
    wrong = missing[: paths.LONGEST_REAL_PATH]
    while not listing.is_folder(paths.parent(wrong)):
        wrong = paths.parent(wrong)
    names = listing.folders[listing.resolve(paths.parent(wrong))]
    if len(names) > _MOST_SIBLINGS:
        return []
    stems = {other: paths.stem(other) for other in names}
    match = nearest(paths.stem(wrong), stems.values(), 0.85)
    alike = [other for other in names if stems[other] in (paths.stem(wrong), match)]
    candidates = (paths.join(paths.parent(wrong), other) + missing[len(wrong) :] for other in alike)
    return [path for path in candidates if path != source and listing.status(path) in ("file", "folder")]
