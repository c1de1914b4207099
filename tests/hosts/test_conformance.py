"""skill-lint against the recorded answers of the real hosts. No host is run."""

import sys

import pytest
from benchmarks.conformance.agreement import compare_plugins, compare_skills
from benchmarks.conformance.sandbox import PACKAGES
from benchmarks.conformance.table import HEAD, all_probes, read_table

from skill_lint_schemas import load

PROBES = all_probes()
RECORDED_HEAD, TABLE = read_table()
needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="the answers need symlinks and exact-case paths")
# The probes on which skill-lint is known to disagree with some host.
KNOWN = {
    *("description-comma", "hint-comma", "nested-comma", "keys-merge"),
    *("keys-list-key", "file-mark-twice", "name-long", "installation-2", "later-conflict", "later-node-modules"),
    *(f"later-description-{name}" for name in ("link", "octal", "single-then-colon", "zero-width")),
    *("later-huge-number", "later-metadata-short-twice", "later-github-address"),
    *("later-site-both", "later-server-null", "last-entry-skills-up", "prose-unclosed-rule"),
    *(f"mixed-{name}" for name in ("long-key", "tag-int", "number-keys", "flow-two-commas", "block-tab-inside")),
    *("mixed-merge-text", "release-servers-hooks-file"),
    *("mixed-dependency-range", "mixed-lone-surrogate", "author-servers-broken", "field-portable-author-list"),
}


def assert_agreement(comparisons):
    wrong = [each for each in comparisons if not each.agrees]
    assert [
        (each.view, each.probe.name, each.answer, each.said) for each in wrong if each.probe.name not in KNOWN
    ] == []


def test_each_probe_has_an_answer_from_the_pinned_versions():
    assert sorted(probe.id for probe in PROBES) == list(TABLE)
    assert RECORDED_HEAD == HEAD
    observed = {host: facts["observed"] for host, facts in load("hosts.json")["hosts"].items() if "observed" in facts}
    assert observed == {host: package.version for host, package in PACKAGES.items()}


@needs_linux
@pytest.mark.parametrize("host", PACKAGES)
def test_skills(host, tmp_path):
    assert_agreement(compare_skills(host, PROBES, TABLE, tmp_path.resolve()))


@needs_linux
@pytest.mark.parametrize("kind", sorted({probe.kind for probe in PROBES} - {"skill"}))
def test_plugins(kind, tmp_path):
    assert_agreement(compare_plugins(kind, PROBES, TABLE, tmp_path.resolve()))
