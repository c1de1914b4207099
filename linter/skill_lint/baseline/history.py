"""Find the commit that `--since` compares with."""

from pathlib import Path

from skill_lint.errors import SkillLintError
from skill_lint.text.wording import did_you_mean, quoted
from skill_lint.workspace.git import run_git

_DEEPEN = "This is a shallow clone: run `git fetch --unshallow`, or set `fetch-depth: 0` for actions/checkout."


def merge_base(root: Path, ref: str) -> str:
    probe = run_git(root, "rev-parse", "--is-shallow-repository")
    if probe.returncode:
        raise SkillLintError(f"--since needs a git repository, and {root} gave none: {complaint(probe.stderr)}")
    is_shallow = probe.stdout.strip() == b"true"
    if not _commit(root, "HEAD"):
        raise SkillLintError("--since needs a commit to compare with, and this branch has none yet.")
    commit = _commit(root, ref)
    if not commit:
        names = _answer(root, "for-each-ref", "--format=%(refname:short)").split()
        near = did_you_mean(ref, [f"origin/{ref}"] if f"origin/{ref}" in names else (), 0) or did_you_mean(ref, names)
        advice = f"{near} {_DEEPEN * is_shallow}".strip() or "Check its spelling, or fetch it."
        raise SkillLintError(f"--since: git knows no commit {quoted(ref)}. {advice}")
    base = _answer(root, "merge-base", commit, "HEAD")
    if not base:
        advice = _DEEPEN if is_shallow else "Name the branch that this one started from."
        raise SkillLintError(f"--since: {quoted(ref)} and HEAD have no commit in common here. {advice}")
    return base


def has_history(root: Path) -> bool:
    return _answer(root, "rev-parse", "--is-shallow-repository") == "false" and bool(_commit(root, "HEAD"))


def complaint(stderr: bytes) -> str:
    """The first line of what git said."""
    return stderr.decode(errors="replace").strip().partition("\n")[0].removeprefix("fatal: ").rstrip(".") + "."


def _commit(root: Path, ref: str) -> str:
    if ref.startswith(("-", "^")):
        return ""
    return _answer(root, "rev-parse", "--verify", "--quiet", f"{ref}^{{commit}}")


def _answer(root: Path, *arguments: str) -> str:
    done = run_git(root, *arguments)
    return "" if done.returncode else done.stdout.decode(errors="replace").strip()
