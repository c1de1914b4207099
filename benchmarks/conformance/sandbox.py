"""Install pinned copies of the hosts, and run them with no network and an empty home. Linux on x64 only."""

import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple


class Package(NamedTuple):
    name: str
    version: str
    program: str


PACKAGES = {
    "claude-code": Package("@anthropic-ai/claude-code", "2.1.358", "@anthropic-ai/claude-code-linux-x64/claude"),
    "codex": Package("@openai/codex", "0.177.4", "@openai/codex-linux-x64/vendor/x86_64-unknown-linux-musl/bin/codex"),
    "copilot": Package("@github/copilot", "1.0.102", "@github/copilot-linux-x64/copilot"),
    "gemini": Package("@google/gemini-cli", "0.72.0", ".bin/gemini"),
    "opencode": Package("opencode-ai", "1.19.5", "opencode-linux-x64-baseline/bin/opencode"),
}


def install(host: str, scratch: Path) -> Path:
    """The host's program, which is installed unless it is there."""
    package = PACKAGES[host]
    folder = scratch / f"{host}-{package.version}"
    program = folder / "node_modules" / package.program
    if not program.exists():
        wanted = f"{package.name}@{package.version}"
        subprocess.run(["npm", "install", "--ignore-scripts", "--no-audit", "--prefix", folder, wanted], check=True)
    return program


class Sandbox:
    """An empty home and an empty git repository, for one host."""

    def __init__(self, program: Path, folder: Path) -> None:
        self._program = program
        self.root = Path(tempfile.mkdtemp(dir=folder))
        self.home, self.project = self.root / "home", self.root / "project"
        self.home.mkdir()
        subprocess.run(["git", "init", "--quiet", self.project], check=True)

    def fresh(self) -> "Sandbox":
        return Sandbox(self._program, self.root)

    def command(self, *arguments: str | Path) -> list[str]:
        node = Path(shutil.which("node") or "/usr/bin/node").parent
        isolation = ["unshare", "--map-root-user", "--net", "env", "-i", f"HOME={self.home}"]
        return [*isolation, f"PATH={node}:/usr/bin:/bin", str(self._program), *map(str, arguments)]

    def run(self, *arguments: str | Path, stdin: str = "") -> tuple[int, str, str]:
        """The exit code, stdout and stderr. Both go through files, since some hosts exit before a pipe is drained."""
        out, err = self.root / "stdout", self.root / "stderr"
        with out.open("wb") as stdout, err.open("wb") as stderr:
            done = subprocess.run(
                self.command(*arguments),
                cwd=self.project,
                input=stdin.encode(),
                stdout=stdout,
                stderr=stderr,
                timeout=600,
                check=False,
            )
        return done.returncode, out.read_text("utf-8", "replace"), err.read_text("utf-8", "replace")
