import json

import pytest

from skill_lint_rules.sections._wanted import ALIASES, DEFAULTS
from support import PROJECT

MAIN = "skills/main.md"
ROLE = "## Role & Persona\nA rigger.\n"
FLOW = "## Workflow\n1. Ask.\n"
REST = "## Tools\nRead.\n## Output Format\nFor example: bowline.\n## Quality Gates\n- [ ] It holds.\n"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (ROLE + FLOW + REST, []),
        ("## 1. 🎭 ROLE and persona (v2)\nA rigger.\n## Harness Execution Protocol\n### Step 1\nAsk.\n" + REST, []),
        ("## Purpose & Scope\nKnots.\n## Step 1: Ask\nAsk.\n## Step 2: Tie\nTie.\n" + REST, []),
        ("# Rope process\n" + ROLE + REST, ["1 error missing-required"]),
        (ROLE + "## Workflw\n1. Ask.\n" + REST, ["3 error missing-required"]),
        ("# Knots\n" + ROLE + "```md\n" + FLOW + "```\n" + REST, ["1 error missing-required"]),
        (ROLE + "```sh\ntie\n" + FLOW + REST, []),
        (ROLE + "## Workflow\n<!-- later -->\n\n---\n" + REST, ["3 warning empty-required"]),
        ("## Role\n\n`\n=====\nREPORT\n=====\n" + FLOW + REST, []),
        (ROLE + "## Workflow\n- Ask.\n" + REST, ["3 info unnumbered-workflow"]),
        ("# Knots\n" + ROLE + FLOW, ["1 info missing-recommended"] * 3 + ["1 info no-example"]),
    ],
)
def test_harness_sections(page, body, expected):
    assert page.found(body, "sections", path=MAIN) == expected


def test_strict_takes_a_suffix_and_no_alias(page):
    body = "# Knots\n## Purpose\nKnots.\n## Workflow (Harness Flow)\n- Ask.\n" + REST.replace("Tools", "Rope")
    expected = ["1 error missing-recommended", "2 error aliased-heading", "4 warning unnumbered-workflow"]
    assert page.found(body, "sections", path=MAIN, profile="strict") == expected


def test_agent_skills_opt_in_by_path(page):
    rule, body = "sections/missing-required", "# Knots\n## Dangers\nSlipping.\n"
    settings = '[[overrides]]\npaths = ["skills/knots"]\nsections.required = ["Safety"]\n'
    assert page.found(body, rule) == []
    assert page.found(body, rule, settings=settings) == ["1 error missing-required"]
    assert page.found(body, rule, settings=settings, path="skills/bends/SKILL.md") == []
    assert page.found(body, rule, settings=settings + '[sections.aliases]\nsafety = ["Danger"]\n') == []


def test_the_schema_documents_the_real_defaults():
    keys = json.loads((PROJECT / "schemas/skill_lint_schemas/settings/sections.schema.json").read_bytes())["properties"]
    assert {kind: tuple(keys[kind]["default"]) for kind in DEFAULTS} == DEFAULTS
    assert {name: tuple(aliases) for name, aliases in keys["aliases"]["default"].items()} == ALIASES


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("# A\n### B\n### C\n", ["2 warning skipped-level"]),
        ("### A\n# B\n> #### C\n", []),
        ("# A\n<rules>\n\n### B\n", []),
        ("# A\n```sh\n## B\n```sh\nx\n```\n### C\n", []),
        ("## A\n## a\n", ["2 warning repeated-heading"]),
        ("## A\n### C\n## B\n### C\n## B (summary)\n## [Name]\n## [Name]\n", []),
        ("## Step 1\n## Step 1.5\n## Step 2a\n## Step 2b\n## Step 2 (continued)\n## Step 3\n", []),
        ("## Step 1\n## Step 2\n## Step 2\n", ["3 warning step-order"]),
        ("## Step 1\n## Step 3\n## Step 2\n", ["3 warning step-order"]),
        ("## 一、问\n## 二、选\n## 二、系\n", ["3 warning step-order"]),
        ("## 第一步：问\n## 第二步：选\n## 第二步：系\n", ["3 warning step-order"]),
        ("## 第一步：问\n## 第二步：选\n## 第二步半：系\n", []),
        ("## 九、问\n## 十、选\n## 十一、系\n", []),
        ("## Step 1\n## Step 3\n", ["2 info step-order"]),
        ("## Step 1\n## Step 2\n## Step 4\n## Step 5\n", ["3 warning step-order"]),
        ("## Step 1\n## Step 2\n### Step 3\n## Step 4\n## Step 5\n", ["4 info step-order"]),
        ("## Step 1: Ask\n## Step 1 checklist\n## Step 2: Tie\nOr:\n## Step 1: Ask\n## Step 2: Tie\n", []),
        ("## Workflow\n1. a\n2. b\n2. c\n", ["4 warning step-order"]),
        ("## Workflow\n1. a\n1. b\n1. c\n\nOr:\n\n1. a\n2. b\n   1. c\n", []),
        ("## Workflow\n**Step 2:** a\n\n**Step 1:** b\n", ["4 warning step-order"]),
    ],
)
def test_the_outline(page, body, expected):
    assert page.found(body, "sections", ignore=["sections/no-example"]) == expected


def test_other_files_are_judged_more_mildly(page):
    body = "## A\n#### B\n## A\n"
    assert page.found(body, "sections", path="skills/knots/a.md") == [
        "2 info skipped-level",
        "3 info repeated-heading",
    ]
    for path in ("skills/knots/README.md", "skills/knots/templates/b.md"):
        assert page.found(body, "sections", path=path) == ["2 info skipped-level", "3 info repeated-heading"]


def test_headings_are_raised_with_their_subtrees(page):
    rest = "```md\n#### F\n```\n## G\n### H\n"
    before, after = "# A\n#### B ##\n##### C\n ### D\n#### E\n", "# A\n## B ##\n### C\n ## D\n### E\n"
    page.assert_fix("sections/skipped-level", before + rest, after + rest, "unsafe")


def test_an_alias_is_renamed_with_its_links(page):
    before = "## 1. Purpose (short)\nSee [it](#1-purpose-short).\n"
    after = "## 1. Role & Persona (short)\nSee [it](#1-role--persona-short).\n"
    page.assert_fix("sections/aliased-heading", before, after, "unsafe", path=MAIN, profile="strict")


@pytest.mark.parametrize(
    "form", ["{}. Tie {}", "1.{} Tie {}", "Krok {}: Tie {}", "第{}步：Tie {}", "Phase {} - Tie {}"]
)
def test_numbered_headings_in_any_language(page, form):
    def found(*numbers):
        body = "".join(f"## {form.format(number, title)}\n" for number, title in zip(numbers, "abcd", strict=True))
        return page.found(body, "sections/step-order")

    assert found(1, 2, 3, 4) == []
    assert found(1, 2, 2, 3) == ["3 warning step-order"]
    assert found(1, 2, 4, 3) == [f"4 {'info' if form.startswith('1.') else 'warning'} step-order"]


def test_numbers_that_count_nothing(page):
    assert page.found("## Level 3: Hard\n## Level 2: Fair\n## Level 1: Easy\n", "sections/step-order") == []


def test_alternative_replies_may_share_a_heading(page):
    body = "Si hay fallos:\n\n---\n\n## Check\n\nTwo.\n\n---\n\nSi no:\n\n---\n\n## Check\n\nNone.\n"
    assert page.found(body, "sections/repeated-heading") == ["15 info repeated-heading"]
