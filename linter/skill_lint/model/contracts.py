"""Whether a run can be about more than plain skills. If not, whole groups of rules need not be imported."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from skill_lint.syntax.data import DATA_SUFFIXES

if TYPE_CHECKING:
    from skill_lint.model.repository import Repository


def reports_contracts(repository: "Repository", keys: Collection[str] = ()) -> bool:
    """False only if no harness, registry or data file is reported, and no skill that has one of these `keys`."""
    if repository.derived(_reports_more_than_skills):
        return True
    headers = (skill.frontmatter for skill in repository.reported_skills if keys)
    maps = (node for header in headers for node in (header, header.get("metadata")) if node)
    return any(key.raw in keys for node in maps for key, _ in node.pairs)


def _reports_more_than_skills(repository: "Repository") -> bool:
    layout, listing = repository.layout, repository.listing
    if layout.harnesses or any(repository.settings.values.get(key) for key in ("registries", "examples", "plugins")):
        return True
    if all(target in layout.roles for target in repository.targets):
        return False
    # A file with any name may hold a schema that a data file refers to.
    return "" not in repository.targets or any(
        path.lower().endswith(DATA_SUFFIXES) for path in (*listing.files, *listing.symlinks)
    )
