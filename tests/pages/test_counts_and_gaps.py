"""What makes a number a total, a gap a defect, and a repeat a copy."""

import json

import pytest

from support import skill

NAMES = [f"tie-{letter}" for letter in "abcdefghij"]
SKILLS = {f"skills/{name}/SKILL.md": skill(name) for name in NAMES}
BELOW = "# Boat\n\n## More\n\n"


def plugin(name, *skills):
    files = {f"plugins/{name}/skills/{each}/SKILL.md": skill(each) for each in skills}
    return files | {f"plugins/{name}/.claude-plugin/plugin.json": json.dumps({"name": name})}


def bullets(names):
    return "".join(f"- `{name}`: ties\n" for name in names)


def severities(repo, rule, files):
    return [found.severity for found in repo.write(files).lint(rule)]


@pytest.mark.parametrize(
    ("text", "is_stale"),
    [
        (f"{BELOW}Learn the 9 seaworthy skills.", True),
        (f"{BELOW}Learn the 6 seaworthy skills.", False),
        (f"{BELOW}Learn the 9 core skills.", False),
        ("# Boat\n\n## Rope (9 skills)\n\n## Sea (1 skill)", False),
        (f"{BELOW}It has 9 skills + a router.", False),
        (f"{BELOW}It has 9 skills + 2 commands.", True),
        (f"{BELOW}<summary><b>7 Skills</b></summary>", True),
        (f"{BELOW}- <!-- COUNT -->7<!-- /COUNT --> skills", True),
        (f"{BELOW}```\nboat/\n  skills/   # 7 seaworthy skills\n```", True),
        (f"{BELOW}```\nboat/\n  other/skills/   # 7 skills\n```", False),
        ("# Deep Sea Skills\n\nA set of 6 deep sea skills.", True),
        ("![](https://img.shields.io/badge/skills-2-blue)", True),
        ("![](https://img.shields.io/badge/skills-900-blue)", False),
    ],
)
def test_the_less_its_form_says_the_nearer_a_count_must_be(repo, text, is_stale):
    assert severities(repo, "pages/stale-count", {**SKILLS, "README.md": text}) == ["warning"] * is_stale


def test_a_column_counts_each_plugin_and_their_sum(repo):
    table = "| Plugin | Skills |\n|---|---|\n| **rope** | {} |\n| sea | 2 |\n| Total | **{}** |\n"
    repo.write(plugin("rope", *NAMES[:3]) | plugin("sea", *NAMES[3:5]))
    for stale in (table.format(2, 5), table.format(3, 4)):
        repo.write({"README.md": stale})
        assert repo.after_fix("pages/stale-count") == ("unsafe", {"README.md": table.format(3, 5).encode()})


def test_the_parts_of_a_command_need_not_be_counted(repo):
    files = {f"commands/{name}.md": "Do it.\n" for name in ("tie", "steer", "moor", "tie/one", "moor/two")}
    files |= {".claude-plugin/plugin.json": '{"name": "boat"}', "README.md": "3 commands"}
    assert severities(repo, "pages/stale-count", files) == []


def test_an_entry_with_the_repositorys_own_address_is_counted(repo):
    entry = {"name": "boat", "source": {"source": "github", "repo": "a/boat"}, "description": "9 skills"}
    files = {".claude-plugin/marketplace.json": json.dumps({"name": "m", "plugins": [entry]})}
    files[".claude-plugin/plugin.json"] = '{"name": "boat"}'
    assert severities(repo, "pages/stale-count", SKILLS | files) == ["warning"]


@pytest.mark.parametrize("row", ["| Knot number {0} | `{0}` |\n", "| [Knot number {0}](docs/{0}.md) | ties |\n"])
def test_a_row_may_lead_with_a_title(repo, row):
    page = "| What | Which |\n|---|---|\n" + "".join(map(row.format, NAMES[:-1]))
    repo.write(SKILLS | {f"docs/{name}.md": "" for name in NAMES} | {"README.md": page})
    assert [found.message for found in repo.lint("pages/catalogue-drift")] == [
        "The page lists 9 skills and lacks `tie-j`."
    ]


@pytest.mark.parametrize(
    "files",
    [
        {**SKILLS, "README.md": bullets(NAMES[:-1]) + "\nSee [the rest](docs/rest.md).", "docs/rest.md": "tie-j"},
        {**SKILLS, "README.md": bullets(NAMES), "extras/oars/SKILL.md": skill("oars")},
        {**plugin("rope", *NAMES), **plugin("sea", "oars"), "README.md": bullets(NAMES)},
    ],
    ids=["on another page", "in another folder", "in another plugin"],
)
def test_a_gap_that_looks_meant_is_advice(repo, files):
    assert severities(repo, "pages/catalogue-drift", files) == ["info"]


