"""Tell a skill, a command or a subagent from a page, wherever it lies."""

from skill_lint.api import Repository
from skill_lint.toolkit import HEADER


def has_skill_header(repository: Repository, path: str) -> bool:
    """A site's page has a description too, but beside a title and not a name."""
    header = repository.fact(HEADER, path).root if repository.listing.is_file(path) else None
    return bool(header and header.text("description") and (header.key("name") or not header.key("title")))
