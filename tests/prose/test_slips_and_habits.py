"""What sets a slip apart from something that its author meant."""

import pytest

from support import skill

ENTRY, REFERENCE = "skills/knots/SKILL.md", "skills/knots/references/rope.md"
ROWS = "| Bowline | Loop |\n| Hitch | Post |\n"
TABLE = "| Knot | Use |\n| --- | --- |\n| Bend | Join |\n\n"
NOTES = "## Notes\n\nTie.\n\n## Rope\n\nCut.\n\n## Notes\n\n"
LACKING = '```json\n{\n  "knot": "bowline"\n  "turns": [\n    2,\n  ]\n}\n```\n'
MENDED = '```json\n{\n  "knot": "bowline",\n  "turns": [\n    2\n  ]\n}\n```\n'
SAMPLE = "````markdown\nRun:\n\n```sh\ntie\n```\n````\n\nThen pull.\n\n"
ESCAPED = "\\`\\`\\`sh\ntie\n\\`\\`\\`\n"


@pytest.mark.parametrize(
    ("rule", "path", "body", "expected"),
    [
        ("sections/step-order", ENTRY, "## Step 1W: Wet rope\n## Step 1D: Dry rope\n", ["info"]),
        ("sections/step-order", ENTRY, "## Step 1a: Wet rope\n## Step 1a: Dry rope\n", ["warning"]),
        ("sections/step-order", ENTRY, "## 1. Cut\n## 2. Seal (nylon)\n## 2. Seal (hemp)\n", []),
        ("sections/step-order", ENTRY, "## Step 1: Cut\n## Step 1 at sea: Tape it\n", []),
        ("sections/step-order", ENTRY, "## Step 2: Cut\n### Step 2 tools\n### Step 2 checks\n", []),
        ("sections/step-order", ENTRY, "## 4.1 Cut\n## 4.2 Seal\n## 4.1 Coil\n", ["warning"]),
        ("placeholders/todo", ENTRY, "Pull it tight (TODO: how tight?) and wait.\n", ["info"]),
        ("placeholders/todo", ENTRY, "## Daily TODO Review\n\nRead it.\n", []),
        ("sections/step-order", ENTRY, "## Step 1: Cut\n## Step 2: Seal\n## Step 1.5: Dry\n", ["info"]),
        ("placeholders/todo", ENTRY, "**Load:** TODO\n", ["info"]),
        ("sections/repeated-heading", ENTRY, NOTES + "Coil.\n", ["info"]),
        ("sections/repeated-heading", ENTRY, NOTES + "Coil.\nTie.\n", ["warning"]),
        ("placeholders/todo", REFERENCE, "## Hemp\n\n<!-- TODO: add more -->\n\nIt rots.\n", ["info"]),
        ("placeholders/todo", REFERENCE, "## Hemp\n\n<!-- TODO: add\nmore -->\n\n## Nylon\n", ["info"]),
        ("placeholders/todo", ENTRY, "## Hemp\n\n<!-- TODO: add\nmore -->\n\n## Nylon\n", ["warning"]),
        ("placeholders/todo", ENTRY, "## Hemp\n\nTODO: add more\n\nIt rots.\n", ["warning"]),
        ("placeholders/todo", REFERENCE, "## Hemp\n\nTODO: add more\n\nIt rots.\n", ["info"]),
        ("markdown/nested-fence", ENTRY, SAMPLE + "```text\n\n```\n", ["warning"]),
        ("markdown/nested-fence", ENTRY, SAMPLE + "```text\npull\n```\n", []),
        ("markdown/nested-fence", ENTRY, "It prints nothing:\n\n```text\n\n```\n", []),
        ("markdown/unclosed-fence", ENTRY, "````sh\ncut\n\n## Tie\n\n```sh\ntie\n````\n", ["warning"]),
        ("markdown/unclosed-fence", ENTRY, "Open it so:\n\n````markdown\n```sh\n````\n", []),
        ("markdown/headerless-table", REFERENCE, "Cards:\n\n" + ROWS, ["info"]),
        ("markdown/headerless-table", REFERENCE, TABLE + "Mind the load.\n\n" + ROWS, ["warning"]),
        ("markdown/headerless-table", ENTRY, "> | Bowline | Loop |\n> | Hitch | Post |\n", ["info"]),
        ("markdown/accidental-heading", ENTRY, "Say:\n\n---\nPlan\n\n### Cut\n\nIs that all right.\n---\n", ["info"]),
        ("file/invisible-character", ENTRY, "```sh\ntie\n\u200b\ncut\n```\n", ["info"]),
        ("file/invisible-character", ENTRY, "```sh\ntie \u200b--fast\n```\n", ["warning"]),
        ("file/invisible-character", ENTRY, "Strip `[\\s\u200b\u200c\u2060\ufeff]+` first.\n", ["info"]),
        ("file/invisible-character", ENTRY, "Read `knots[a\u200bb]` first.\n", ["warning"]),
        ("placeholders/todo", ENTRY, "With @rope:TODO: tell the crew.\n", []),
        ("placeholders/todo", ENTRY, "It adds TODO(name) lines to the code.\n", []),
        ("markdown/headerless-table", ENTRY, TABLE[:-1] + "<!--sea:start-->\n" + ROWS, ["info"]),
        ("markdown/headerless-table", ENTRY, TABLE[:-1] + "<!--sea:start-->\nMind it.\n\n" + ROWS, ["warning"]),
        ("file/mojibake", "README.md", "# \ufffd Knots\n", ["warning"]),
        ("file/mojibake", ENTRY, "El nudo —«ya está»— aguanta.\n", []),
        ("file/merge-conflict", ENTRY, "Tie.\n>>>>>>> 0a1b2c3 (Add a bend)\n", ["error"]),
        ("file/merge-conflict", ENTRY, "Tie.\n>>>>>>> Stashed changes\n", ["error"]),
        ("file/merge-conflict", ENTRY, "Tie.\n>>>>>>> now pull hard\n", []),
        ("markdown/json-comma", "README.md", LACKING, ["warning"]),
        ("markdown/json-comma", ENTRY, LACKING + "\n" + MENDED, ["info"]),
        ("markdown/json-comma", ENTRY, "```json\n[\n  1,\n]\n```\n", ["info"]),
        ("markdown/json-comma", ENTRY, '```json\n{\n  "a": 1\n  "b": ...\n}\n```\n', []),
        ("markdown/json-comma", ENTRY, '```json\n{"a": 1}\n{"a": 2}\n```\n', []),
        ("markdown/escaped-fence", ENTRY, ESCAPED + "\n```sh\ncut\n```\n", []),
    ],
)
def test_severity(repo, rule, path, body, expected):
    repo.write({ENTRY: skill(body="Read [rope](references/rope.md).\n"), REFERENCE: "# Rope\n"})
    repo.write({path: skill(body=body) if path == ENTRY else body})
    assert [str(finding.severity) for finding in repo.lint(rule)] == expected


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(("before", "after"), [(LACKING, MENDED), (ESCAPED, "```sh\ntie\n```\n")])
def test_fix(repo, before, after, newline):
    before, after = (skill(body=body).replace("\n", newline).encode() for body in (before, after))
    assert repo.write({ENTRY: before}).after_fix("markdown/json-comma", "markdown/escaped-fence")[1] == {ENTRY: after}


