"""What holds for every fixer, over generated files."""

import re

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML, YAMLError

from skill_lint.engine.linter import Linter
from skill_lint.engine.project import open_project
from skill_lint.fixing.loop import plan_fixes
from support import skill

KNOTS = "skills/knots/SKILL.md"
reuses_fixtures = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])

newlines = st.sampled_from(["\n", "\r\n"])
marks = st.sampled_from(["", "\ufeff"])
words = st.sampled_from(["rope", "nút thắt", "结", "\U0001f9f6", "e\u0301"])
punctuated = st.sampled_from(["a: b", "it's", '"so"', "[x]", "{y}", "C:\\new", "#7", "*", "&", "`z`", "50%", "@", ","])
# Each defect as written, and as the safe fixes leave it.
DEFECTS = [
    ("See [WORD](Hitches.md).", "See [WORD](hitches.md)."),
    ("See [WORD](notes\\bends.md).", "See [WORD](notes/bends.md)."),
    ("See [WORD](hitches.md#Clove-Hitch).", "See [WORD](hitches.md#clove-hitch)."),
    ("| WORD | b |\n| - | - |\n| 1 | 2 |\n\n| 3 | 4 |", "| WORD | b |\n| - | - |\n| 1 | 2 |\n| 3 | 4 |"),
    ("Tie the WORD first, and then pull it tight.\n---", "Tie the WORD first, and then pull it tight.\n\n---"),
    ("```\nWORD\n```", "```text\nWORD\n```"),
]
UNTOUCHED = ["WORD,  spaced\toddly  \nand broken", "~~~markdown\n[WORD](Hitches.md)\n~~~", "<!-- WORD -->"]
UNSAFE = ["# WORD", "#### WORD", "[WORD](http://example.org/a)", "[WORD](docs/hitches.md)", "It â€” WORD", "```\nWORD"]
HEADERS = [
    "name: knots\n",
    "name: Knots\n",
    "licence: MIT\n",
    "version: 1.10\n",
    "# note\n",
    "argument-hint: [a] [b]\n",
]


def nested(text, containers):
    for container in containers:
        first, rest = (container, container) if container == "> " else (container, " " * len(container))
        lines = [(rest if n else first) + line for n, line in enumerate(text.split("\n"))]
        text = "\n".join(line if line.strip("> ") else line.rstrip() for line in lines)
    return text


def bodies(pairs):
    """A body as written and as mended: blocks in quotes and lists, kept apart by plain paragraphs."""
    containers = st.lists(st.sampled_from(["> ", "- ", "1. "]), max_size=3)
    blocks = st.lists(st.tuples(st.sampled_from(pairs), words, containers), min_size=1, max_size=4)
    return st.tuples(blocks, st.sampled_from(["", "\n"])).map(
        lambda drawn: [
            "".join(f"\n\nNext.\n\n{nested(pair[side].replace('WORD', w), c)}" for pair, w, c in drawn[0]) + drawn[1]
            for side in (0, 1)
        ]
    )


@pytest.fixture
def fix(repo):
    repo.write(
        {KNOTS: skill(), "skills/knots/hitches.md": "# Clove Hitch\n", "skills/knots/notes/bends.md": "# Bends\n"}
    )
    groups = ["file", "frontmatter", "hosts", "links", "markdown", "markdown/fence-language", "sections"]
    linter = Linter(open_project([repo.root], flags={"show": "info", "select": groups}))

    def fixed(text, **options):
        plan = plan_fixes(linter, {KNOTS: text.encode()}, **options)
        assert not plan.after.crashes
        return (plan.changes[KNOTS].after.decode() if plan.changes else text), plan

    return fixed


@reuses_fixtures
@given(bodies([*DEFECTS, *((text, text) for text in UNTOUCHED)]), marks, newlines)
def test_nothing_outside_the_edits_moves(fix, body, mark, newline):
    written, mended = (skill(body="# Knots" + text, extra="# a  comment\n").replace("\n", newline) for text in body)
    after, _ = fix(mark + written)
    assert after == mended


@reuses_fixtures
@given(
    bodies([(text, text) for text in (*(written for written, _ in DEFECTS), *UNTOUCHED, *UNSAFE)]),
    st.lists(st.sampled_from(HEADERS), max_size=3).map("".join),
    st.sampled_from(["", "\n", "<!-- A licence. -->\n"]),
    marks,
    newlines,
    st.booleans(),
)
def test_fixing_settles_and_keeps_the_line_endings(fix, body, extra, leading, mark, newline, unsafe):
    text = mark + (leading + skill(body=body[0], extra=extra, description="Knots: for rope.")).replace("\n", newline)
    after, plan = fix(text, unsafe=unsafe)
    assert not [reason for _, reason in plan.withheld if reason.startswith("the fixes")]
    assert fix(after, unsafe=unsafe)[0] == after != text
    assert set(re.findall(r"\r\n?|\n", after)) == {newline}
    assert after.endswith("\n") == text.endswith("\n")
    assert (len(re.findall(r"(?m)^description:", after)), after[:3]) == (1, "---")


def description_of(text):
    try:
        return YAML(typ="safe", pure=True).load(re.split(r"(?m)^---\r?$", text)[1])["description"]
    except YAMLError:
        return None


@reuses_fixtures
@given(st.lists(words | punctuated, min_size=1, max_size=5), st.sampled_from([" ", "\n  "]), marks, newlines)
def test_a_quoted_value_reads_back_as_the_authors_text(fix, parts, fold, mark, newline):
    # An opening quote or anchor is YAML that the author may have meant.
    assume(parts[0][0] not in '"&#')
    written = f"{' '.join(parts)}{fold}Use when: tying."
    after, _ = fix(mark + skill(description=written).replace("\n", newline))
    assert description_of(after) == " ".join(written.split())
