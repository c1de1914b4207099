"""Declared quality gates."""

from skill_lint.api import Repository
from skill_lint.model.contracts import reports_contracts

IS_REMEMBERED = True
HAS_FILE_RULES = False


def applies(repository: Repository) -> bool:
    return bool(repository.listing.named("gates.yaml")) or reports_contracts(repository, ("gates", "quality_gates"))
