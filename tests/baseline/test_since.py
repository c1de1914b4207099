import os

import pytest

from support import Repo, git, run, skill

KNOTS = "skills/knots/SKILL.md"
BODY = "# Knots\n\nSee [the old page](old.md).\n\nRead [the hitches](hitches.md).\n"
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs symlinks or a shell")


@pytest.fixture
def branch(repo):
    repo.write({KNOTS: skill(body=BODY), "skills/knots/hitches.md": "# Hitches\n\nSee [more](more.md) on them.\n"})
    git(repo.commit().root, "switch", "--create", "topic")
    return repo


def news(repo, *arguments):
    findings = repo.report("--since", "main", *arguments)["findings"]
    return [f"{finding['path']}:{finding['line']} {finding['rule']}" for finding in findings]


def test_only_new_findings_are_reported_whether_committed_or_not(branch):
    done = branch.run("--since", "main")
    assert (done.returncode, "2 known findings not shown" in done.stdout) == (0, True)
    branch.write({KNOTS: skill(body=f"[new](new.md)\n\n{BODY}")})
    assert news(branch) == news(branch.commit()) == [f"{KNOTS}:5 links/missing-file"]


def test_a_deletion_is_reported_in_the_untouched_file_that_it_breaks(branch):
    git(branch.root, "rm", "skills/knots/hitches.md")
    assert news(branch) == [f"{KNOTS}:9 links/missing-file"]


def test_the_merge_base_counts_and_not_the_tip(branch):
    git(branch.root, "switch", "main")
    git(branch.write({KNOTS: skill()}).commit().root, "switch", "topic")
    assert news(branch) == []


@pytest.mark.parametrize("is_committed", [False, True])
@pytest.mark.parametrize("paths", [[], ["pack"]])
def test_findings_move_with_their_files(branch, is_committed, paths):
    (branch.root / "skills").rename(branch.root / "pack")
    branch.write({"pack/knots/SKILL.md": skill(body=f"{BODY}\n[new](new.md)\n")})
    assert news(branch.commit() if is_committed else branch, *paths) == ["pack/knots/SKILL.md:11 links/missing-file"]


def test_files_that_are_all_alike_or_empty_move_too(repo):
    repo.write({f"skills/s{number}/SKILL.md": "[a](gone.md)\n" * (number > 0) for number in range(30)}).commit()
    (repo.root / "skills").rename(repo.root / "pack")
    assert news(repo) == []


def test_a_copy_brings_new_findings(branch):
    branch.write({"skills/knots/copy.md": branch.read("skills/knots/hitches.md")})
    assert news(branch, "--select", "links/missing-file") == ["skills/knots/copy.md:3 links/missing-file"]


def test_the_root_may_be_a_subfolder_of_the_work_tree(branch):
    inner = Repo(branch.root / "skills").write({"skill-lint.toml": "", "sails/SKILL.md": skill("sails", "[a](a.md)\n")})
    assert news(inner, "--select", "links") == ["sails/SKILL.md:5 links/missing-file"]


def test_a_root_that_the_merge_base_lacks_is_all_new(branch):
    inner = Repo(branch.root / "pack").write({"skill-lint.toml": "", "knots/SKILL.md": skill(body="[a](a.md)\n")})
    assert news(inner) == ["knots/SKILL.md:5 links/missing-file"]


def test_a_submodule_is_compared_with_the_commit_that_the_merge_base_recorded(branch, tmp_path):
    outer = Repo(tmp_path.resolve() / "outer").write({"README.md": ""}).commit()
    git(outer.root, "-c", "protocol.file.allow=always", "submodule", "add", str(branch.root), "vendor")
    assert news(outer.commit()) == []
    outer.write({f"vendor/{KNOTS}": skill(body=f"{BODY}[new](new.md)\n")})
    assert news(outer) == [f"vendor/{KNOTS}:10 links/missing-file"]


@posix_only
def test_symlinks_of_the_merge_base_are_followed(repo):
    repo.write({"store/knots.txt": skill(body=BODY), "knots/notes.txt": ""})
    (repo.root / "knots/SKILL.md").symlink_to("../store/knots.txt")
    assert repo.commit().report()["findings"]
    assert news(repo) == []


def test_the_work_tree_and_the_git_folder_are_left_alone(branch):
    def snapshot():
        return {path: path.is_file() and path.read_bytes() for path in branch.root.rglob("*")}

    git(branch.write({"skills/knots/staged.md": "# Staged\n"}).root, "add", ".")
    branch.write({KNOTS: skill(body=f"{BODY}More.\n")})
    before = snapshot()
    assert news(branch) == []
    assert snapshot() == before


@posix_only
def test_no_filter_or_hook_of_the_repository_runs(branch, tmp_path):
    branch.write({".gitattributes": "* filter=mark diff=mark\n"}).commit()
    mark, script = tmp_path / "ran", branch.root / ".git/hooks/post-checkout"
    branch.write({script: f"#!/bin/sh\ntouch '{mark}'\ncat\n"})
    script.chmod(0o755)
    for key in ("filter.mark.smudge", "filter.mark.clean", "diff.mark.textconv", "core.fsmonitor"):
        git(branch.root, "config", key, str(script))
    branch.write({KNOTS: skill(body=f"{BODY}More.\n")})
    assert branch.run("--since", "HEAD").returncode == 0
    assert not mark.exists()


def test_only_new_findings_are_fixed(repo):
    repo.write({"knots/SKILL.md": "\ufeff" + skill()}).commit().write({"sails/SKILL.md": "\ufeff" + skill("sails")})
    repo.run("--fix", "--since", "main")
    assert [repo.read(f"{name}/SKILL.md")[:3] for name in ("knots", "sails")] == [b"\xef\xbb\xbf", b"---"]


@pytest.mark.parametrize(
    ("ref", "message"), [("mian", "no commit `mian`. Did you mean `main`?"), ("--all", "no commit `--all`")]
)
def test_an_unknown_ref_is_explained(branch, ref, message):
    done = branch.run(f"--since={ref}")
    assert (done.returncode, message in done.stderr) == (2, True), done.stderr


@pytest.mark.parametrize("ref", ["origin/main", "HEAD~1"])
def test_a_shallow_clone_is_explained(branch, tmp_path, ref):
    git(tmp_path, "clone", "--depth=1", "--no-single-branch", branch.commit().root.as_uri(), "shallow")
    done = run(tmp_path / "shallow", "--since", ref)
    assert (done.returncode, "shallow clone: run `git fetch --unshallow`" in done.stderr) == (2, True), done.stderr


def test_a_partial_clone_is_explained_and_nothing_is_fetched(branch, tmp_path):
    git(branch.write({KNOTS: skill()}).commit().root, "config", "uploadpack.allowFilter", "true")
    git(tmp_path, "clone", "--filter=blob:none", branch.root.as_uri(), "partial")
    done = run(tmp_path / "partial", "--since", "origin/main")
    assert (done.returncode, "partial clone" in done.stderr) == (2, True), done.stderr


def test_a_folder_without_history_is_explained(repo):
    assert "--since needs a git repository" in repo.write({KNOTS: skill()}).run("--since", "main").stderr
    git(repo.root, "init")
    assert "has none yet" in repo.run("--since", "main").stderr
