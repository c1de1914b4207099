"""Who reads a file decides the severity, and only evidence of identity gives a fix."""

import pytest

from support import git, skill

ENTRY = "skills/knots/SKILL.md"


def severities(repo, files, body=""):
    repo.write({ENTRY: skill(body=body), **{f"skills/knots/{name}": text for name, text in files.items()}})
    return [finding.severity for finding in repo.lint("links/missing-file")]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("[a](references/a.md)", "error"),
        ("`references/b.md`", "error"),
        ("All of `references/`", "error"),
        ("", "warning"),
    ],
)
def test_a_dead_link_is_an_error_where_the_agent_is_led(repo, body, expected):
    files = {"references/a.md": "[gone](gone.md)", "references/b.md": "[a](a.md)"}
    assert severities(repo, files, body) == [expected]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("CHANGELOG.md", "[a](gone.md)"),
        ("references/notes.md", "# Notes\n## 2025-03-01: Bends\n\n[a](gone.md)\n\n## 2025-01-09: Start\n"),
        ("templates/docs/guide.md", "[a](../gone.md) [b](guide.md)"),
        ("muster/index.md", "[a](beete/eins.md) [b](beete/zwei.md)"),
        ("references/manual.md", "[up](../SKILL.md)" + "".join(f"[a](tool_{n}.md)" for n in range(20))),
    ],
)
def test_a_log_a_sample_and_a_manual_are_advice(repo, name, text):
    assert set(severities(repo, {name: text}, f"[a]({name})")) == {"info"}


def test_a_readme_gets_a_warning(repo):
    assert severities(repo, {"README.md": "[a](gone.md)"}) == ["warning"]


def mended(repo, written, files):
    repo.write({ENTRY: skill(body=f"[a]({written})"), **dict.fromkeys(files, "# A\n")})
    (finding,) = repo.lint("links/missing-file")
    return finding.fix and finding.fix.edits[0].text


@pytest.mark.parametrize(
    ("written", "files", "expected"),
    [
        ("scripts/measure_rope.py", ["skills/knots/scripts/test_measure_rope.py"], None),
        ("references/hitchs.md", ["skills/knots/references/hitches.md"], None),
        ("references/api.md", ["skills/sails/SKILL.md", "skills/sails/references/api.md"], None),
        ("../sails/references/api.md", ["skills/sails/SKILL.md", "skills/knots/references/api.md"], None),
        ("go/setup.md", ["skills/knots/go/use.md", "skills/knots/c/use.md", "skills/knots/c/setup.md"], None),
        ("a.md", ["skills/knots/b/a.md", "skills/knots/c/a.md"], None),
        (
            "../masts/references/wear-list.md",
            [".claude-plugin/plugin.json", "skills/sails/SKILL.md", "skills/sails/references/wear-list.md"],
            None,
        ),
        ("/features/sails", ["skills/sails/SKILL.md"], None),
        ("../masts/SKILL.md", ["skills/sails/SKILL.md"], None),
        ("references/clove_hitch.md", ["skills/knots/references/clove-hitch.md"], "references/clove-hitch.md"),
        ("../sails/SKILL.md", ["rig/sails/SKILL.md"], "../../rig/sails/SKILL.md"),
        ("../docs/rope.md", ["docs/rope.md"], "../../docs/rope.md"),
    ],
)
def test_a_fix_needs_evidence(repo, written, files, expected):
    assert mended(repo, written, files) == expected


def test_a_similar_name_is_a_hint(repo):
    mended(repo, "references/hitchs.md", ["skills/knots/references/hitches.md"])
    assert "`references/hitches.md`" in repo.lint("links/missing-file")[0].help


def test_a_fix_follows_a_rename_that_git_knows(repo):
    repo.write({ENTRY: skill(body="[a](old.md)"), "skills/knots/old.md": "# Hitches\n"}).commit()
    git(repo.root, "mv", "skills/knots/old.md", "skills/knots/hitches.md")
    assert mended(repo, "old.md", []) == "hitches.md"


def test_a_fix_does_not_follow_a_file_into_its_backup(repo):
    repo.write({ENTRY: skill(body="[a](old.md)"), "skills/knots/old.md": "# Hitches\n"}).commit()
    git(repo.root, "mv", "skills/knots/old.md", "skills/knots/old.md.bak")
    assert [finding.fix for finding in repo.lint("links/missing-file")] == [None]


