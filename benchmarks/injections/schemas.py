"""Mistakes in a harness's JSON Schemas, and in what is tied to them."""

import json
import re

from injections.site import Place, Site, UnsuitableError, injects

_DRAFT = re.compile(rb'"\$schema": "https?://json-schema')


def _schema(site: Site) -> str:
    path = site.pick(path for path, data in site.files.items() if path.endswith(".json") and _DRAFT.search(data))
    try:
        json.loads(site.text(path))
    except ValueError:
        raise UnsuitableError from None
    return path


def _chain(site: Site) -> str:
    """Give two steps schemas that fit, and return the later step."""
    first, later = site.file(r"^skills/sub-gather-requirements\.md"), site.file(r"^skills/sub-advisor\.md")
    if any(re.search(r"registry\.y|skill_manifest|definitions/", path) for path in site.files):
        raise UnsuitableError
    schema = "\n  type: object\n  required: [budget_limit]\n  properties:\n    budget_limit: {type: number}"
    site.add_key(f"output_schema:{schema}", first)
    site.add_key(f"input_schema:{schema}", later)
    site.settle()
    return later


@injects("schemas/byte-order-mark", "harness")
def add_a_mark_to_a_schema(site: Site) -> list[Place]:
    return site.splice(_schema(site), 0, 0, "\ufeff")


@injects("schemas/invalid-syntax", "harness")
def drop_a_comma_from_a_schema(site: Site) -> list[Place]:
    (place,) = site.replace(_schema(site), r'"(,)$', lambda _: "")
    return [place._replace(last=place.last + 1)]


@injects("schemas/duplicate-key", "harness")
def repeat_a_schema_key(site: Site) -> list[Place]:
    return site.replace(_schema(site), r'^( +"\w+": ".*",\n)', lambda line: line * 2)


@injects("schemas/invalid-schema", "harness")
def change_a_type_to_an_unknown_one(site: Site) -> list[Place]:
    names = {"string": "str", "integer": "int", "number": "float", "boolean": "bool", "array": "list", "object": "dict"}
    return site.replace(_schema(site), rf'"type": "({"|".join(names)})"', names.__getitem__)


@injects("schemas/invalid-pattern", "harness")
def break_a_pattern(site: Site) -> list[Place]:
    return site.replace(_schema(site), r'"pattern": "()', lambda _: "(")


@injects("schemas/misspelt-keyword", "harness")
def misspell_a_keyword(site: Site) -> list[Place]:
    return site.replace(
        _schema(site), r'"(required|properties|enum|minimum|additionalProperties)": [\[{\df]', site.misspell
    )


@injects("schemas/misspelt-required", "harness")
def misspell_a_required_key(site: Site) -> list[Place]:
    return site.replace(_schema(site), r'"required": \[\s*"(\w+)"', site.misspell)


@injects("schemas/unknown-draft", "harness")
def misspell_the_draft(site: Site) -> list[Place]:
    return site.replace(_schema(site), r"json-schema\.org/(draft)", site.misspell)


@injects("schemas/unresolved-ref", "harness")
def misspell_a_ref(site: Site) -> list[Place]:
    return site.replace(_schema(site), r'"\$ref": "([^"]+)"', site.misspell)


@injects("schemas/ref-loop", "harness")
def close_a_loop_of_refs(site: Site) -> list[Place]:
    path = _schema(site)
    schema = json.loads(site.text(path))
    schema.setdefault("definitions", {}).update(a={"$ref": "#/definitions/b"}, b={"$ref": "#/definitions/a"})
    return site.write_json(path, schema)


@injects("schemas/value-mismatch", "harness")
def give_a_default_of_the_wrong_type(site: Site) -> list[Place]:
    return site.replace(_schema(site), r'"default": (\d+|true|false)\b(?!\.)', lambda old: f'"{old}"')


@injects("schemas/example-mismatch", "harness")
def add_an_example_without_a_required_key(site: Site) -> list[Place]:
    path = _schema(site)
    site.pick(json.loads(site.text(path)).get("required", ()))
    return site.write_json("examples/usual.json", {"$schema": f"../{path}"})


@injects("schemas/missing-file", "harness")
def misspell_a_schema_name(site: Site) -> list[Place]:
    return site.replace(site.file(r"skill_registry\.yaml$"), r"put_schema: ([\w-]+)", site.misspell)


@injects("schemas/unknown-envelope", "harness")
def misspell_an_envelope(site: Site) -> list[Place]:
    return site.add_key(f"envelope: {site.misspell(site.one_of('query', 'message'))}", site.file("^skills/sub-"))


@injects("schemas/incompatible-input", "harness")
def change_the_type_of_an_input(site: Site) -> list[Place]:
    return site.replace(_chain(site), r"\{type: (number)\}", lambda _: site.one_of("string", "array", "boolean"))


@injects("schemas/unsupplied-input", "harness")
def rename_an_input(site: Site) -> list[Place]:
    path, name = _chain(site), site.one_of("budgetLimit", site.misspell("budget_limit"))
    return site.write(path, site.text(path).replace("budget_limit", name))
