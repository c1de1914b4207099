import shutil

import pytest

from support import FIXTURES


@pytest.mark.parametrize(
    ("path", "rule"),
    [("gates.yaml", "gates/invalid-file"), ("tests/scenarios/renamed-flag.scenario.yaml", "scenarios/invalid-file")],
)
def test_a_lint_reports_the_bytes_that_a_test_refuses(repo, path, rule):
    shutil.copytree(FIXTURES / "gated-skill", repo.root, dirs_exist_ok=True)
    (finding,) = repo.write({path: repo.read(path) + b"# caf\xe9\n"}).lint(show="warning")
    assert (finding.location.path, finding.rule, "0xE9" in finding.message) == (path, rule, True)