def test_a_misnamed_entry_is_not_also_a_gap(repo):
    (found,) = repo.write({**SKILLS, "README.md": bullets([*NAMES[:-1], "boat-tie-j"])}).lint("pages/catalogue-drift")
    assert found.message.startswith("`boat-tie-j` is listed")


STEPS = "".join(f"1. Pull the {side} end of the rope until it holds fast\n" for side in ("left", "right", "last"))
ROWS = "| Part | Place | Use |\n|---|---|---|\n" + "".join(f"| {name} | `{name}/` | ties |\n" for name in NAMES[:3])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("## Start\n## 🚀 Start\n\nGo.\n", ["warning"]),
        ("## ✅ Knots\n\nTie it.\n\n## ❌ Knots\n\nTie it.\n", []),
        ("## Bugs\n\nOpen an issue.\n\n## Bugs\n\nPlease open an issue today.\n", ["warning"]),
        ("## Example\n\nTie a bowline.\n\n## Example\n\nRead the tide table.\n", ["info"]),
        (f"In a calm:\n\n{STEPS}\nIn a storm:\n\n{STEPS}", []),
        (f"{ROWS}| tie-a | `tie-a/` | ties well |\n", ["warning"]),
        (f"{ROWS}| tie-a | `other/` | ties |\n", []),
    ],
)
def test_a_repeat_needs_signs_of_a_copy(repo, text, expected):
    assert severities(repo, "pages/pasted-twice", {**SKILLS, "README.md": text}) == expected


def test_any_hosts_manifest_keeps_step(repo):
    versions = {".claude-plugin": "1.2.0", ".other-plugin": "1.1.0"}
    repo.write({f"{home}/plugin.json": json.dumps({"name": "b", "version": each}) for home, each in versions.items()})
    assert [found.location.path for found in repo.lint("releases")] == [".other-plugin/plugin.json"]


@pytest.mark.parametrize(("version", "expected"), [("1.4.0", ["warning"]), ("1.3.0", []), ("1.0.0", [])])
def test_a_marketplaces_badge_follows_its_version(repo, version, expected):
    market = {"name": "m", "metadata": {"version": version}, "plugins": [{"name": "rope", "source": "./plugins/rope"}]}
    files = {".claude-plugin/marketplace.json": json.dumps(market), "README.md": "**Version:** 1.3.0"}
    assert severities(repo, "pages/stale-version", plugin("rope", "knots") | files) == expected


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("A 9-skill pack.", 1),
        (f"{BELOW}Run the 3-skill loop.", 0),
        ("# Boat\n\n## Skills (9 total)\n\n### Rope (6 skills)\n\n### Sea (3 skills)", 1),
        (f"{BELOW}- 8 skills for ropes\n- 2 skills for tides", 0),
        (f"{BELOW}All 9 skills are on [the site](https://boat.dev).", 1),
        (f"{BELOW}- [Another boat](https://boat.dev) has all 9 skills.", 0),
        (f"{BELOW}```\n| Skills (9) |\n```", 0),
        (f"{BELOW}```\n└── index.json  # lists the 9 skills\n```", 1),
    ],
)
def test_a_total_among_other_numbers(repo, text, count):
    assert severities(repo, "pages/stale-count", {**SKILLS, "README.md": text}) == ["warning"] * count


