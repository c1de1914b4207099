"""The files that the data rules of this group read, and the schemas in one of them."""

from collections.abc import Iterator

from skill_lint.api import Repository, TaggedData
from skill_lint.toolkit import Schema, schemas_in


def schema_files(repository: Repository) -> dict[str, str]:
    """Registries and skills with an inline schema count too."""
    return repository.schemas.files


def roots(file: TaggedData) -> list[Schema]:
    return schemas_in(file.data, file.tag)


def parts(file: TaggedData) -> Iterator[Schema]:
    """Every schema in the file, at any depth."""
    return (part for root in roots(file) for part in root.walk())
