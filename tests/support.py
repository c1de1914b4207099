"""Helpers for building repositories and linting them."""

import json
import os
import shutil
import subprocess
import sysconfig
from pathlib import Path, PurePath

import pytest

from skill_lint.baseline.git_tree import GitTree
from skill_lint.engine.linter import Linter
from skill_lint.engine.project import open_project
from skill_lint.rulebook.catalog import built_in_rules
from skill_lint.workspace.workspace import Workspace

PROJECT = Path(__file__).resolve().parent.parent
FIXTURES = PROJECT / "fixtures"
SHARED = PROJECT.parent / "shared"
COMMAND = shutil.which("skill-lint", path=sysconfig.get_path("scripts"))


def skill(name="knots", body="", extra="", description="Picks a knot for a job. Use when tying rope."):
    """The text of a SKILL.md. `extra` is more frontmatter lines."""
    return f"---\nname: {name}\ndescription: {description}\n{extra}---\n{body}"


def git(folder, *arguments):
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    done = subprocess.run(
        ["git", *identity, *arguments], cwd=folder, capture_output=True, encoding="utf-8", check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def run(folder, *arguments, env=None, stdin=None):
    """Run the installed command."""
    assert COMMAND, "skill-lint is not installed in this environment"
    return subprocess.run(
        [COMMAND, *map(str, arguments)],
        cwd=folder,
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "PYTHONIOENCODING": "utf-8", **(env or {})},
        timeout=300,
        check=False,
    )


def edited(source, edits):
    """A file's text after the edits."""
    text = source.exact
    for edit in sorted(edits, key=lambda edit: edit.span, reverse=True):
        text = text[: edit.span.start] + edit.text + text[edit.span.end :]
    return text


class Repo:
    """A repository in a temporary folder."""

    def __init__(self, root):
        self.root = root

    def write(self, files):
        """Write text or bytes exactly as given, by path. A path as the content makes a symlink."""
        for path, content in files.items():
            target = self.root / path
            target.parent.mkdir(parents=True, exist_ok=True)
            if os.name == "nt" and (isinstance(content, PurePath) or os.path.basename(path).startswith("aux.")):
                pytest.skip("Windows cannot hold this file")
            if isinstance(content, PurePath):
                target.symlink_to(content)
            else:
                target.write_bytes(content if isinstance(content, bytes) else content.encode())
        return self

    def read(self, path):
        return (self.root / path).read_bytes()

    def commit(self):
        if not (self.root / ".git").exists():
            git(self.root, "init", "--initial-branch=main")
        git(self.root, "add", "--all")
        git(self.root, "commit", "--allow-empty", "--message=change")
        return self

    def load(self, **flags):
        """The repository model."""
        return Linter(open_project([self.root], flags=flags)).load()

    def outcome(self, *select, since=None, **flags):
        """Lint in this process, with info findings shown. A crashed rule fails the test.

        A group stands for each of its rules by name, so that those for the strict profile run too.
        """
        select += tuple(rule.id for rule in built_in_rules() if rule.strict_only and rule.group in select)
        flags = {"show": "info", **({"select": select} if select else {}), **flags}
        linter = Linter(open_project([self.root], flags=flags))
        linter.base = since and GitTree(Workspace(self.root), since)
        outcome = linter.lint()
        assert not outcome.crashes
        return outcome

    def lint(self, *select, **flags):
        return list(self.outcome(*select, **flags).findings)

    def places(self, *select, **flags):
        """Each finding as `path:line:column severity rule`."""
        findings = self.lint(*select, **flags)
        return [f"{f.location.path}:{f.location.line}:{f.location.column} {f.severity} {f.rule}" for f in findings]

    def after_fix(self, *select, **flags):
        """The safety of the first finding's fix, and the bytes of each file that it would change."""
        outcome = self.outcome(*select, **flags)
        finding = outcome.findings[0]
        fix, changed = finding.fix, {}
        for path in {edit.path for edit in fix.edits} or {finding.location.path}:
            source = outcome.repository.source(path)
            text = edited(source, [edit for edit in fix.edits if edit.path == path])
            changed[path] = text.encode() if fix.to_utf8 else source.encode(text)
        return fix.safety, changed

    def run(self, *arguments, **options):
        return run(self.root, *arguments, **options)

    def report(self, *arguments):
        """The JSON report of the installed command."""
        done = self.run(*arguments, "--format", "json")
        assert done.returncode in (0, 1), done.stderr
        return json.loads(done.stdout)
