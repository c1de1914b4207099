"""The accelerator may change the speed and nothing else."""

import pytest

from page_examples import example_files
from skill_lint.rulebook.catalog import built_in_rules
from skill_lint.syntax import markdown, reference_parser
from support import FIXTURES, SHARED, Repo, skill

fast_parser = pytest.importorskip("skill_lint.syntax.fast_parser", reason="pyromark has no wheel for this system")
ARCHIVES = sorted(path.name.removesuffix(".tar.xz") for path in SHARED.glob("corpus/*.tar.xz"))


def assert_agreement(root, monkeypatch):
    results = []
    for parser in (fast_parser, reference_parser):
        monkeypatch.setattr(markdown, "_default_parser", lambda parser=parser: parser.outline)
        results.append(Repo(root).lint(profile="strict"))
    assert results[0] == results[1]


@pytest.mark.parametrize("root", sorted(filter(lambda path: path.is_dir(), FIXTURES.iterdir())), ids=lambda p: p.name)
def test_on_the_fixtures(root, monkeypatch):
    assert_agreement(root, monkeypatch)


def test_on_the_rule_pages(repo, monkeypatch):
    for number, rule in enumerate(built_in_rules()):
        files = example_files(rule.page, "Bad")
        repo.write({f"{number}/{path}": content for path, content in files.items()})
    assert_agreement(repo.root, monkeypatch)


@pytest.mark.parametrize("name", ARCHIVES or ["corpus"])
def test_on_the_corpus(corpus, name, monkeypatch):
    assert (corpus / name).is_dir()
    assert_agreement(corpus / name, monkeypatch)


@pytest.mark.parametrize("ending", ["\t\n", "\t \n", "\t\r\n"])
def test_on_tabs_at_the_ends_of_lines(repo, monkeypatch, ending):
    lines = ["```sh", "ls", "```", "", "| a | b |", "| --- | --- |", "| 1 | 2 |", "", "[Bends](bends.md)", ""]
    repo.write({"skills/knots/SKILL.md": skill(body=ending.join(lines))})
    assert [finding.rule for finding in repo.lint("links", "markdown")] == ["links/missing-file"]
    assert_agreement(repo.root, monkeypatch)
