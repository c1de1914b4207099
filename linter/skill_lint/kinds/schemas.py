"""JSON Schemas in files of their own, and the examples that are tied to one."""

from skill_lint.kinds.kind import BasicRules, FileKind
from skill_lint.model.repository import Repository
from skill_lint.model.schemas.examples import find_examples

_RULES = BasicRules.of_group("schemas")


def _schemas(repository: Repository) -> list[str]:
    return [
        path
        for path, tag in repository.schemas.files.items()
        if not tag.startswith("inline")
        and (tag != "maybe" or _is_likely(repository, path))
        and path not in repository.layout.registries
    ]


def _is_likely(repository: Repository, path: str) -> bool:
    """A file that only its name connects with JSON Schema may be anything, such as a template."""
    text = repository.source(path).text
    return ("$schema" in text or '"properties"' in text or ".schema." in path) and "{{" not in text


def _examples(repository: Repository) -> list[str]:
    found = (example.path for example in repository.derived(find_examples).found if not example.inline)
    return [path for path in found if path not in repository.layout.registries]


KINDS = [FileKind("example", _examples, rules=_RULES), FileKind("schema", _schemas, rules=_RULES)]
