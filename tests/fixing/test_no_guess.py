"""Findings that have no one right edit, each beside the nearest case that has."""

import pytest

from support import skill

ENTRY = "skills/knots/SKILL.md"


def fixed(repo, rule):
    """For each finding, whether it has a fix."""
    return [finding.fix is not None for finding in repo.lint(rule)]


@pytest.mark.parametrize(
    ("opening", "is_nested"),
    [
        ("java\ntie();", False),
        ("\nknots/\n  bends/", False),
        ("java\ntie();\n\n## More\n\nRead on.", False),
        ('java\nvar page = """', True),
        ("markdown\nTie.", True),
    ],
)
def test_a_forgotten_closer_is_not_paired_with_a_stray_one(repo, opening, is_nested):
    body = f"```{opening}\n\n### Untying\n\n```java\nuntie();\n```\n\n## Notes\n\n```ini\na=1\n```\n```\n"
    findings = repo.write({ENTRY: skill(body=body)}).lint("markdown/nested-fence", "markdown/unclosed-fence")
    assert findings
    assert any(f.fix and f.fix.title == "Lengthen the outer fence" for f in findings) == is_nested


@pytest.mark.parametrize(("text", "has_fix"), [("keywords:\n    - rope\n    - sail", False), ("Pull tight.", True)])
def test_the_end_of_stray_frontmatter_is_not_made_a_rule(repo, text, has_fix):
    repo.write({ENTRY: skill(body=f"# Knots\n{text}\n---\n\nTie it.\n")})
    assert fixed(repo, "markdown/accidental-heading") == [has_fix]


@pytest.mark.parametrize(
    ("line", "has_fix"),
    [
        ("A set of 3 skills: knots, sails and tides.", False),
        ("A set of 3 skills for sailors.", True),
        ("A set of 3 skills.\n\n## Deck\n\n- `knots`\n- `sails`\n- `tides`", False),
        ("This has 3 skills, 2 for sail and 1 for oar.", False),
        ("This has 3 skills.\n\n1. Knots\n2. Sails\n3. Tides", False),
        ("![](https://img.shields.io/badge/skills-3-blue)", True),
    ],
)
def test_a_count_with_its_list_is_left_to_its_author(repo, line, has_fix):
    repo.write({ENTRY: skill(), "skills/sails/SKILL.md": skill("sails"), "README.md": f"# Sailing\n\n{line}\n"})
    assert fixed(repo, "pages/stale-count") == [has_fix]


@pytest.mark.parametrize(("before", "has_fix"), [("cd my-app\n", False), ("", True)])
def test_a_path_after_a_change_of_folder_is_kept(repo, before, has_fix):
    body = f"```bash\n{before}python ../scripts/check_rope.py .\n```\n"
    repo.write({ENTRY: skill(body=body), "skills/knots/scripts/check_rope.py": ""})
    assert any(fixed(repo, "links/missing-bundled-file")) == has_fix


@pytest.mark.parametrize(("name", "has_fix"), [("migration.md", False), ("rope-migration.md", True)])
def test_a_page_is_not_pointed_at_a_skills_file_with_an_everyday_name(repo, name, has_fix):
    page = f"# Sailing\n\nSee [knots]({ENTRY}) and [the guide]({name}).\n"
    repo.write({ENTRY: skill(), f"skills/knots/references/{name}": "# Guide\n", "README.md": page})
    assert fixed(repo, "links/missing-file") == [has_fix]


def test_quoted_text_in_a_list_is_taken_out_of_it(repo):
    repo.write({ENTRY: skill(extra='argument-hint: ["[rope] [--fast]"]\n')})
    expected = skill(extra='argument-hint: "[rope] [--fast]"\n').encode()
    assert repo.after_fix("frontmatter/wrong-type") == ("unsafe", {ENTRY: expected})


def test_a_count_of_skills_at_several_depths_has_no_fix(repo):
    files = {f"skills/{place}/SKILL.md": skill(place.rpartition("/")[2]) for place in ("knots", "sails", "sea/tides")}
    repo.write({**files, "README.md": "# Sailing\n\n![](https://img.shields.io/badge/skills-5-blue)\n"})
    assert fixed(repo, "pages/stale-count") == [False]


