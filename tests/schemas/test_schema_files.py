"""What can be wrong with one schema, and with the references between several."""

import json

import pytest

from schema_support import harness, marked, record
from support import skill

FILE = "assets/schemas/tides.schema.json"
DRAFT_7 = "http://json-schema.org/draft-07/schema#"


def found(repo, schema, others=None):
    files = {FILE: schema, **(others or {})}
    repo.write(harness() | {path: each if isinstance(each, str) else json.dumps(each) for path, each in files.items()})
    return marked(repo, "schemas")


@pytest.mark.parametrize(
    ("schema", "expected"),
    [
        ('{"type": "object"}}', "error invalid-syntax }"),
        ('{"type": "object",}', "error invalid-syntax ,"),
        ('{"type": "object", "type": "array"}', 'error duplicate-key "type"'),
        ({"enum": {"a": 1}, "default": "b"}, "error invalid-schema {"),
        ({"type": "strng"}, 'error invalid-schema "strng"'),
        ({"type": ["string", "int"]}, 'error invalid-schema "int"'),
        ({"properties": {"a": {"type": "string", "required": True}}}, "error invalid-schema true"),
        ({"properties": {"a": {}, "required": ["a"]}}, "error invalid-schema ["),
        ({"required": ["a", "b", "a"]}, 'error invalid-schema "a"'),
        ({"allOf": {"type": "string"}}, "error invalid-schema {"),
        ({"$schema": DRAFT_7, "items": {"minLength": "3"}}, 'error invalid-schema "3"'),
        ({"$schema": DRAFT_7, "minimum": 0, "exclusiveMinimum": True}, "error invalid-schema true"),
        ({"$schema": "https://json-schema.org/draft/2020-12/schema", "items": [{}]}, "error invalid-schema ["),
        ({"type": "string", "minLength": -1, "default": 3}, "error invalid-schema -1"),
        ({"pattern": "a(", "default": "a"}, 'error invalid-pattern "a("'),
        ({"patternProperties": {"[a": {}}}, 'error invalid-pattern "[a"'),
        ({"additionalproperties": False}, 'warning misspelt-keyword "additionalproperties"'),
        ({"properties": {"a": {"tpye": "string"}}}, 'warning misspelt-keyword "tpye"'),
        ({"min_length": 1}, 'warning misspelt-keyword "min_length"'),
        ({"required": ["userId"], "properties": {"user_id": {}}}, 'warning misspelt-required "userId"'),
        ({"required": ["low_tide"], "properties": {"low_tide_time": {}}}, 'warning misspelt-required "low_tide"'),
        ({"required": ["a"], "additionalProperties": False}, 'error misspelt-required "a"'),
        ({"type": "integer", "maximum": 4, "default": 5}, "warning value-mismatch 5"),
        ({"type": "string", "default": None}, "info value-mismatch null"),
        ({"type": "string", "enum": ["1", 2]}, "warning value-mismatch 2"),
        ({**record(a="number"), "examples": [{"a": "x"}]}, 'warning value-mismatch "x"'),
        ({"$ref": "#/$defs/a", "default": 1, "$defs": {"a": {"type": "string"}}}, "warning value-mismatch 1"),
        ({"$ref": "#/$defs/a", "default": 1}, 'error unresolved-ref "#/$defs/a"'),
        ({"$ref": "gone.json"}, 'error unresolved-ref "gone.json"'),
        ({"$id": "https://t.test/a", "items": {"$ref": "https://t.test/b"}}, 'error unresolved-ref "https://t.test/b"'),
        ({"$ref": "https://t.test/b", "default": 1}, 'info external-ref "https://t.test/b"'),
        ({"$ref": "#", "default": 1}, 'error ref-loop "#"'),
        ({"$defs": {"a": {"allOf": [{"$ref": "#/$defs/a"}]}}}, 'error ref-loop "#/$defs/a"'),
    ],
)
def test_one_defect_gives_one_finding_on_its_text(repo, schema, expected):
    assert found(repo, schema) == [expected]


