"""What the review reads: all Markdown with a role, and every other file that has a kind."""

from collections.abc import Mapping

from skill_lint.api import Repository, Role
from skill_lint.kinds.table import inventory

EVERY_ROLE = frozenset(Role)


def other_files(repository: Repository) -> Mapping[str, str]:
    return {path: noun for path, noun in repository.derived(inventory).items() if not repository.role(path)}
