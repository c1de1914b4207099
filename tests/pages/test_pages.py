"""Which pages are linted, and their counts, catalogues and repeats."""

import json

import pytest

from support import skill

NAMES = ("knots", "splices", "tides", "sails")
SKILLS = {f"skills/{name}/SKILL.md": skill(name) for name in NAMES}
PLUGIN = {".claude-plugin/plugin.json": '{"name": "boat"}'}
DEAD = "See [the guide](docs/gone.md).\n"


def test_the_readme_and_what_it_leads_to_are_linted_as_warnings(repo):
    readme = "[a](docs/a.md) [b](docs/B.md) [MIT](LICENSE) ![c](logo.png) [d](#nowhere)\n\n<<<<<<< HEAD\n\nTODO: x\n"
    repo.write({**SKILLS, "README.md": readme, "docs/a.md": DEAD, "docs/b.md": "", "docs/unlinked.md": DEAD})
    found = [(f.location.path, f.severity, f.rule) for f in repo.lint() if not f.location.path.startswith("skills")]
    rules = ["links/wrong-case", "links/missing-file", "links/missing-file", "links/dead-anchor", "file/merge-conflict"]
    assert found == [*(("README.md", "warning", rule) for rule in rules), ("docs/a.md", "warning", rules[1])]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"SKILL.md": skill(), "README.zh-CN.md": DEAD}, ["README.zh-CN.md"]),
        ({".claude/skills/knots/SKILL.md": skill(), "README.md": DEAD}, []),
        ({"skills/knots/SKILL.md": skill(), "src/a.py": "", "src/b.py": "", "README.md": DEAD}, []),
        (
            {"p/.claude-plugin/plugin.json": '{"name": "p"}', "src/a.go": "", "README.md": DEAD, "p/README.md": DEAD},
            ["p/README.md"],
        ),
        ({**SKILLS, "README.md": "[a](docs/a.md)", "docs/a.md": DEAD, "mkdocs.yml": ""}, []),
        ({**SKILLS, "README.md": "[a](a.md)", "a.md": DEAD + "[b](b.md)", "b.md": DEAD}, ["a.md"]),
    ],
    ids=["translated", "tooling", "application", "plugin in an application", "site", "two steps away"],
)
def test_only_the_pages_of_skills_are_linted(repo, files, expected):
    assert [found.location.path for found in repo.write(files).lint("links/missing-file")] == expected


def test_a_memory_file_is_no_skill(repo):
    done = repo.write({"CLAUDE.md": "@gone.md\n", "README.md": DEAD}).run()
    assert (done.returncode, "No skill found" in done.stderr) == (2, True)
    assert "memory/dead-import" in repo.run("CLAUDE.md").stdout


@pytest.mark.parametrize(
    "text",
    [
        "A set of **3 specialized skills**.",
        "# Boat\n\n## Skills (3)",
        "# Boat\n\n## Parts\n\n| Part | Count |\n|---|---|\n| Skills | 3 |",
        "# Boat\n\n## Layout\n\n```\n├── skills/   # 3 skills\n```",
        "![x](https://img.shields.io/badge/skills-3-blue)",
        "包含 3 个技能",
        "3つのスキルがあります",
        "스킬 3개를 제공합니다",
        "3개의 스킬",
        "Всего 3 навыка",
        "Incluye 3 habilidades\r\n",
    ],
)
def test_a_stale_total_is_found_and_mended_where_it_stands_alone(repo, text):
    (finding,) = repo.write({**SKILLS, "README.md": text}).lint("pages/stale-count")
    assert finding.help.startswith("Write 4")
    assert repo.after_fix("pages/stale-count") == ("unsafe", {"README.md": text.replace("3", "4").encode()})


@pytest.mark.parametrize(
    "text",
    [
        "4 skills",
        "3+ skills",
        "Over 3 skills",
        "3 rope skills",
        "2-3 skills",
        "3 个以上技能",
        "Works with 5 agents",
        "# Boat\n\n## Rope (3 skills)\n\n## Water (2 skills)",
        "# Boat\n\n## v1.0\n\n- 3 skills",
        "```\n3 skills\n```",
    ],
)
def test_other_numbers_are_left_alone(repo, text):
    assert repo.write({**SKILLS, "README.md": text}).lint("pages/stale-count") == []


def test_templates_and_the_projects_own_tooling_need_not_be_counted(repo):
    more = {"skills/_draft/SKILL.md": skill("draft"), ".claude/skills/release/SKILL.md": skill("release")}
    assert repo.write({**SKILLS, **more, "README.md": "4 skills"}).lint("pages/stale-count") == []


def test_a_marketplaces_entry_counts_what_it_lists(repo):
    entry = {"name": "rope", "source": "./", "description": "3 skills", "skills": ["./skills/knots", "./skills/tides"]}
    repo.write({**SKILLS, ".claude-plugin/marketplace.json": json.dumps({"name": "m", "plugins": [entry]})})
    assert [found.help for found in repo.lint("pages/stale-count")] == ["Write 2, or leave the number out."]