@pytest.mark.parametrize(
    "schema",
    [
        True,
        {"items": [{"type": "string"}]},
        {"minimum": 0, "exclusiveMinimum": True},
        {"$schema": "https://json-schema.org/draft-07/schema", "items": [{}]},
        {"pattern": r"^(?<year>\d{4})\p{L}\k<year>[^]\u{1F600}\cJ[\w-.]{id}\/$"},
        {"pattern": r"^\p{Lu}\p{Ll}+$", "default": "Đông"},
        {"properties": {"type": {}, "requried": {}, "pattern": {"const": "("}}},
        {"default": {"$ref": "#/nothing", "tpye": 1}, "example": {"type": "object", "properties": 3}},
        {"x-typo": 1, "description_vi": "a", "nullable": True, "version": "1", "name": "a", "unit": "m"},
        {"required": ["tier2", "max_depth", "other"], "properties": {"tier1": {}, "min_depth": {}}},
        {"properties": {"tide": {}}, "then": {"required": ["tide"], "properties": {"tides": {}}}},
        {"required": ["x-a"], "patternProperties": {"^x-": {}}, "additionalProperties": False},
        {"properties": {"next": {"$ref": "#"}}, "default": {"next": {}}},
        {"$defs": {"a/b c": {"$anchor": "n"}}, "allOf": [{"$ref": "#/$defs/a~1b%20c"}, {"$ref": "#n"}]},
        {"properties": {"schema": {"$ref": DRAFT_7, "default": {"type": "string"}}}},
    ],
)
def test_a_sound_schema_gives_none(repo, schema):
    assert found(repo, schema) == []


@pytest.mark.parametrize("reference", ["https://t.test/units", "units", "units.json", "assets/schemas/units.json"])
def test_a_reference_to_another_file_is_followed(repo, reference):
    units = {"$id": "https://t.test/units", "$defs": {"m": {"type": "number"}}}
    schema = {"$id": "https://t.test/tides", "$ref": f"{reference}#/$defs/m", "default": "high"}
    assert found(repo, schema, {"assets/schemas/units.json": units}) == ['warning example-mismatch "high"']


def test_a_file_that_is_reached_and_does_not_parse_is_one_finding(repo):
    schema = {"$ref": "../../data/units.json#/a", "default": 1}
    assert found(repo, schema, {"data/units.json": "{]"}) == ["error invalid-syntax ]"]


def test_an_id_in_a_file_that_does_not_parse_is_not_called_unknown(repo):
    schema = {"$id": "https://t.test/tides", "$ref": "https://t.test/units"}
    broken = {"assets/schemas/other.json": '{"$id": "https://t.test/units", ]'}
    assert found(repo, schema, broken) == ["error invalid-syntax ]"]


def test_a_loop_across_files_is_one_finding(repo):
    others = {"assets/schemas/b.json": {"$ref": "tides.schema.json"}}
    assert [each.split()[1] for each in found(repo, {"$ref": "b.json", "default": 1}, others)] == ["ref-loop"]


def test_a_file_outside_the_root_is_not_read(repo):
    (repo.root.parent / "outside.json").write_text('{"type": "string"}')
    schema = {"$ref": "../../../outside.json", "default": 1}
    assert found(repo, schema) == ['info external-ref "../../../outside.json"']


def test_a_suggestion_keeps_the_rest_of_the_pointer(repo):
    found(repo, {"$ref": "#/definitions/a/items", "definitions": {"aa": {}}})
    assert repo.lint("schemas")[0].help == "Did you mean `#/definitions/aa/items`?"


def test_the_schemas_of_a_bundle_are_checked(repo):
    step = {"input": record(a="text"), "output": {"$ref": "#/shared/tide"}}
    bundle = {"$schema": DRAFT_7, "subSkillSchemas": {"sub-a": step}, "shared": {"tide": {"type": "string"}}}
    bundle["gates"] = {"G1": {"type": "domain", "required": True}}
    assert found(repo, {}, {"config/schemas/all.json": bundle}) == ['error invalid-schema "text"']


def test_inline_schemas_are_checked_where_they_are_written(repo):
    registry = "skills:\n  - name: tide-advisor\n    output_schema:\n      type: dict\n"
    tools = "tools:\n  - name: lookup\n    parameters: {type: object, requried: [a]}\n"
    plain = skill("knots", extra="input_schema:\n  $ref: '#/gone'\n")
    repo.write(harness() | {"config/skill_registry.yaml": registry, "config/tools.yaml": tools})
    repo.write({"more/knots/SKILL.md": plain})
    assert repo.places("schemas") == [
        "config/skill_registry.yaml:4:13 error schemas/invalid-schema",
        "config/tools.yaml:3:32 warning schemas/misspelt-keyword",
        "more/knots/SKILL.md:5:9 error schemas/unresolved-ref",
    ]