def tree(comment):
    return f"```\nboat/\n└── skills/\n    └── tie-a/\n        └── references/  # {comment}\n```"


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (f"{BELOW}- [tie-a](skills/tie-a/SKILL.md) has **3 reference docs**.", 1),
        (f"{BELOW}- [tie-a](skills/tie-a/SKILL.md) has 4 reference docs.", 0),
        (f"{BELOW}- [tie-a](skills/tie-a/SKILL.md) has 5 reference docs.", 0),
        (f"{BELOW}- [tie-a](skills/tie-a/SKILL.md) loads up to 3 reference docs.", 0),
        (f"{BELOW}- [tie-b](skills/tie-b/SKILL.md) has 3 reference docs.", 0),
        (f"{BELOW}One of them has 3 reference docs.", 0),
        (tree("3 short files"), 1),
        (tree("Guides (3)"), 1),
        (tree("4 files"), 0),
        (tree("3 kinds of rope"), 0),
        (tree("40 files"), 0),
    ],
)
def test_a_count_of_files(repo, text, count):
    files = {f"skills/tie-a/references/{name}.md": "Text.\n" for name in (*NAMES[:4], "README")}
    assert severities(repo, "pages/stale-file-count", {**SKILLS, **files, "README.md": text}) == ["warning"] * count


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("README.md", "| Plugin | Version |\n|---|---|\n| [rope](plugins/rope) | v{} |\n| `sea` | 9.0.0 |\n"),
        ("plugins/rope/README.md", "# Rope v{}\n"),
        ("plugins/rope/README.md", "# Rope\n\nv{}\n\nIt needs v0.1.0\n"),
    ],
)
def test_a_version_in_a_column_or_a_title(repo, path, text):
    files = plugin("rope", "tie-a") | plugin("sea", "tie-b")
    files["plugins/rope/.claude-plugin/plugin.json"] = '{"name": "rope", "version": "1.3.0"}'
    repo.write(files | {path: text.format("1.2.0")})
    assert repo.after_fix("pages/stale-version") == ("unsafe", {path: text.format("1.3.0").encode()})


def test_the_branches_of_a_diagram_are_no_files(repo):
    text = "```\nask\n├── rope.id in the list? → tie\n└── rope.id in the box? → fetch\n```"
    assert severities(repo, "pages/pasted-twice", {**SKILLS, "README.md": text}) == []


def test_skills_in_the_root_are_apart_from_those_in_a_folder(repo):
    files = {f"{name}/SKILL.md": skill(name) for name in NAMES} | {"ports/skills/moor/SKILL.md": skill("moor")}
    assert severities(repo, "pages/catalogue-drift", {**files, "README.md": bullets(NAMES)}) == ["info"]


@pytest.mark.parametrize(
    "text",
    [
        "| Use | Plugin | Holds |\n|---|---|---|\n| Ropes | `rope` | {} skills |\n",
        "```\nboat/\n├── rope/  # {} skills\n```",
    ],
)
@pytest.mark.parametrize(("number", "expected"), [(3, ["warning"]), (4, [])])
def test_a_part_is_counted_where_the_line_names_it(repo, text, number, expected):
    files = SKILLS | plugin("rope", *NAMES[:4]) | {"README.md": BELOW + text.format(number)}
    assert severities(repo, "pages/stale-count", files) == expected


@pytest.mark.parametrize(("number", "expected"), [(3, ["warning"]), (4, []), (5, [])])
def test_a_bundle_counts_the_skills_inside_it(repo, number, expected):
    files = {f"rope/{name}/SKILL.md": skill(name) for name in NAMES[:4]} | {"rope/SKILL.md": skill("rope")}
    files["README.md"] = f"```\nboat/\n├── rope/  # {number} skills\n```"
    assert severities(repo, "pages/stale-count", files) == expected


@pytest.mark.parametrize(
    ("files", "expected"),
    [({}, "warning"), ({"old-ties/README.md": "Old."}, "info"), ({"skills/old-ties/notes.txt": "Old."}, "info")],
)
def test_an_entry_that_names_a_folder_is_advice(repo, files, expected):
    files = {**SKILLS, **files, "README.md": bullets([*NAMES, "old-ties"])}
    assert severities(repo, "pages/catalogue-drift", files) == [expected]


def test_a_plugin_inside_the_roots_plugin_is_apart(repo):
    files = {**SKILLS, **plugin("sea", "oars"), ".claude-plugin/plugin.json": '{"name": "boat"}'}
    assert severities(repo, "pages/catalogue-drift", {**files, "README.md": bullets(NAMES)}) == ["info"]


def test_a_list_of_commands_is_not_one_of_their_subagents(repo):
    files = {f"agents/{name}.md": skill(name) for name in NAMES} | {".claude-plugin/plugin.json": '{"name": "boat"}'}
    files["README.md"] = bullets(f"/{name}" for name in NAMES[:-1])
    assert severities(repo, "pages/catalogue-drift", files) == []


def test_a_dated_row_keeps_its_version(repo):
    files = plugin("rope", "tie-a") | {"plugins/rope/.claude-plugin/plugin.json": '{"name": "rope", "version": "1.3"}'}
    files["README.md"] = "| Day | Plugin | Version |\n|---|---|---|\n| 2026-01-02 | [rope](plugins/rope) | 1.2.0 |\n"
    assert severities(repo, "pages/stale-version", files) == []