def test_the_links_into_a_folder_that_moved_share_a_cause(repo):
    files = {f"skills/knots/references/{name}.md": "" for name in "ab"}
    repo.write({ENTRY: skill(body="[a](docs/a.md) [b](docs/b.md)"), **files})
    (cause,) = {finding.cause for finding in repo.lint("links/missing-file")}
    assert cause.message == "Paths lead to `skills/knots/docs`, but the files are in `skills/knots/references`."


def fixes(repo, written, files):
    repo.write({ENTRY: skill(body=" ".join(f"[a]({path})" for path in written)), **dict.fromkeys(files, "")})
    return [finding.fix and finding.fix.edits[0].text for finding in repo.lint("links/missing-file")]


def test_files_that_went_together_show_that_their_folder_was_renamed(repo):
    new = fixes(repo, ["../../old/a.md", "../../old/b.md"], ["shared/a.md", "shared/b.md"])
    assert new == ["../../shared/a.md", "../../shared/b.md"]


def test_one_file_is_not_what_two_folders_held(repo):
    assert fixes(repo, ["user/delete.md", "stream/delete.md"], ["skills/knots/delete.md"]) == [None, None]


def test_no_fix_leads_out_of_a_skill_that_is_installed_alone(repo):
    assert fixes(repo, ["pictures/sheet-bend.md"], ["skills/pictures/sheet-bend.md"]) == [None]
    assert "It is at `../pictures/sheet-bend.md`" in repo.lint("links/missing-file")[0].help


def test_nor_into_an_installed_copy(repo):
    copy = {".agents/skills/knots/SKILL.md": skill(), ".agents/skills/knots/references/sheet-bend.md": ""}
    (finding,) = repo.write({ENTRY: skill(body="[a](references/sheet-bend.md)"), **copy}).lint("links/missing-file")
    assert finding.fix is None


@pytest.mark.parametrize(("target", "has_fix"), [("../Knots/", False), ("../Bends/", True)])
def test_a_link_s_case_is_not_corrected_to_its_own_folder(repo, target, has_fix):
    repo.write({ENTRY: skill(body=f"See [it]({target})."), "skills/bends/SKILL.md": skill("bends")})
    assert [finding.fix is not None for finding in repo.lint("links/wrong-case")] == [has_fix]


def test_a_heading_may_declare_an_anchor_with_an_emoji(repo):
    anchor = "\u2139\ufe0f-use-of-bends"
    body = f"- [Use](#{anchor})\n- [Use](#loops)\n\n## Use {{#{anchor}}}\n"
    assert repo.write({ENTRY: skill(body=body)}).places("links/dead-anchor") == [
        f"{ENTRY}:6:9 warning links/dead-anchor"
    ]


@pytest.mark.parametrize(("title", "severity"), [("Examples", "info"), ("File", "warning")])
def test_a_path_in_a_column_of_examples_is_advice(repo, title, severity):
    repo.write({ENTRY: skill(body=f"| Kind | {title} |\n| - | - |\n| Guide | `references/bends.md` |\n")})
    assert [finding.severity for finding in repo.lint("links/missing-bundled-file")] == [severity]


@pytest.mark.parametrize(("path", "severity"), [("log/registers", "info"), ("docs", "warning")])
def test_a_bundled_file_may_also_be_named_where_it_is_copied_to(repo, path, severity):
    body = f"Read `references/knot-list.md`.\n\nKeep to `{path}/knot-list.md`.\n"
    repo.write({ENTRY: skill(body=body), "skills/knots/references/knot-list.md": ""})
    assert [finding.severity for finding in repo.lint("links/missing-bundled-file")] == [severity]


@pytest.mark.parametrize(("hosts", "start"), [(["claude"], "${CLAUDE_SKILL_DIR}/"), (["claude", "codex"], "")])
def test_a_skill_that_other_hosts_share_gets_no_variable_of_claude_code(repo, hosts, start):
    repo.write({f".{host}-plugin/plugin.json": '{"name": "rope"}' for host in hosts})
    repo.write({ENTRY: skill(body="Run `python skills/knots/scripts/tie.py`."), "skills/knots/scripts/tie.py": ""})
    (finding,) = repo.lint("links/plugin-relative-path")
    assert finding.fix.edits[0].text == f"{start}scripts/tie.py"
