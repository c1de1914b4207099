import pytest

from support import skill


class Page:
    """One file with frontmatter. Lines are counted from the start of its body."""

    def __init__(self, repo):
        self.repo = repo

    def found(self, body, *select, path="skills/knots/SKILL.md", settings="", **flags):
        self.repo.write({"skills/knots/SKILL.md": skill(), "skill-lint.toml": settings} | {path: skill(body=body)})
        findings = (f for f in self.repo.lint(*select, **flags) if f.location.path == path)
        return [f"{f.location.line - 4} {f.severity} {f.rule.partition('/')[2]}" for f in findings]

    def assert_fix(self, rule, before, after, safety, path="skills/knots/SKILL.md", **flags):
        """The exact bytes with either line ending, and nothing left to report."""
        for newline in ("\n", "\r\n"):
            old, new = (skill(body=body).replace("\n", newline).encode() for body in (before, after))
            assert self.repo.write({path: old}).after_fix(rule, **flags) == (safety, {path: new})
            assert self.repo.write({path: new}).lint(rule, **flags) == []

    def fixes(self, body, rule):
        return [finding.fix for finding in self.repo.write({"skills/knots/SKILL.md": skill(body=body)}).lint(rule)]


@pytest.fixture
def page(repo):
    return Page(repo)
