"""A run about one file must find what a run of the whole repository finds in that file."""

import pytest

from page_examples import example_files
from skill_lint.engine.linter import Linter
from skill_lint.engine.project import open_project
from skill_lint.rulebook.catalog import built_in_rules
from support import skill

# These report on the first of the reported files, since the defect has no one place.
MOVING = ("graph/cycle", "file/missing-required")
DESCRIPTION = "Plans ferries and queries tide tables for harbour pilots. Use when crossing an estuary."


def findings(project, target=""):
    outcome = Linter(project._replace(targets=frozenset([target]))).lint()
    assert not outcome.crashes
    return [finding for finding in outcome.findings if finding.rule not in MOVING]


def assert_agreement(root, targets=None):
    """Gives the rules that found something."""
    project = open_project([root], flags={"show": "info"})
    whole = findings(project)
    for path in targets or {finding.location.path for finding in whole}:
        assert findings(project, path) == [each for each in whole if each.location.path == path], path
    return {finding.rule for finding in whole}


@pytest.mark.parametrize("rule", built_in_rules(), ids=lambda rule: rule.id)
def test_on_the_rule_pages(repo, rule):
    repo.write(example_files(rule.page, "Bad"))
    assert_agreement(repo.root)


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
def test_a_copied_description_is_found_however_it_is_spelt(repo, other):
    repo.write({"skills/b/SKILL.md": other, "skills/c/SKILL.md": skill("c", description=DESCRIPTION)})
    assert "hosts/competing-skills" in assert_agreement(repo.root)


@pytest.mark.parametrize("written", ["knots", "'knots'", '"kn\\x6fts"', ">-\n  knots", "é"])
def test_a_name_that_is_taken_is_found_however_it_is_spelt(repo, written):
    name = "é" if written == "é" else "knots"
    repo.write({f"skills/{name}/SKILL.md": skill(written), "skills/z/SKILL.md": skill(name, description="Else.")})
    assert "frontmatter/duplicate-name" in assert_agreement(repo.root)


@pytest.mark.parametrize("extra", ['when_to_use: Say "cast off now".\n', "triggers: [cast off]\n"])
def test_a_shared_trigger_is_found(repo, extra):
    repo.write({"skills/a/SKILL.md": skill("a", extra=extra), "skills/b/SKILL.md": skill("b", "", extra, DESCRIPTION)})
    assert "hosts/competing-skills" in assert_agreement(repo.root)


@pytest.mark.parametrize("name", ["chgagne+claude-skills-research", "expo+skills", "getsentry+skills"])
def test_on_the_corpus(corpus, name):
    entries = [path.relative_to(corpus / name).as_posix() for path in (corpus / name).rglob("SKILL.md")]
    assert assert_agreement(corpus / name, entries)


def test_since_sees_the_neighbours_of_the_merge_base(repo):
    repo.write({"skills/knots/SKILL.md": skill(), "skills/ropes/SKILL.md": skill(description=DESCRIPTION)})
    repo.write({"skill-lint.toml": 'exclude = ["skills/knots"]'}).commit()
    repo.write({"skills/knots/SKILL.md": skill("other", description="Else.")})
    assert [each["rule"] for each in repo.report("--since", "HEAD")["findings"]] == ["frontmatter/name-mismatch"]


def test_a_reference_to_markdown_is_reported_at_the_reference(repo):
    schema = '{"$schema": "https://json-schema.org/draft/2020-12/schema", "items": {"$ref": "SKILL.md"}}'
    repo.write({"knots/SKILL.md": skill(body="Tie: it: well."), "knots/a.schema.json": schema})
    assert "schemas/unresolved-ref" in assert_agreement(repo.root)
    assert repo.places("schemas") == ["knots/a.schema.json:1:79 error schemas/unresolved-ref"]
