import pytest

from support import skill

ENTRY = "skills/knots/SKILL.md"
BUNDLE = {"skills/knots/scripts/tie.py": "", "skills/knots/references/hitches.md": ""}


def severities(repo, body, files=BUNDLE):
    repo.write({ENTRY: skill(body=body), **files})
    return [finding.severity for finding in repo.lint("links/missing-bundled-file")]


@pytest.mark.parametrize(
    "body",
    [
        "See `references/bends.md`.",
        "Read references/bends.md, then choose.",
        "The loads are listed in `references/loads.md`.",
        "Run `python3 -u scripts/measure.py --all > out.json`.",
        "To create the chart, run `scripts/chart.py`.",
        "```bash\npython ${CLAUDE_SKILL_DIR}/scripts/measure.py 3\n```",
        "```\n./scripts/measure.sh\n```",
        "Read these first:\n\n- `references/hitches.md`\n- `references/bends.md` - joining two ropes",
        "See {baseDir}/data/loads.csv.",
    ],
)
def test_the_reader_is_sent_to_a_missing_file(repo, body):
    assert severities(repo, body) == ["warning"]


@pytest.mark.parametrize(
    "body",
    [
        "Run `scripts/tie.py` (see references/hitches.md).",
        "Run a script, e.g. `scripts/measure.py`.",
        "Create `references/log.md`. Later, read `references/log.md`.",
        "Read `references/local.md` if it exists.",
        "In your project, run `scripts/build.sh`.",
        "## Example\n\nSee `scripts/bends.py`.",
        "```yaml\nrun: python scripts/ci.py\n```",
        "```markdown\nSee references/bends.md\n```",
        "```python\n# scripts/check.py\n```\n\n```bash\npython scripts/check.py\n```",
        "See `references/<topic>.md`, `references/*.md` and `scripts/foo.py`.",
        "See https://example.com/scripts/x1.py and `src/scripts/main.py`.",
    ],
)
def test_examples_and_files_made_later_are_fine(repo, body):
    assert severities(repo, body) == []


@pytest.mark.parametrize("order", ["Run `python scripts/measure.py`.", "Fill in `assets/label.md`."])
def test_a_whole_folder_is_missed_beside_a_bundled_file(repo, order):
    files = {"skills/knots/references/hitches.md": ""}
    assert severities(repo, f"Read `references/hitches.md`. {order}", files) == ["warning"]


@pytest.mark.parametrize(
    "sentence",
    [
        "Read the full writing guide at `PATH` first.",
        "- `PATH`: joining two ropes",
        "Lies zuerst `PATH`.",
        "Consultez `PATH` avant de choisir.",
        "详细步骤见PATH，然后选择。",
        "Zajrzyj do `PATH`.",
    ],
)
@pytest.mark.parametrize("path", ["references/bends.md", "scripts/measure.py"])
def test_the_language_does_not_change_the_severity(repo, sentence, path):
    assert severities(repo, sentence.replace("PATH", path)) == ["warning"]


def test_a_reference_is_the_skills_own_without_the_folder(repo):
    assert severities(repo, "Siehe `references/bends.md`.", {}) == ["warning"]


@pytest.mark.parametrize(
    "body",
    [
        "```sh\ngit clone https://example.org/rope.git\n```\n\n## Then\n\n```sh\npython scripts/measure.py\n```",
        "Kopiere alles nach `scripts/rope/`.\n\n```sh\npython scripts/rope/tie.py\n```",
        "Run `python ${CLAUDE_SKILL_DIR}/scripts/tie.py`, then `python scripts/measure.py`.",
        "Follow the format in pantry's `references/labels.md`.",
        "| `[Icing](/cakes/icing.md)` | use `./references/icing.md` |",
    ],
)
def test_a_path_that_may_be_anothers_is_info(repo, body):
    assert severities(repo, body) == ["info"]


@pytest.mark.parametrize(
    ("path", "written", "mended"),
    [
        (
            "agents/rigger.md",
            "../../skills/knots/references/hitches.md",
            "${CLAUDE_PLUGIN_ROOT}/skills/knots/references/hitches.md",
        ),
        ("skills/sails/SKILL.md", "references/hitches.md", "${CLAUDE_PLUGIN_ROOT}/skills/knots/references/hitches.md"),
        ("skills/knots/SKILL.md", "docs/hitches.md", "references/hitches.md"),
    ],
)
def test_a_file_that_lies_elsewhere_in_the_plugin(repo, path, written, mended):
    files = {
        ".claude-plugin/plugin.json": '{"name": "rope"}',
        ENTRY: skill(),
        **BUNDLE,
        path: skill("a", f"`{written}`"),
    }
    repo.write({f"plugins/rope/{name}": text for name, text in files.items()})
    assert [finding.severity for finding in repo.lint("links/missing-bundled-file")] == ["warning"]
    assert repo.after_fix("links/missing-bundled-file")[1] == {
        f"plugins/rope/{path}": skill("a", f"`{mended}`").encode()
    }


def test_a_script_of_the_users_project_is_info(repo):
    assert severities(repo, "Run `scripts/build.sh`.", {}) == ["info"]


def test_the_repository_root_and_a_named_neighbour_count(repo):
    files = {"scripts/build.sh": "", "skills/rope/SKILL.md": skill("rope"), "skills/rope/references/fibres.md": ""}
    assert severities(repo, "Run `scripts/build.sh`. See rope's `references/fibres.md`.", files) == []


def test_only_a_file_that_nothing_names_is_unmentioned(repo):
    scripts = {"skills/knots/scripts/tie.py": "import geometry", "skills/knots/scripts/geometry.py": ""}
    repo.write({ENTRY: skill(body="Run scripts/tie.py."), **BUNDLE, **scripts})
    assert repo.places("links") == ["skills/knots/references/hitches.md:1:1 info links/unmentioned-file"]


def test_a_folder_in_capitals_may_be_a_placeholder(repo):
    assert severities(repo, "Run `python Scripts/tie.py`.") == ["warning"]
    assert severities(repo, "Run `python SCRIPTS/tie.py`.") == ["info"]
    assert not any(finding.fix for finding in repo.lint("links/missing-bundled-file"))
