"""What is exported is documented, and what is documented exists."""

import inspect
import re
from importlib import import_module

import pytest

from skill_lint import api
from support import PROJECT

PAGE = (PROJECT / "docs/extending.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("module", ["skill_lint", "skill_lint.api", "skill_lint.executor"])
def test_every_exported_name_is_documented(module):
    documented = re.findall(r"`(?:skill_lint\.)?(\w+)[`(]", PAGE)
    assert set(import_module(module).__all__) - set(documented) == set()


def test_every_documented_attribute_exists():
    table = PAGE.partition("### What a rule reads")[2].partition("###")[0]
    rows = re.findall(r"(?m)^\| `(\w+)` \| (.*?) \|", table)
    assert rows
    for name, cell in rows:
        kind = getattr(api, name)
        own = [each for each in kind.__mro__ if each.__module__.startswith("skill_lint")]
        known = {*dir(kind), *re.findall(r"self\.(\w+)(?::.*)? = ", "".join(map(inspect.getsource, own)))}
        assert set(re.findall(r"`(\w+)", cell)) - known == set(), name


def test_every_documented_signature_is_accepted():
    calls = re.findall(r"`(\w+)\(([^`]*)\)`", PAGE)
    signatures = [(name, re.findall(r"(?:^|, )\*?(\w+)", written)) for name, written in calls if name in api.__all__]
    assert signatures
    for name, written in signatures:
        assert written == [each for each in inspect.signature(getattr(api, name)).parameters if each in written], name
