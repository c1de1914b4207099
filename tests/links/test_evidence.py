"""What raises a dead path to a warning or an error, and what leaves it as advice."""

from pathlib import Path

import pytest

from support import skill

ENTRY = "skills/knots/SKILL.md"
MANIFEST = ".claude-plugin/plugin.json"


def alarms(repo, body, files=None, path=ENTRY):
    repo.write({ENTRY: skill(), "skills/knots/scripts/tie.py": "", path: skill(body=body), **(files or {})})
    return [f"{each.severity} {each.rule.removeprefix('links/')}" for each in repo.lint("links", show="warning")]


@pytest.mark.parametrize(
    ("quiet", "loud"),
    [
        ("| 1.2.0 | 2031-04-05 | Dropped `references/old.md` |", "| 1.2 | Bends | `references/old.md` |"),
        ("- **v1.3** (2031-04-05)\n  - Neu: [a](old.md)", "- **Bends**\n  - Neu: [a](old.md)"),
        ("## 2031-04-05\n\nSee [a](#old).", "## 1.2.3 Bends\n\nSee [a](#old)."),
        ('Sum up so: "Pull tight. [More](more.md)"', 'Say "tight", then see [more](more.md) on "slack".'),
        ("❌ Link to [it](ties/gone.md)", "| Bowline | ✓ | [it](ties/gone.md) |"),
        ("Read [it](../../NOTES.md) if it exists.", "Read [it](references/notes.md), an optional aid."),
        ("If it exists, run `sh scripts/gone.sh`.", "If a log exists, run `sh ${CLAUDE_SKILL_DIR}/scripts/gone.sh`."),
        ('Set `"command": "${CLAUDE_SKILL_DIR}/hooks/a.sh"`.', "Use `${CLAUDE_SKILL_DIR}/hooks/a.sh`."),
        ("```sh\ncat scripts/lib/gone.py\n```", "```sh\ncat scripts/lib/tie.py\n```"),
        ('A note: "It broke in `scripts/gone.py` today"', "It is done by `scripts/gone.py` today."),
        ("Link so: `[Ties](../knots/ties/tie.py)`.", "Run `skills/knots/scripts/gone.sh 3`."),
        ("Run `sh SKILL_DIR/scripts/tie.py`, or `sh scripts/SCRIPT.py`.", "Run `sh rig/scripts/tie.py`."),
        ("- `sail-trim` (not ours) has `references/reefs.md`", "- `reefs-and-bends` is in `references/reefs.md`"),
        ("```sh\n# As in /Users/mara/skills/knots\n```", "Read `/Users/mara/.claude/agents/rigger.md`."),
        ("Match **/references/bends.md** too.", "Read **references/bends.md** first."),
        ("Create the file `references/bends.md`.", "Create the labels according to `references/bends.md`."),
        ("`references/bends.md` を作成します。", "`references/bends.md` を読みます。"),
        ("For example, add `references/bends.md`.", "If you would like more detail, see `references/bends.md`."),
        ("```sh\ncat > references/bends.md\n```", "```sh\ncat references/bends.md\n```"),
        ("Befolge `references/bends.md` des Skills `tauwerk`.", "Befolge `references/bends.md` des Skills `knots`."),
        ("遵循 `rigging` 技能的 `references/bends.md`。", "遵循 `knots` 技能的 `references/bends.md`。"),
        ("- 名前：[名]\n- 産地：[国]\n- [頁](頁.md)", "- [x] 名前\n- [x] 産地\n- [頁](頁.md)"),
        ("Write all your findings to `references/bends.md`.", "Write `out/a.md` per `references/bends.md`."),
        ("## Example\n\nSee `scripts/gone.py`.", "## Example\n\nSee `references/bends.md`."),
        ("See ../_shared/gone.md too.", "@../_shared/gone.md"),
        (
            '```sh\ncd k\npython "scripts/gone.py"\n```',
            '```sh\ncd k\npython "${CLAUDE_SKILL_DIR}/scripts/gone.py"\n```',
        ),
        ("<!-- From /Users/mara/skills/knots -->", "Run `node /Users/mara/bin/tie.js`."),
    ],
)
def test_only_the_twin_is_an_alarm(repo, quiet, loud):
    assert alarms(repo, quiet) == []
    assert len(alarms(repo, loud)) == 1


