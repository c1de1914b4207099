"""What the benchmarks share: the command and the peers."""

import os
import shutil
import subprocess
import sysconfig
import venv
from collections.abc import Mapping
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
SKILL_LINT = shutil.which("skill-lint", path=sysconfig.get_path("scripts")) or "skill-lint"
PEERS = {"agnix": "0.59.3", "skillsaw": "0.22.0"}
NO_TELEMETRY = {**os.environ, "AGNIX_TELEMETRY": "0", "DO_NOT_TRACK": "1", "NO_COLOR": "1"}


def write_files(root: Path, files: Mapping[str, str]) -> None:
    for path, text in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(text.encode())


def install_peers() -> dict[str, list[str]]:
    """The peers' commands, from an environment of their own under build/."""
    folder = PROJECT / "build/peers"
    scripts = folder / ("Scripts" if os.name == "nt" else "bin")
    if not scripts.exists():
        venv.create(folder, with_pip=True)
    wanted = [f"{name}=={version}" for name, version in PEERS.items()]
    subprocess.run([scripts / "python", "-m", "pip", "install", "--quiet", *wanted], check=True, capture_output=True)
    # Without this flag skillsaw would run Python files from the linted repository.
    return {"agnix": [str(scripts / "agnix")], "skillsaw": [str(scripts / "skillsaw"), "lint", "--no-custom-rules"]}
