"""Each pair differs only in the structure that turns a problem into advice."""

import json

import pytest

from support import skill

PATH = "skills/knots/SKILL.md"
FORM = "**Knot:** the name\n\n**Load:** the weight\n---\n"
STEPS = "## Workflow\n\n**Step 1: Ask**\n\n"
NOTES = "## Notes\n\nTie.\n\n"


@pytest.mark.parametrize(
    ("rule", "text", "expected"),
    [
        ("frontmatter/missing", "<!-- Filled in at start. -->\n# Knots\n\nRun {{TOOL}}.\n", ["info"]),
        ("frontmatter/missing", "# Knots\n\nRun {{TOOL}}.\n", ["error"]),
        ("frontmatter/misspelt-key", skill(extra="user_invocable: true\n"), ["info"]),
        ("frontmatter/misspelt-key", skill(extra="whenToUse: Always\ndisableModelInvocation: true\n"), ["info"] * 2),
        ("frontmatter/misspelt-key", skill(extra="disableModelInvocation: true\n"), ["warning"]),
        ("markdown/unclosed-fence", skill(body='> "Run:\n> ```sh\n> tie\n> ```"\n\nThen pull.\n'), ["info"]),
        ("markdown/unclosed-fence", skill(body="> Run:\n> ```sh\n> tie\n> Then pull.\n\nDone.\n"), ["warning"]),
        ("markdown/escaped-newline", skill(body="| a |\n| - |\n| b |\\n| c |\n"), ["warning"]),
        ("markdown/escaped-newline", skill(body="The rope's end.\\n\\n## Bends\n"), ["warning"]),
        ("markdown/escaped-newline", skill(body='Say "Done.\\n\\n## Bends" and stop.\n'), []),
        ("markdown/escaped-newline", skill(body="Say 'Done.\\n- Bends' and stop.\n"), []),
        ("markdown/escaped-newline", skill(body="The sailors' knots:\\n- Bowline\n"), ["warning"]),
        ("markdown/escaped-newline", skill(body='Say "Done,\nand tied.\\n- Bends" and stop.\n'), []),
        ("markdown/escaped-newline", skill(body="Say «a\\n- b».\n\n| a | b |\n| - | - |\n|\\n| break |\n"), []),
        ("markdown/escaped-newline", skill(body="Write `a\\n- b`. Lines end with \\n here.\n"), []),
        ("frontmatter/misspelt-key", skill(extra="user_invocable: false\n"), ["warning"]),
        ("sections/step-order", skill(body="## 1. Ask\n## 2.0 Look\n## 2. Tie\n"), []),
        ("sections/step-order", skill(body="## 1. Ask\n## 2.1 Look\n## 2. Tie\n"), ["info"]),
        ("sections/step-order", skill(body=STEPS + "**Step 1 (Ask) needs a rope.**\n"), []),
        ("sections/step-order", skill(body=STEPS + "**Step 1: Tie**\n"), ["warning"]),
        ("sections/repeated-heading", skill(body=f"<one>\n\n{NOTES}</one>\n\n<two>\n\n{NOTES}</two>\n"), ["info"]),
        ("sections/repeated-heading", skill(body=f"<one>\n\n{NOTES}{NOTES}</one>\n"), ["warning"]),
        ("markdown/accidental-heading", skill(body="Answer so:\n\n---\n" + FORM), ["info"]),
        ("markdown/accidental-heading", skill(body="Answer so:\n\n---\n\n" + FORM), ["warning"]),
        ("markdown/headerless-table", skill(body="| Knot | Use |\n| [name] | [use] |\n"), ["info"]),
        ("markdown/headerless-table", skill(body="| Knot | Use |\n| Bowline | Loop |\n"), ["warning"]),
    ],
)
def test_severity(repo, rule, text, expected):
    assert [str(finding.severity) for finding in repo.write({PATH: text}).lint(rule)] == expected


@pytest.mark.parametrize(
    ("fields", "expected"),
    [({"rubric": ["Names a knot"]}, "info"), ({"tags": ["rope"]}, "warning"), ({"expected_ouput": "A"}, "warning")],
)
def test_expectations_in_a_field_of_their_own(repo, fields, expected):
    evals = {"skill_name": "knots", "evals": [{"id": 1, "prompt": "Which knot?", **fields}]}
    repo.write({PATH: skill(), "skills/knots/evals/evals.json": json.dumps(evals)})
    assert [str(finding.severity) for finding in repo.lint("scenarios/invalid-evals")] == [expected]


def test_a_sample_that_is_closed_twice_is_nested(repo):
    repo.write({PATH: skill(body="```markdown\n# Report\n\n```yaml\na: 1\n```\n\nDone.\n```\n```\n\nTie.\n")})
    assert [finding.rule for finding in repo.lint("markdown")] == ["markdown/nested-fence"]


@pytest.mark.parametrize(("folder", "is_scanned"), [("skills", True), ("more", False)])
def test_a_listed_file_that_the_default_scan_finds(repo, folder, is_scanned):
    manifest = json.dumps({"name": "sailing", "skills": [f"./{folder}/knots/SKILL.md"]})
    repo.write({f"{folder}/knots/SKILL.md": skill(), ".claude-plugin/plugin.json": manifest})
    (finding,) = repo.lint("registry/file-for-folder")
    assert ("default scan" in finding.message) == is_scanned


def test_the_list_below_an_inserted_step_is_not_the_outer_one(repo):
    body = "## Workflow\n\n1. Ask\n\n1a. Look\n\n   1. Left\n   2. Right\n   3. Up\n\n2. Tie\n3. Pull\n3. Rest\n"
    findings = repo.write({"skills/knots/SKILL.md": skill(body=body)}).lint("sections/step-order")
    assert [finding.message for finding in findings] == ["`Step 3` is used twice, so the order is unclear."]