@pytest.mark.parametrize(
    ("path", "target", "severity"),
    [
        (ENTRY, "bends.md", "error"),
        (ENTRY, "../sails/SKILL.md", "error"),
        (ENTRY, "run-7/report.html", "warning"),
        (".claude/commands/tie.md", "summary.md", "warning"),
    ],
)
def test_an_error_needs_a_target_that_is_meant_to_ship(repo, path, target, severity):
    assert alarms(repo, f"See [this]({target}).", path=path) == [f"{severity} missing-file"]


def test_a_link_that_lacks_its_ending(repo):
    repo.write({ENTRY: skill(body="See [the bends](bends)."), "skills/knots/bends.md": "# Bends\n"})
    assert repo.after_fix("links/missing-file")[1] == {ENTRY: skill(body="See [the bends](bends.md).").encode()}


def test_a_skill_that_the_file_names_may_own_the_path(repo):
    files = {"skills/twine/SKILL.md": skill("twine"), "skills/twine/references/fibres.md": "A\n"}
    assert alarms(repo, "Lade auch `twine`.\n\nLies `references/fibres.md`.", files) == []
    assert alarms(repo, "Lies `references/fibres.md`.", files) == ["warning missing-bundled-file"]


def test_a_script_may_deploy_a_shared_folder_beside_the_skills(repo):
    body, files = "Read `../common/rope-care.md`.", {"common/rope-care.md": "A\n"}
    assert alarms(repo, body, files) == ["warning missing-bundled-file"]
    assert alarms(repo, body, files | {"deploy.sh": 'cp -r common "$TO/skills/common"\n'}) == []


def test_a_dead_link_to_a_step_is_reported_once(repo):
    repo.write({"skills/main.md": skill("crossing", "Invoke [`sub-rain`](sub-rain.md)."), "skills/sub-tides.md": ""})
    assert [each.rule for each in repo.lint("links", "graph/unknown-skill")] == ["links/missing-file"]


@pytest.mark.parametrize(
    ("target", "expected"),
    [("shared/rope.md", 1), ("p/sail/references/rope.md", 1), ("p/sail/notes/rope.md", 0), ("CLAUDE.md", 0)],
)
def test_a_link_out_of_a_plugin_warns_if_the_target_is_for_the_agent(repo, target, expected):
    repo.write({f"p/{name}/{MANIFEST}": f'{{"name": "{name}"}}' for name in ("rope", "sail")})
    repo.write({f"p/rope/{ENTRY}": skill(body=f"Read [it](../../../../{target})."), target: "# Rope\n"})
    assert len(repo.lint("links/leaves-plugin", show="warning")) == expected


@pytest.mark.parametrize(
    ("plugin", "path", "body", "expected"),
    [
        ("p/", "commands/tie.md", "Run `sh bin/rig.sh`.", ["warning"]),
        ("p/", "commands/tie.md", "Starte `./bin/rig.sh 3`.", ["warning"]),
        ("p/", ENTRY, "Run `sh {{skill_dir}}/bin/rig.sh`.", []),
        ("p/", ENTRY, "```sh\npython p/skills/knots/scripts/tie.py\n```", ["warning"]),
        ("p/", "agents/rigger.md", "Lies `skills/knots/references/bends.md`.", ["warning"]),
        ("", ENTRY, "Run `python skills/knots/scripts/tie.py`.", ["warning"]),
        ("", ENTRY, "Run `sh bin/rig.sh`.", ["info"]),
        ("p/", ENTRY, "Paths start at ${CLAUDE_PLUGIN_ROOT}. Run `sh bin/rig.sh`.", ["info"]),
        ("p/", ENTRY, "Run `python scripts/tie.py`, as `skills/knots/references/bends.md` says.", []),
        ("p/", ENTRY, "```sh\ncd rig\nsh bin/rig.sh\n```", []),
        ("p/", ".claude/commands/tie.md", "Run `sh bin/rig.sh`.", []),
    ],
)
def test_a_path_from_the_plugins_root(repo, plugin, path, body, expected):
    bundled = dict.fromkeys(("bin/rig.sh", "skills/knots/scripts/tie.py", "skills/knots/references/bends.md"), "")
    files = {MANIFEST: '{"name": "rope"}', ENTRY: skill(), **bundled, path: skill(body=body)}
    repo.write({plugin + name: text for name, text in files.items()})
    assert [each.severity for each in repo.lint("links/plugin-relative-path")] == expected


def test_a_skills_own_script_is_reached_from_the_skill(repo):
    before, after = (
        skill(body=f"Run `sh {start}/scripts/tie.sh`.") for start in ("skills/knots", "${CLAUDE_SKILL_DIR}")
    )
    repo.write({MANIFEST: '{"name": "rope"}', ENTRY: before, "skills/knots/scripts/tie.sh": ""})
    assert repo.after_fix("links/plugin-relative-path") == ("unsafe", {ENTRY: after.encode()})