@pytest.mark.parametrize(("name", "expected"), [("boat", "warning"), ("raft", "info")])
def test_a_manifest_under_another_name_may_be_released_apart(repo, name, expected):
    files = {".claude-plugin/plugin.json": '{"name": "boat", "version": "1.2.0"}'}
    files["plugin.json"] = json.dumps({"name": name, "version": "1.1.0"})
    assert severities(repo, "releases/host-versions-differ", files) == [expected]


@pytest.mark.parametrize(
    ("mention", "is_missing"),
    [
        ("Also `coil`.", False),
        ("Type /coil.", False),
        ("Then coil the rope.", True),
        ("```\ncp skills/coil .\n```", True),
    ],
)
def test_only_a_name_in_the_prose_makes_up_for_an_entry(repo, mention, is_missing):
    files = {**SKILLS, "skills/coil/SKILL.md": skill("coil"), "README.md": f"{bullets(NAMES)}\n{mention}\n"}
    assert severities(repo, "pages/catalogue-drift", files) == ["warning"] * is_missing


@pytest.mark.parametrize(
    ("text", "is_stale"),
    [
        ("## rope\n\n**Skills:** `tie-a`, `tie-b`, `tie-c`\n", False),
        ("## rope\n\n**Skills:** `tie-a`, `tie-b`\n", True),
        ("## rope\n\n**Skills:** `old-a`, `old-b`\n", True),
        ("## From others\n\n**Skills:** `old-a`, `old-b`\n", False),
        ("## Skills\n\n" + bullets(["old-a", "old-b"]), True),
        ("## Related work\n\n" + bullets(["old-a", "old-b"]), False),
        ("## Skills\n\n" + bullets(NAMES[:3]) + "\n## Later\n\n### Skills\n\n" + bullets(["new-a", "new-b"]), False),
    ],
)
def test_a_line_of_names_and_a_list_with_no_live_entry(repo, text, is_stale):
    files = {**plugin("rope", *NAMES[:3]), "README.md": text}
    assert severities(repo, "pages/catalogue-drift", files) == ["warning"] * is_stale


def test_a_subagents_row_and_its_references_are_not_counted(repo):
    agents = {f"agents/{name}.md": skill(name) for name in ("cook", "mate", "pilot", "references/charts")}
    table = "| Agent | Has |\n|---|---|\n| cook | all 9 skills |\n| mate | none |\n| pilot | none |\n"
    assert repo.write({**SKILLS, **agents, "README.md": f"## Agents\n\n{table}"}).lint("pages") == []


@pytest.mark.parametrize(("rest", "has_fix"), [("For ropes", True), ("Bends, hitches, loops", False)])
def test_a_count_beside_its_list_has_no_fix(repo, rest, has_fix):
    table = f"| Part | Count | Which |\n|---|---|---|\n| Skills | 9 | {rest} |\n"
    assert [bool(f.fix) for f in repo.write({**SKILLS, "README.md": table}).lint("pages/stale-count")] == [has_fix]


@pytest.mark.parametrize(
    ("text", "fixes"),
    [
        ("## Plugins\n\n### [Rope](plugins/rope) `v1.1.0`\n", [True]),
        ("## Plugins\n\n### rope (v1.2.0)\n", []),
        ("## Skills\n\n### tie-a (v1.1.0)\n", []),
        ("## About\n\n**v1.1.0** · for sailors\n", [False]),
        ("Version: 1.3.0\n", [False]),
    ],
)
def test_the_version_of_a_plugin_below_the_page(repo, text, fixes):
    files = plugin("rope", "tie-a") | {
        "plugins/rope/.claude-plugin/plugin.json": '{"name": "rope", "version": "1.2.0"}'
    }
    assert [bool(f.fix) for f in repo.write({**files, "README.md": text}).lint("pages/stale-version")] == fixes


def test_copilots_manifest_is_compared_too(repo):
    versions = {".claude-plugin": "1.2.0", ".github/plugin": "1.1.0"}
    files = {f"{home}/plugin.json": json.dumps({"name": "rope", "version": each}) for home, each in versions.items()}
    assert severities(repo, "releases/host-versions-differ", SKILLS | files) == ["warning"]


@pytest.mark.parametrize(
    ("line", "count"), [("Unlike [Rigging](https://rig.test) (4 skills).", 0), ("Rigging (4 skills).", 1)]
)
def test_a_count_behind_a_link_is_of_what_that_leads_to(repo, line, count):
    repo.write({f"skills/{name}/SKILL.md": skill(name) for name in ("knots", "sails")})
    assert len(repo.write({"README.md": f"# Sailing\n\n{line}\n"}).lint("pages/stale-count")) == count


