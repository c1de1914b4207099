"""Values against schemas: patterns, unevaluated keys, dynamic references, and what the messages say."""

import json
import shutil

import pytest

from schema_support import harness, marked
from skill_lint.model.schemas.files import schemas_in
from skill_lint.model.schemas.validators import SchemaValidator
from skill_lint.syntax.data import parse_data
from skill_lint.syntax.json_nodes import parse_json
from skill_lint.text.source import Source
from skill_lint.text.user_patterns import PatternError, compile_user_pattern
from support import FIXTURES

FILE = "assets/schemas/tides.schema.json"
IPV6 = (
    r"^(?:(?:[0-9a-f]{1,4}:){7}[0-9a-f]{1,4}|(?:[0-9a-f]{1,4}:){6}:[0-9a-f]{1,4}|(?:[0-9a-f]{1,4}:){5}(?::[0-9a-f]{1,4}){2}"
    r"|(?:[0-9a-f]{1,4}:){4}(?::[0-9a-f]{1,4}){3}|(?:[0-9a-f]{1,4}:){3}(?::[0-9a-f]{1,4}){4}|:(?::[0-9a-f]{1,4}){7})$"
)


def messages(schema, value):
    root = schemas_in(parse_data(Source(FILE, json.dumps(schema))), "schema")[0]
    return [each.problem.message for each in SchemaValidator(root).mismatches(parse_json(json.dumps(value))[0])]


@pytest.mark.parametrize(
    ("expression", "matched", "unmatched"),
    [
        (r"^\w+$", "pho_1", "phở"),
        (r"^[\w-.]+$", "a-.", "é"),
        (r"^[.-\w]+$", "a-.", "/"),
        (r"^[^\W]\W[\W]$", "aéé", "éaa"),
        (r"^\d\D[\D]$", "1٣a", "٣aa"),
        (r"^\s[\s]\S[\S]$", "\ufeff\xa0\x85\x1c", "\x85 aa"),
        (r"^a$", "a", "a\n"),
        (r"^a.[.$]$", "a🪢$", "a\r$"),
        (r"\bph\b", "phở", "pho"),
        (r"ph\B", "pho", "phở"),
        (r"^[\ud83e\udea2]$", "🪢", "a"),
        (r"^(?<a>\p{L})\k<a>$", "éé", "éa"),
        (r"(?s)^a.b", "a\nb", "ab"),
        (IPV6, "1:2:3:4:5:6:7:8", "1:2"),
        (r"^(?:[0-9a-f]){64}:(?:[0-9a-f]){64}:(?:[0-9a-f]){40}$", f"{'a' * 64}:{'b' * 64}:{'c' * 40}", "a:b:c"),
    ],
)
def test_patterns_are_read_as_ecma_262(expression, matched, unmatched):
    assert messages({"pattern": expression}, matched) == []
    assert len(messages({"pattern": expression}, unmatched)) == 1


@pytest.mark.parametrize(
    "expression",
    ["a{9999999}", "((a{999}){999}){999}", "(a{999}[)]){999}", r"(a{999}\)){999}", "(?x)(a{999} # (\n) {999}"],
)
def test_nested_counts_still_multiply(expression):
    with pytest.raises(PatternError, match="repeats too many times"):
        compile_user_pattern(expression)


@pytest.mark.parametrize(
    ("expression", "is_foreign"),
    [("(?i)a", True), ("(?P<a>b)", True), (r"\Aa\Z", True), ("a++", True), (r"[*+(?i)]\\A\++(?<a>b)", False)],
)
def test_what_only_python_knows_is_a_warning(repo, expression, is_foreign):
    repo.write(harness() | {FILE: json.dumps({"pattern": expression})})
    assert [each.split()[:2] for each in marked(repo, "schemas")] == [["warning", "invalid-pattern"]] * is_foreign


@pytest.mark.parametrize(
    "patterned",
    [
        {"patternProperties": {r"^x-\w$": {}}},
        {"allOf": [{"patternProperties": {r"^x-\w$": {}}}]},
        {"$ref": "#/$defs/a", "$defs": {"a": {"patternProperties": {r"^x-\w$": {}}}}},
    ],
)
def test_unevaluated_keys_beside_patterns(patterned):
    schema = {"properties": {"a": {}}, "unevaluatedProperties": False, **patterned}
    assert messages(schema, {"a": 1, "x-b": 2, "x-é": 3}) == ["`x-é` is not a known key."]


def test_a_dynamic_reference_takes_the_outermost_anchor():
    items = {"$id": "list", "items": {"$dynamicRef": "#item"}, "$defs": {"any": {"$dynamicAnchor": "item"}}}
    schema = {"$ref": "list", "$defs": {"list": items, "text": {"$dynamicAnchor": "item", "type": "string"}}}
    assert messages(schema, ["a", 1]) == ["`[1]` is the number `1`, but its type must be `string`."]


@pytest.mark.parametrize(
    ("schema", "value", "expected"),
    [
        ({"maxLength": 2}, "abc", "has 3 characters, and must have at most 2"),
        ({"minLength": 1}, "", "is empty, and must have at least 1 character"),
        ({"minItems": 2}, [1], "has 1 item, and must have at least 2"),
        ({"maxProperties": 0}, {"a": 1}, "has 1 key, and must have at most 0"),
        ({"maximum": 5}, 6, "is `6`, and must be at most 5"),
        ({"minimum": 5, "exclusiveMinimum": True}, 5, "is `5`, and must be more than 5"),
        ({"multipleOf": 0.5}, 0.7, "is `0.7`, and must be a multiple of 0.5"),
        ({"pattern": "^a$"}, "b" * 200, f"is `{'b' * 77}...`, and must match `^a$`"),
        ({"pattern": "^a$"}, "a\n", "is `a` with white space round it, and must match `^a$`"),
    ],
)
def test_a_message_gives_the_limit_or_the_form(schema, value, expected):
    assert messages({"properties": {"a": schema}}, {"a": value}) == [f"`a` {expected}."]


@pytest.mark.parametrize("content", ["[]", '"tides"', "null", "3"])
def test_a_schema_file_that_holds_no_schema_is_named_by_test(repo, content):
    shutil.copytree(FIXTURES / "harness", repo.root, dirs_exist_ok=True)
    done = repo.write({"assets/schemas/evidence.schema.json": content}).run("test")
    assert "internal error" not in done.stderr
    assert done.returncode
    assert "assets/schemas/evidence.schema.json:1:1" in done.stdout
    assert "The schema cannot be used" in done.stdout


def test_a_registry_field_is_told_its_limit(repo):
    registry = {"skills": [{"name": "sub-reader", "path": "skills/sub-reader.md", "priority": 2000}]}
    repo.write(harness(reader={}) | {"config/skill_registry.json": json.dumps(registry)})
    (finding,) = repo.lint("registry/invalid-field")
    assert finding.message == "`skills[0].priority` is `2000`, and must be at most 1000."