@pytest.mark.parametrize("home", ["", "skills/knots/"])
@pytest.mark.parametrize(("target", "expected"), [("own.md", []), ("references/own.md", ["warning missing-file"])])
def test_a_link_to_what_git_ignores_is_no_error(repo, home, target, expected):
    assert alarms(repo, f"Read [this]({target}).", {f"{home}.gitignore": "own.md\n"}) == expected


def test_git_ignoring_the_wrong_place_is_no_excuse(repo):
    files = {".gitignore": "skills/docs/\n", "docs/rope-care.md": "A\n"}
    assert alarms(repo, "Read [this](../docs/rope-care.md).", files) == ["warning missing-file"]


def test_a_path_into_an_absent_submodule_is_unknown(repo):
    body = "Read [this](references/lore/a.md) and `references/lore/b.md`, and run `sh references/lore/c.sh`."
    files = {".gitmodules": '[submodule "lore"]\n\tpath = skills/knots/references/lore\n'}
    assert alarms(repo, body, files) == []


@pytest.mark.parametrize(("text", "count"), [("As `references/b.md` says.", 0), ("- `references/b.md`", 1)])
def test_a_reference_may_cite_what_it_does_not_ship(repo, text, count):
    assert len(alarms(repo, "Read `references/a.md`.", {"skills/knots/references/a.md": f"# A\n\n{text}\n"})) == count


@pytest.mark.parametrize(("body", "count"), [("Read `notes.md`.", 1), ("Tie it.", 0)])
def test_a_machines_path_counts_where_the_agent_is_led(repo, body, count):
    files = {"skills/knots/notes.md": "# Notes\n\nRun `node /Users/mara/bin/tie.js`.\n"}
    assert alarms(repo, body, files).count("warning absolute-path") == count


@pytest.mark.parametrize(("name", "count"), [("sails", 1), ("masts", 0)])
def test_a_sibling_is_not_below_a_folder_that_is_gone(repo, name, count):
    assert len(alarms(repo, f"Read `rig/skills/{name}/SKILL.md`.", {"skills/sails/SKILL.md": skill("sails")})) == count


def test_curly_quotes_break_an_address(repo):
    assert alarms(repo, "<a href=”https://example.com/”>Ropes</a>") == ["warning missing-file"]


@pytest.mark.parametrize(
    ("path", "body", "count"),
    [
        ("rope/commands/tie.md", "See [bends](references/bends.md).", 1),
        ("rope/commands/tie.md", "See [bends](../references/bends.md).", 0),
        ("rope/commands/tie.md", "Read `references/bends.md`.", 1),
        ("rope/commands/tie.md", "It is called by the first step (references/bends.md).", 0),
        ("rope/skills/ties/SKILL.md", "Run `sh rope/bin/rig.sh`.", 1),
        ("rope/skills/converted/ties/SKILL.md", "Run `sh rope/bin/rig.sh`.", 0),
    ],
)
def test_a_plugins_path_counts_where_the_agent_needs_it(repo, path, body, count):
    files = {f"rope/{MANIFEST}": '{"name": "rope"}', "rope/references/bends.md": "# Bends\n", "rope/bin/rig.sh": ""}
    assert alarms(repo, body, files, path) == ["warning plugin-relative-path"] * count


def test_what_git_ignores_may_be_made(repo):
    body = "Run `sh scripts/built.sh`."
    assert len(alarms(repo, body, {"skills/knots/README.md": "# Knots\n\nSee [the result](result.md).\n"})) == 2
    assert alarms(repo, body, {".gitignore": "built.sh\nresult.md\n"}) == []


@pytest.mark.parametrize(("other", "count"), [("/docs/ropes", 0), ("../SKILL.md", 1)])
def test_a_page_of_a_site_has_its_anchors(repo, other, count):
    files = {"skills/knots/references/a.md": f"# A\n\nSee [this](#ends), [that]({other}) and [more](a.md).\n"}
    assert len(alarms(repo, "Read `references/a.md`.", files)) == count


@pytest.mark.parametrize(("target", "count"), [("LICENSE", 0), ("logo.png", 0), ("../ropes", 0), ("bends.md", 1)])
def test_a_reference_may_lack_what_a_website_has(repo, target, count):
    files = {"skills/knots/references/a.md": f"# A\n\nSee [this]({target}).\n", "skills/knots/more/ropes/b.txt": ""}
    assert len(alarms(repo, "Read `references/a.md`.", files)) == count


