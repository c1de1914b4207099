"""A finding counts for as much as its file does: by how far that reaches, and by who keeps it."""

import json

import pytest

from support import skill

HOME = "skills/knots"
ENTRY = f"{HOME}/SKILL.md"
OWN = ".agents/skills/knots/SKILL.md"
DEAD = "See [the bends](references/bends.md) and [the skill](SKILL.md)."
PAGE = "# Hitches\n\nSee [the bends](bends.md).\n"
LEADS = skill(body="Read `references/hitches.md`.")
UNLOADABLE = "---\nname: knots\ndescription: [Joins\n---\n"
PIN = "0123456789abcdef" * 2 + "01234567"
NOTICE = "<!-- Generated from knots.yaml. Do not edit. -->\n"
FETCH = "git clone https://github.com/rope/knots /x\ncp -r /x skills/knots\n"


def severities(repo, rule, files, **flags):
    return [finding.severity for finding in repo.write(files).lint(rule, **flags)]


def lock(source_type):
    return {"skills-lock.json": json.dumps({"skills": {"knots": {"source": "rope/knots", "sourceType": source_type}}})}


@pytest.mark.parametrize(
    ("entry", "others", "severity"),
    [
        (OWN, lock("github"), "info"),
        (OWN, lock("local"), "error"),
        (ENTRY, lock("github"), "error"),
        (ENTRY, {f"{HOME}/.clawhub/origin.json": "{}"}, "info"),
        (ENTRY, {f"{HOME}/UPSTREAM.md": f"Commit: {PIN}\n"}, "info"),
        (ENTRY, {f"{HOME}/sync.md": "# Keep two ropes in step\n"}, "error"),
        (ENTRY, {"skills/README.md": "# Vendored: knots\n"}, "info"),
        (ENTRY, {"skills/README.md": "# Knots\n\nVendored skills lie elsewhere.\n"}, "error"),
        (ENTRY, {"README.md": "# Vendored: knots\n"}, "error"),
        (ENTRY, {"scripts/sync-knots.sh": FETCH}, "info"),
        (ENTRY, {"scripts/sync-codex.sh": "# https://github.com/rope/knots\ncp -r skills/knots out\n"}, "error"),
        (ENTRY, {".gitattributes": "skills/** linguist-generated=true\n"}, "info"),
        (ENTRY, {".gitattributes": "skills/** linguist-generated\nskills/knots/* -linguist-generated\n"}, "error"),
        (ENTRY, {".gitattributes": "*.md linguist-vendored\n"}, "error"),
    ],
)
def test_a_skill_that_comes_from_elsewhere_gets_advice(repo, entry, others, severity):
    assert severities(repo, "links/missing-file", {entry: skill(body=DEAD), **others}) == [severity]


@pytest.mark.parametrize(
    ("top", "severity"),
    [
        (NOTICE, "warning"),
        ("> Generated: today\n> Do not edit.\n\n", "warning"),
        ("<!-- 自动生成，请勿手动修改 -->\n", "warning"),
        ("> Auto-generated from the rigging guide.\n\n", "warning"),
        ("Source: https://rope.example/hitches\n\n", "info"),
        ('---\ntitle: Hitches\n---\nimport Aside from "@parts/Aside.astro"\n\n', "info"),
        ("---\ntitle: Hitches\n---\n", "error"),
        ("Do not edit the generated plan.\n\n", "error"),
        ("<!-- START generated contents, do not edit -->\n<!-- END generated contents -->\n", "error"),
        ("<!-- >>> banner, generated, do not edit -->\n<!-- <<< banner -->\n", "error"),
    ],
)
def test_a_notice_at_the_top_shows_a_generated_page(repo, top, severity):
    files = {ENTRY: LEADS, f"{HOME}/references/hitches.md": top + PAGE}
    assert severities(repo, "links/missing-file", files) == [severity]


@pytest.mark.parametrize(
    ("page", "is_named", "severity"),
    [
        ("references/hitches.md", True, "error"),
        ("references/hitches.md", False, "warning"),
        ("references/api-2031-04-01.md", True, "error"),
        ("reports/review_20310401.md", False, "info"),
        ("references/legacy/hitches.md", True, "error"),
        ("references/legacy/hitches.md", False, "info"),
        ("references/archive/hitches.md", True, "info"),
        ("references/rope-upstream/hitches.md", True, "info"),
        ("history/SKILL_v2.md", True, "info"),
        ("SKILL.de.md", True, "error"),
        ("SKILL-scaffold.md", True, "error"),
        ("SKILL-e2e.md", True, "error"),
        (".notes/hitches.md", False, "info"),
    ],
)
def test_an_error_needs_a_file_that_the_agent_is_sent_to(repo, page, is_named, severity):
    files = {ENTRY: skill(body=f"Read `{page}`." * is_named), f"{HOME}/{page}": PAGE}
    assert severities(repo, "links/missing-file", files) == [severity]


