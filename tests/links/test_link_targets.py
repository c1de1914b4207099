import os

import pytest

from support import git, skill

ENTRY = "skills/knots/SKILL.md"
HITCHES = "skills/knots/references/hitches.md"


def lint(repo, body, files=None, select="links"):
    repo.write({ENTRY: skill(body=body), HITCHES: "# Hitches\n\n## Q&A / Tips\n\n## ⚠️ Risks\n", **(files or {})})
    found = repo.lint(select, ignore=["links/unmentioned-file"])
    return [f"{finding.severity} {finding.rule.removeprefix('links/')}" for finding in found]


@pytest.mark.parametrize(
    ("body", "line", "column"),
    [
        ("See [a](gone.md).", 5, 9),
        ("> - é ![a](gone.png 'title')", 5, 12),
        ("See [a][b].\n\n[b]: <gone now.md>", 7, 7),
        ('<p>\n<img alt="a" src="gone.png">\n</p>', 6, 19),
        ("| a | b |\n|---|---|\n| `x` | [a](gone.md) |", 7, 13),
        ("A `code\nspan` then [a\nb](gone.md)", 7, 4),
        ("[![badge](https://example.com/b.svg)](gone.md)", 5, 39),
        ("[a](${CLAUDE_SKILL_DIR}/gone.md)", 5, 5),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_missing_file_is_reported_on_its_target(repo, body, line, column, newline):
    repo.write({ENTRY: skill(body=body).replace("\n", newline)})
    assert repo.places("links") == [f"{ENTRY}:{line}:{column} error links/missing-file"]


@pytest.mark.parametrize(
    "body",
    [
        "[a](references/hitches.md) [b](./references/) [c](references/hitches.md?raw=true) [d]()",
        "[a]({baseDir}/references/hitches.md) [b](references/hitches.md:12)",
        "[a](references/hitches.md#qa--tips) [b](references/hitches.md#-risks) [c](references/hitches.md#L3-L5)",
        '<a name="here"></a> [a](#here) [b](#top) [c](#)',
        "## Run\n## Run\n[a](#run-1)",
        "[title](url) [a]({date}.md) [b](<{link}>) [c](docs/*.md) [d](mailto:a@example.com)",
        "[Step 1]: [Description]\n\n[Name]: Ada",
        "`[a](gone.md)`\n\n    [a](gone.md)\n\n<!-- [a](gone.md) <img src='gone.png'> -->",
        "[a](/mnt/skills/user/ropes/SKILL.md)",
        "grid[0][1], [1][2], [Severity][Category] and [a-z][0-9]",
        "http://localhost/x, http://10.0.0.1/, http://json-schema.org/draft-07/schema# and `http://knots.info`",
        "Save it to /Users/you/.claude/skills/knots/ or /home/runner/skills/x.",
    ],
)
def test_what_is_fine(repo, body):
    assert lint(repo, body) == []


@pytest.mark.parametrize(
    "text", ["[a](references/hitches.md) [b](hitches.md) [c](../SKILL.md)", "[a](../knots/references/hitches.md)"]
)
def test_a_start_at_the_skill_root_may_be_a_slip(repo, text):
    assert lint(repo, "", {"skills/knots/references/b.md": text}) == ["warning missing-file"]
    [mended] = repo.after_fix("links/missing-file")[1].values()
    assert mended.startswith(b"[a](hitches.md)")


def test_a_reference_file_may_link_from_the_skill_root(repo):
    assert lint(repo, "", {"skills/knots/references/b.md": "[a](references/hitches.md) [b](hitches.md)"}) == []


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("skills/knots/assets/report.md", "[the plan](plan.md)"),
        ("skills/knots/references/api.md", "[auth](/docs/auth) [next](setup.html)"),
        ("skills/knots/references/api.md", "[a](path/to/file.md)"),
    ],
)
def test_links_that_belong_elsewhere_are_info(repo, path, text):
    assert set(lint(repo, "", {path: text})) == {"info missing-file"}


