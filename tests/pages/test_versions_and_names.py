"""The versions, names and numbered headings in a page."""

import json

import pytest

from support import skill

PLUGIN = {
    ".claude-plugin/plugin.json": json.dumps(
        {"name": "boat", "version": "1.3.0", "repository": "https://github.com/ann/boat-kit"}
    ),
    ".claude-plugin/marketplace.json": json.dumps(
        {"name": "harbour", "owner": {"name": "Ann"}, "plugins": [{"name": "boat", "source": "./"}]}
    ),
    **{f"skills/sea-{name}/SKILL.md": skill(f"sea-{name}") for name in ("knots", "tides", "sails")},
}


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("![v](https://img.shields.io/badge/Version-1.2.0-green.svg)", 1),
        ("> **版本**: 1.2.0 | 2026", 1),
        ("Current version: **v1.4.0**", 1),
        ("**Version:** 1.3.0", 0),
        ("**Version:** 1.3", 0),
        ("Node version: 20.1.0", 0),
        ("![n](https://img.shields.io/badge/node-20.1.0-green.svg)", 0),
        ("```yaml\nversion: 1.0.0\n```", 0),
        ("Version: 1.0.0\n\nVersion: 1.1.0\n\nVersion: 1.2.0", 0),
    ],
)
def test_a_stated_version(repo, text, count):
    assert len(repo.write({**PLUGIN, "README.md": f"{text}\n"}).lint("pages/stale-version")) == count


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Run `/boat:sea-ropes`.", 1),
        ("Run `/sea-ropes`.", 1),
        ("`/kit:sea-knots`, `/kit:sea-tides` and `/kit:sea-sails`", 3),
        ("/plugin install ship@harbour", 1),
        ("/plugin install boat@boat-kit", 1),
        ("/plugin install boat@boat", 1),
        ("/plugin install boat\n/plugin update boat@port", 1),
        ("/plugin install boat@github:ann/boat-kit", 1),
        ("/plugin marketplace add https://github.com/ann/boat-kit/blob/main/marketplace.json", 1),
        ("/plugin install boat@harbour\nclaude plugin update boat@port", 1),
        ("/plugin marketplace add bob/port\n/plugin install boat@port\n/plugin update boat@port", 0),
        ("/plugin update boat@harbour\n/plugin update boat", 0),
        ("/plugin install boat@port", 1),
        ("## Copilot\n\n/plugin install boat@port", 0),
        ("/plugin install Boat@harbour", 1),
        ("/plugin install boat@Harbour", 1),
        ("/plugin install PLUGIN_NAME@harbour\n/plugin install boat@marketplace-name", 0),
        ("/plugin install boat@ann/boat-kit", 1),
        ("/install ann/boat-kit", 1),
        ("/install-plugin https://github.com/ann/boat-kit", 1),
        ("claude install stable\n/install now", 0),
        ("| 旧 | 新 |\n|-|-|\n| `/boat:sea-ropes` | `/boat:sea-knots` |", 0),
        ('claude plugin install --from "https://github.com/ann/boat-kit"', 1),
        ("claude plugin marketplace add ann/boat-kit --ref main", 1),
        ("claude plugin install --scope user boat@harbour --yes && ls --all", 0),
        ("`claude plugin install boat@harbour` or `other install --path .`", 0),
        ("npx skills add ann/boat-kit \\\n  --skill sea-knots \\\n  --skill sea-ropes", 1),
        ("npx skills add ann/boat-kit@sea-ropes", 1),
        ("npx skills add ann/boat-kit --skill skills/sea-knots", 1),
        ("npx skills add ann/old-name -s sea-knots -s sea-tides -s sea-ropes", 1),
        ("npx skills add bob/tools --skill hammer", 0),
        ("npx skills add ann/boat-kit --skill skill-name --skill '*' --skill <name>", 0),
        ("```\ncp -r skills/sea-ropes ~/.claude/skills/\n```", 1),
        ("```\ngit clone https://github.com/ann/boat-kit\nln -s ~/boat-kit/skills/sea-ropes .agents/skills\n```", 1),
        ("```\ngit clone https://github.com/bob/tools\ncp -r skills/hammer ~/.claude/skills/\n```", 0),
        ("```\ncp -r skills/sea-knots/ ~/.claude/skills/\ncp -r dist/sea-ropes ~/.claude/skills/\n```", 0),
        ("Run `/boat:sea-knots`, `/sea-tides`, `/other:sea-knots` or `/code-review`.", 0),
        ("`/boat:sea-ropes` was removed.", 0),
        ("## Roadmap\n\n- `/boat:sea-ropes`", 0),
        ("Run `/boat:sea-*` or `/boat:<name>`.", 0),
        ("/plugin install plugin-name@harbour", 0),
        ("/plugin install boat@harbour\n/plugin install boat@claude-plugins-official", 0),
    ],
)
def test_a_name_to_type(repo, text, count):
    assert len(repo.write({**PLUGIN, "README.md": f"{text}\n"}).lint("pages/unknown-name")) == count


