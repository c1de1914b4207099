"""benchmarks/ecosystem.py, on tiny local repositories."""

import shlex
import subprocess
import sys

import pytest

from support import COMMAND, PROJECT, Repo, git, skill

HEADER = "repository\tpath\tline\trule\tseverity\tlabel\treason\n"
RULE = "file/not-utf8"


def ecosystem(folder, *arguments):
    command = [sys.executable, "-X", "utf8", PROJECT / "benchmarks/ecosystem.py", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)


def publish(folder, name, files):
    """The table's row for a repository that has moved on since its commit."""
    root = folder / "hub" / name
    root.mkdir(parents=True)
    Repo(root).write(files)
    git(root, "init")
    git(root, "add", ".")
    git(root, "commit", "-m", "Add")
    commit = git(root, "rev-parse", "HEAD").strip()
    git(root, "rm", "-r", ".")
    git(root, "commit", "-m", "Remove")
    return f"{name}\t{commit}\tcollection\ten\ttuning\n"


@pytest.fixture(scope="module")
def field(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ecosystem")
    broken = {f"skills/{name}/SKILL.md": skill(name).encode() + b"Caf\xe9 rope.\n" for name in ("a", "b", "c")}
    broken["skills/d/SKILL.md"] = skill("d", "# Knots\n\nPick one.\n\n### Bends\n\nJoin two ropes.\n")
    rows = [publish(folder, "mara/knots", broken), publish(folder, "mara/empty", {"README.md": "# Empty\n"})]
    gone = f"mara/gone\t{'1' * 40}\tsingle\ten\taside\n"
    Repo(folder).write({"list.tsv": "".join(["repository\tcommit\tcategory\tlanguage\tset\n", gone, *rows])})
    assert clone(folder).returncode == 0
    assert lint(folder, "new.json", f"{RULE},sections/skipped-level").returncode == 0
    return folder


def clone(folder, *arguments):
    hub = (folder / "hub").as_uri()
    return ecosystem(folder, "clone", "clones", "--repositories", "list.tsv", "--base-url", hub, *arguments)


def lint(folder, results, rules, *arguments):
    command = shlex.join([COMMAND, "--jobs", "1", "--select", rules])
    return ecosystem(folder, "lint", "clones", results, "--repositories", "list.tsv", "--command", command, *arguments)


def test_a_repository_that_has_gone_is_named_and_leaves_nothing_to_lint(field):
    done = clone(field, "--set", "all")
    assert (done.returncode, done.stdout) == (1, "")
    assert "Could not clone mara/gone" in done.stderr
    assert list((field / "clones/aside").iterdir()) == []
    assert "mara+gone is not a clone at 1111" in lint(field, "aside.json", RULE, "--set", "aside").stderr


def test_the_summary_counts_findings_at_the_fixed_commit_and_names_failed_runs(field):
    summary = ecosystem(field, "summary", "new.json").stdout
    assert "2 repositories: 1 exit 1, 1 exit 2\nNo report on mara/empty (exit 2)" in summary
    assert "Lines of the text report" in summary
    assert f"| error | `{RULE}` | 3 | 1 | 0.0% |" in summary


def test_the_diff_shows_what_appears_and_what_vanishes(field):
    lint(field, "old.json", RULE, "--only", "*/knots")
    change = "mara/knots/skills/d/SKILL.md:9 warning sections/skipped-level"
    forward, back = (ecosystem(field, "diff", *pair) for pair in (("old.json", "new.json"), ("new.json", "old.json")))
    assert f"+ {change}" in forward.stdout
    assert f"- {change}" in back.stdout
    assert "1 changes in the 1 repositories" in forward.stdout


def test_the_sample_is_capped_and_its_labels_give_the_precision(field):
    Repo(field).write({"labels.tsv": HEADER})
    ecosystem(field, "sample", "clones", "new.json", "sample.txt", "--labels", "labels.tsv")
    text = (field / "sample.txt").read_text(encoding="utf-8")
    assert ">    9 ### Bends" in text
    first, second, heading = (line[3:] for line in text.splitlines() if line.startswith("== "))

    def precision(*rows):
        Repo(field).write({"labels.tsv": HEADER + "".join(f"{row}\tA reason.\n" for row in rows)})
        return ecosystem(field, "precision", "new.json", "--labels", "labels.tsv")

    partial = precision(f"{first}\treal", f"{heading}\topinion")
    assert (partial.returncode, partial.stderr.splitlines()[1:]) == (1, [second])
    silenced = f"mara/knots\tother.md\t1\t{RULE}\terror\treal"
    whole = precision(f"{first}\treal", f"{second}\tfalse", f"{heading}\topinion", silenced)
    assert whole.returncode == 0
    assert "| error | 2 | 1 | 0 | 1 | 50.0% | 9.5% to 90.5% |\n| warning | 0 |" in whole.stdout
    assert "| sections/skipped-level | 1 | 0 | 1 | 0 | 0.0% | 0.0% to 79.3% |" in whole.stdout
    assert "1 of the 2 findings labelled real" in whole.stdout
    assert "needs one label" in precision(f"{first}\treal", f"{first}\tfalse").stderr
