"""The text report shows each cause once, and the machine formats name the cause of every finding."""

import json
import re
import shlex
from xml.etree import ElementTree

import pytest

from skill_lint.report.statistics import by_folder
from support import skill

SETTINGS = 'ignore = ["hosts/competing-skills"]\ntargets = ["gemini"]\nrules."frontmatter/name-mismatch" = "error"'
FENCE = "```\nTie it.\n```\n"


@pytest.fixture
def crowded(repo):
    """Twelve misnamed skills, one byte order mark in the first file, and one dead link in the last."""
    repo.write({"skill-lint.toml": SETTINGS})
    repo.write({f"packs/rope/s{n:02}/SKILL.md": skill(f"other{n}") for n in range(12)})
    return repo.write({"a/SKILL.md": "\ufeff" + skill("a"), "z/SKILL.md": skill("z", "[a](gone.md)")})


def headlines(text):
    return re.findall(r"(?m)^(\w+)\[([\w/-]+)\]: .*?(?: \(((?:and )?\d+ [a-z ]+)\))?$", text)


def test_a_long_report_shows_each_cause_once_with_errors_first(crowded):
    text = crowded.run().stdout
    assert headlines(text) == [
        ("error", "frontmatter/name-mismatch", "and 11 like it"),
        ("error", "links/missing-file", ""),
        ("warning", "file/byte-order-mark", ""),
    ]
    assert "= also: packs/rope/s01/SKILL.md:2:7: `other1`, `s01`\n" in text
    assert "= also: 8 more places; use --all\n" in text
    overview = text.partition("By rule\n")[2]
    assert overview.split()[:3] == ["12", "error", "frontmatter/name-mismatch"]
    assert "By folder\n  12  packs/rope/\n" in overview
    assert len(headlines(crowded.run("--all").stdout)) == 14


def test_a_short_report_shows_separate_faults_in_full(repo):
    text = repo.write({"a/SKILL.md": skill("a", "[a](one.md) [b](two.md)")}).run().stdout
    assert (len(headlines(text)), "By rule" in text) == (2, False)


def test_even_a_short_report_does_not_repeat_one_message(repo):
    repo.write({f"{name}/SKILL.md": skill(name, "[a](#gone)\n") for name in "abc"})
    assert [count for *_, count in headlines(repo.run("--select", "links").stdout)] == ["3 findings"]


def test_following_the_next_command_keeps_to_the_paths_and_makes_progress(crowded):
    crowded.write({f"my pack/s{n}/SKILL.md": "\ufeff" + skill(f"m{n}") for n in range(11)})

    def next_command():
        return shlex.split(crowded.run("my pack").stdout.splitlines()[-1].partition(": skill-lint ")[2])

    assert next_command() == ["--fix", "my pack"]
    crowded.run(*next_command())
    assert next_command() == ["--diff", "--unsafe-fixes", "--select", "frontmatter/name-mismatch", "my pack"]
    assert "+name: s10" in crowded.run(*next_command()).stdout


def test_many_causes_stay_within_300_lines_and_every_rule_has_a_turn(repo):
    links = "".join(f"[a](gone{n}.md)\n\n" * 10 for n in range(60))
    text = repo.write({"a/SKILL.md": skill("b", links)}).run().stdout
    assert len(text.splitlines()) < 300
    assert ("warning", "frontmatter/name-mismatch", "") in headlines(text)
    shown = len(headlines(text))
    assert f"{61 - shown} more causes with {(61 - shown) * 10} findings not shown; use --all." in text


def test_github_gets_one_annotation_for_each_cause_first(crowded):
    titles = re.findall(r"(?m)^::\w+ .*?title=([\w/-]+)::", crowded.run("--format", "github").stdout)
    assert titles[:3] == ["frontmatter/name-mismatch", "links/missing-file", "file/byte-order-mark"]
    assert len(titles) == 14


def test_every_machine_format_has_the_same_causes_and_a_narrowed_run_too(crowded):
    def output(name):
        return crowded.run("--format", name).stdout

    ids = [finding["cause"]["id"] for finding in crowded.report()["findings"]]
    assert (len(ids), len(set(ids))) == (14, 3)
    assert [each["properties"]["cause"]["id"] for each in json.loads(output("sarif"))["runs"][0]["results"]] == ids
    assert [each["cause"]["id"] for each in json.loads(output("gitlab"))] == ids
    assert [each.get("value") for each in ElementTree.fromstring(output("junit")).iter("property")] == ids
    assert crowded.report("packs/rope/s03")["findings"][0]["cause"]["id"] == ids[1]


def test_concise_and_quiet(crowded):
    lines = crowded.run("--format", "concise", "--quiet").stdout.splitlines()
    assert len(lines) == 14
    assert lines[-1].startswith("z/SKILL.md:5:5: error[links/missing-file]: `gone.md` ")
    assert "Checked 14 skills" in crowded.run("--format", "concise").stdout
    assert not re.search("Checked|By rule|Next", crowded.run("-q").stdout)
    done = crowded.run("-q", "--select", "placeholders")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_statistics(crowded):
    done = crowded.run("--statistics", "-q", env={"GITHUB_ACTIONS": "true"})
    assert done.returncode == 1
    assert [" ".join(line.split()) for line in done.stdout.splitlines()] == [
        "12 error frontmatter/name-mismatch 12 with --unsafe-fixes",
        "1 error links/missing-file",
        "1 warning file/byte-order-mark 1 with --fix",
    ]
    assert [row["findings"] for row in crowded.report("--statistics")["statistics"]] == [12, 1, 1]
    assert crowded.run("--statistics", "--format", "sarif").returncode == 2


