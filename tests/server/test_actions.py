import pytest
from lsprotocol import types

from support import skill

SKILL = "skills/knots/SKILL.md"
FILES = {"skills/knots/more.md": "More.\n"}
FIXABLE = skill(body="🪢 [One](More.md)\n\nKept.\n\n[Two](MORE.md) [Gone](gone.md)\n\nEnd.\n").replace("\n", "\r\n")
FIXED = FIXABLE.replace("More.md", "more.md").replace("MORE.md", "more.md")
HOUSE = """
[house-rules.prose]
forbid = 'Acme'
message = 'No.'
[house-rules.field]
field = 'description'
forbid = 'Acme'
message = 'No.'
[house-rules.code]
section = 'Code'
forbid = 'Acme'
message = 'No.'
"""


def applied(editor, action, path=SKILL):
    return editor.apply(path, action.edit.changes[editor.uri(path)])


def test_a_quick_fix_mends_the_finding_under_the_cursor(repo, editor):
    repo.write(FILES)
    editor.type(SKILL, FIXABLE)
    fix, _ = editor.actions(SKILL, "[One](M", only=["quickfix"])
    assert fix.is_preferred
    assert applied(editor, fix) == FIXABLE.replace("More.md", "more.md")
    assert not editor.actions(SKILL, "Kept", only=["quickfix"])


def test_an_unsafe_fix_says_so_and_is_no_part_of_fix_all(repo, editor):
    editor.type(SKILL, skill("knot", "Tie it.\n"))
    fix, _ = editor.actions(SKILL, "name: k")
    assert (fix.is_preferred, "unsafe" in fix.title) == (False, True)
    assert applied(editor, fix) == skill("knots", "Tie it.\n")


@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_fix_all_does_what_the_command_does_to_this_buffer_alone(repo, editor, mark):
    repo.write({**FILES, SKILL: mark + FIXABLE, "skills/knots/other.md": "[One](More.md)\n"})
    editor.type(SKILL)
    (action,) = editor.actions(SKILL, "", only=["source.fixAll"])
    assert list(action.edit.changes) == [editor.uri(SKILL)]
    assert applied(editor, action) == FIXED
    assert not editor.actions(SKILL, "", only=["source"])
    assert repo.read(SKILL).decode() == mark + FIXABLE
    repo.run("--fix")
    assert repo.read(SKILL).decode() == FIXED


def test_fix_all_removes_a_byte_order_mark_that_the_client_shows(repo, editor):
    repo.write(FILES)
    editor.type(SKILL, "\ufeff" + FIXABLE)
    assert applied(editor, *editor.actions(SKILL, "", only=["source.fixAll"])) == FIXED


def test_fix_all_is_worked_out_late_for_a_client_that_can_resolve(repo, start):
    resolving = types.ClientCodeActionResolveOptions(["edit"])
    actions = types.CodeActionClientCapabilities(data_support=True, resolve_support=resolving)
    document = types.TextDocumentClientCapabilities(code_action=actions)
    repo.write({**FILES, SKILL: FIXABLE})
    editor = start(capabilities=types.ClientCapabilities(text_document=document))
    editor.type(SKILL)
    (action,) = editor.actions(SKILL, "", only=["source.fixAll.skill-lint"])
    assert action.edit is None
    assert applied(editor, editor.request("codeAction/resolve", action)) == FIXED


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "after",
    [
        skill(body="One.\n\n<next>\nAcme.\n"),
        skill(body="<off>\nOne\nAcme\nthree.\n<on>\n\nEnd.\n"),
        skill(body="- One\n  <next>\n- Acme\n- Three\n"),
        skill(body="1. One\n\n   <next>\n   Acme\n2. Two\n"),
        skill(body="> One\n>\n> <next>\n> Acme\n"),
        skill(body="<off>\n| A | B |\n| - | - |\n| Acme | 2 |\n| 3 | 4 |\n<on>\n"),
        skill(body="# Code\n\n<off>\n```sh\nls\nAcme\n```\n<on>\n"),
        skill(body="<off>\nOne\nAcme\n<on>"),
        "---\nname: knots\n#next\ndescription: Acme knots.\n---\nTie.\n",
        "---\nname: knots\n#off\ndescription: >-\n  Knots by Acme.\n#on\nlicense: MIT\n---\nTie.\n",
        "---\n#file\nname: knots\ndescription: Knots.\n---\n# Code\n\n```sh\nAcme\n",
    ],
)
def test_suppressing_leaves_the_structure_alone(repo, editor, after, newline):
    repo.write({"skill-lint.toml": f"select = ['house', 'config']\n{HOUSE}"})
    actions = {"next": "disable-next-line", "off": "disable", "on": "enable", "file": "disable-file"}
    marks = [form.format(name) for name in actions for form in ("<{}>", "#{}")]
    before = "\n".join(line for line in after.split("\n") if not line.endswith(tuple(marks)))
    editor.type(SKILL, before.replace("\n", newline))
    (rule,) = editor.rules(SKILL)
    for name, action in actions.items():
        comment = f"skill-lint: {action} {rule}"
        after = after.replace(f"<{name}>", f"<!-- {comment} -->").replace(f"#{name}", f"# {comment}")
    assert applied(editor, *editor.actions(SKILL, "Acme")) == after.replace("\n", newline)
    assert editor.rules(SKILL) == []


@pytest.mark.parametrize(
    ("rule", "body"),
    [
        ("sections/no-example", "# Here\n\nTie it.\n"),
        ("markdown/split-table", "| A | B |\n| - | - |\n| 1 | 2 |\n\n| Here | 4 |\n"),
    ],
)
def test_a_comment_is_not_put_where_it_would_move_or_alter_the_finding(repo, editor, rule, body):
    repo.write({"skill-lint.toml": f"show = 'info'\nselect = ['markdown', 'config', '{rule}']\n"})
    editor.type(SKILL, skill(body="\n" + body))
    assert editor.rules(SKILL) == [rule]
    applied(editor, *(action for action in editor.actions(SKILL, "Here") if action.title.startswith("Suppress")))
    assert editor.rules(SKILL) == []


@pytest.mark.parametrize(
    ("path", "text", "comments"),
    [
        ("skill_registry.yaml", "skills:\n  - name: sub-gone\n    path: skills/gone.md\n", 1),
        ("skill_registry.json", '{"skills": [{"name": "sub-gone",\n"path": "skills/gone.md"}]}', 0),
    ],
)
def test_yaml_takes_a_comment_and_json_cannot(repo, editor, path, text, comments):
    repo.write({"skills/main.md": skill("main")})
    editor.type(path, text)
    before = editor.rules(path)
    assert before
    actions = [action for action in editor.actions(path, "skills/go") if action.title.startswith("Suppress")]
    assert len(actions) == comments
    for action in actions:
        assert "\n    # skill-lint: disable-next-line registry/" in applied(editor, action, path)
        assert len(editor.rules(path)) == len(before) - 1
