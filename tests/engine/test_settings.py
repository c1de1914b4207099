import pytest

from support import skill

BROKEN = "See [a](gone.md) and [b](#nowhere)."
ABOUT = {"a": "Picks a knot.", "b": "Reads tide tables."}


@pytest.fixture
def two(repo):
    return repo.write({f"{name}/SKILL.md": skill(name, BROKEN, description=ABOUT[name]) for name in "ab"})


def found(repo, *arguments):
    findings = repo.report(*arguments)["findings"]
    return [f"{f['path'][0]} {f['severity'][0]} {f['rule'].removeprefix('links/')}" for f in findings]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ('exclude = ["b/"]', ["a e missing-file", "a w dead-anchor"]),
        ('include = ["b"]\nignore = ["links/dead-anchor"]', ["b e missing-file"]),
        ('select = ["links/dead-anchor"]\nignore = ["links"]', ["a w dead-anchor", "b w dead-anchor"]),
        (
            '[rules]\n"links/missing-file" = "off"\n"links/dead-anchor" = {severity = "error"}',
            ["a e dead-anchor", "b e dead-anchor"],
        ),
        (
            'ignore = ["links"]\n[[overrides]]\npaths = ["b/**"]\nselect = ["links/missing-file"]\n'
            'rules."links/missing-file" = "warning"',
            ["b w missing-file"],
        ),
    ],
)
def test_settings_choose_rules_paths_and_severities(two, settings, expected):
    assert found(two.write({"skill-lint.toml": settings})) == expected


def test_pyproject_holds_settings_too(two):
    two.write({"pyproject.toml": '\ufeff[project]\r\nname = "x"\r\n[tool.skill-lint]\r\nignore = ["links"]\r\n'})
    assert found(two) == []


def test_flags_beat_variables_which_beat_the_file(two):
    two.write({"skill-lint.toml": 'select = ["links/dead-anchor"]\nfail-on = "warning"'})
    lenient = {"SKILL_LINT_FAIL_ON": "error"}
    assert two.run().returncode == 1
    assert two.run(env=lenient).returncode == 0
    assert two.run("--fail-on", "warning", env=lenient).returncode == 1
    assert found(two, "--select", "file,links/missing-file") == ["a e missing-file", "b e missing-file"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ('# selct\nselct = ["links"]', "skill-lint.toml:2:1: Unknown setting `selct`. Did you mean `select`?"),
        (
            'ignore = [\n  "links/mising-file",\n]',
            ":2:4: Unknown rule or group `links/mising-file`. Did you mean `links/m",
        ),
        ('ignore = ["dead-anchor"]', "Did you mean `links/dead-anchor`?"),
        ('[rules."links/dead-anchor"]\nseverty = "info"', ":2:1: `links/dead-anchor` has no option `severty`. Did you"),
        ('[rules]\nlinks = "off"', "`links` is a group"),
        ('profile = "strikt"', "must be `default` or `strict`"),
        ('select = "links"', "where a list is needed"),
        ("version = 2", "Upgrade skill-lint"),
        ('exclude = ["a\\\\"]', "is not a valid pattern"),
        ('version = "1"', "without quotes"),
        ("```toml\nversion = 1\n```", "wrapped in a Markdown code fence"),
        ("\nversion =\xa01", ":2: the settings are not valid TOML: line 2 holds a no-break space"),
        ("version = 1\rselect = []", "bare carriage return"),
        ("select = [", "not valid TOML"),
        (b"# caf\xe9", "not UTF-8"),
    ],
)
def test_a_mistake_is_located_and_exits_2(two, settings, message):
    two.write({"skill-lint.toml": settings})
    done = two.run()
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
