"""`--fix`, `--unsafe-fixes` and `--diff`, through the installed command."""

import json
import os
import subprocess

import pytest

from support import COMMAND, git, skill

BOM = "\ufeff"
KNOTS = "knots/SKILL.md"
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX modes, symlinks, limits or file names")


def patch_of(folder, *arguments, env=None):
    command = [COMMAND, "--diff", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, env={**os.environ, **(env or {})}, check=False)


def apply(folder, patch):
    subprocess.run(["git", "-c", "core.autocrlf=false", "apply"], cwd=folder, input=patch, check=True)


def test_the_report_says_what_was_fixed_and_what_is_left(repo):
    repo.write({KNOTS: BOM + skill(body="See [this](gone.md).\n")})
    assert "1 can be fixed with --fix." in repo.run().stdout
    done = repo.run("--fix")
    assert done.returncode == 1
    assert done.stdout.startswith("Fixed knots/SKILL.md: Remove the byte order mark [file/byte-order-mark]\n")
    assert "error[links/missing-file]" in done.stdout
    assert "1 error.\nFixed 1 finding in 1 file.\n" in done.stdout
    assert repo.read(KNOTS).decode() == skill(body="See [this](gone.md).\n")


def test_a_second_run_finds_nothing_to_do(repo):
    repo.write({KNOTS: BOM + skill()})
    assert [repo.report("--fix")["summary"]["fixed"] for _ in range(2)] == [1, 0]


def test_unsafe_fixes_are_applied_only_when_asked_for(repo):
    before = skill(body="# Knots\n\n### Hitches\n\nText.\n")
    repo.write({KNOTS: before})
    assert "--fix --unsafe-fixes" in repo.run("--fix").stdout
    assert repo.run("--unsafe-fixes").returncode == 2
    assert repo.read(KNOTS).decode() == before
    repo.run("--fix", "--unsafe-fixes")
    assert repo.read(KNOTS).decode() == before.replace("###", "##")


def test_only_the_paths_given_are_fixed(repo):
    repo.write({"skill-lint.toml": "", KNOTS: BOM + skill(), "sails/SKILL.md": BOM + skill("sails")})
    repo.run("--fix", "sails")
    assert [repo.read(path)[:3] for path in (KNOTS, "sails/SKILL.md")] == [BOM.encode(), b"---"]


def test_a_finding_in_the_baseline_is_not_fixed(repo):
    repo.write({KNOTS: BOM + skill()}).run("baseline")
    assert repo.report("--fix")["summary"]["fixed"] == 0
    assert repo.report("--fix", "--no-baseline")["summary"]["fixed"] == 1


@posix_only
def test_a_symlink_stays_a_symlink_and_its_file_keeps_the_mode(repo):
    repo.write({"store/knots.txt": BOM + skill(), "knots/notes.txt": ""})
    (repo.root / "store/knots.txt").chmod(0o750)
    (repo.root / KNOTS).symlink_to("../store/knots.txt")
    assert repo.run("--fix").returncode == 0
    assert (repo.root / KNOTS).is_symlink()
    assert repo.read("store/knots.txt").decode() == skill()
    assert (repo.root / "store/knots.txt").stat().st_mode & 0o777 == 0o750


@posix_only
def test_nothing_outside_the_root_is_written(repo):
    repo.write({"../outside/SKILL.md": BOM + skill(), "sails/SKILL.md": skill("sails"), "knots/notes.txt": ""})
    (repo.root / KNOTS).symlink_to("../../outside/SKILL.md")
    (repo.root / "linked").symlink_to("../outside")
    repo.run("--fix")
    assert repo.read("../outside/SKILL.md").decode() == BOM + skill()


def test_a_read_only_file_is_left_and_still_reported(repo):
    repo.write({KNOTS: BOM + skill(), "sails/SKILL.md": BOM + skill("sails")})
    (repo.root / KNOTS).chmod(0o444)
    done = repo.run("--fix", "--select", "file", "--format", "json")
    report = json.loads(done.stdout)
    assert (done.returncode, report["summary"]["fixed"]) == (2, 1)
    assert "knots/SKILL.md is read-only" in done.stderr
    assert [finding["path"] for finding in report["findings"]] == [KNOTS]