@pytest.mark.parametrize(
    ("part", "pages", "severity"), [("api", 100, "info"), ("api", 9, "warning"), ("references", 100, "info")]
)
def test_a_whole_manual_gets_advice(repo, part, pages, severity):
    files = {f"{HOME}/{part}/{number}.md": "# Knot\n" for number in range(pages)}
    assert severities(repo, "links/missing-file", {ENTRY: skill(), **files, f"{HOME}/{part}/0.md": PAGE}) == [severity]


def test_a_dead_link_in_a_manual_that_the_agent_is_sent_to_is_a_warning(repo):
    files = {f"{HOME}/api/{number}.md": "# Knot\n" for number in range(100)}
    files |= {ENTRY: skill(body="Read `api/`."), f"{HOME}/api/0.md": PAGE}
    assert severities(repo, "links/missing-file", files) == ["warning"]


def test_a_link_on_every_page_of_a_manual_gets_advice(repo):
    files = {f"{HOME}/{number}.md": f"# Knot {number}\n\n[Top](SKILL.md) [All](all.md)\n" for number in range(100)}
    files[ENTRY] = skill(body=" ".join(f"{number}.md" for number in range(100)))
    files[f"{HOME}/0.md"] += "\n[Bends](bends.md) [Next](1.md)\n"
    assert sorted(severities(repo, "links/missing-file", files)) == ["error", *["info"] * 100]


@pytest.mark.parametrize(
    ("home", "sold", "severity"),
    [
        ("_archived/bends", False, "info"),
        ("_archived/bends", True, "error"),
        ("kit/plugin-template", False, "warning"),
        ("kit/plugin-template", True, "error"),
    ],
)
def test_a_plugin_does_not_offer_itself(repo, home, sold, severity):
    market = {"name": "m", "plugins": [{"name": "bends", "source": f"./{home}"}] * sold}
    files = {
        ENTRY: skill(),
        ".claude-plugin/marketplace.json": json.dumps(market),
        f"{home}/.claude-plugin/plugin.json": json.dumps({"name": "bends", "skills": "./skills"}),
        f"{home}/skills/bends/SKILL.md": skill("bends", body="<<<<<<< HEAD\nOver.\n=======\nUnder.\n>>>>>>> main"),
    }
    assert severities(repo, "file/merge-conflict", files) == [severity]


@pytest.mark.parametrize(("part", "expected"), [("skill-snapshot", []), ("iteration-1/new", []), ("mail", ["error"])])
def test_a_version_on_trial_is_no_skill(repo, part, expected):
    files = {ENTRY: skill(), f"skills/knots-workspace/{part}/SKILL.md": UNLOADABLE}
    assert severities(repo, "frontmatter/invalid-yaml", files) == expected


@pytest.mark.parametrize(("named", "severity"), [("references/hitches/README.md", "error"), ("README.md", "warning")])
def test_a_readme_among_the_references_leads_on(repo, named, severity):
    files = {f"{HOME}/references/hitches/README.md": "Read `clove.md`.\n", f"{HOME}/references/clove.md": PAGE}
    assert severities(repo, "links/missing-file", {ENTRY: skill(body=f"Read `{named}`."), **files}) == [severity]


@pytest.mark.parametrize(("part", "severity"), [("rules", "info"), ("notes", "warning")])
def test_a_digest_of_the_rules_gets_advice(repo, part, severity):
    files = {ENTRY: skill(), f"{HOME}/{part}/tie.md": "# Tie\n", f"{HOME}/AGENTS.md": PAGE}
    assert severities(repo, "links/missing-file", files) == [severity]


@pytest.mark.parametrize(
    ("shelf", "severity"),
    [
        ("skills-legacy", "info"),
        ("old_skills", "info"),
        (".backup", "info"),
        ("skills/backup", "error"),
        ("gold", "error"),
    ],
)
def test_a_shelf_is_told_from_a_subject(repo, shelf, severity):
    files = {ENTRY: skill(), f"{shelf}/bends/SKILL.md": UNLOADABLE}
    assert severities(repo, "frontmatter/invalid-yaml", files) == [severity]


@pytest.mark.parametrize(
    ("code", "severity"),
    [('root.glob("*/SKILL.md")', "info"), ('copy("SKILL.md", ".claude/skills")', "error"), ("pass", "error")],
)
def test_an_application_s_own_data_gets_advice(repo, code, severity):
    files = {"sim/__init__.py": "", "sim/skill_loader.py": code, "sim/skills/knots/SKILL.md": UNLOADABLE}
    assert severities(repo, "frontmatter/invalid-yaml", files) == [severity]


