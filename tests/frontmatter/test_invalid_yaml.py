import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

from support import skill

PATH = "skills/knots/SKILL.md"


def block(lines, newline="\n"):
    return f"---\nname: knots\n{lines}\n---\nBody: as it was.".replace("\n", newline).encode()


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("before", "after", "cause"),
    [
        ("description: Use when: tying  ", 'description: "Use when: tying"  ', "colon"),
        ("description: Use for:", 'description: "Use for:"', "colon"),
        ("description: Fix: bug #7\n# kept", 'description: "Fix: bug #7"\n# kept', "colon"),
        ('description: Say: "it\'s" C:\\x', "description: 'Say: \"it''s\" C:\\x'", "colon"),
        ("description: One\n  Two: 2\n\n  three", 'description: "One\n  Two: 2\n\n  three"', "colon"),
        ("description: `tie` it", 'description: "`tie` it"', "a backtick"),
        ("description: **Bold** it", 'description: "**Bold** it"', "`*`"),
        ('description: "A" or "B"', 'description: \'"A" or "B"\'', "starts with a quote"),
        ('description: "Say "hi" now"', 'description: "Say \\"hi\\" now"', "ends the value early"),
        ("description: 'It's here'", "description: 'It''s here'", "ends the value early"),
        ('description: "In C:\\Users"', 'description: "In C:\\\\Users"', "backslash"),
        ("description:\xa0Ties", "description: Ties", "no-break space"),
        ("description:Ties", "description: Ties", "no space"),
        ("description: a: b\nargument-hint: [a] [b]", 'description: "a: b"\nargument-hint: "[a] [b]"', "colon"),
        ("description: x\nmetadata:\n  a: b: c\n  d: e", 'description: x\nmetadata:\n  a: "b: c"\n  d: e', "`a`"),
        ("description: x\npaths:\n  - *.py\n  - src", 'description: x\npaths:\n  - "*.py"\n  - src', "`*`"),
        ("description: &d x\nlicense: *d\nagent: a: b", 'description: &d x\nlicense: *d\nagent: "a: b"', "colon"),
        (
            "description: x\nrequires:\n- name: a\n  why: b: c",
            'description: x\nrequires:\n- name: a\n  why: "b: c"',
            "`why`",
        ),
        (
            'description: Such as:\n\n<example>\nuser: "hi"\n</example>\nmodel: opus',
            'description: |-\n  Such as:\n\n  <example>\n  user: "hi"\n  </example>\nmodel: opus',
            "colon",
        ),
    ],
)
def test_one_safe_fix_mends_every_value(repo, before, after, cause, newline):
    (finding,) = repo.write({PATH: block(before, newline)}).lint("frontmatter")
    assert (finding.rule, finding.severity) == ("frontmatter/invalid-yaml", "error")
    assert cause in finding.message
    assert repo.after_fix("frontmatter") == ("safe", {PATH: block(after, newline)})


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("description: a: b # why", 'description: "a: b # why"'),
        ('description: "Never closed', 'description: "Never closed"'),
        ("description: One\n  owner: me", 'description: "One\n  owner: me"'),
        ("description: x\nrequires:\n- why: a: b", 'description: x\nrequires:\n- "why: a: b"'),
        ("description: One\nand two", "description: |-\n  One\n  and two"),
    ],
)
def test_a_doubtful_reading_is_unsafe(repo, before, after):
    assert repo.write({PATH: block(before)}).after_fix("frontmatter") == ("unsafe", {PATH: block(after)})


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("  description: Ties", "`description` is indented"),
        ("description: x\n  license: MIT", "`license` is indented"),
        ("description: x\nmetadata:\n\ta: b", "tab"),
        ("description: x\nallowed-tools: [Read, Grep", "well-formed list"),
        ("description: > Ties it", "`description` has text right after `>`"),
        ("description: Ties it. allowed-tools: Read", "stands on the line of `description`"),
        ("description: x\nrequires:\n  - name: a\n   why b", "the line after `requires`"),
        ("description: x\nmetadata:x\n  a: b", "`a` is indented"),
        ("description Ties it", "the line after `name`"),
    ],
)
def test_quotes_never_bury_a_fault_of_structure(repo, lines, cause):
    (finding,) = repo.write({PATH: block(lines)}).lint("frontmatter")
    assert cause in finding.message
    assert finding.fix is None


def test_the_colon_is_pointed_at(repo):
    repo.write({PATH: skill(description="Nœud 🪢: ties")})
    assert repo.places("frontmatter") == [f"{PATH}:3:20 error frontmatter/invalid-yaml"]


WORDS = st.text(alphabet="aZé語🪢'\"\\:,[]{}*&!%@`|>-?7", min_size=1, max_size=6)
LINES = st.lists(WORDS, max_size=4).map(lambda words: " ".join(["Tie", *words]))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(LINES, min_size=1, max_size=3), st.sampled_from(["\n", "\r\n"]), st.sampled_from(["", "\ufeff"]))
def test_a_quoted_value_reads_back_as_the_authors_text(repo, lines, newline, mark):
    lines = [*lines[:-1], f"{lines[-1]} when: asked"]
    before = mark.encode() + block("description: " + "\n  ".join(lines) + "\nlicense: MIT # kept", newline)
    safety, changed = repo.write({PATH: before}).after_fix("frontmatter/invalid-yaml")
    after = changed[PATH]
    loaded = YAML(typ="safe", pure=True).load(after.decode().split(f"---{newline}")[1])
    assert (safety, loaded) == ("safe", {"name": "knots", "description": " ".join(lines), "license": "MIT"})
    assert after.translate(None, b"'\"") == before.translate(None, b"'\"")
    assert repo.write(changed).lint("frontmatter") == []


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_first_word_that_yaml_takes_for_an_anchor_is_quoted(repo, newline):
    repo.write({PATH: block("description: &co ties\n  it", newline)})
    assert repo.places("frontmatter") == [f"{PATH}:3:14 warning frontmatter/anchor-cuts-value"]
    assert repo.after_fix("frontmatter") == ("unsafe", {PATH: block('description: "&co ties\n  it"', newline)})


@pytest.mark.parametrize("value", ["&text Ties it\nwhen_to_use: *text", '&text "Ties it"', "Ties &co", '"&co ties"'])
def test_real_anchors_and_other_ampersands_are_left_alone(repo, value):
    assert repo.write({PATH: block(f"description: {value}")}).lint("frontmatter") == []


def test_a_list_that_has_lost_its_key_is_not_quoted_into_the_value_above(repo):
    repo.write({"skills/knots/SKILL.md": skill(extra='argument-hint: "[rope]"\n  - Bash\n  - Read\n')})
    (finding,) = repo.lint("frontmatter")
    assert "a list item follows the finished value of `argument-hint`" in finding.message
    assert (finding.location.line, finding.fix) == (5, None)
