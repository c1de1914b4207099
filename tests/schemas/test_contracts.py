"""Schemas that are tied to skills: how they are found, their examples, and how steps fit together."""

import json

import pytest

from schema_support import harness, marked, record
from skill_lint.model.schemas.validators import SchemaValidator
from skill_lint.syntax.json_nodes import parse_json

TIDES = {"assets/schemas/tides.schema.json": json.dumps(record(closed=True, height_m="number"))}


def found(repo, files):
    return [each for each in marked(repo.write(files), "schemas") if "step-without-schema" not in each]


def flow(repo, gives, needs, request=None):
    lead = {"input_schema": request} if request else {}
    return found(repo, harness(lead, reader={"output_schema": gives}, advisor={"input_schema": needs}))


@pytest.mark.parametrize(
    "written", ["tides", "assets/schemas/tides.schema.json", {"$ref": "../assets/schemas/tides.schema.json"}]
)
def test_a_schema_is_found_by_stem_path_or_reference(repo, written):
    repository = repo.write(harness({"output_schema": written}) | TIDES).load()
    schema = repository.schemas.output_of(next(iter(repository.harnesses)).orchestrator)
    assert list(schema.shape.required) == ["height_m"]
    value, _ = parse_json('{"height_m": "1"}')
    assert [each.keyword for each in SchemaValidator(schema).mismatches(value)] == ["type"]


@pytest.mark.parametrize(
    ("envelope", "side", "value", "is_valid"),
    [
        ("query", "input", {"query": "When?", "context": {"language": "vi"}}, True),
        ("query", "input", {"query": "When?", "context": {"language": "fr"}}, False),
        ("query", "output", {"result": "# Report", "metadata": {"sources_cited": [{"tier": "T1"}]}}, True),
        ("query", "output", {"result": "# Report"}, False),
        ("message", "input", {}, False),
        ("message", "output", {"status": "degraded", "result": {}}, True),
        ("message", "output", {"status": "done", "result": {}}, False),
        ("call", "input", {"skill_name": "a", "context": {"degradation_level": 5}}, False),
        ("call", "output", {"status": "success", "result": {}, "metadata": {}}, True),
        ("call", "output", {"status": "success", "result": {}}, False),
        ("call", "output", {"success": True, "result": {}, "gates_passed": ["U1"]}, True),
        ("call", "output", {"result": {}}, False),
    ],
)
def test_envelopes(repo, envelope, side, value, is_valid):
    findings = found(repo, harness({"envelope": envelope, f"example_{side}": value}))
    assert [each.split()[1] for each in findings] == ([] if is_valid else ["example-mismatch"])


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"input_schema": "tide"}, ['error missing-file "tide"']),
        ({"input_schema": "tides#/a"}, ['error missing-file "tides#/a"']),
        ({"input_schema": "the user's question"}, []),
        ({"input_schema": "../../elsewhere.json"}, []),
        ({"input_schema": "tides", "example_input": "gone.json"}, ['error missing-file "gone.json"']),
        ({"input_schema": "tides", "examples": [{"input": "When is low tide?"}]}, []),
        ({"input_schema": "tides", "examples": [{"input": {"height_m": "2"}}]}, ['error example-mismatch "2"']),
        ({"output_schema": "tides", "examples": [{"output": "data/a.json"}]}, ['error example-mismatch "high"']),
    ],
)
def test_what_a_skill_names(repo, keys, expected):
    assert found(repo, harness(keys) | TIDES | {"data/a.json": '{"height_m": "high"}'}) == expected


def test_an_example_names_its_schema(repo):
    example = '{\n  "$schema": "../schemas/tides.schema.json",\n  "height_m": "high"\n}'
    repo.write(harness() | TIDES | {"assets/examples/a.json": example, "assets/examples/a-invalid.json": example})
    assert repo.places("schemas") == ["assets/examples/a.json:3:15 error schemas/example-mismatch"]


def test_the_settings_tie_examples(repo):
    tie = '[[examples.files]]\npaths = ["{}"]\nschema = "{}"\n'
    settings = tie.format("data/*", *TIDES) + tie.format("data/*", "gone.json") + tie.format("none/*", *TIDES)
    files = {"skill-lint.toml": settings, "data/a.yaml": "height_m: 1\nwind: 3\n", "data/b.json": "{]"}
    assert found(repo, harness() | TIDES | files) == [
        "error example-mismatch wind",
        "error invalid-syntax ]",
        "error missing-file gone.json",
        "error missing-file none/*",
    ]