@pytest.mark.parametrize(
    ("path", "count"), [("scripts/moor.sh", 1), ("workflows/moor.js", 0), ("commands/moor.toml", 0)]
)
def test_what_supplies_a_command(repo, path, count):
    assert len(repo.write({**PLUGIN, path: "\n", "README.md": "`/boat:moor`\n"}).lint("pages/unknown-name")) == count


def test_a_marketplace_of_several_plugins_lives_where_its_readme_says(repo):
    plugins = [{"name": name, "source": f"./{name}"} for name in ("ferry", "yacht")]
    repo.write({".claude-plugin/marketplace.json": json.dumps({"name": "harbour", "plugins": plugins})})
    repo.write({"ferry/skills/moor/SKILL.md": skill("moor")})
    repo.write({"README.md": "/plugin marketplace add ann/fleet\n/plugin install ferry@fleet\n"})
    assert [finding.help for finding in repo.lint("pages/unknown-name")] == ["Write `ferry@harbour`."]


def test_the_right_prefix_is_that_of_the_nearest_plugin(repo):
    for plugin in ("ferry", "yacht"):
        repo.write({f"{plugin}/.claude-plugin/plugin.json": json.dumps({"name": plugin})})
        repo.write({f"{plugin}/commands/{name}.md": "Go.\n" for name in ("moor", "row", "tack")})
    repo.write({"yacht/README.md": "`/y:moor`, `/y:row` and `/y:tack`\n"})
    assert repo.lint("pages/unknown-name")[0].help == "Write `/yacht:moor`."


@pytest.mark.parametrize(("numbers", "count"), [("1 2 2", 1), ("1 3 2", 1), ("1 2 4", 0), ("1 2 1 2", 0)])
def test_numbered_headings(repo, numbers, count):
    text = "".join(f"## {number}. Part {'abcd'[at]}\n\nText.\n\n" for at, number in enumerate(numbers.split()))
    assert len(repo.write({**PLUGIN, "README.md": text}).lint("sections/step-order")) == count


@pytest.mark.parametrize(
    ("package", "count"),
    [
        ({"name": "@ann/boat", "version": "1.4.0"}, 1),
        ({"name": "boat", "version": "1.4.0", "private": True}, 0),
        ({"name": "boat-server", "version": "1.4.0"}, 1),
        ({"name": "boat", "version": "1.2.0"}, 0),
    ],
)
def test_a_manifest_behind_its_package(repo, package, count):
    repo.write({**PLUGIN, "package.json": json.dumps(package)})
    assert len(repo.lint("releases/host-versions-differ")) == count


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("This plugin has 4 battle-tested skills.", 1),
        ("<summary>Skills (4)</summary>", 1),
        ("### Skills — 4", 1),
        ("| Part | Count |\n|--|--|\n| [Skills](skills/) | 4 |", 1),
        ("```sh\n# Install all 4 skills\n```", 1),
        ("```sh\n# Install 4 skills\n```", 0),
    ],
)
def test_forms_of_a_count(repo, text, count):
    assert len(repo.write({**PLUGIN, "README.md": f"## About\n\n{text}\n"}).lint("pages/stale-count")) == count


@pytest.mark.parametrize(
    ("start", "entry", "end"),
    [
        ("", "### `{}`\n\nText.\n\n", ""),
        ("| Area | Skill |\n|--|--|\n", "| Sea | `{}` |\n", ""),
        ("```\nskills/\n", "├── {}/  # a skill\n│   └── SKILL.md\n", "```\n"),
    ],
    ids=["headings", "second column", "tree"],
)
@pytest.mark.parametrize(("names", "count"), [("knots tides sails", 0), ("knots tides", 1), ("knots tides sails x", 1)])
def test_forms_of_a_catalogue(repo, start, entry, end, names, count):
    entries = "".join(entry.format(f"sea-{name}") for name in names.split())
    repo.write({**PLUGIN, "README.md": f"## Skills\n\n{start}{entries}{end}"})
    assert len(repo.lint("pages/catalogue-drift")) == count


def test_a_tree_that_shows_a_sample_is_no_catalogue(repo):
    tree = "## Skills\n\n```\nskills/\n├── sea-knots/\n├── sea-tides/\n└── ...\n```\n"
    assert repo.write({**PLUGIN, "README.md": tree}).lint("pages/catalogue-drift") == []


def test_broken_markdown_in_a_page(repo):
    repo.write({**PLUGIN, "README.md": "| a | b |\n|--|--|\n| 1 | 2 |\n\n| 3 | 4 |\n\n```sh\nls\n\n## Next\n"})
    assert [found.rule for found in repo.lint("markdown") if found.severity == "warning"] == [
        "markdown/split-table",
        "markdown/unclosed-fence",
    ]


@pytest.mark.parametrize(("name", "count"), [("plugin-name", 0), ("raft", 1)])
def test_a_templates_prefix_is_a_placeholder(repo, name, count):
    other = {"p/.claude-plugin/plugin.json": json.dumps({"name": name}), "p/commands/row.md": "Row.\n"}
    repo.write({**PLUGIN, **other, "README.md": f"Run `/{name}:drift`.\n"})
    assert len(repo.lint("pages/unknown-name")) == count
