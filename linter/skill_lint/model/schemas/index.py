"""Every schema of the repository, and which skill takes or gives it."""

import json
from collections.abc import Iterator
from functools import cache, cached_property
from typing import Literal, NamedTuple

import skill_lint_schemas
from skill_lint.model.base_repository import BaseRepository
from skill_lint.model.facts import HEADER
from skill_lint.model.graph.graph import Graph
from skill_lint.model.located import Located
from skill_lint.model.near_names import NearNames
from skill_lint.model.registries.spellings import SCHEMA_KEYS
from skill_lint.model.roles import Role
from skill_lint.model.schemas.files import INLINE, SchemaFiles, roots_in, survey
from skill_lint.model.schemas.keywords import is_field_list
from skill_lint.model.schemas.references import URI_SCHEME, RefResolver
from skill_lint.model.schemas.schema import RefTarget, Schema
from skill_lint.model.skills import Member
from skill_lint.syntax.data import DATA_SUFFIXES
from skill_lint.syntax.json_nodes import parse_json
from skill_lint.text import paths

Side = Literal["input", "output"]
SIDES: tuple[Side, ...] = ("input", "output")
_STEP_BUNDLE = "subSkillSchemas"
_SCHEMA_FOLDERS = ("assets/schemas", "config/schemas", "tools/schemas", "schemas")


class Contract(NamedTuple):
    """A skill's input or output schema. `written` is the value that names or holds it."""

    written: Located
    target: RefTarget

    @property
    def schema(self) -> Schema | None:
        return self.target.schema


