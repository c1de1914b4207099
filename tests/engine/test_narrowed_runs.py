"""A run about one file skips much work, and must still find what a run of every rule finds in that file."""

import pytest

from page_examples import example_files
from skill_lint.engine.linter import Linter
from skill_lint.engine.project import open_project
from skill_lint.rulebook import selection
from skill_lint.rulebook.catalog import built_in_groups, built_in_rules
from skill_lint.workspace.workspace import Workspace
from support import skill

# These report on the first of the reported files, since the defect has no one place.
MOVING = ("graph/cycle", "file/missing-required")
DESCRIPTION = "Plans ferries and queries tide tables for harbour pilots. Use when crossing an estuary."


def findings(project, target="", **options):
    outcome = Linter(project._replace(targets=frozenset([target])), **options).lint()
    assert not outcome.crashes
    return [finding for finding in outcome.findings if finding.rule not in MOVING]


def assert_agreement(root, monkeypatch, targets=None):
    """Gives the rules that found something."""
    with monkeypatch.context() as patch:
        groups = {name: group._replace(applies=None) for name, group in built_in_groups().items()}
        patch.setattr(selection, "built_in_groups", lambda: groups)
        whole = findings(open_project([root], flags={"show": "info"}))
    project = open_project([root], flags={"show": "info"})
    assert findings(project, is_one_off=True) == whole
    for path in targets or {finding.location.path for finding in whole}:
        assert findings(project, path, is_one_off=True) == [each for each in whole if each.location.path == path], path
    return {finding.rule for finding in whole}


@pytest.mark.parametrize("rule", built_in_rules(), ids=lambda rule: rule.id)
def test_on_the_rule_pages(repo, monkeypatch, rule):
    repo.write(example_files(rule.page, "Bad"))
    assert_agreement(repo.root, monkeypatch)


@pytest.mark.parametrize(
    "other",
    [
        skill("b", description=DESCRIPTION),
        skill("b", description=DESCRIPTION.upper()),
        skill("b", description=DESCRIPTION.translate({ord(c): ord(c) + 0xFEE0 for c in "aeiou"})),
        skill("b", description='"' + DESCRIPTION.replace("e", "\\x65").replace("a", "\\u0061") + '"'),
        skill("b", description=">\n  " + DESCRIPTION.replace(" ", "\n  ")).replace("\n", "\r\n"),
        skill("b", description=DESCRIPTION).encode("utf-16"),
        "\ufeff" + skill("b", description=DESCRIPTION),
        "<!-- note -->\n" + skill("b", description=DESCRIPTION),
        f"---\nname: b\ndescription: {DESCRIPTION}\n\n# Never closed\n",
    ],
)
def test_a_copied_description_is_found_however_it_is_spelt(repo, monkeypatch, other):
    repo.write({"skills/b/SKILL.md": other, "skills/c/SKILL.md": skill("c", description=DESCRIPTION)})
    assert "hosts/competing-skills" in assert_agreement(repo.root, monkeypatch)


@pytest.mark.parametrize("written", ["knots", "'knots'", '"kn\\x6fts"', ">-\n  knots", "é"])
def test_a_name_that_is_taken_is_found_however_it_is_spelt(repo, monkeypatch, written):
    name = "é" if written == "é" else "knots"
    repo.write({f"skills/{name}/SKILL.md": skill(written), "skills/z/SKILL.md": skill(name, description="Else.")})
    assert "frontmatter/duplicate-name" in assert_agreement(repo.root, monkeypatch)


@pytest.mark.parametrize("extra", ['when_to_use: Say "cast off now".\n', "triggers: [cast off]\n"])
def test_a_shared_trigger_is_found(repo, monkeypatch, extra):
    repo.write({"skills/a/SKILL.md": skill("a", extra=extra), "skills/b/SKILL.md": skill("b", "", extra, DESCRIPTION)})
    assert "hosts/competing-skills" in assert_agreement(repo.root, monkeypatch)


def test_other_plain_skills_are_not_parsed(repo):
    broken = "---\nname: a\ndescription: Needs: the real parser\n---\n"
    repo.write({"skills/a/SKILL.md": broken, "skills/knots/SKILL.md": skill(), "skills/a/evals/evals.json": "{}"})
    done = repo.run("--no-cache", "skills/knots/SKILL.md", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert "Checked 1 skill" in done.stdout
    assert "skill_lint.model.graph" not in done.stderr


@pytest.mark.parametrize("name", ["chgagne+claude-skills-research", "expo+skills", "getsentry+skills"])
def test_on_the_corpus(corpus, monkeypatch, name):
    entries = [path.relative_to(corpus / name).as_posix() for path in (corpus / name).rglob("SKILL.md")]
    assert assert_agreement(corpus / name, monkeypatch, entries)


def test_since_sees_the_neighbours_of_the_merge_base(repo):
    repo.write({"skills/knots/SKILL.md": skill(), "skills/ropes/SKILL.md": skill(description=DESCRIPTION)})
    repo.write({"skill-lint.toml": 'exclude = ["skills/knots"]'}).commit()
    repo.write({"skills/knots/SKILL.md": skill("other", description="Else.")})
    assert [each["rule"] for each in repo.report("--since", "HEAD")["findings"]] == ["frontmatter/name-mismatch"]


def test_an_edit_during_a_run_leaves_no_wrong_result_in_the_cache(repo):
    repo.write({"skills/a/SKILL.md": skill("a"), "skills/b/SKILL.md": skill("b", description=DESCRIPTION)})
    project = open_project([repo.root / "skills/b/SKILL.md"])

    class ScoutBeforeAnEdit:
        def take(self, root):
            workspace = Workspace(root)
            workspace.glance("skills/a/SKILL.md")
            repo.write({"skills/a/SKILL.md": skill("a", description=DESCRIPTION)})
            return Workspace.from_plain(root, workspace.to_plain())

    Linter(project, use_cache=True, scout=ScoutBeforeAnEdit()).lint()
    assert [each.rule for each in Linter(project, use_cache=True).lint().findings] == ["hosts/competing-skills"]


def test_a_reference_to_markdown_is_reported_at_the_reference(repo, monkeypatch):
    schema = '{"$schema": "https://json-schema.org/draft/2020-12/schema", "items": {"$ref": "SKILL.md"}}'
    repo.write({"knots/SKILL.md": skill(body="Tie: it: well."), "knots/a.schema.json": schema})
    assert "schemas/unresolved-ref" in assert_agreement(repo.root, monkeypatch)
    assert repo.places("schemas") == ["knots/a.schema.json:1:79 error schemas/unresolved-ref"]
