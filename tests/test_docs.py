"""The manual is checked against the product."""

import re
import runpy
import shlex
import shutil

import pytest

from skill_lint.syntax.markdown import parse_markdown
from skill_lint.text.source import Source
from support import FIXTURES, PROJECT, run, skill

DOCS = PROJECT / "docs"
PAGES = [PROJECT / "README.md", *sorted(DOCS.glob("*.md"))]


def blocks(*languages):
    found = []
    for page in PAGES:
        document = parse_markdown(Source.decode(page.name, page.read_bytes()))
        for fence in document.fences:
            if fence.language in languages:
                place = f"{page.name}:{document.source.line_of(fence.span.start)}"
                found.append(pytest.param(document.source.slice(fence.content), id=place))
    return found


def test_the_generated_pages_are_up_to_date():
    generated = runpy.run_path(str(DOCS / "generate.py"))["pages"]()
    written = [*DOCS.glob("rules/*"), DOCS / "rules.md", DOCS / "settings-reference.md"]
    actual = {path.relative_to(DOCS).as_posix(): path.read_text(encoding="utf-8") for path in written}
    assert actual == generated, "run `python docs/generate.py`"


def test_the_readme_lists_every_page():
    readme = (PROJECT / "README.md").read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_links_and_anchors_resolve(repo):
    for name in ("docs", "rules", "schemas", "benchmarks", "examples", "fixtures"):
        shutil.copytree(PROJECT / name, repo.root / name, ignore=shutil.ignore_patterns("__pycache__"))
    repo.write({name: (PROJECT / name).read_bytes() for name in ("README.md", "LICENSE", "action.yml")})
    outcome = repo.write({"SKILL.md": skill()}).outcome("links", include=["/README.md", "/docs/"])
    assert outcome.files > len(PAGES)
    assert [finding for finding in outcome.findings if finding.rule != "links/missing-bundled-file"] == []


@pytest.mark.parametrize("session", blocks("console"))
def test_a_session_prints_what_is_shown(session, repo):
    """Sessions start in a copy of the checkout. In their output, `...` stands for any text."""
    folder = repo.root
    shutil.copytree(FIXTURES, folder / "fixtures")
    steps = re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", session)
    assert steps
    for command, shown in steps:
        program, *arguments = shlex.split(command, comments=True)
        if program == "cd":
            folder = folder / arguments[0]
            continue
        assert program == "skill-lint"
        done = run(folder, *arguments)
        expected = r"(?s:.*?)".join(re.escape(part.strip()) for part in shown.split("..."))
        assert re.fullmatch(expected, (done.stdout + done.stderr).strip()), done.stdout + done.stderr


@pytest.mark.parametrize("script", blocks("sh", "bash"))
def test_a_command_line_is_accepted(script, repo):
    for line in re.findall(r"(?m)^skill-lint ([^|<>\n]*)", script.replace("\\\n", " ")):
        # --help stops the command after its options have been parsed.
        done = repo.run(*shlex.split(line, comments=True), "--help")
        assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("settings", [b for b in blocks("toml") if "language-server" not in b.values[0]])
def test_settings_are_valid(settings, repo):
    done = repo.write({"skill-lint.toml": settings}).run("rules")
    assert (done.returncode, done.stderr) == (0, "")