def test_a_catalogue_needs_no_marks_round_its_names(repo):
    names = ("rope-care", "sail-trim", "tide-tables", "star-maps", "net-mending")
    repo.write({f"skills/{name}/SKILL.md": skill(name) for name in names})
    listed = "".join(f"- {name}: Helps at sea.\n" for name in names[:-1])
    (finding,) = repo.write({"README.md": f"# Sailing\n\n## Skills\n\n{listed}"}).lint("pages/catalogue-drift")
    assert "net-mending" in finding.message


def sea_skills(repo):
    names = ("rope-care", "sail-trim", "tide-tables")
    return repo.write({f"skills/{name}/SKILL.md": skill(name) for name in names})


@pytest.mark.parametrize(("live", "count"), [("Wind → trim", 1), ("Helps", 0)])
def test_an_arrow_marks_a_rename_only_if_live_entries_have_none(repo, live, count):
    rows = "".join(f"- `{name}`: {live}\n" for name in ("rope-care", "sail-trim", "tide-tables"))
    sea_skills(repo).write({"README.md": f"# Sailing\n\n## Skills\n\n{rows}- `star-maps`: Sky → course\n"})
    assert len(repo.lint("pages/catalogue-drift")) == count


def test_an_entry_with_a_remark_in_italics_may_be_planned(repo):
    text = "## Skills\n\n- `rope-care`\n- `sail-trim`\n- `tide-tables`\n- `star-maps` *(geplant)*\n"
    assert sea_skills(repo).write({"README.md": f"# Sailing\n\n{text}"}).lint("pages/catalogue-drift") == []


def test_a_stale_entry_in_a_short_category(repo):
    text = "## Skills\n\n### Deck\n\n- `rope-care`\n- `sail-trim`\n\n### Charts\n\n- `tide-tables`\n- `star-maps`\n"
    (finding,) = sea_skills(repo).write({"README.md": f"# Sailing\n\n{text}"}).lint("pages/catalogue-drift")
    assert "star-maps" in finding.message


@pytest.mark.parametrize(("other", "severity"), [("skills/rope-care", "warning"), ("https://sea.test", "info")])
def test_a_link_to_a_folder_that_is_gone_from_among_its_siblings(repo, other, severity):
    sea_skills(repo).write({"README.md": f"# Sailing\n\n- [Rope]({other})\n- [Stars](skills/star-maps)\n"})
    assert [finding.severity for finding in repo.lint("links/missing-file")] == [severity]


@pytest.mark.parametrize(("sign", "expected"), [("✅", ["warning"]), ("⏳", [])])
def test_an_entry_with_another_sign_than_the_live_ones_has_another_state(repo, sign, expected):
    page = BELOW + "".join(f"- ✅ `{name}`: ties\n" for name in NAMES) + f"- {sign} `tie-z`: ties\n"
    assert severities(repo, "pages/catalogue-drift", {**SKILLS, "README.md": page}) == expected


@pytest.mark.parametrize(("entry", "expected"), [("[{0}](skills/{0}/)", ["warning"]), ("`{0}`", [])])
def test_a_short_list_of_links_is_a_catalogue_under_any_title(repo, entry, expected):
    page = "# Boot\n\n## Angebot\n\n" + "".join(f"- {entry.format(name)}: bindet\n" for name in NAMES[:2])
    files = {f"skills/{name}/SKILL.md": skill(name) for name in NAMES[:3]}
    assert severities(repo, "pages/catalogue-drift", {**files, "README.md": page}) == expected


@pytest.mark.parametrize(("number", "expected"), [(9, ["warning"]), (3, [])])
def test_a_description_cannot_count_more_of_a_kind_than_there_are_in_all(repo, number, expected):
    manifest = json.dumps({"name": "rope", "description": f"A crew that works with {number} seaworthy skills"})
    files = {**plugin("rope", *NAMES[:5]), "plugins/rope/.claude-plugin/plugin.json": manifest}
    assert severities(repo, "pages/stale-count", files) == expected


@pytest.mark.parametrize(("remark", "has_fix"), [("Bends (4) + Loops (5) = 9 skills", False), ("9 skills", True)])
def test_a_sum_is_not_changed_without_its_parts(repo, remark, has_fix):
    (found,) = repo.write({**SKILLS, "README.md": f"{BELOW}```\n├── skills/  # {remark}\n```\n"}).lint("pages")
    assert (found.fix is not None) == has_fix
