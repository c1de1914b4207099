"""Where a README installs from, which files state a release, and what belongs to a list."""

import json

import pytest

from support import skill

NAMES = [f"tie-{letter}" for letter in "abcdefghij"]
SKILLS = {f"skills/{name}/SKILL.md": skill(name) for name in NAMES}
CLAUDE, CODEX = ".claude-plugin/plugin.json", ".codex-plugin/plugin.json"


def manifest(version, name="boat"):
    return json.dumps({"name": name, "version": version})


def market(*entries):
    return {".claude-plugin/marketplace.json": json.dumps({"name": "harbour", "plugins": entries})}


def plugins(*folders):
    return {f"plugins/{folder}/{CLAUDE}": manifest("1.2.0", folder.removesuffix("-kit")) for folder in folders}


def severities(repo, rule, files):
    return [found.severity for found in repo.write(files).lint(rule)]


@pytest.mark.parametrize(
    ("commands", "count"),
    [
        ("npx skills add <owner>/<repo>", 1),
        ("/plugin marketplace add owner/boat", 1),
        ("git clone https://github.com/your-name/boat.git", 1),
        ("npx skills ann/boat", 1),
        ("npx skills list", 0),
        ("npx skills add ann/boat/<skill>", 0),
        ("npx skills add ann/boat\nnpx skills add <owner>/<repo>", 0),
        ("/plugin marketplace add <path-to-clone>", 0),
        ("# Fork it first\ngit clone https://github.com/<you>/boat.git", 0),
    ],
)
def test_the_source_of_an_install(repo, commands, count):
    files = SKILLS | {"README.md": f"```\n{commands}\n```\n"}
    assert len(severities(repo, "pages/unusable-source", files)) == count


@pytest.mark.parametrize(("command", "count"), [("--local ./boat", 1), ("--scope user boat", 0)])
def test_an_option_in_a_session(repo, command, count):
    files = SKILLS | {"README.md": f"`/plugin install {command}`\n"}
    assert len(severities(repo, "pages/unknown-name", files)) == count


LISTED = market({"name": "boat", "source": "./", "version": "1.2.0"})


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({CLAUDE: manifest("1.2.0"), "VERSION": "1.3.0\n"}, [CLAUDE]),
        ({CLAUDE: manifest("1.2.0"), "VERSION": "1.1.0\n"}, []),
        ({CLAUDE: manifest("1.2.0"), "plugin.yaml": "version: 1.3.0\n"}, [CLAUDE]),
        ({CLAUDE: manifest("1.2.0"), CODEX: manifest("1.1.0", "boat-skills")}, [CODEX]),
        (LISTED | {CODEX: manifest("1.1.0+build")}, [CODEX]),
        (LISTED | {CODEX: manifest("1.2.0+build")}, []),
        (LISTED | {"plugin.json": manifest("1.3.0")}, list(LISTED)),
        (LISTED | {"plugin.json": manifest("1.1.0")}, []),
        (LISTED | {CLAUDE: manifest("1.3.0")}, []),
    ],
)
def test_the_file_that_missed_a_release(repo, files, expected):
    found = repo.write(SKILLS | files).lint("releases/host-versions-differ")
    assert [(each.location.path, each.severity) for each in found] == [(path, "warning") for path in expected]


@pytest.mark.parametrize(
    ("text", "is_fixed"),
    [
        ("Version: 1.1.0", True),
        ("![v](https://img.shields.io/badge/version-1.1.0-blue)", True),
        ("Version: 1.1.0 was the first with knots.", False),
        ("Version: 1.1.0\nReleased: 2026-01-02", False),
        ("[![v](https://img.shields.io/badge/version-1.1.0-blue)](https://example.com/tag/v1.1.0)", False),
    ],
)
def test_a_version_is_fixed_only_where_it_stands_alone(repo, text, is_fixed):
    repo.write(SKILLS | {"VERSION": "1.2.0\n", "README.md": f"{text}\n"})
    assert [bool(found.fix) for found in repo.lint("pages/stale-version")] == [is_fixed]


def test_a_version_under_the_heading_of_a_plugin(repo):
    versions = {"Deep Sea": "1.1.0", "Rope": "1.2.0", "Sail": "1.2.0"}
    text = "".join(f"## {name}\n\n- **Version**: {version}\n\n" for name, version in versions.items())
    files = plugins("deep-sea", "rope", "sail") | {"README.md": text}
    assert severities(repo, "pages/stale-version", files) == ["warning"]


def run(names):
    return ", ".join(f"`{name}`" for name in names)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (f"- Bends: {run(NAMES[:5])}\n- Loops: {run(NAMES[5:9])}", 1),
        (f"| Kind | Skills |\n|--|--|\n| Bends | {run(NAMES[:5])} |\n| Loops | {run(NAMES[5:9])} |", 1),
        (f"- Bends: {run(NAMES[:5])}\n- Loops: {run(NAMES[5:])}", 0),
        (f"- The mate uses: {run(NAMES[:5])}\n- The cook uses: {run(NAMES[3:9])}", 0),
        ("- Skills\n" + "".join(f"  - `{name}`: ties\n" for name in NAMES) + "- Servers\n  - `tide-table`: reads", 0),
    ],
)
def test_a_catalogue_by_category(repo, text, count):
    assert len(severities(repo, "pages/catalogue-drift", SKILLS | {"README.md": f"{text}\n"})) == count


def test_a_plugin_is_listed_by_its_manifests_name(repo):
    text = "".join(f"- `{name}`: sails\n" for name in ("rope", "sail", "mast", "tide"))
    files = plugins("rope", "sail", "mast", "tide-kit") | {"README.md": text}
    assert severities(repo, "pages/catalogue-drift", files) == []


@pytest.mark.parametrize(
    "text",
    [
        "A set of 14 seaworthy skills.",
        "## More\n\nIt ships 9 skills. They were first tied in 2024.",
        "## More\n\nThere are 4 skills for bends.\n\nAnd 2 skills for loops.\n\nTotal: 6 skills",
    ],
)
def test_a_total(repo, text):
    assert severities(repo, "pages/stale-count", SKILLS | {"README.md": f"# Boat\n\n{text}\n"}) == ["warning"]


@pytest.mark.parametrize(
    ("folder", "text", "expected"),
    [
        ("sail", "/plugin install sail@harbour", "warning"),
        ("sail", "/plugin install sail@port", "info"),
        ("example-plugin", "", "info"),
        ("PLUGIN_TEMPLATE", "", "info"),
    ],
)
def test_a_plugin_that_is_left_out(repo, folder, text, expected):
    files = plugins("rope", folder) | market({"name": "rope", "source": "./plugins/rope"}) | {"README.md": text}
    assert severities(repo, "registry/unregistered-plugin", files) == [expected]


def test_a_skill_that_is_installed_another_way(repo):
    files = SKILLS | market({"name": "boat", "source": "./", "skills": [f"./skills/{name}" for name in NAMES[1:]]})
    files["README.md"] = "`npx skills add ann/boat --skill tie-a`\n"
    assert severities(repo, "registry/unregistered-skill", files) == ["info"]


def test_a_repository_is_known_by_the_name_of_its_marketplace(repo):
    files = plugins("rope") | market({"name": "rope", "source": "./plugins/rope"})
    files["README.md"] = "```\n/plugin marketplace add ann/harbour\n/plugin install rope@ann-harbour\n```\n"
    assert severities(repo, "pages/unknown-name", files) == ["warning"]