@pytest.mark.parametrize(
    ("body", "lines"),
    [
        ("- Run:\n  ```sh\ntie\n  ```\n- Say:\n  ```\n  Done\n  ```\n- Rest\n\n```sh\ncut\n```\n", [6]),
        ("````\n\nPull.\n\n```sh\ntie\n````\n", [5]),
        ("````\n\nPull.\n\n```sh\ntie\n```\n````\n", []),
    ],
)
def test_a_broken_fence_is_blamed_once_where_it_starts(repo, body, lines):
    findings = repo.write({ENTRY: skill(body=body)}).lint("markdown/unclosed-fence", "markdown/nested-fence")
    assert [finding.location.line for finding in findings] == lines


@pytest.mark.parametrize(
    ("names", "severity"),
    [
        ({"knots": "rope-knots", "rope-care": "rope-care"}, "info"),
        ({"knots": "tying-knots", "bends": "bends-for-sheets", "loops": "fixed-loops", "eyes": "splices"}, "info"),
        ({"tie_knot": "tie-knot", "cut_rope": "cut-rope", "a": "a"}, "info"),
        ({"tie_knot": "tie_knot", "cut_rope": "cut_rope", "a": "a", "b": "b"}, "warning"),
        ({"tie_knot": "tie_knot", "a": "a"}, "warning"),
        ({"knots": "tying-knots", "bends": "bends-for-sheets", "a": "a", "b": "b"}, "warning"),
    ],
)
def test_names(repo, names, severity):
    repo.write({f"skills/{folder}/SKILL.md": skill(name) for folder, name in names.items()})
    assert {finding.severity for finding in repo.lint("frontmatter")} == {severity}


@pytest.mark.parametrize(("folder", "severity"), [("packages/cli", "info"), ("skills/cli", "warning")])
def test_a_skill_at_the_root_of_a_package(repo, folder, severity):
    repo.write({f"{folder}/SKILL.md": skill(), f"{folder}/package.json": "{}"})
    assert [finding.severity for finding in repo.lint("frontmatter/name-mismatch")] == [severity]


def test_a_byte_order_mark_is_not_blamed_for_frontmatter_that_text_hides(repo):
    repo.write({".claude/agents/rigger.md": "\ufeff# Rigger\n\n" + skill("rigger")})
    assert [finding.severity for finding in repo.lint("file/byte-order-mark")] == ["info"]