def test_an_invalid_schema_blames_no_example(repo):
    keys = {"input_schema": {"type": "object", "required": "ab"}, "example_input": {"c": 1}}
    assert found(repo, harness(keys)) == ['error invalid-schema "ab"']


@pytest.mark.parametrize(
    ("given", "wanted", "is_reported"),
    [
        ("number", "string", True),
        ("number", "integer", False),
        ("integer", "number", False),
        ({"type": ["string", "null"]}, "string", False),
        ({"anyOf": [{"type": "number"}, {"type": "null"}]}, "string", True),
        ({"anyOf": [{"type": "number"}, {}]}, "string", False),
        ({"enum": ["low", "high"]}, {"enum": ["ebb", "flood"]}, True),
        ({"enum": ["low", "high"]}, {"enum": ["low"]}, False),
        ({"enum": [1]}, {"const": True}, True),
        ({"enum": [1]}, {"const": 1.0}, False),
        (record(m="number"), record(m="string"), True),
        (record(m="number"), record(required=False, m="string"), False),
        (record(closed=True, m="number"), record(cm="number"), True),
        (record(m="number"), record(cm="number"), False),
        ({"type": "array", "items": {"type": "number"}}, {"type": "array", "items": {"type": "string"}}, True),
        ({"$ref": "#"}, {"$ref": "#"}, False),
    ],
)
def test_only_a_certain_conflict_is_reported(repo, given, wanted, is_reported):
    findings = flow(repo, record(tide=given), record(tide=wanted))
    assert [each.split()[:2] for each in findings] == [["error", "incompatible-input"]] * is_reported


def test_a_conflict_shows_both_places(repo):
    flow(repo, record(tide="number"), record(tide="string"))
    [finding] = repo.report("--select", "schemas")["findings"]
    assert (finding["path"], finding["related"][0]["path"]) == ("skills/sub-advisor.md", "skills/sub-reader.md")


def test_one_producer_that_fits_is_enough(repo):
    assert flow(repo, record(tide="number"), record(tide="string"), record(tide="string")) == []


def test_a_later_step_is_no_producer(repo):
    steps = {"advisor": {"input_schema": record(tide="string")}, "reader": {"output_schema": record(tide="number")}}
    assert found(repo, harness(**steps)) == []


@pytest.mark.parametrize(
    ("name", "is_request_closed", "expected"),
    [
        ("wind", True, ['error unsupplied-input "wind"']),
        ("wind", False, []),
        ("heightM", False, ['warning unsupplied-input "heightM"']),
        ("reader", True, []),
        ("place", True, []),
    ],
)
def test_a_field_that_nothing_gives(repo, name, is_request_closed, expected):
    request = record(closed=is_request_closed, place={})
    assert flow(repo, record(closed=True, height_m="number"), record(**{name: {}}), request) == expected


def test_steps_after_a_broken_schema_are_not_judged(repo):
    repo.write({"assets/schemas/tides.schema.json": "{]"})
    assert flow(repo, "tides", record(tide="string"), record(tide="number")) == ["error invalid-syntax ]"]


def test_a_step_without_schemas_is_a_warning_when_strict(repo):
    repo.write(harness(reader={"input_schema": {}}, advisor={"envelope": "call"}))
    assert marked(repo, "schemas") == ["info step-without-schema sub-reader"]
    assert marked(repo, "schemas", profile="strict") == ["warning step-without-schema sub-reader"]


def test_a_schema_may_require_the_key_that_ties_an_example_to_it(repo):
    schema = '{"oneOf": [{"allOf": [{"properties": {"$schema": {}}, "required": ["$schema", "m"]}]}]}'
    tie = '"$schema": "../schemas/tides.schema.json"'
    files = {"assets/examples/a.json": f'{{{tie}, "m": 1}}', "assets/examples/b.json": f"{{{tie}}}"}
    repo.write(harness() | dict.fromkeys(TIDES, schema) | files)
    assert [finding.location.path for finding in repo.lint("schemas/example-mismatch")] == ["assets/examples/b.json"]
