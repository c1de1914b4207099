"""Example inputs and outputs, and the schemas that `$schema`, a registry or the settings tie them to."""

from collections.abc import Iterator
from typing import NamedTuple

from skill_lint.model.base_repository import BaseRepository
from skill_lint.model.located import Located
from skill_lint.model.schemas.index import SchemaIndex
from skill_lint.model.schemas.schema import RefTarget
from skill_lint.model.skills import Member
from skill_lint.syntax.data import DATA_SUFFIXES
from skill_lint.syntax.nodes import Node
from skill_lint.text import paths
from skill_lint.text.patterns import pattern
from skill_lint.text.span import Span
from skill_lint.workspace.globs import Globs
from skill_lint.workspace.root import SETTINGS_FILE

_MEANT_TO_FAIL = pattern(r"(?i)(?:^|[/._-])(?:invalid|bad|broken|negative|malformed)(?:[/._-])")


class Example(NamedTuple):
    """It is the file `path`, or the `inline` value in that file. `tie` is the place that ties it to its schema."""

    path: str
    inline: Node | None
    target: RefTarget
    tie: Located


class Examples(NamedTuple):
    """`missing` holds each example or schema that is named and is not there, with which of the two it is."""

    found: list[Example]
    missing: list[tuple[Located, str]]


def find_examples(repository: BaseRepository) -> Examples:
    schemas, examples = repository.derived(SchemaIndex), Examples([], [])
    _add_declaring(repository, schemas, examples)
    for member in schemas.members:
        _add_registered(repository, schemas, member, examples)
    _add_configured(repository, schemas, examples)
    return examples


def _add_declaring(repository: BaseRepository, schemas: SchemaIndex, examples: Examples) -> None:
    for path, text in schemas.instances.items():
        folder = repository.folder_of(path) or ""
        if _MEANT_TO_FAIL.search(path[len(folder) :]):
            continue
        target = schemas.resolver.document(path, text.partition("#")[0])
        # Outside a harness, a file that points at nothing is a template for some other project.
        is_missing = target.status == "no-file" and repository.harness_of(path) and "node_modules" not in text
        if not target.schema and not is_missing:
            continue
        root = repository.data(path).root
        written = root.get("$schema") if root else Node("string", text, Span(0, 0), raw=text)
        if written and written.raw == text:
            if target.schema:
                target = schemas.resolver.fragment(target.schema, text.partition("#")[2])
                examples.found.append(Example(path, None, target, Located(path, written)))
            else:
                examples.missing.append((Located(path, written), "schema"))


def _add_registered(repository: BaseRepository, schemas: SchemaIndex, member: Member, examples: Examples) -> None:
    for side in ("input", "output"):
        contract = schemas.contract(member, side)
        for written in _registered(member, side) if contract else ():
            assert contract
            text = written.node.raw
            if written.node.kind in ("map", "list"):
                examples.found.append(Example(written.path, written.node, contract.target, contract.written))
            elif text.endswith(DATA_SUFFIXES) and " " not in text and "://" not in text:
                folders = (repository.folder_of(written.path) or "", paths.parent(written.path), "")
                places = [paths.join(folder, text) for folder in folders]
                if path := next(filter(repository.listing.is_file, places), None):
                    examples.found.append(Example(path, None, contract.target, written))
                elif repository.listing.status(places[0]) == "missing":
                    examples.missing.append((written, "example"))


def _registered(member: Member, side: str) -> Iterator[Located]:
    fields = member.fields
    yield from (fields[key] for key in (f"example_{side}", f"{side}_example") if key in fields)
    for key in (f"example_{side}s", f"{side}_examples"):
        yield from fields[key].each() if key in fields else ()
    for pair in fields["examples"].each() if "examples" in fields else ():
        if node := pair.node.get(side):
            yield Located(pair.path, node)


def _add_configured(repository: BaseRepository, schemas: SchemaIndex, examples: Examples) -> None:
    ties = repository.settings.examples
    files = repository.listing.ending(*DATA_SUFFIXES) if ties else []
    for tie in ties:
        target, matched = schemas.named(tie.schema, ""), list(filter(Globs(tie.paths).match, files))
        written = _in_settings(repository, schemas, tie.schema, matched)
        if target.status in ("no-file", "no-fragment"):
            examples.missing.append((written, "schema"))
        elif not matched:
            examples.missing.append((_in_settings(repository, schemas, tie.paths[0], [target.path]), "example"))
        own = target.schema.path if target.schema else target.path
        examples.found.extend(Example(path, None, target, written) for path in matched if path != own)


def _in_settings(repository: BaseRepository, schemas: SchemaIndex, text: str, others: list[str]) -> Located:
    """Settings from outside the root have no place, so the first of the `others` stands in."""
    for path in (SETTINGS_FILE, "pyproject.toml"):
        if (start := repository.source(path).text.find(text)) >= 0:
            return Located(path, Node("string", text, Span(start, start + len(text)), raw=text))
    path = next(filter(None, others), repository.skill_paths[0] if repository.skill_paths else SETTINGS_FILE)
    return Located(path, Node("string", text, Span(0, 0), raw=text))