def test_show_error_counts_warnings_but_never_hides_what_fails(crowded):
    done = crowded.run("a", "--show", "error")
    assert (done.returncode, headlines(done.stdout)) == (0, [])
    assert "no errors.\n1 warning not shown; use --show warning." in done.stdout
    done = crowded.run("a", "--show", "error", "--fail-on", "warning")
    assert (done.returncode, len(headlines(done.stdout))) == (1, 1)


def test_a_folder_that_holds_everything_gives_way_to_its_subfolders(repo):
    repo.write({f"plugins/{name}/skills/s{n}/SKILL.md": skill(f"{name}{n}") for name in "ab" for n in range(2)})
    assert by_folder(repo.lint("frontmatter/name-mismatch"), ()) == [("plugins/a", 2), ("plugins/b", 2)]


@pytest.mark.parametrize(
    ("settings", "is_reported"),
    [
        ("", False),
        ('select = ["markdown"]', False),
        ('select = ["markdown/fence-language"]', True),
        ('profile = "strict"', True),
        ('rules."markdown/fence-language" = "info"', True),
        ('overrides = [{paths = ["a/"], profile = "strict"}]', True),
        ('overrides = [{paths = ["a/"], select = ["markdown/fence-language"]}]', True),
        ('overrides = [{paths = ["b/"], profile = "strict"}]', False),
    ],
)
def test_advice_on_style_needs_the_strict_profile_or_its_name(repo, settings, is_reported):
    findings = repo.write({"a/SKILL.md": skill("a", FENCE), "skill-lint.toml": settings}).lint()
    assert any(finding.rule == "markdown/fence-language" for finding in findings) == is_reported


def test_a_rule_for_the_strict_profile_keeps_its_warnings(repo):
    gap = "# Knots\n\n### Bends\n\nTie it.\n"
    repo.write({"a/SKILL.md": skill("a", gap + "\n[More](more.md)\n"), "a/more.md": gap})
    assert [finding.severity for finding in repo.lint() if finding.rule == "sections/skipped-level"] == ["warning"]
    assert [finding.severity for finding in repo.lint("sections/skipped-level")] == ["warning", "info"]


def test_references_behind_a_repeated_key_are_one_cause(repo):
    uses = ", ".join(f'"p{n}": {{"$ref": "#/$defs/d{n}"}}' for n in range(11))
    lost = ", ".join(f'"d{n}": {{}}' for n in range(10))
    schema = f'{{"properties": {{{uses}}},\n"$defs": {{{lost}}},\n"$defs": {{"other": {{}}}}}}'
    text = repo.write({"a/SKILL.md": skill("a"), "a/a.schema.json": schema}).run().stdout
    assert headlines(text) == [
        ("error", "schemas/duplicate-key", "11 findings"),
        ("error", "schemas/unresolved-ref", ""),
    ]
    assert "The key `$defs` on line 2 of `a/a.schema.json` is given again" in text
    assert "= rules: 10 schemas/unresolved-ref, 1 schemas/duplicate-key\n" in text
    assert "By cause\n  11  The key `$defs`" in text


def test_what_was_not_checked_is_said(repo):
    names = [f"app{n}.rs" for n in range(7)]
    repo.write({"a/SKILL.md": skill("a"), **dict.fromkeys(names, "")})
    first, *rest = repo.run(*names).stdout.splitlines()
    assert first.endswith("nothing was checked.")
    assert (len(rest), rest[0][:22], rest[-1]) == (6, "Not checked: app0.rs: ", "Not checked: 2 more paths; use --all.")
    done = repo.run(*names, "--format", "json")
    assert [each["path"] for each in json.loads(done.stdout)["unchecked"]] == names
    assert "Not checked: app0.rs" in done.stderr


def test_skills_that_all_moved_down_into_a_folder_are_one_cause(repo):
    teams = ("sails", "ropes", "hulls")
    links = " ".join(f"[a](../{team}/{team}-care/{team}.md)" for team in teams)
    repo.write({f"{team}/skills/{team}-care/{team}.md": team for team in teams} | {"a/SKILL.md": skill("a", links)})
    text = repo.run("--select", "links/missing-file").stdout
    assert headlines(text) == [("error", "links/missing-file", "3 findings")]
    assert "Files lie further down, in `skills/`" in text


def test_mentions_of_one_missing_file_are_one_cause_however_they_spell_it(repo):
    repo.write({"a/SKILL.md": skill("a", "[a](../gone.md)"), "more/b/SKILL.md": skill("b", "[b](../../gone.md)")})
    assert headlines(repo.run("--select", "links/missing-file").stdout) == [
        ("error", "links/missing-file", "2 findings")
    ]
