"""Registries and manifests against the disk."""

from skill_lint.api import Repository
from skill_lint.model.contracts import reports_contracts

IS_REMEMBERED = True
HAS_FILE_RULES = False
ALWAYS = ("unregistered_skill",)


def applies(repository: Repository) -> bool:
    return reports_contracts(repository)
