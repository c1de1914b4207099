"""The short cut round jsonschema may change the speed and nothing else."""

import random
import re
from pathlib import Path

import pytest

import skill_lint_schemas
from skill_lint.syntax.bundled_fit import KEYWORDS, fits_bundled
from skill_lint.syntax.conformance import bundled_validator

NAMES = sorted(path.name for path in Path(skill_lint_schemas.FOLDER).glob("*.schema.json"))
ANNOTATIONS = {"$schema", "$defs", "title", "description", "default"}
FORMED = ["a", "a/b", "../a", "1.0.0", "./assets/a", "#00ff00", "sha256:" + "0" * 64, "a" * 40, "a" * 64]
FORMED += ["https://agent-plugins.org/schemas/1.0/plugin.schema.json"]
SAMPLES = {
    "string": ["a", "a", "", " ", "SKILL.md", "x" * 1100],
    "integer": [1, 1, 0, -1, 2.0, 10**9],
    "number": [0, 0.5, 1, -0.5, float("inf")],
    "boolean": [True, False],
    "null": [None],
    "array": [[], ["a", "a"], [1]],
    "object": [{}, {"a": 1}],
}


def inner_schemas(schema):
    named = [*schema.get("properties", {}).values(), *schema.get("$defs", {}).values()]
    single = map(schema.get, ("items", "additionalProperties", "contains", "not", "if", "then", "else"))
    several = [*schema.get("allOf", ()), *schema.get("anyOf", ())]
    return [each for each in (*named, *single, *several) if type(each) is dict]


def near_value(chooser, schema, file, depth=0):
    """A value that mostly fits."""
    if type(schema) is not dict or depth > 6 or chooser.random() < 0.04:
        return chooser.choice(chooser.choice(list(SAMPLES.values())))
    if "$ref" in schema:
        name, _, pointer = schema["$ref"].partition("#")
        file = name or file
        target = skill_lint_schemas.load(file)
        target = target["$defs"][pointer.rpartition("/")[2]] if pointer else target
        schema = target | schema | {"properties": target.get("properties", {}) | schema.get("properties", {})}
    if "enum" in schema or "const" in schema:
        return chooser.choice(schema.get("enum") or [schema["const"]])
    if "pattern" in schema:
        return chooser.choice([text for text in FORMED if re.search(schema["pattern"], text)] * 9 + FORMED)
    kind = schema.get("type", "object")
    kind = kind if type(kind) is str else chooser.choice(kind)
    if kind == "array":
        return [near_value(chooser, schema.get("items"), file, depth + 1) for _ in range(chooser.randrange(3))]
    if kind != "object":
        return chooser.choice(SAMPLES[kind])
    known = schema.get("properties", {})
    keys = {*schema.get("required", ()), *chooser.choices([*known, "other"], k=chooser.randrange(4))}
    others = schema.get("additionalProperties")
    return {key: near_value(chooser, known.get(key, others), file, depth + 1) for key in sorted(keys)}


def test_every_keyword_of_the_bundled_schemas_is_known():
    folder = Path(skill_lint_schemas.FOLDER)
    schemas = [skill_lint_schemas.load(path.relative_to(folder).as_posix()) for path in folder.rglob("*.schema.json")]
    for schema in schemas:
        schemas += inner_schemas(schema)
    assert {keyword for schema in schemas for keyword in schema} - ANNOTATIONS == KEYWORDS


@pytest.mark.parametrize("name", NAMES)
def test_it_agrees_with_jsonschema(name):
    chooser, verdicts = random.Random(1), set()
    for _ in range(500):
        value = near_value(chooser, skill_lint_schemas.load(name), name)
        verdicts.add(verdict := fits_bundled(value, name))
        assert verdict == bundled_validator(name).is_valid(value), value
    assert verdicts == {True, False}
