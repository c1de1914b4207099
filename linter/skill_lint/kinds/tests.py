"""What tests a skill: scenarios, gates files and evals."""

from skill_lint.kinds.kind import OWN_RULE, FileKind
from skill_lint.model.repository import Repository
from skill_lint.syntax.files import Json


def _evals(repository: Repository) -> list[str]:
    found = (repository.bundled(f"evals/{name}") for name in ("evals.json", "eval_queries.json"))
    return [path for files in found for path in files]


EVALS = FileKind("evals file", _evals, Json, OWN_RULE)
KINDS = [
    EVALS,
    FileKind("gates file", lambda repository: repository.gates.files.all(), rules=OWN_RULE),
    FileKind("scenario", lambda repository: repository.scenarios.paths, rules=OWN_RULE),
]
