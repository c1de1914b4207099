"""The files that the data rules of this group read, and the schemas in one of them."""

from collections.abc import Iterator

from skill_lint.api import Repository, TaggedData
from skill_lint.model.schemas.examples import find_examples
from skill_lint.model.schemas.files import schemas_in
from skill_lint.model.schemas.schema import Schema


def schema_files(repository: Repository) -> dict[str, str]:
    """Registries and skills with an inline schema count too."""
    return repository.schemas.files


def whole_files(repository: Repository) -> dict[str, str]:
    """The files whose syntax no other group checks, each with a noun for it."""
    schemas = repository.schemas
    examples = repository.derived(find_examples).found
    nouns = {example.path: "example" for example in examples if not example.inline}
    for path, tag in schemas.files.items():
        if not tag.startswith("inline") and (tag != "maybe" or _is_likely(repository, path)):
            nouns[path] = "schema"
    others = {registry.path for registry in repository.registries}
    return {path: noun for path, noun in nouns.items() if path not in others}


def _is_likely(repository: Repository, path: str) -> bool:
    """A file that only its name connects with JSON Schema may be anything, such as a template."""
    text = repository.source(path).text
    return ("$schema" in text or '"properties"' in text or ".schema." in path) and "{{" not in text


def roots(file: TaggedData) -> list[Schema]:
    return schemas_in(file.data, file.tag)


def parts(file: TaggedData) -> Iterator[Schema]:
    """Every schema in the file, at any depth."""
    return (part for root in roots(file) for part in root.walk())
