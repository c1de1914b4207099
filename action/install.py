"""Install this copy of skill-lint into an environment of its own, once for each job."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path


def main() -> int:
    source = Path(__file__).resolve().parent.parent
    # A job may use two versions of the action, and each has its own folder.
    home = Path(os.environ["RUNNER_TEMP"]) / f"skill-lint-{hashlib.sha256(bytes(source)).hexdigest()[:12]}"
    python = home / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    mark = home / "installed"
    if not mark.exists():
        venv.create(home, clear=True, symlinks=os.name != "nt", with_pip=True)
        install = [str(python), "-I", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", str(source)]
        if code := subprocess.run(install, cwd=home, check=False).returncode:
            return code
        mark.touch()
    with open(os.environ["GITHUB_OUTPUT"], "a", encoding="utf-8") as outputs:
        outputs.write(f"python={python.as_posix()}\n")
    return 0


if __name__ == "__main__":
    sys.exit(main())