@pytest.mark.parametrize(
    ("before", "safety", "after"),
    [
        ("[a](References/HITCHES.md#hitches)", "safe", "[a](references/hitches.md#hitches)"),
        ("[a](./references/Hitches.md 'T')", "safe", "[a](./references/hitches.md 'T')"),
        ("[a]({baseDir}/references/Hitches.md)", "safe", "[a]({baseDir}/references/hitches.md)"),
        ("[a](.\\references\\hitches.md)", "safe", "[a](./references/hitches.md)"),
        ("[a](References\\hitches.md)", "safe", "[a](references/hitches.md)"),
        ("[a](references/hitches.md#qa-tips)", "safe", "[a](references/hitches.md#qa--tips)"),
        ("[a](hitches.md#hitches)", "unsafe", "[a](references/hitches.md#hitches)"),
        ("[`docs/hitches.md`](docs/hitches.md)", "unsafe", "[`references/hitches.md`](references/hitches.md)"),
        ("[a](references/hitches.md#3-hitches)", "unsafe", "[a](references/hitches.md#hitches)"),
        ("[a](hitches.md)", "unsafe", "[a](references/hitches.md)"),
        ("[a](refrences/hitches.md)", "unsafe", "[a](references/hitches.md)"),
        ("[a](http://knots.info/a)", "unsafe", "[a](https://knots.info/a)"),
        ("See `references/Hitches.md`.", "safe", "See `references/hitches.md`."),
    ],
)
def test_fixes(repo, before, safety, after):
    def text(body):
        return skill(body=f"- é\n  > {body}\n").replace("\n", "\r\n").encode()

    assert len(lint(repo, "", {ENTRY: text(before)})) == 1
    assert repo.after_fix("links", ignore=["links/unmentioned-file"]) == (safety, {ENTRY: text(after)})


@pytest.mark.parametrize("body", ["## A b\n## A-b c\n## Ab c\n[x](#abc)", "[a](references/bends.md)"])
def test_no_fix_without_one_match(repo, body):
    repo.write({ENTRY: skill(body=body), HITCHES: ""})
    assert [finding.fix for finding in repo.lint("links", show="warning")] == [None]


def test_leaving_a_plugin_warns_and_leaving_a_skill_advises(repo):
    body = "[a](../../../../README.md) [b](${CLAUDE_PLUGIN_ROOT}/notes.md) [c](../../notes.md)"
    repo.write({"p/rope/.claude-plugin/plugin.json": '{"name": "rope"}', "p/rope/notes.md": "", "README.md": ""})
    repo.write({"p/rope/skills/knots/SKILL.md": skill(body=body)})
    assert [finding.rule for finding in repo.lint("links")] == ["links/leaves-plugin", "links/leaves-skill"]


def test_a_link_through_a_symlink_resolves(repo):
    repo.write({"shared/rope.md": "# Rope\n", ENTRY: ""})
    try:
        os.symlink("../../shared", repo.root / "skills/knots/shared", target_is_directory=True)
    except OSError:
        pytest.skip("this system does not allow symlinks")
    assert lint(repo, "[a](shared/rope.md#rope) [b](shared/gone.md)") == ["error missing-file"]


def test_a_file_that_git_lacks_is_reported_and_stops_a_commit(repo, monkeypatch):
    repo.write({ENTRY: skill(body="[a](new.md) [b](built.md)"), ".gitignore": "built.md\n"}).commit()
    repo.write(
        {"skills/knots/new.md": "", "skills/knots/built.md": "", "skills/draft/SKILL.md": skill(body="[a](x.md)")}
    )
    repo.write({"skills/draft/x.md": ""})
    assert repo.places("links") == [f"{ENTRY}:5:{column} warning links/untracked-file" for column in (5, 17)]
    monkeypatch.setenv("PRE_COMMIT", "1")
    assert repo.lint("links")[0].severity == "error"
    git(repo.root, "add", "--force", "skills/knots")
    assert repo.places("links") == []


@pytest.mark.parametrize("body", ["Adapted from [rope/knots][1].", "- **Draft** — [knot-names][draft] (old)"])
def test_a_reference_without_a_definition_is_reported(repo, body):
    assert lint(repo, body) == ["warning undefined-reference"]


@pytest.mark.parametrize(("old", "safety"), [("nudo-rapido", "safe"), ("quick-knot", "unsafe")])
def test_a_table_of_contents_is_mended_by_its_titles(repo, old, safety):
    before, after = (skill(body=f"- [Nudo rápido](#{anchor})\n\n## Nudo rápido\n") for anchor in (old, "nudo-rápido"))
    assert repo.write({ENTRY: before}).after_fix("links") == (safety, {ENTRY: after.encode()})
