import pytest

from skill_lint.api import Fact, Role
from support import skill

SKILL = "skills/knots/SKILL.md"


def settings(lines, name="own"):
    return {"skill-lint.toml": f'[house-rules.{name}]\nmessage = "Not here."\n{lines}\n'}


def found(repo, lines, text):
    """The text that each finding points at."""
    findings = repo.write({**settings(lines), SKILL: text}).lint("house")
    return [text[slice(*finding.location.span)] for finding in findings]


def test_a_finding_has_the_repositorys_message_and_severity(repo):
    repo.write(
        {**settings("forbid = 'Acme'\nseverity = 'error'\nhelp = 'Say Apex.'"), SKILL: skill(body="Ask Acme.\n")}
    )
    (finding,) = repo.report("--select", "house/own")["findings"]
    assert (finding["rule"], finding["severity"]) == ("house/own", "error")
    assert (finding["message"], finding["help"]) == ("Not here.", "Say Apex.")
    assert (finding["line"], finding["column"], finding["end_column"]) == (5, 5, 9)
    assert repo.run().returncode == 1
    assert "house/own" in repo.run("rules").stdout
    assert "the prose must not match `Acme`" in repo.run("explain", "house/own").stdout


def test_prose_leaves_out_frontmatter_code_and_comments(repo):
    body = "Acme1 `Acme2` <!-- Acme3 -->\n\n```\nAcme4\n```\n"
    assert found(repo, r"forbid = 'Acme\d'", skill(body=body, description="Acme5")) == ["Acme1"]


def test_the_gap_that_code_leaves_is_not_white_space(repo):
    assert found(repo, "forbid = ' {3,}'", skill(body="a `code` b\n\nc    d\n")) == ["    "]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_line_ends_match_in_every_checkout(repo, newline):
    text = skill(body="One\nends so\nand so on\n").replace("\n", newline)
    assert found(repo, r"forbid = '(?m)\w+ so$'", text) == ["ends so"]


@pytest.mark.parametrize(
    ("lines", "extra", "expected"),
    [
        ("field = 'description'\nforbid = 'knot'", "", ["knot"]),
        ("field = 'tags'\nforbid = '^beta$'", "tags: [beta, betamax]\n", ["beta"]),
        ("field = 'note'\nforbid = 'a b'", "note: >-\n  a\n  b\nlicense: MIT\n", [">-\n  a\n  b"]),
        ("field = 'absent'\nforbid = '.'", "", []),
        ("field = 'metadata.owner'\nrequire = '^@'", "metadata:\n  owner: '@riggers'\n", []),
        ("field = 'metadata.owner'\nrequire = '^@'", "metadata:\n  owner: riggers\n", ["riggers"]),
        ("field = 'metadata.owner'\nrequire = '^@'", "", [""]),
        (r"field = 'version'" + "\n" + r"require = '^1\.10$'", "version: 1.10\n", []),
        ("field = 'owner'\nrequire = '.'", "broken: [\n", []),
    ],
)
def test_fields(repo, lines, extra, expected):
    assert [text.rstrip() for text in found(repo, lines, skill(extra=extra))] == expected


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("section = 'safety notes'\nforbid = 'rope'", ["rope"]),
        ("section = 'Safety notes'\nrequire = 'check --all'", []),
        ("section = 'Safety notes'\nrequire = 'helmet'", ["## 2. ⚠️ Safety Notes"]),
        ("section = 'Licence'\nrequire = '.'", [""]),
        ("section = 'Licence'\nforbid = '.'", []),
    ],
)
def test_sections(repo, lines, expected):
    body = "# Knots\n\nrope\n\n## 2. ⚠️ Safety Notes\n\n### Old\n\nrope `check --all`\n\n## Gear\n\nrope helmet\n"
    assert found(repo, lines, skill(body=body)) == expected


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("forbid = 'rope'", ["SKILL.md", "more.md"]),
        ("require = 'helmet'", ["SKILL.md"]),
        ("require = 'helmet'\nroles = ['reference']", ["more.md"]),
        ("forbid = 'rope'\n[[overrides]]\npaths = ['more.md']\nignore = ['house/own']", ["SKILL.md"]),
    ],
)
def test_which_files_are_searched(repo, lines, expected):
    repo.write({**settings(lines), SKILL: skill(body="rope\n"), "skills/knots/more.md": "rope\n"})
    assert [
        finding.location.path.rpartition("/")[2] for finding in repo.lint() if finding.rule == "house/own"
    ] == expected


def test_a_comment_suppresses_a_house_rule(repo):
    body = "<!-- skill-lint: disable-next-line house/own -->\nAcme1\n\nAcme2\n"
    assert found(repo, r"forbid = 'Acme\d'", skill(body=body)) == ["Acme2"]


def test_a_pattern_that_runs_away_is_stopped_and_named(repo):
    done = repo.write({**settings("forbid = '(a|aa)+$'"), SKILL: skill(body="a" * 80 + "!\n")}).run()
    assert done.returncode == 2
    assert all(part in done.stderr for part in ("house/own", SKILL, "takes more than 1 s"))


def test_a_changed_pattern_is_not_answered_from_the_cache(repo):
    repo.write({**settings("forbid = 'rope'"), SKILL: skill(body="Some rope.\n")})
    assert len(repo.report("--select", "house")["findings"]) == 1
    assert repo.write(settings("forbid = 'cord'")).report("--select", "house")["findings"] == []


@pytest.mark.parametrize(
    ("name", "lines", "message"),
    [
        (
            "own",
            "forbid = '(open'",
            "skill-lint.toml:3:1: The pattern `(open` of the house rule `own` is not a regular",
        ),
        ("own", "forbid = 'a'\nrequire = 'b'", "exactly one of `forbid` and `require`"),
        ("own", "", "exactly one of `forbid` and `require`"),
        ("own", "forbid = 'a'\nfield = 'b'\nsection = 'c'", "both `field` and `section`"),
        ("own", "forbids = 'a'", "Did you mean `forbid`?"),
        ("own", "forbid = 'a'\nseverity = 'fatal'", "must be `error`, `warning` or `info`"),
        ("Own_Rule", "forbid = 'a'", "lower-case letters"),
    ],
)
def test_a_bad_rule_is_refused_before_anything_is_fixed(repo, name, lines, message):
    content = b"\xef\xbb\xbf" + skill().encode()
    done = repo.write({**settings(lines, name), SKILL: content}).run("--fix")
    assert (done.returncode, done.stdout, repo.read(SKILL)) == (2, "", content)
    assert message in done.stderr


def test_a_fact_needs_no_annotation(repo):
    fact = Fact("titles", (Role.SKILL,), lambda document: [heading.text for heading in document.headings])
    repository = repo.write({"skills/knots/SKILL.md": skill(body="# Knots\n")}).load()
    assert repository.fact(fact, "skills/knots/SKILL.md") == ["Knots"]
