"""JSON Schemas, their examples, and how steps fit together."""

from skill_lint.api import Repository
from skill_lint.model.contracts import reports_contracts
from skill_lint.model.registries.spellings import SCHEMA_KEYS

IS_REMEMBERED = True
HAS_FILE_RULES = False


def applies(repository: Repository) -> bool:
    return reports_contracts(repository, SCHEMA_KEYS)
