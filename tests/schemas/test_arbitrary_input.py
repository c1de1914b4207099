"""No schema and no text about gates, however odd, crashes a rule."""

import json
import tempfile
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from schema_support import harness
from skill_lint.model.schemas.keywords import DRAFTS, KEYWORDS
from support import Repo

WORDS = ["a", "", "#", "#/a", "#/properties/a", "a.json", "http://[", "//", "object", "array", "(", *DRAFTS.values()]
KEYS = st.sampled_from([*sorted(KEYWORDS), *["a", "properties", "required", "default", "$ref", "type"] * 8])
VALUES = st.recursive(
    st.sampled_from([*WORDS, 0, -1, 1.5, 10**400, True, False, None]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=14,
)
SCHEMAS = st.dictionaries(KEYS, VALUES, max_size=6)
PIECES = [
    "\n",
    "\r\n",
    "\n\n",
    "|",
    "| - | - |",
    "## ",
    "# ",
    "```",
    "    ",
    "- ",
    "**",
    ": ",
    ", ",
    "-",
    "(",
    ")",
    " ",
]
PIECES += ["G1", "U2", "G", "U6", "G-REQ", "Gates", "Quality Gates", "Output Format", "Verdict", "all 3 gates", "1. "]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)


def crashes(files):
    with tempfile.TemporaryDirectory() as folder:
        return Repo(Path(folder).resolve()).write(files).outcome("schemas", "gates", "scenarios").crashes


@given(SCHEMAS, SCHEMAS, VALUES)
def test_any_schema(first, second, value):
    steps = {"reader": {"output_schema": "a", "example_output": value}}
    steps["advisor"] = {"input_schema": {"required": ["a"], "properties": {"a": second}}, "gates": value}
    files = {"assets/schemas/a.json": json.dumps({"properties": {"a": first}} | second)}
    files |= {"more/SKILL.md": "", "more/evals/evals.json": json.dumps({"evals": [value]})}
    assert not crashes(harness(**steps) | files)


@given(TEXTS, TEXTS)
def test_any_text(main, scenarios):
    assert not crashes(harness(main) | {"tests/test-scenarios.md": scenarios})
