import csv
import re
import subprocess
import sys

import pytest

from support import PROJECT, Repo, git, skill

BENCHMARKS = PROJECT / "benchmarks"


def test_only_a_finding_at_the_defect_that_the_fix_removes_counts(tmp_path):
    clone = Repo(tmp_path / "clones/mara+knots")
    link, gap = "[Bends](bends.md)\n", "Tie it.\n\n" * 10
    rows = ["repo\tcommit\tpath\tlines\tkind\twhat\talso"]

    def fix(kind, lines, before, after, also=""):
        clone.write({"skills/knots/SKILL.md": skill(body=before), "skills/knots/notes.md": "# Notes\n"}).commit()
        commit = git(clone.write(after).commit().root, "rev-parse", "HEAD").strip()
        path = "README.md" if also else "skills/knots/SKILL.md"
        rows.append(f"mara/knots\t{commit}\t{path}\t{lines}\t{kind}\tA dead link.\t{also}".rstrip())

    mended = {"skills/knots/SKILL.md": skill(body=gap)}
    fix("mended", "5", link + gap, mended)
    fix("other-place", "*", link + gap, mended, also="skills/knots")
    fix("far", "20-22", link + gap, mended)
    fix("moved", "5", link + gap, {"skills/knots/SKILL.md": skill(body=gap + link)})
    fix("moved-to-a-file", "5", link + gap, {**mended, "skills/knots/notes.md": link})
    (tmp_path / "table.tsv").write_text("\n".join(rows), encoding="utf-8")
    state = git(clone.root, "reflog"), git(clone.root, "status")

    command = [sys.executable, BENCHMARKS / "history.py", "table.tsv", "clones", "--select=links/missing-file"]
    output = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=True).stdout

    assert re.findall(r"(?m)^missed (\S+):", output) == ["far", "moved", "moved-to-a-file"]
    assert "| All | 5 | 2 (40%, 12% to 77%) |" in output
    assert (git(clone.root, "reflog"), git(clone.root, "status")) == state


@pytest.mark.parametrize("name", ["history.tsv", "history_aside.tsv"])
def test_a_table_names_each_commit_once_and_in_full(name):
    with (BENCHMARKS / name).open(encoding="utf-8", newline="") as table:
        rows = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))
    assert len({row["commit"] for row in rows}) == len(rows) > 0
    assert all(re.fullmatch(r"[0-9a-f]{40} (\*|\d+(-\d+)?)", f"{row['commit']} {row['lines']}") for row in rows)
