"""Paths that are not the skill's to ship, each beside a twin that is."""

import pytest

from support import skill

ENTRY = "skills/knots/SKILL.md"
PAGE = "skills/knots/references/page.md"


def alarms(repo, body, path=ENTRY, files=None):
    own = path.removesuffix("SKILL.md")
    repo.write({path: skill(body=body), f"{own}scripts/tie.py": "", f"{own}references/own.md": "A\n", **(files or {})})
    return [finding.rule for finding in repo.lint("links", show="warning")]


@pytest.mark.parametrize(
    ("quiet", "loud"),
    [
        ("例如：运行 `python scripts/gone.py`。", "例如这样。运行 `python scripts/gone.py`。"),
        ("Por ejemplo, `python scripts/gone.py`.", "Ejecuta `python scripts/gone.py`."),
        ("Etwa, z. B. `python scripts/gone.py`.", "Starte `python scripts/gone.py`."),
        ("```sh\ncd web\npython scripts/gone.py\n```", '```sh\ncd "$SKILL_DIR"\npython scripts/gone.py\n```'),
        ("Run `bash scripts/gone.sh` in the project root.", "Run `bash scripts/gone.sh` first."),
        ("Write ![alt](shot.png).", "Write ![the bowline](shot.png)."),
        ("See [it](../../node_modules/rope/a.md).", "See [it](../../rope/a.md)."),
        ("See [it](/tmp/report.html).", "See [it](/home/mara/report.html)."),
        ("## Ties { #own }\n[a](#own)", "## Ties\n[a](#own)"),
        ("## Ties {/* #own */}\n[a](#own)", "## Ties {/* #other */}\n[a](#own)"),
        ("```md\n```sh\nls\n```\n[a](gone.md)\n```\n", "```sh\nls\n```\n[a](gone.md)\n"),
        ("````xml\n<a>\n\n```sh\nls\n````\n\n[a](gone.md)\n\n````\n", "````xml\n<a>\n````\n\n[a](gone.md)\n"),
        ("- [Name]: [Use]\n  - [its page](its-page.md)", "- Bowline: a loop\n  - [its page](its-page.md)"),
        ("```\nties\n  references/gone.md\n```", "```\nties -> see references/gone.md\n```"),
        ("Index it as [rows][1] here.", "Links:\n\n- [Rows][1]"),
    ],
)
def test_only_the_twin_is_an_alarm(repo, quiet, loud):
    assert alarms(repo, quiet) == []
    assert len(alarms(repo, loud)) == 1


@pytest.mark.parametrize("package", ["", "packages/api/"])
def test_a_project_skill_may_name_the_files_of_its_project(repo, package):
    files = {f"{package}{name}": "" for name in ("Makefile.am", "src/a.ts", "backend/scripts/seed.py")}
    body = "See [a](Makefile.am) and [b](src/a.ts). Run `python scripts/seed.py`. See [c](src/gone.ts)."
    assert alarms(repo, body, f"{package}.claude/skills/knots/SKILL.md", files) == ["links/missing-file"]


def test_a_copied_page_keeps_the_links_of_its_site(repo):
    page = "[a](setup.md) [b](#main)\n"
    assert len(alarms(repo, "", files={PAGE: page})) == 2
    assert alarms(repo, "", files={PAGE: f"# Rope\n\n**URL:** https://example.com/rope\n\n{page}"}) == []


def test_a_mirror_of_the_skill_does_not_excuse_a_missing_file(repo):
    mirror = {"mirror/knots/SKILL.md": skill(), "mirror/knots/references/bends.md": "A\n"}
    assert alarms(repo, "Read `references/bends.md`.", files=mirror) == ["links/missing-bundled-file"]


@pytest.mark.parametrize(
    ("folder", "text", "is_skill"),
    [
        ("assets/poor", "# Poor\n", False),
        ("tests/fixtures/poor", skill("Bad Name"), False),
        ("references/poor", "# Poor\n", False),
        ("references/bends", skill("bends"), True),
        ("bends", "# Bends\n", True),
    ],
)
def test_a_sample_skill_among_the_resources_is_no_skill(repo, folder, text, is_skill):
    repo.write({ENTRY: skill(), f"skills/knots/{folder}/SKILL.md": text})
    assert repo.outcome().skills == 1 + is_skill