@pytest.mark.parametrize(
    ("path", "body", "count"),
    [
        (ENTRY, "Run `python ~/.claude/skills/knots/scripts/tie.py`.", 0),  # `hosts/install-path` reports it
        (ENTRY, "Run `sh skills/knots/tests/all.sh`.", 0),
        ("commands/tie.md", "Follow `skills/knots/SKILL.md`.", 1),
        pytest.param("commands/tie.md", "Pull. " * 500 + "More is in `skills/knots/SKILL.md`.", 0, id="long"),
        ("commands/tie.md", "It is set in `docs/plan.md`.", 0),
    ],
)
def test_what_a_plugin_needs_from_its_root(repo, path, body, count):
    files = {MANIFEST: '{"name": "rope"}', "skills/knots/tests/all.sh": "", "docs/plan.md": "# Plan\n"}
    assert alarms(repo, body, files, path) == ["warning plugin-relative-path"] * count


def test_only_an_entry_file_is_warned_for_leaving_its_plugin(repo):
    files = {f"rope/{MANIFEST}": '{"name": "rope"}', "shared/a.md": "# A\n"}
    files["rope/skills/ties/references/b.md"] = "# B\n\nSee [this](../../../../shared/a.md).\n"
    body = "Read `references/b.md` and [this](../../../shared/a.md)."
    assert alarms(repo, body, files, "rope/skills/ties/SKILL.md") == ["warning leaves-plugin"]


@pytest.mark.parametrize(
    ("path", "body", "severity"),
    [
        ("commands/tie.md", "Invoke `rope:knots`. More is in `skills/knots/SKILL.md`.", "info"),
        ("commands/tie.md", "This was `/rope:knots`. Follow `skills/knots/SKILL.md`.", "warning"),
        ("agents/rigger.md", "Answer as the caller (`skills/knots/SKILL.md`) asks.", "info"),
        ("agents/rigger.md", "Follow `skills/knots/SKILL.md`.", "warning"),
        ("agents/cook.md", "Follow the steps (`skills/knots/SKILL.md`).", "warning"),
    ],
)
def test_a_mere_pointer_to_a_skill(repo, path, body, severity):
    repo.write({MANIFEST: '{"name": "rope"}', ENTRY: skill(body="Start `rope:rigger`."), path: skill(body=body)})
    assert [each.severity for each in repo.lint("links/plugin-relative-path")] == [severity]


@pytest.mark.parametrize(
    ("quiet", "loud"),
    [
        (
            "Start at `../twine/`.\n\nRead `references/fibres.md`.",
            "Twine is like twine.\n\nRead `references/fibres.md`.",
        ),
        ("Fill `assets/tag.form.*` in. Run `scripts/tie.py`.", "Fill `assets/tag.md` in. Run `scripts/tie.py`."),
        ("It leaves `scripts/made.py` behind.", "Run `python scripts/made.py`."),
        ("### v1.1 → v1.2, 2031-04-05\n\n`references/old.md`", "### v1.1 → v1.2\n\n`references/old.md`"),
        ("Write `import a from './scripts/a1.js'`.", "It is in `./scripts/a1.js`."),
    ],
)
def test_a_path_may_be_right_elsewhere(repo, quiet, loud):
    files = {"skills/twine/SKILL.md": skill("twine"), "skills/twine/references/fibres.md": "A\n"}
    files["skills/knots/scripts/maker.py"] = 'open("made.py", "w")\n'
    assert alarms(repo, quiet, files) == []
    assert alarms(repo, loud, files) == ["warning missing-bundled-file"]


@pytest.mark.parametrize(("path", "count"), [(ENTRY, 1), (".claude/agents/rigger.md", 0)])
def test_a_skills_variable_is_known_only_in_a_skill(repo, path, count):
    assert len(alarms(repo, "Read `{baseDir}/mocks/server.ts`.", path=path)) == count


@pytest.mark.parametrize(("folder", "count"), [("", 1), ("skills/knots/", 0)])
def test_a_skill_looks_for_references_in_its_own_folder(repo, folder, count):
    files = {MANIFEST: '{"name": "rope"}', f"{folder}references/bends.md": "# Bends\n"}
    assert alarms(repo, "Read `references/bends.md`.", files) == ["warning plugin-relative-path"] * count


def test_a_link_between_two_broken_fences_is_advice(repo):
    nested = "```markdown\n# Page\n\n```sh\nls\n```\n\nMore.\n```\n\n```sh\nls\n```\n\n"
    assert alarms(repo, f"{nested}[a](bends.md)\n\n{nested}") == []
    assert alarms(repo, f"{nested}[a](bends.md)\n") == ["error missing-file"]


