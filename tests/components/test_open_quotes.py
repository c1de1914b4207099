"""A hook's open quote, judged against Bash itself."""

import json
import shutil
import subprocess

import pytest


@pytest.mark.parametrize(
    ("command", "is_open"),
    [
        ("echo 'the rope's end'", True),
        ("echo 'the rope\\'s end'", True),
        ('echo "slack', True),
        ("n=${f##*/}; echo $# 'the rope's end'", True),
        ("echo 'the rope'\\''s end'", False),
        ("echo $'the rope\\'s end'", False),
        ("echo done # the rope's end", False),
        ("cat <<END\nthe rope's end\nEND", False),
        ('echo "$(echo "the rope\'s end")"', False),
    ],
)
def test_an_open_quote(repo, command, is_open):
    hooks = {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": command}]}]}}
    assert len(repo.write({".claude/settings.json": json.dumps(hooks)}).lint("hooks/unclosed-quote")) == is_open
    if not (bash := shutil.which("bash")):
        pytest.skip("Bash is not installed")
    assert bool(subprocess.run([bash, "-nc", command], capture_output=True, check=False).returncode) == is_open
