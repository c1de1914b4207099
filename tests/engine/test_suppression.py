import pytest

from support import skill

ENTRY = "knots/SKILL.md"
GONE = "[a](gone.md)"


def lines_and_rules(repo, body, extra="", **flags):
    repo.write({ENTRY: skill(body=body, extra=extra)})
    return [(finding.location.line - 4, finding.rule) for finding in repo.lint(show="warning", **flags)]


@pytest.mark.parametrize(
    ("body", "left"),
    [
        (f"<!-- skill-lint: disable-next-line links/missing-file -->\n{GONE}\n{GONE}", [3]),
        (f"<!-- skill-lint: disable-next-line links -- made by the build -->\r\n\r\n{GONE}", []),
        (f"{GONE}\n<!-- skill-lint: disable links -->\n{GONE}\n<!-- skill-lint: enable -->\n{GONE}", [1, 5]),
        (f"<!--skill-lint: disable links-->\n{GONE}\n<!-- skill-lint: enable file -->\n{GONE}", []),
        (f"{GONE}\n\n<!-- skill-lint: disable-file all -->", []),
        (f"```markdown\n<!-- skill-lint: disable-file links -->\n```\n{GONE}", [4]),
        (f"`<!-- skill-lint: disable-file links -->` {GONE}", [1]),
    ],
)
def test_comments_cover_a_line_a_range_or_the_file(repo, body, left):
    assert lines_and_rules(repo, body) == [(line, "links/missing-file") for line in left]


def test_stacked_comments_cover_the_same_line(repo):
    comments = "".join(f"<!-- skill-lint: disable-next-line links/{n} -->\n" for n in ("missing-file", "dead-anchor"))
    assert lines_and_rules(repo, f"{comments}{GONE} [b](#nowhere)") == []


def test_a_yaml_comment_counts_and_a_yaml_value_does_not(repo):
    assert lines_and_rules(repo, GONE, "# skill-lint: disable-file links\n") == []
    assert lines_and_rules(repo, GONE, 'license: "a # skill-lint: disable-file links"\n') == [(2, "links/missing-file")]


@pytest.mark.parametrize(
    ("comment", "rule"),
    [
        ("disable-file links", "unused"),
        ("disable-file link", "invalid"),
        ("disable-fiel links", "invalid"),
        ("disable-file", "invalid"),
    ],
)
def test_a_comment_that_does_nothing_is_reported_once(repo, comment, rule):
    assert lines_and_rules(repo, f"<!-- skill-lint: {comment} -->") == [(1, f"config/{rule}-suppression")]


def test_a_comment_for_a_rule_that_did_not_run_is_not_unused(repo):
    assert lines_and_rules(repo, f"<!-- skill-lint: disable-file links -->\n{GONE}", ignore=["links"]) == []