def test_other_kinds_of_schema_are_left_alone(repo):
    avro = {"type": "record", "name": "Tide", "fields": [{"type": "array", "items": "string"}]}
    files = {"a.schema.json": json.dumps(avro), "schemas/table.json": "[{}]", "b.schema.json": '{"a": {{value}}}'}
    files |= {"tests/bad.schema.json": "{", "package.json": "{"}
    repo.write({"skills/knots/SKILL.md": skill()} | {f"skills/knots/{path}": text for path, text in files.items()})
    assert repo.lint("schemas") == []


def test_references_that_multiply_do_not_hang(repo):
    levels = {f"n{n}": {"allOf": [{"$ref": f"#/$defs/n{n + 1}"}] * 2, "default": 1} for n in range(60)}
    assert found(repo, {"$defs": levels | {"n60": {}}}) == []


def test_a_long_chain_of_references_is_no_loop(repo):
    levels = {f"n{n}": {"$ref": f"#/$defs/n{n + 1}"} for n in range(1200)}
    assert found(repo, {"$defs": levels | {"n1200": {}}}) == []


@pytest.mark.parametrize("keyword", ["additionalProperties", "unevaluatedProperties"])
def test_a_slow_key_pattern_does_not_hang(repo, keyword):
    slow = {"$schema": "https://json-schema.org/draft/2020-12/schema", keyword: False}
    slow["patternProperties"] = {"^(a|aa)+$": {}}
    assert found(repo, {"$ref": "#/$defs/a", "$defs": {"a": slow}, "default": {"a" * 80 + "!": 1}}) == []


@pytest.mark.parametrize(
    ("before", "safety", "after"),
    [
        (b'\xef\xbb\xbf{\r\n  "type": "object"\r\n}', "safe", b'{\r\n  "type": "object"\r\n}'),
        (b'{"items": {\r\n  "const": 1,\r\n  "const": 1\r\n}}', "safe", b'{"items": {\r\n  "const": 1\r\n}}'),
        (b'{"items": {\r\n  "minlength" : 1\r\n}}', "unsafe", b'{"items": {\r\n  "minLength" : 1\r\n}}'),
    ],
)
def test_fixes(repo, before, safety, after):
    assert repo.write(harness() | {FILE: before}).after_fix("schemas") == (safety, {FILE: after})


def test_a_repository_without_schemas_needs_no_validator(repo):
    repo.write(harness(reader={}) | {"config/settings.json": "{}", "more/knots/SKILL.md": skill()})
    done = repo.run("--no-cache", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert "Checked 3 skills" in done.stdout
    assert "jsonschema" not in done.stderr


@pytest.mark.parametrize("head", ["# Registry\n\n", skill("tide-advisor")], ids=["documentation", "twin"])
@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("| reader | `assets/schemas/gone.schema.json` |", 1),
        ("Its output fits gone.schema.json. So does `gone.schema.json`.", 1),
        ("- `config/schemas/gone.json`", 1),
        ("```yaml\noutput_schema: schemas/gone.yaml\n```", 1),
        ("[The schema](assets/schemas/gone.schema.json)", 1),
        ("`tides.schema.json` and `schemas/tides.schema.json`", 0),
        ("`assets/schemas/<step>.schema.json`, `*-input.schema.json` and `assets/schemas/xxx.json`", 0),
        ("https://example.org/schemas/gone.json and `package.json`", 0),
        ("Create `gone.schema.json`.", 0),
        ("## Adding a step\n\n1. Its schema is `gone.schema.json`.", 0),
    ],
)
def test_a_schema_that_the_harness_names_and_does_not_ship_is_one_finding(repo, head, text, count):
    repo.write(harness() | {FILE: '{"type": "object"}', "SKILL.md": f"{head}{text}\n"})
    assert len([finding for finding in repo.lint("schemas", "links") if "gone" in finding.message]) == count
    assert count or repo.lint("schemas") == []
