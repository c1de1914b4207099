"""What users stored with a release opens, whole, in this one.

`fixtures/released/` keeps the files of each format version as the release that had it wrote or accepted them. Never
edit them: add a folder for a new version.
"""

import json

import pytest

from support import FIXTURES, run

pytestmark = pytest.mark.parametrize("stored", sorted((FIXTURES / "released").iterdir()), ids=lambda path: path.name)


def findings(stored, *flags):
    done = run(stored, "--format", "json", *flags)
    assert done.stderr == ""
    return {(finding["rule"], finding["severity"]) for finding in json.loads(done.stdout)["findings"]}


def test_the_settings_apply_and_the_baseline_hides_all_that_it_hid(stored):
    entries = json.loads((stored / "skill-lint-baseline.json").read_bytes())["findings"]
    assert findings(stored, "--no-baseline") >= {(entry["rule"], entry["severity"]) for entry in entries}
    assert findings(stored) == set()


def test_the_scenarios_pass_their_gates(stored):
    done = run(stored, "test", "--mutate")
    assert done.returncode == 0, done.stdout + done.stderr
