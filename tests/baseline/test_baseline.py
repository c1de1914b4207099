import json

import pytest

from skill_lint.baseline.entries import BaselineEntry, unmatched
from support import skill

KNOTS, SAILS, FILE = "knots/SKILL.md", "sails/SKILL.md", "skill-lint-baseline.json"
OLD = "See [the old page](old.md).\n"


@pytest.fixture
def adopted(repo):
    repo.write(
        {
            "skill-lint.toml": 'select = ["file", "links"]\n',
            KNOTS: skill(body=OLD),
            SAILS: "\ufeff" + skill("sails", OLD),
        }
    )
    done = repo.run("baseline")
    assert (done.returncode, done.stdout) == (0, f"{FILE} has 3 findings: 3 added, 0 removed.\n")
    return repo


def new_places(repo, *arguments):
    return [f"{finding['path']}:{finding['line']}" for finding in repo.report(*arguments)["findings"]]


def entries(repo):
    return [(entry["path"], entry["rule"]) for entry in json.loads(repo.read(FILE))["findings"]]


def test_the_file_is_versioned_and_sorted_with_a_finding_on_each_line(adopted):
    lines = adopted.read(FILE).decode().splitlines()
    assert lines[:3] == ["{", '  "version": 1,', '  "findings": [']
    assert json.loads(lines[3].rstrip(",")) == {
        "path": KNOTS,
        "rule": "links/missing-file",
        "severity": "error",
        "message": adopted.lint("links")[0].message,
        "text": OLD.strip(),
    }
    assert entries(adopted)[1:] == [(SAILS, "file/byte-order-mark"), (SAILS, "links/missing-file")]


def test_later_runs_use_it_without_a_flag_and_from_any_folder(adopted):
    done = adopted.run()
    assert done.returncode == 0
    assert "no new problems.\n3 known findings not shown." in done.stdout
    assert adopted.run(adopted.root / "knots").returncode == 0
    assert len(new_places(adopted, "--no-baseline")) == 3


def test_entries_survive_edits_and_other_line_endings(adopted):
    before = adopted.read(FILE)
    edited = skill(body=f"# Knots\n\nMore.\n\n{OLD.replace('See', 'Do read')}").replace("\n", "\r\n")
    assert new_places(adopted.write({KNOTS: edited})) == []
    adopted.run("baseline")
    assert adopted.read(FILE) == before


def test_a_second_finding_like_a_known_one_is_new(adopted):
    assert new_places(adopted.write({KNOTS: skill(body=f"Also [that](old.md).\n{OLD}")})) == [f"{KNOTS}:5"]


def test_another_defect_in_the_place_of_a_known_one_is_new(adopted):
    assert new_places(adopted.write({KNOTS: skill(body=OLD.replace("old.md", "new.md"))})) == [f"{KNOTS}:5"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (("It has 1,200 lines.", "one"), ("It has 998 lines.", "two")),
        (("`a` is gone.", "same"), ("There is no `a`.", "same")),
    ],
)
def test_entries_survive_changed_counts_and_reworded_messages(old, new):
    assert unmatched([BaselineEntry("p", "r", "error", *new)], [BaselineEntry("p", "r", "error", *old)]) == ([], [])


def test_a_number_in_a_quoted_value_matters():
    current, known = ([BaselineEntry("p", "r", "error", f"`step-{n}.md` is gone.", "same")] for n in (1, 2))
    assert unmatched(current, known) == ([0], [0])


def test_stale_entries_are_reported_and_pruned_without_adding_any(adopted):
    adopted.write({KNOTS: skill(), SAILS: "\ufeff" + skill("sails", f"{OLD}[x](new.md)\n")})
    told = "The baseline has 1 stale entry; run `skill-lint baseline --prune`."
    assert f"{told}\n  {KNOTS}: links/missing-file: " in adopted.run().stdout
    assert told in adopted.run("--format", "json").stderr
    assert adopted.run("baseline", "--prune").stdout == f"{FILE} has 2 findings: 0 added, 1 removed.\n"
    assert "stale" not in adopted.run().stdout
    assert new_places(adopted) == [f"{SAILS}:6"]


def test_the_entries_of_a_deleted_file_are_stale(adopted):
    (adopted.root / SAILS).unlink()
    done = adopted.run()
    assert (done.returncode, "2 stale entries" in done.stdout) == (0, True)


@pytest.mark.parametrize("narrowing", [["knots"], ["--select", "file"]])
def test_a_narrow_run_leaves_the_other_entries_alone(adopted, narrowing):
    before = adopted.read(FILE)
    assert "stale" not in adopted.run(*narrowing).stdout
    adopted.run("baseline", *narrowing)
    assert adopted.read(FILE) == before


def test_info_entries_are_not_stale_while_info_is_hidden(repo):
    repo.write({KNOTS: skill(body="http://knots.info\n")}).run("baseline", "--show", "info")
    assert (KNOTS, "links/plain-http") in entries(repo)
    assert "stale" not in repo.run().stdout


def test_the_file_can_be_named_by_a_setting_or_a_flag(repo):
    repo.write({"skill-lint.toml": 'baseline = "ci/known.json"\n', KNOTS: skill(body=OLD)})
    assert "known.json: there is no such baseline file" in repo.run().stderr
    assert repo.run("baseline").stdout.startswith("ci/known.json has 1 finding")
    assert repo.run().returncode == 0
    (repo.root / "ci/known.json").rename(repo.root.parent / "elsewhere.json")
    assert repo.run("--baseline", "../elsewhere.json").returncode == 0


def test_the_setting_cannot_point_outside_the_repository(repo):
    done = repo.write({"skill-lint.toml": 'baseline = "../known.json"\n', KNOTS: skill()}).run("baseline")
    assert (done.returncode, "outside the repository" in done.stderr) == (2, True)
    assert not (repo.root.parent / "known.json").exists()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{\n<<<<<<< HEAD\n"version": 1}', ":2:1: the baseline is not valid JSON"),
        (b"\xff\xff\xff", "not valid JSON"),
        ("[]", "not a baseline"),
        ('{"version": 2}', "version 1, not 2"),
        ('{"version": 1}', "no list of `findings`"),
        ('{"version": 1, "findings": [{"path": 3}]}', "entry 1 needs a string for `path`"),
    ],
)
def test_a_file_that_is_no_baseline_is_explained_and_never_overwritten(repo, content, message):
    before = repo.write({KNOTS: skill(), FILE: content}).read(FILE)
    for done in (repo.run(), repo.run("baseline")):
        assert (done.returncode, message in done.stderr) == (2, True), done.stderr
    assert repo.read(FILE) == before
