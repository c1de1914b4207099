"""A kind of file is one module: declaring it brings the shared checks, suppression and the count of files."""

import pytest

from skill_lint import kinds
from skill_lint.kinds.table import all_kinds
from support import skill

TRIAL_MODULE = """
from skill_lint.kinds.kind import FileKind
from skill_lint.syntax.files import Json, Markdown, PlainText

KINDS = [
    FileKind("tide table", lambda repository: repository.listing.ending(".tides.json"), Json),
    FileKind("log book", lambda repository: repository.listing.ending(".logbook"), Markdown),
    FileKind("chart", lambda repository: repository.listing.ending(".chart"), PlainText),
]
"""
CONFLICT = "<<<<<<< ours\none\n=======\ntwo\n>>>>>>> theirs\n"


@pytest.fixture(autouse=True)
def _with_a_trial_module(monkeypatch, tmp_path):
    (tmp_path / "trial.py").write_text(TRIAL_MODULE, encoding="utf-8")
    monkeypatch.setattr(kinds, "__path__", [*kinds.__path__, str(tmp_path)])
    all_kinds.cache_clear()
    yield
    all_kinds.cache_clear()


@pytest.mark.parametrize(
    ("path", "content", "expected"),
    [
        ("a.tides.json", '{"high": 1,}', ["1:11 error registry/invalid-syntax"]),
        ("a.tides.json", '\ufeff{"high": 1}', ["1:1 warning registry/byte-order-mark"]),
        ("a.tides.json", b'{"high": "\xff"}', ["1:11 error file/not-utf8"]),
        ("a.tides.json", CONFLICT, ["1:1 error file/merge-conflict"]),
        ("a.logbook", CONFLICT, ["1:1 error file/merge-conflict"]),
        ("a.logbook", f"```\n{CONFLICT}```\n", []),
        ("a.logbook", f"<!-- skill-lint: disable-file file/merge-conflict -->\n\n{CONFLICT}", []),
        ("a.chart", CONFLICT, ["1:1 error file/merge-conflict"]),
        ("a.chart", f"# skill-lint: disable-next-line file/merge-conflict\n{CONFLICT}", []),
    ],
)
def test_a_new_kind_has_the_shared_checks(repo, path, content, expected):
    repo.write({"skills/knots/SKILL.md": skill(), path: content})
    assert repo.places("file", "registry") == [f"{path}:{place}" for place in expected]
    assert repo.outcome().files == 2
