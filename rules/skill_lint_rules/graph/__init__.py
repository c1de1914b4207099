"""Calls and dependencies between skills."""

from skill_lint.api import Repository
from skill_lint.model.calls import CALLS
from skill_lint.model.contracts import reports_contracts
from skill_lint.model.registries.spellings import DEPENDENCY_KEYS

IS_REMEMBERED = True
HAS_FILE_RULES = False


def applies(repository: Repository) -> bool:
    if reports_contracts(repository, (*DEPENDENCY_KEYS, "sub_skills", "fallback_skill")):
        return True
    return any(repository.fact(CALLS, skill.path) for skill in repository.reported_skills)