@pytest.mark.parametrize(
    ("label", "count"), [("Quelle: https://knoten.test/a", 0), ("来源：https://jie.test/a", 0), ("Knoten", 1)]
)
def test_a_page_gives_its_origin_in_any_language(repo, label, count):
    page = {"skills/knots/references/api.md": f"# API\n\n> {label}\n\n[Auth](auth.md)\n"}
    assert len(alarms(repo, "Read `references/api.md`.", page)) == count


@pytest.mark.parametrize(("text", "count"), [("Knots are old.", 1), ("1.2 added bends.", 0)])
def test_a_history_is_a_log_only_with_a_date_or_a_release(repo, text, count):
    page = {"skills/knots/references/history.md": f"# Past\n\n{text} See [bends](bends.md).\n"}
    assert len(alarms(repo, "Read `references/history.md`.", page)) == count


@pytest.mark.parametrize(("addition", "count"), [("", 0), (" Now.", 1)])
def test_the_links_of_a_mirror_start_at_its_original(repo, addition, count):
    body = "Read [the rules](../../docs/rules.md)."
    files = {"docs/rules.md": "# Rules\n", f".claude/{ENTRY}": skill(body=body + addition)}
    assert len(alarms(repo, body, files)) == count


def test_a_page_that_is_linked_in_from_outside_is_judged_at_its_real_place(repo):
    files = {"docs/bends.md": "[Sheet](sheet.md)\n", "skills/knots/references/bends.md": Path("../../../docs/bends.md")}
    repo.write({ENTRY: skill(body="Read `references/bends.md`."), **files})
    assert [each.location.path for each in repo.lint("links", show="warning")] == ["docs/bends.md"]


def test_a_subagent_is_sent_to_a_page_that_is_not_there(repo):
    files = {MANIFEST: '{"name": "sailing"}'}
    assert alarms(repo, "Read `../CLAUDE.md` first.", files, "agents/rigger.md") == []
    assert alarms(repo, "Follow ../docs/rigging.md.", files, "agents/rigger.md") == ["warning missing-bundled-file"]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_an_anchor_is_not_judged_by_bytes_that_are_no_utf8(repo, encoding):
    page = {"skills/knots/references/g.md": "## Café setup\n".encode("cp1252")}
    repo.write({ENTRY: skill(body="[Go](references/g.md#café-setup)").encode(encoding), **page})
    assert repo.lint("links/dead-anchor") == []


@pytest.mark.parametrize("folder", ["re\u0301f", "हिंदी"])
def test_a_path_may_hold_combining_marks(repo, folder):
    assert alarms(repo, f"Read `references/{folder}/bends.md`.") == ["warning missing-bundled-file"]


def test_an_accent_in_another_form_is_named_as_the_cause(repo):
    repo.write({ENTRY: skill(body="[Go](references/caf\xe9.md)"), "skills/knots/references/cafe\u0301.md": "# Go\n"})
    assert ["Unicode form" in finding.message for finding in repo.lint("links/wrong-case")] == [True]


@pytest.mark.parametrize(("line", "count"), [("Run `python scripts/gone.py`.", 1), ("A `scripts/gone.py` helps.", 0)])
def test_a_manual_on_skills_runs_scripts_of_its_own(repo, line, count):
    assert len(alarms(repo, "Each SKILL.md counts. " * 5 + f"Run `python scripts/tie.py`.\n\n{line}")) == count


def test_a_page_in_a_folder_of_the_skills_own_choosing(repo):
    assert len(alarms(repo, "Follow `./steps/two.md`.", {"skills/knots/steps/one.md": "# One\n"})) == 1


def test_a_path_from_the_root_into_the_skill(repo):
    path = "plugins/rope/skills/bends/SKILL.md"
    assert len(alarms(repo, "Run `python plugins/rope/skills/bends/scripts/gone.py`.", path=path)) == 1


@pytest.mark.parametrize(("others", "count"), [("`modules/one.md`, `modules/two.md` and", 1), ("", 0)])
def test_a_folder_of_a_whole_repository_is_the_skills_if_it_names_several_pages_there(repo, others, count):
    files = {"README.md": "# Knots\n", "modules/one.md": "# One\n", "modules/two.md": "# Two\n"}
    repo.write({"SKILL.md": skill(body=f"Read {others} `modules/three.md`."), **files})
    assert len(repo.lint("links/missing-bundled-file", show="warning")) == count
