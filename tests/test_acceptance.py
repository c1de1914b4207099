import os
import shlex
import subprocess
import sys

import pytest

from support import COMMAND


@pytest.mark.parametrize("mode", ["cases", "corpus", "fix", "field plugins", "field traps", "field references"])
def test_the_shared_expectations_hold(shared, mode):
    environment = {**os.environ, "SKILL_LINT": shlex.quote(COMMAND)}
    command = [sys.executable, shared / "acceptance.py", *mode.split()]
    done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stdout + done.stderr