@pytest.mark.parametrize(
    ("quiet", "loud"),
    [
        ("<plan_template>\n\n[a](a.md)\n\n</plan_template>", "<steps>\n\n[a](a.md)\n\n</steps>"),
        ("# Knots\n\n<plan>\n\n# Plan\n\n[a](a.md)\n\n</plan>", "<plan>\n\n# Plan\n\n[a](a.md)\n\n</plan>"),
        ("<example>\n\n[a](a.md)\n\n</example>", "<example>\n\n[a](references/a.md)\n\n</example>"),
        ("# Knots\n\n# Plan for {boat}\n\n[a](a.md)", "# Knots\n\n# Plan\n\n[a](a.md)"),
        ("See [it](/knots).", "See [it](/own.md)."),
        ('```sh\ncd "$SKILL_DIR/scripts"\npython ./tie.py\n```', '```sh\ncd "$SKILL_DIR"\npython ./tie.py\n```'),
    ],
)
def test_a_path_may_start_elsewhere(repo, quiet, loud):
    assert alarms(repo, quiet) == []
    assert len(alarms(repo, loud)) == 1


@pytest.mark.parametrize(
    ("body", "files"),
    [
        (
            "Tie it.",
            {"skills/knots/evals/one/input/tasks.md": "[a](a.md) [b](b.md)\n", "skills/knots/evals/one/input/b.md": ""},
        ),
        ("Tie it.", {"trials/one/before/SKILL.md": skill(body="[a](references/a.md)")}),
        ("Run `bash scripts/up.sh`.", {"skills/knots/examples/scripts/up.sh": ""}),
    ],
)
def test_test_data_and_samples_are_no_alarm(repo, body, files):
    assert alarms(repo, body, files=files) == []


def test_an_evals_files_may_start_above_the_skill(repo):
    evals = '{"evals": [{"id": 1, "prompt": "Tie it.", "files": ["data/a.csv", "data/b.csv"]}]}'
    repo.write({ENTRY: skill(), "skills/knots/evals/evals.json": evals, "data/a.csv": ""})
    [finding] = repo.lint("scenarios/missing-eval-file")
    assert "data/b.csv" in finding.message


def test_an_evals_own_runner_may_start_at_its_folder(repo):
    evals = '{"evals": [{"id": 1, "prompt": "Tie it.", "files": ["data/a.csv"]}]}'
    repo.write({ENTRY: skill(), "skills/knots/evals/evals.json": evals, "skills/knots/evals/data/a.csv": ""})
    assert [each.severity for each in repo.lint("scenarios/missing-eval-file")] == ["info"]


@pytest.mark.parametrize(("folder", "is_copied"), [("skeleton", True), ("scaffolds/web", True), ("api", False)])
def test_a_templates_import_is_not_pointed_out_of_it(repo, folder, is_copied):
    repo.write({ENTRY: skill(), f"{folder}/CLAUDE.md": "@RULES.md\n", "RULES.md": "Coil it.\n"})
    [finding] = repo.lint("memory/dead-import")
    assert (finding.severity, bool(finding.fix)) == (("info", False) if is_copied else ("warning", True))


def test_an_installer_may_put_a_skill_together(repo):
    body, files = "Read `${CLAUDE_SKILL_DIR}/assets/a.md`.", {"assets/a.md": "A\n"}
    assert len(alarms(repo, body, files=files)) == 1
    assert alarms(repo, body, files=files | {"install.sh": "cp -r ./assets ~/.claude/skills/knots\n"}) == []


def test_a_stray_copy_does_not_excuse_a_missing_reference(repo):
    copy = {"trials/one/references/bends.md": "A\n"}
    assert alarms(repo, "Read `references/bends.md`.", files=copy) == ["links/missing-bundled-file"]