class SchemaIndex:
    envelopes = ("query", "message", "call")

    def __init__(self, repository: BaseRepository) -> None:
        self._repository = repository
        self.resolver = RefResolver(lambda: self._roots(self._named_files), repository.workspace, repository.folder_of)
        self._contracts: dict[tuple[int, str], Contract] = {}
        self._near: dict[tuple[str, bool], NearNames] = {}

    def input_of(self, member: Member) -> Schema | None:
        """None if it has none, or names one that is missing or does not parse."""
        contract = self.contract(member, "input")
        return contract.schema if contract else None

    def output_of(self, member: Member) -> Schema | None:
        contract = self.contract(member, "output")
        return contract.schema if contract else None

    def contract(self, member: Member, side: Side) -> Contract | None:
        """What a skill says of its input or output, whether inline, by path, by stem, in a bundle or by envelope."""
        own, envelope = member.fields.get(f"{side}_schema"), member.fields.get("envelope")
        own = own if own and _gives_schema(own) else None if envelope else self._in_bundle(member, side)
        written = own or envelope
        if written is None or (written is envelope and not written.node.string):
            return None
        key = (id(written.node), side)
        if key not in self._contracts:
            if written is own:
                target = self.written(written)
            else:
                name = written.node.raw
                target = RefTarget("found", _envelope(name, side)) if name in self.envelopes else RefTarget("no-id")
            self._contracts[key] = Contract(written, target)
        return self._contracts[key]

    def stage_names(self, member: Member) -> frozenset[str]:
        """The keys under which a step's whole output may feed later steps, such as `evidence`."""
        names = {name.lower().replace("-", "_").removeprefix("sub_") for name in member.names}
        names |= {word for name in names for word in name.split("_")}
        output = self.output_of(member)
        if output and output.path and not output.outer:
            names.add(paths.name(output.path).partition(".")[0].replace("-", "_").removesuffix("_output"))
        listed = member.fields["outputs"].each() if "outputs" in member.fields else []
        names |= {item.node.raw for item in listed if len(listed) == 1 and item.node.raw.isidentifier()}
        return frozenset(filter(None, (*names, *(name.replace("_", "-") for name in names), *member.names)))

    @cached_property
    def members(self) -> list[Member]:
        """The members of every harness, and the plain skills that name a schema."""
        repository = self._repository
        found = [member for harness in repository.harnesses for member in harness.members]
        for skill in repository.skills:
            if skill.role is Role.SKILL and any(key.raw in SCHEMA_KEYS for key, _ in skill.frontmatter.pairs):
                found.append(Member.of(skill))
        return found

    @cached_property
    def fields(self) -> list[Located]:
        """Every value of a skill or a tool that holds or names a schema."""
        found = [value for member in self.members for value in _schema_values(member)]
        for folder in self._repository.layout.harnesses:
            for tool in self._repository.derived(Graph).tools(folder).by_name.values():
                if tool.place.path not in self._survey.tags:
                    found += [tool.fields[key] for side in SIDES if (key := f"{side}_schema") in tool.fields]
        return [value for value in dict.fromkeys(found) if _gives_schema(value)]

    @cached_property
    def files(self) -> dict[str, str]:
        """Every file that holds schemas or is reached from one, with the tag that `schemas_in` takes."""
        tags = dict(self._named_files)
        pending = list(self._roots(tags))
        while pending:
            for target in (target for schema in pending.pop().walk() for _, target in schema.references()):
                path = target.schema.path if target.schema else target.path
                if path and path not in tags:
                    tags[path] = "bundle"
                    pending += self._roots({path: "bundle"})
        return tags

    @cached_property
    def roots(self) -> list[Schema]:
        """Every schema that is not part of another."""
        return list(self._roots(self.files))

    @property
    def instances(self) -> dict[str, str]:
        """The data files of skills and harnesses that name a `$schema` of their own, with what they name."""
        return self._survey.instances

    def named(self, text: str, folder: str, path: str = "") -> RefTarget:
        """The schema that a path from `folder`, a stem or an `$id` means, when written in the file `path`."""
        address, _, fragment = text.partition("#")
        found = self._file_for(address, folder, path)
        if found is not None:
            schema = self.resolver.file(found)
            target = RefTarget("found", schema) if schema else RefTarget("unparseable", path=found)
        elif not address and path.endswith(DATA_SUFFIXES):
            target = RefTarget("found", self.resolver.file(path))
        elif URI_SCHEME.match(address):
            target = self.resolver.document(path, address)
        elif self._repository.listing.status(paths.join(folder, address)) == "unknown":
            target = RefTarget("outside")
        else:
            target = RefTarget("no-file", choices=self._spellings(address, folder))
        return self.resolver.fragment(target.schema, fragment) if target.schema else target

    def _in_bundle(self, member: Member, side: Side) -> Located | None:
        if not member.skill or member.skill.role is Role.SKILL:
            return None
        keys = ((member.skill.folder, name, side) for name in member.skill.names)
        return next(filter(None, map(self._bundled_steps.get, keys)), None)

    @cached_property
    def _bundled_steps(self) -> dict[tuple[str | None, str, str], Located]:
        """The schemas under `subSkillSchemas`, by harness, step and side."""
        repository, found = self._repository, {}
        for path in self._survey.tags:
            root = repository.data(path).root if _STEP_BUNDLE in repository.source(path).text else None
            steps = root.get(_STEP_BUNDLE) if root else None
            for name, step in steps.pairs if steps else ():
                for side, node in step.pairs:
                    if node.kind == "map" and not is_field_list(node):
                        found[repository.folder_of(path), name.raw, side.raw] = Located(path, node)
        return found

    def _file_for(self, address: str, folder: str, path: str) -> str | None:
        listing = self._repository.listing
        places = [paths.join(start, address) for start in (folder, paths.parent(path), "")]
        names = (f"{address}.schema.json", f"{address}.json", address)
        places += [paths.join(folder, f"{home}/{name}") for home in _SCHEMA_FOLDERS for name in names]
        return next((listing.resolve(place) for place in places if address and listing.is_file(place)), None)

    def _spellings(self, address: str, folder: str) -> Iterator[str]:
        is_stem = "/" not in address and not address.endswith(DATA_SUFFIXES)
        if (folder, is_stem) not in self._near:
            self._near[folder, is_stem] = NearNames(
                paths.name(path).partition(".")[0] if is_stem else paths.relative(path, folder)
                for path in self._files_within.get(folder, ())
            )
        yield from self._near[folder, is_stem].shortlist(address)

    @cached_property
    def _files_within(self) -> dict[str, list[str]]:
        return paths.grouped(self._survey.tags, str)

    def written(self, written: Located) -> RefTarget:
        """The schema that a field such as a tool's `input_schema` holds or names."""
        if written.node.kind == "map":
            return RefTarget(
                "found", Schema(written.path, written.node, self.resolver.resolve, self._file(written.path))
            )
        return self.named(written.node.raw, self._repository.folder_of(written.path) or "", written.path)

    def _file(self, path: str) -> Schema | None:
        if path.lower().endswith(".md"):
            return Schema(path, self._repository.fact(HEADER, path).root, self.resolver.resolve)
        return self.resolver.file(path)

    def _roots(self, tags: dict[str, str]) -> Iterator[Schema]:
        for path, tag in tags.items():
            if file := self._file(path):
                yield from roots_in(file, tag)

    @cached_property
    def _survey(self) -> SchemaFiles:
        return survey(self._repository)

    @cached_property
    def _named_files(self) -> dict[str, str]:
        tags, inline = dict(self._survey.tags), dict[str, list[str]]()
        written = self.fields
        named = [(value.node.raw, self._repository.folder_of(value.path) or "", value.path) for value in written]
        named += [(tie.schema, "", "") for tie in self._repository.settings.examples]
        for text, folder, path in named:
            address, _, fragment = text.partition("#")
            if (found := self._file_for(address, folder, path)) and found.endswith(DATA_SUFFIXES):
                tags[found] = tags.get(found, "bundle") if fragment else "schema"
        for value in written:
            if value.node.kind == "map":
                inline.setdefault(value.path, []).append(str(value.span.start))
        return tags | {path: INLINE + ",".join(starts) for path, starts in inline.items()}


def _gives_schema(value: Located) -> bool:
    return not is_field_list(value.node) if value.node.kind == "map" else bool(value.node.string)


def _schema_values(member: Member) -> Iterator[Located]:
    """Those in frontmatter too, where a registry overrides them."""
    yield from (member.fields[key] for side in SIDES if (key := f"{side}_schema") in member.fields)
    if member.skill and member.entry:
        pairs = member.skill.frontmatter.pairs
        yield from (Located(member.skill.path, value) for key, value in pairs if key.raw in SCHEMA_KEYS - {"envelope"})


@cache
def _envelope(name: str, side: Side) -> Schema | None:
    root, _ = parse_json(json.dumps(skill_lint_schemas.load(f"envelopes/{name}.schema.json")))
    file = Schema("", root, RefResolver().resolve)
    return file.resolve(file, f"#/$defs/{side}").schema
