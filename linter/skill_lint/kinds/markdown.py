"""The Markdown that has a role: skills, commands, subagents and what they bundle."""

from functools import partial

from skill_lint.kinds.kind import OWN_RULE, FileKind
from skill_lint.model.repository import Repository
from skill_lint.model.roles import Role
from skill_lint.syntax.files import Markdown


def _with_role(role: Role, repository: Repository) -> list[str]:
    return [path for path, own in repository.layout.roles.items() if own is role]


# The shared checks reach these by their role, while they are parsed for all the other rules.
KINDS = [FileKind(role.value, partial(_with_role, role), Markdown, OWN_RULE) for role in Role]
