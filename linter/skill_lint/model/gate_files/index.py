"""Gates files, which give declared gates their checks and parameters."""

from collections.abc import Iterator

from skill_lint.model.base_repository import BaseRepository
from skill_lint.model.gate_files.faults import faults_of
from skill_lint.model.gate_files.find import gates_files
from skill_lint.model.inputs import not_utf8
from skill_lint.model.located import Located
from skill_lint.model.schemas.index import SchemaIndex
from skill_lint.model.schemas.schema import Schema
from skill_lint.model.skills import Harness
from skill_lint.syntax.conformance import UnusableSchemaError
from skill_lint.syntax.nodes import Node
from skill_lint.text import paths
from skill_lint.text.problem import Problem
from skill_lint.text.wording import quoted


class GateFiles:
    def __init__(self, repository: BaseRepository) -> None:
        self._repository = repository

    def of(self, harness: Harness) -> list[str]:
        """The files that apply to a harness or a plain skill. A later one wins over an earlier one."""
        return gates_files(self._repository, harness.folder)

    def all(self) -> dict[str, list[str]]:
        """Each file, with the folders of the harnesses and skills that it applies to."""
        repository = self._repository
        users: dict[str, list[str]] = {}
        for folder in (*repository.layout.harnesses, *repository.layout.skill_folders):
            for path in gates_files(repository, folder):
                users.setdefault(path, []).append(folder)
        return users

    def entries(self, path: str) -> Iterator[tuple[Node, Node]]:
        """The id and the definition of each gate in a file."""
        root = self._repository.data(path).root
        gates = root.get("gates") if root else None
        yield from gates.pairs if gates else ()

    def faults(self, path: str) -> list[Problem]:
        """All that is wrong with a file, in the order of the text."""
        repository = self._repository
        if problem := not_utf8(repository.source(path)):
            return [problem]
        folders = repository.derived(_users)[path]
        names = {name for folder in folders for name in self._step_names(folder)}
        found = faults_of(repository.data(path), names, lambda node: self.schema(Located(path, node)))
        return [problem._replace(path=path) for problem in found]

    def schema(self, written: Located) -> Schema:
        """What a `schema` check holds or names. Raises `UnusableSchemaError`."""
        schema = self._repository.derived(SchemaIndex).written(written).schema
        if schema is None:
            raise UnusableSchemaError(f"{quoted(written.node.raw)} names no file that holds a schema")
        return schema

    def _step_names(self, folder: str) -> set[str]:
        repository = self._repository
        if harness := repository.harness_of(paths.join(folder, "skills")):
            return {name for member in harness.members for name in member.names}
        return {paths.name(folder), *repository.derived(_skill_names)[folder]} - {""}


def _users(repository: BaseRepository) -> dict[str, list[str]]:
    return GateFiles(repository).all()


def _skill_names(repository: BaseRepository) -> dict[str, tuple[str, ...]]:
    return {skill.folder: (skill.name,) for skill in repository.skills}
