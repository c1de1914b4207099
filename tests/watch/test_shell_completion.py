import shutil
import subprocess
from pathlib import Path

import pytest

from support import COMMAND

BASH = shutil.which("bash")
SCRIPT = """
PATH=$1:$PATH; shift
compopt() { :; }
eval "$(_SKILL_LINT_COMPLETE=bash_source skill-lint)"
COMP_WORDS=(skill-lint "$@"); COMP_CWORD=$#
_skill_lint_completion skill-lint
echo "${COMPREPLY[@]}"
"""


@pytest.mark.skipif(BASH is None, reason="needs bash")
@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ([""], "check"),
        (["ser"], "server"),
        (["--sel"], "--select"),
        (["explain", "file/by"], "file/byte-order-mark"),
        (["--select", "lin"], "links"),
        (["check", "--ignore", "links,file/by"], "links,file/byte-order-mark"),
        (["--select", "house/"], "house/tone"),
    ],
)
def test_bash_completes(repo, words, expected):
    repo.write({"skill-lint.toml": "[house-rules.tone]\nforbid = 'x'\nmessage = 'No.'\n"})
    command = [BASH, "-c", SCRIPT, "bash", Path(COMMAND).parent, *words]
    done = subprocess.run(command, cwd=repo.root, capture_output=True, text=True, check=True)
    assert expected in done.stdout.split()


@pytest.mark.parametrize("shell", ["zsh", "fish"])
def test_other_shells_get_a_script(repo, shell):
    done = repo.run(env={"_SKILL_LINT_COMPLETE": f"{shell}_source"})
    assert (done.returncode, f"{shell}_complete" in done.stdout) == (0, True)
