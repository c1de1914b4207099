"""Copilot's custom agents."""

from skill_lint.kinds.kind import OWN_RULE, FileKind
from skill_lint.model.folders import is_among_samples
from skill_lint.model.repository import Repository
from skill_lint.model.roles import Role
from skill_lint.syntax.files import Markdown


def _agents(repository: Repository) -> list[str]:
    """One that Claude Code reads too has a role, and the rules of that role."""
    listing = repository.listing
    homes = (home for home in listing.folders_named("agents") if not is_among_samples(home))
    found = (path for home in homes for path in listing.children(home) if path.endswith(".agent.md"))
    return [path for path in found if listing.is_file(path) and repository.role(path) in (None, Role.PAGE)]


CUSTOM_AGENT = FileKind("custom agent", _agents, Markdown, OWN_RULE)
KINDS = [CUSTOM_AGENT]
