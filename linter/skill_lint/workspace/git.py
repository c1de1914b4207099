"""Ask git, without letting a repository's configuration start a program."""

import os
import subprocess
from pathlib import Path

_INERT = ("-c", "core.fsmonitor=false", "-c", f"core.hooksPath={os.devnull}", "-c", "protocol.allow=never")
# Further back, a rename costs more to find than it is likely to explain.
_MOST_COMMITS = 500
_RENAMES = ("-z", "--find-renames", "--diff-filter=R", "--name-status", "--relative", "--no-ext-diff", "--no-textconv")


def run_git(folder: Path, *arguments: str, stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    """A missing git is reported like a failed command, with the reason on stderr."""
    command = ["git", "-C", str(folder), *_INERT, *arguments]
    # A hook is given paths such as GIT_INDEX_FILE relative to where it was started.
    located = ("GIT_INDEX_FILE", "GIT_DIR", "GIT_WORK_TREE")
    environment = {name: os.path.abspath(value) if name in located else value for name, value in os.environ.items()}
    if "GIT_DIR" in environment:
        environment.setdefault("GIT_WORK_TREE", os.getcwd())
    environment |= {"GIT_OPTIONAL_LOCKS": "0", "GIT_NO_LAZY_FETCH": "1", "LC_ALL": "C"}
    try:
        return subprocess.run(command, input=stdin, capture_output=True, env=environment, check=False)
    except OSError as error:
        return subprocess.CompletedProcess(command, 127, b"", f"git could not be started: {error.strerror}".encode())


def list_files(folder: Path, *options: str) -> frozenset[str] | None:
    """What `git ls-files` prints, relative to `folder`; None where git cannot tell."""
    done = run_git(folder, "ls-files", "-z", *options)
    if done.returncode:
        return None
    return frozenset(os.fsdecode(path).rstrip("/") for path in done.stdout.split(b"\0") if path)


def revision(folder: Path) -> str:
    """The last commit and the renames that are staged on it. Empty where there is no commit."""
    head = run_git(folder, "rev-parse", "--verify", "--quiet", "HEAD").stdout
    return os.fsdecode(head and head + run_git(folder, "diff-index", "--cached", *_RENAMES, "HEAD").stdout)


def known_renames(folder: Path, state: str) -> dict[str, str]:
    """By each earlier path below `folder`, where the file went last. `state` comes from `revision`."""
    head, _, staged = state.partition("\n")
    commits = run_git(folder, "rev-list", "--no-merges", f"--max-count={_MOST_COMMITS}", "--reverse", head).stdout
    output = run_git(folder, "diff-tree", "--stdin", "-r", "--no-commit-id", *_RENAMES, stdin=commits).stdout
    fields = (os.fsdecode(output) + staged).split("\0")
    last: dict[str, str] = {}
    for old, new in reversed(list(zip(fields[1::3], fields[2::3], strict=False))):
        last.setdefault(old, last.get(new, new))
    return {old: new for old, new in last.items() if old != new}