@posix_only
def test_a_write_that_the_system_cuts_short_leaves_the_old_file(repo):
    import resource

    before = BOM + skill(body="Some words.\n" * 200)
    repo.write({KNOTS: before})
    done = subprocess.run(
        [COMMAND, "--fix", "--no-cache"],
        cwd=repo.root,
        capture_output=True,
        text=True,
        env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        check=False,
    )
    assert (done.returncode, repo.read(KNOTS).decode()) == (2, before)
    assert "knots/SKILL.md not fixed: writing failed (file too large)." in done.stderr
    assert os.listdir(repo.root / "knots") == ["SKILL.md"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("folder", ["knots", "two words/é", pytest.param('a"b\\c\n', marks=posix_only)])
def test_the_patch_does_what_fix_does_and_writes_nothing(repo, folder, newline, encoding):
    path = f"{folder}/knots/SKILL.md"
    before = skill(body="# Knots\n\n\f\u2028é\n\n### Hitches").replace("\n", newline).encode(encoding)
    repo.write({path: before})
    done = patch_of(repo.root, "--unsafe-fixes")
    assert (done.returncode, repo.read(path)) == (1, before)
    apply(repo.root, done.stdout)
    patched = repo.read(path)
    repo.write({path: before}).run("--fix", "--unsafe-fixes")
    assert before != patched == repo.read(path)


def test_a_patch_of_a_long_file_holds_only_the_changed_lines(repo):
    body = "## B\n" + "".join(f"\n{n}\n\n[{n}](#b{'' if n % 3 else '-'})\n" for n in range(600))
    patch = patch_of(repo.write({KNOTS: skill(body=body)}).root).stdout
    assert patch.count(b"\n-") == patch.count(b"\n+") == 1 + 200
    apply(repo.root, patch)
    assert repo.read(KNOTS).decode() == skill(body=body.replace("#b-", "#b"))


def test_a_patch_made_in_a_subfolder_applies_there(repo):
    repo.write({"pack/skill-lint.toml": "", f"pack/{KNOTS}": BOM + skill()}).commit()
    apply(repo.root / "pack", patch_of(repo.root / "pack").stdout)
    assert git(repo.root, "status", "--short") == f" M pack/{KNOTS}\n"


def test_without_a_fix_there_is_no_patch(repo):
    repo.write({KNOTS: skill(body="See [this](gone.md).\n")})
    done = patch_of(repo.root)
    assert (done.returncode, done.stdout) == (0, b"")
    assert b"1 finding left" in done.stderr


def test_inside_actions_a_patch_cannot_give_commands_and_still_applies(repo):
    text = "---\nname: knots\ndescription: >\n  ::error::Ties knots ##[error]\n---\n"
    repo.write({KNOTS: BOM + text})
    patch = patch_of(repo.root, env={"GITHUB_ACTIONS": "true"}).stdout
    first, *_, last = patch.decode().splitlines()
    assert first == f"::stop-commands::{last.strip(':')}"
    apply(repo.root, patch)
    assert repo.read(KNOTS).decode() == text


def test_a_fix_under_select_is_withheld_if_another_rule_would_object(repo):
    text = skill(description="Mends knot #7 with <rope>. Use when tying.")
    narrowed = ("--fix", "--target", "claude-upload", "--select", "frontmatter/comment-cuts-value")
    assert "it would cause hosts/angle-bracket" in repo.write({KNOTS: text}).run(*narrowed).stderr
    assert repo.read(KNOTS).decode() == text
    repo.write({"skill-lint.toml": 'ignore = ["hosts/angle-bracket"]\n'}).run(*narrowed)
    assert b'description: "Mends knot #7' in repo.read(KNOTS)


def test_a_fix_under_a_path_is_withheld_if_it_would_break_a_link_elsewhere(repo):
    text = skill(body="# Knots\n\nAlways dress the knot before you load it.\n---\n\nText.\n")
    link = "[Dress it](../knots/SKILL.md#always-dress-the-knot-before-you-load-it)\n"
    repo.write({KNOTS: text, "sails/SKILL.md": skill("sails", link, description="Trims sails.")}).commit()
    assert " in sails/SKILL.md." in repo.run("--fix", "knots").stderr
    assert repo.read(KNOTS).decode() == text
    repo.write({"sails/SKILL.md": skill("sails", description="Trims sails.")}).run("--fix", "knots")
    assert repo.read(KNOTS).decode() == text.replace("it.\n---", "it.\n\n---")


def test_an_empty_patch_is_said_plainly(repo):
    done = repo.write({KNOTS: skill()}).run("--diff")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "skill-lint: would fix nothing; 0 findings left.\n")