@pytest.mark.parametrize(("words", "severity"), [("Deprecated. Use bends.", "info"), ("Deprecated knots.", "error")])
def test_a_deprecated_skill_gets_advice(repo, words, severity):
    assert severities(repo, "links/missing-file", {ENTRY: skill(description=words, body=DEAD)}) == [severity]


@pytest.mark.parametrize(("part", "expected"), [("reference", []), ("crew", ["info"])])
def test_what_subagents_read_is_no_subagent(repo, part, expected):
    files = {ENTRY: skill(), f".claude/agents/{part}/ropes.md": "# Ropes\n"}
    assert severities(repo, "frontmatter/missing", files) == expected


def test_a_generated_skill_that_will_not_load_stays_an_error(repo):
    assert severities(repo, "frontmatter/invalid-yaml", {ENTRY: UNLOADABLE + NOTICE}) == ["error"]


def test_a_conflict_counts_in_all_that_ships_and_a_leak_anywhere(repo):
    conflict = "<<<<<<< HEAD\nOver.\n=======\nUnder.\n>>>>>>> main\n"
    files = {
        ENTRY: skill(),
        f"{HOME}/a.md": NOTICE + conflict,
        "archive/bends/SKILL.md": skill(),
        "archive/bends/.env": "KEY=b7c1x9q2m4\n",
    }
    assert severities(repo, "file/merge-conflict", files) == ["error"]
    assert severities(repo, "security/committed-env", {}) == ["warning"]


def test_the_finding_says_why_and_the_strict_profile_keeps_the_letter(repo):
    (finding,) = repo.write({OWN: skill(body=DEAD), **lock("github")}).lint("links/missing-file")
    assert finding.help.endswith(
        "`skills-lock.json` shows that this skill comes from elsewhere, so this is only advice."
    )
    assert severities(repo, "links/missing-file", {}, profile="strict") == ["error"]


@pytest.mark.parametrize(
    ("body", "severity"),
    [
        ("Have a helper read `agents/grader.md`.", "info"),
        ('Start subagent_type: "sailing:grader", from `agents/grader.md`.', "warning"),
        ("Tie it.", "warning"),
    ],
)
def test_a_prompt_that_is_read_by_its_path_needs_no_frontmatter(repo, body, severity):
    files = {
        ".claude-plugin/plugin.json": '{"name": "sailing"}',
        "agents/grader.md": "# Grader\n",
        ENTRY: skill(body=body),
    }
    assert severities(repo, "frontmatter/missing", files) == [severity]


PLUGIN = {f"{HOME}/kit/.claude-plugin/plugin.json": '{"name": "kit"}'}
MARKET = {"name": "rope", "owner": {"name": "Rope"}, "plugins": [{"name": "kit", "source": f"./{HOME}/kit"}]}


@pytest.mark.parametrize(
    ("inner", "others", "severity"),
    [
        ("kit/.github/skills/bends", {}, "info"),
        ("kit/skills/bends", PLUGIN, "info"),
        ("kit/skills/bends", {**PLUGIN, ".claude-plugin/marketplace.json": json.dumps(MARKET)}, "error"),
        ("bends", {}, "error"),
        (".claude/skills/bends", {}, "error"),
    ],
)
def test_a_project_inside_a_skill_gets_advice(repo, inner, others, severity):
    files = {ENTRY: skill(), f"{HOME}/{inner}/SKILL.md": skill("bends", DEAD), **others}
    assert severities(repo, "links/missing-file", files) == [severity]


def test_so_does_one_inside_a_project_s_own_skill(repo):
    files = {OWN: skill(), ".agents/skills/knots/kit/.github/skills/bends/SKILL.md": skill("bends", DEAD)}
    assert {finding.severity for finding in repo.write(files).lint("links", "hosts")} == {"info"}


@pytest.mark.parametrize(("name", "severity"), [("<skill-name>", "info"), ("knots", "warning")])
def test_a_template_whose_name_is_a_slot_gets_advice(repo, name, severity):
    files = {ENTRY: skill(), "templates/SKILL.md": "<!-- Copy me. -->\n" + skill(name)}
    assert severities(repo, "frontmatter/not-first", files) == [severity]


def test_but_not_a_project_in_a_package_that_has_a_skill(repo):
    files = {"app/SKILL.md": skill("app"), "app/web/.claude/skills/knots/SKILL.md": skill(body=DEAD)}
    assert severities(repo, "links/missing-file", files) == ["error"]