def table(*names, title="Skills"):
    return f"## {title}\n\n| Name | Use |\n|---|---|\n" + "".join(f"| `{name}` | x |\n" for name in names)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (table(*NAMES), []),
        (table(*NAMES[:3]), ["The page lists 3 skills and lacks `sails`."]),
        (table(*NAMES[:2], title="Rope") + table("tides", title="Sea"), ["The page lists 3 skills and lacks `sails`."]),
        (table(*NAMES[:3]) + "\nThe sails skill is new.\n", []),
        (table(*NAMES[:3], title="Key skills"), []),
        (table(*NAMES, "old-oars"), ["`old-oars` is listed among the skills, and none has that name."]),
        (table(*NAMES, "oars").replace("`", "**"), ["`oars` is listed among the skills, and none has that name."]),
        (table(*NAMES) + "| `old-oars` | planned |\n", []),
        (table(*(f"/{name}" for name in (*NAMES, "compact"))), []),
    ],
)
def test_catalogues(repo, text, expected):
    repo.write({**SKILLS, "README.md": text})
    assert [found.message for found in repo.lint("pages/catalogue-drift")] == expected


def test_a_model_column_follows_the_frontmatter(repo):
    agents = {f"agents/{name}.md": skill(name, extra="model: opus\n") for name in ("mate", "cook")}
    repo.write({**PLUGIN, **agents, "README.md": "| Agent | Model |\n|---|---|\n| mate | opus |\n| cook | haiku |\n"})
    assert repo.places("pages") == ["README.md:4:1 warning pages/catalogue-drift"]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("## A\n\n### Use\n\nx\n\n## B\n\n### Use\n\nx\n", 0),
        ("## A\n\n### Example\n\nx\n\n### Example\n\ny\n", 0),
        ("## A\n\n## A\n\nx\n", 1),
        ("```\n├── a/\n│   └── x.md\n├── b/\n│   └── x.md\n├── a/\n```\n", 1),
        ("".join(f"- {name} is one of the things that this page lists\n" for name in NAMES * 2), 1),
    ],
)
def test_what_is_pasted_twice(repo, text, count):
    assert len(repo.write({**SKILLS, "README.md": text}).lint("pages/pasted-twice")) == count


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("@docs/gone.md and @./gone", 2),
        ("@skills/knots/SKILL.md.", 0),
        ("Ask @ada or ada@example.md about @types/node, `@gone.md`, @~/mine.md and @CLAUDE.local.md", 0),
        ("@private/notes.md [notes](private/notes.md)", 0),
        (DEAD, 1),
    ],
)
@pytest.mark.parametrize("path", ["CLAUDE.md", "AGENTS.md"])
def test_memory_files(repo, path, text, count):
    repo.write({**SKILLS, ".gitignore": "private/\n", path: text})
    assert [found.severity for found in repo.lint("memory", "links", show="warning")] == ["warning"] * count


def test_a_command_may_be_called_changelog(repo):
    commands = {f"commands/{name}.md": "Do it.\n" for name in ("tie", "steer", "changelog", "README")}
    text = "3 commands\n\n" + table("/tie", "/steer", "/changelog", title="Commands") + "| `/moor` | geplant |\n"
    assert repo.write({**PLUGIN, **commands, "README.md": text}).lint("pages") == []


@pytest.mark.parametrize(("path", "severity"), [("README.md", "warning"), ("CONTRIBUTING.md", "info")])
def test_only_an_index_must_be_complete(repo, path, severity):
    repo.write({**SKILLS, "README.md": "[Help](CONTRIBUTING.md)", path: table(*NAMES[:3])})
    assert [found.severity for found in repo.lint("pages/catalogue-drift")] == [severity]


def test_a_plugin_that_the_marketplace_leaves_out_need_not_be_counted_or_listed(repo):
    market = {"name": "m", "plugins": [{"name": "new", "source": "./plugins/new"}]}
    repo.write({f"plugins/new/{path}": text for path, text in (SKILLS | PLUGIN).items()})
    repo.write(
        {f"plugins/old/{path}": text for path, text in ({"skills/oars/SKILL.md": skill("oars")} | PLUGIN).items()}
    )
    repo.write({".claude-plugin/marketplace.json": json.dumps(market), "README.md": f"4 skills\n\n{table(*NAMES)}"})
    assert [(found.rule, found.severity) for found in repo.lint("pages")] == [("pages/catalogue-drift", "info")]


@pytest.mark.parametrize(("text", "severity"), [("- `/boat:moor`", "warning"), ("Avoid `/boat:moor`.", "info")])
def test_a_command_in_notes_for_contributors(repo, text, severity):
    repo.write({**SKILLS, **PLUGIN, "README.md": "", "CLAUDE.md": text})
    assert [found.severity for found in repo.lint("pages/unknown-name")] == [severity]


@pytest.mark.parametrize(
    ("row", "count"),
    [
        ("| **Canvas** | [Trim the canvas](skills/sails/SKILL.md) |", 0),
        ("| **canvas** | Like `sails`, and [knots](skills/knots/SKILL.md) |", 1),
        ("| **sails** | 1 |\n| **Total** | 4 |", 0),
    ],
)
def test_a_label_or_a_sum_is_no_lost_entry(repo, row, count):
    rows = "".join(f"| **{name}** | 1 |\n" for name in NAMES[:3])
    repo.write({**SKILLS, "README.md": f"| Skill | More |\n|---|---|\n{rows}{row}\n"})
    assert len(repo.lint("pages/catalogue-drift")) == count
