import pytest

from support import skill


@pytest.mark.parametrize("name", ["Knots", "my knots", "a_b", "a--b", "-ab", "a/b"])
def test_a_malformed_name_is_not_also_a_mismatch(repo, name):
    repo.write({"skills/knots/SKILL.md": skill(f"'{name}'")})
    severity = "warning" if name[0].isalnum() and "/" not in name else "error"
    assert repo.places("frontmatter", "hosts") == [f"skills/knots/SKILL.md:2:7 {severity} frontmatter/invalid-name"]
    assert repo.after_fix("frontmatter") == ("unsafe", {"skills/knots/SKILL.md": skill("'knots'").encode()})


@pytest.mark.parametrize(
    "files",
    [
        {"skills/größe/SKILL.md": skill("größe"), "skills/翻訳/SKILL.md": skill("翻訳")},
        {"SKILL.md": skill(), "README.md": "# Knots\n"},
        {"app/SKILL.md": skill(), "app/skills/main.md": skill()},
        {".claude/skills/knots/SKILL.md": skill(), ".agents/skills/knots/SKILL.md": skill()},
    ],
)
def test_names_that_are_fine(repo, files):
    assert repo.write(files).lint("frontmatter") == []


def test_inside_another_skill_a_mismatch_is_info(repo):
    repo.write({"knots/SKILL.md": skill(), "knots/loops/SKILL.md": skill("knots-loops")})
    assert repo.places("frontmatter") == ["knots/loops/SKILL.md:2:7 info frontmatter/name-mismatch"]


def test_a_copied_skill_is_one_finding_and_leaves_references_alone(repo):
    repo.write({"skills/bends/SKILL.md": skill(), "skills/knots/SKILL.md": skill()})
    repo.write({"skills/rig/SKILL.md": skill("rig", extra="dependencies: [knots]\n")})
    assert repo.places("frontmatter") == ["skills/bends/SKILL.md:2:7 error frontmatter/duplicate-name"]
    assert repo.after_fix("frontmatter") == ("unsafe", {"skills/bends/SKILL.md": skill("bends").encode()})


def test_a_name_that_is_taken_is_not_offered(repo):
    repo.write({"skills/a/SKILL.md": skill("b"), "skills/b/SKILL.md": skill("a")})
    assert [finding.fix for finding in repo.lint("frontmatter")] == [None, None]


def test_renaming_a_skill_updates_dependencies_calls_and_evals(repo):
    def files(name):
        rig = skill("rig", f'Call `Skill("{name}")` for very-old-knots.\n', f'dependencies: ["{name}@^1.0.0"]\n')
        return {
            "skills/knots/SKILL.md": skill(name, extra="version: 1.0.0\n").encode(),
            "skills/knots/evals/evals.json": f'{{"skill_name": "{name}", "evals": []}}'.encode(),
            "skills/rig/SKILL.md": rig.replace("\n", "\r\n").encode(),
        }

    assert repo.write(files("old-knots")).after_fix("frontmatter") == ("unsafe", files("knots"))


def test_renaming_a_step_updates_its_registry_entry(repo):
    def files(name):
        return {
            "skills/main.md": skill(body=f"1. `Skill('{name}')`\n").encode(),
            "skills/sub-tie.md": skill(name).encode(),
            "skill_registry.json": f'{{"skills": [{{"name": "{name}", "path": "skills/sub-tie.md"}}]}}'.encode(),
        }

    assert repo.write(files("Sub_Tie")).after_fix("frontmatter") == ("unsafe", files("sub-tie"))


def test_a_qualified_name_becomes_the_files_own(repo):
    repo.write({"skills/sub-tie.md": skill("knots/sub-tie")})
    assert repo.after_fix("frontmatter") == ("unsafe", {"skills/sub-tie.md": skill("sub-tie").encode()})


def test_the_folder_of_a_source_that_is_published_under_its_name_is_only_advice(repo):
    names = {"rope/knots": "rope-knots", "skills/rope-knots": "rope-knots", "rope/bends": "sea-bends"}
    repo.write({f"{folder}/SKILL.md": skill(name) for folder, name in names.items()})
    assert repo.places("frontmatter/name-mismatch") == [
        "rope/bends/SKILL.md:2:7 warning frontmatter/name-mismatch",
        "rope/knots/SKILL.md:2:7 info frontmatter/name-mismatch",
    ]


def test_a_shared_prefix_may_end_in_an_underscore(repo):
    repo.write({f"skills/{name}/SKILL.md": skill(f"rope_{name}") for name in ("knots", "bends", "hitches")})
    assert [finding.severity for finding in repo.lint("frontmatter/invalid-name")] == ["info"] * 3


@pytest.mark.parametrize(("others", "severity"), [("a", "info"), ("abcd", "warning")])
def test_underscores_are_a_convention_where_most_siblings_have_them(repo, others, severity):
    names = ("tie_bend", "tie_hitch", "tie_loop", *others)
    repo.write({f"skills/{name}/SKILL.md": skill(name) for name in names})
    assert [finding.severity for finding in repo.lint("frontmatter/invalid-name")] == [severity] * 3