@pytest.mark.parametrize(("name", "has_fix"), [("Tie Knots", True), ("Tie Knots Fast", True), ("Splice Rope", False)])
def test_a_name_that_the_title_bears_out_is_not_replaced_by_the_folders(repo, name, has_fix):
    repo.write({"skills/tie-knots/SKILL.md": skill(name, f"# {name} at Sea\n")})
    assert fixed(repo, "frontmatter/invalid-name") == [has_fix]


@pytest.mark.parametrize(("others", "has_fix"), [("Tier: one\nCrew: two\n", False), ("", True)])
def test_a_key_of_the_authors_own_scheme_is_kept(repo, others, has_fix):
    repo.write({ENTRY: skill(extra=f"{others}License: MIT\n")})
    assert fixed(repo, "frontmatter/misspelt-key") == [has_fix]


@pytest.mark.parametrize(("command", "has_fix"), [("ln -s", False), ("bash", True)])
def test_a_link_that_outlives_the_session_keeps_its_path(repo, command, has_fix):
    body = f"```bash\n{command} ~/.claude/skills/knots/scripts/tie.sh ~/bin/tie\n```\n"
    repo.write({ENTRY: skill(body=body), "skills/knots/scripts/tie.sh": ""})
    assert fixed(repo, "hosts/install-path") == [has_fix]


def test_a_count_in_a_table_that_leads_into_a_list_has_no_fix(repo):
    table = "| Plugin | Has |\n|---|---|\n| boat | 3 skills: knots, sails, tides |\n"
    files = {f"boat/skills/{name}/SKILL.md": skill(name) for name in ("knots", "sails")}
    repo.write({**files, "boat/.claude-plugin/plugin.json": '{"name": "boat"}', "README.md": f"# Sea\n\n{table}"})
    assert fixed(repo, "pages/stale-count") == [False]


def test_the_misplaced_closer_of_frontmatter_is_not_a_rule(repo):
    repo.write({ENTRY: "---\nname: knots\n\n# Context\nLook at the rope first.\n\nThen at the post.\n---\n"})
    assert [finding.rule for finding in repo.lint("frontmatter/unclosed", "markdown")] == ["frontmatter/unclosed"]


@pytest.mark.parametrize(("above", "has_fix"), [("## Bends\n\nTie.\n\n# Stray\n\n", False), ("", True)])
def test_a_heading_below_a_stray_title_keeps_its_level(repo, above, has_fix):
    repo.write({ENTRY: skill(body=f"# Knots\n\n{above}### Sheet bend\n\nTie.\n")})
    assert fixed(repo, "sections/skipped-level") == [has_fix]


@pytest.mark.parametrize(("folder", "fixes"), [("agents", []), ("skills", [True])])
def test_a_subagent_in_the_form_of_a_skill_keeps_its_tools(repo, folder, fixes):
    repo.write({f"{folder}/knots/SKILL.md": skill(extra="tools: Read\n")})
    assert fixed(repo, "frontmatter/misspelt-key") == fixes


@pytest.mark.parametrize(("note", "has_fix"), [("Always start at CLAUDE_SKILL_ROOT.", False), ("", True)])
def test_a_variable_is_renamed_everywhere_or_not_at_all(repo, note, has_fix):
    repo.write({ENTRY: skill(body=f"Run `${{CLAUDE_SKILL_ROOT}}/tie.sh`. {note}"), "skills/knots/tie.sh": ""})
    assert fixed(repo, "hosts/unknown-variable") == [has_fix]


@pytest.mark.parametrize(("body", "has_fix"), [("Call `mcp__tides__now`.", False), ("Ask for the tide.", True)])
def test_a_tool_gets_its_prefix_only_if_the_text_does_not_name_it(repo, body, has_fix):
    servers = '{"mcpServers": {"tides": {"command": "tides"}}}'
    repo.write({".claude-plugin/plugin.json": '{"name": "sailing"}', ".mcp.json": servers})
    repo.write({ENTRY: skill(body=body, extra="allowed-tools: mcp__tides__now\n")})
    assert fixed(repo, "servers/tool-prefix") == [has_fix]


def test_a_count_that_falls_to_one_would_leave_its_plural(repo):
    repo.write({ENTRY: skill(), "README.md": "# Sailing\n\nThis has 2 skills.\n"})
    assert fixed(repo, "pages/stale-count") == [False]
