import pytest
from lsprotocol import types

from support import skill

MAIN, SKILL = "tides/skills/main.md", "skills/knots/SKILL.md"
FILES = {
    MAIN: skill("tides"),
    "tides/skills/sub-reader.md": skill("sub-tide-reader"),
    "other/skills/sub-reader.md": skill("sub-other-reader"),
    "tides/references/潮.md": "# Tables\n\n## 🌊 High water\n",
    SKILL: skill(),
}


def ask(editor, method, params, path, text):
    """The answer with the cursor at `‸`."""
    editor.type(path, text.replace("‸", ""))
    return editor.request(method, params(editor.document(path), editor.position(path, text.partition("‸")[0])))


@pytest.mark.parametrize(
    ("body", "path", "line"),
    [
        ("🌊🌊 [ta‸bles](../references/潮.md)", "tides/references/潮.md", 0),
        ("[high](references/%E6%BD%AE.md#-high-wat‸er)", "tides/references/潮.md", 2),
        ("[t‸ext][Label]\n\n[label]: ../references/潮.md", "tides/references/潮.md", 0),
        ("[up‸](#end)\n\n## End", MAIN, 6),
        ("[knots‸](../../skills/knots/)", SKILL, 0),
        ("Read `references/‸潮.md`.", "tides/references/潮.md", 0),
        ('🌊 `Skill("sub-tide-‸reader")`', "tides/skills/sub-reader.md", 1),
        ("Run `sub-reader.md‸`.", "tides/skills/sub-reader.md", 1),
        ("Skill('kn‸ots')", SKILL, 1),
    ],
)
def test_definitions(repo, editor, body, path, line):
    repo.write(FILES)
    (found,) = ask(editor, "textDocument/definition", types.DefinitionParams, MAIN, skill("tides", body))
    assert (found.uri, found.range.start.line) == (editor.uri(path), line)


@pytest.mark.parametrize(
    "body", ["[a](gon‸e.md)", "[a](https://exa‸mple.org)", "Skill('sub-other-re‸ader')", "pl‸ain", "‸"]
)
def test_what_leads_nowhere_has_no_definition(repo, editor, body):
    repo.write(FILES)
    assert not ask(editor, "textDocument/definition", types.DefinitionParams, MAIN, skill("tides", body))


def completed(editor, path, text):
    return {item.label: item for item in ask(editor, "textDocument/completion", types.CompletionParams, path, text)}


def test_keys_suit_the_kind_of_file_and_are_not_offered_twice(repo, editor):
    repo.write(FILES)
    assert {"quality_gates", "triggers"} <= completed(editor, MAIN, skill("tides", extra="‸\n")).keys()
    items = completed(editor, SKILL, skill(extra="lic‸\n"))
    assert {"name", "description", "quality_gates"}.isdisjoint(items)
    assert items["license"].documentation
    assert editor.apply(SKILL, [items["license"].text_edit]) == skill(extra="license: \n")
    assert "description" in completed(editor, SKILL, "---\nname: knots\n‸")
    items = completed(editor, SKILL, skill(extra="lic‸ence: MIT\n"))
    assert editor.apply(SKILL, [items["license"].text_edit]) == skill(extra="license: MIT\n")


def test_keys_follow_the_targets(repo, editor):
    assert "argument-hint" in completed(editor, SKILL, skill(extra="‸\n"))
    repo.write({"skill-lint.toml": "targets = ['claude-upload']\n"})
    assert "argument-hint" not in completed(editor, SKILL, skill(extra="‸\n"))


@pytest.mark.parametrize(
    "text",
    [
        skill("tides", '🌊 Skill("‸")'),
        skill("tides", "`Skill('sub-t‸"),
        skill("tides", "Run `sub‸`."),
        skill("tides", extra="dependencies: [knots, sub‸]\n"),
        skill("tides", extra="dependencies:\n  - knots\n  - ‸\n"),
    ],
)
def test_names_are_those_that_resolve_here(repo, editor, text):
    repo.write(FILES)
    items = completed(editor, MAIN, text)
    assert sorted(items) == ["knots", "sub-tide-reader"]
    before, _, after = text.partition("‸")
    expected = before.removesuffix("sub-t").removesuffix("sub") + "sub-tide-reader" + after
    assert editor.apply(MAIN, [items["sub-tide-reader"].text_edit]) == expected


@pytest.mark.parametrize(
    "text", [skill(body="Plain ‸"), skill(body="`done`‸"), skill(body="‸"), skill(description="kn‸")]
)
def test_prose_gets_no_completion(repo, editor, text):
    repo.write(FILES)
    assert completed(editor, SKILL, text) == {}
