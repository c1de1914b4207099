"""What a skill tells Codex about itself."""

from skill_lint.kinds.kind import OWN_RULE, FileKind
from skill_lint.model.repository import Repository
from skill_lint.syntax.files import Yaml


def _metadata(repository: Repository) -> list[str]:
    found = repository.bundled("agents/openai.yaml")
    return [path for path, folder in found.items() if folder in repository.layout.skill_folders]


METADATA = FileKind("Codex metadata", _metadata, Yaml, OWN_RULE)
KINDS = [METADATA]
