"""A probe is a few files, and the hosts that are asked about them."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Literal, NamedTuple

Kind = Literal["skill", "claude-plugin", "claude-marketplace", "codex-plugin", "codex-marketplace", "gemini-extension"]


class Link(NamedTuple):
    target: str


class Probe(NamedTuple):
    """A skill's files start at a skills folder, and all others at the top of a repository.

    `entry` is the plugin of a marketplace that is installed. A remote one cannot be, so it is only looked for.
    """

    kind: Kind
    name: str
    files: Mapping[str, str | bytes | Link]
    entry: str = "knots"
    is_remote: bool = False

    @property
    def id(self) -> str:
        return f"{self.kind}/{self.name}"

    def write(self, root: Path) -> None:
        for path, content in self.files.items():
            file = root / path
            file.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, Link):
                os.symlink(content.target, file)
            else:
                file.write_bytes(content if isinstance(content, bytes) else content.encode("utf-8", "surrogateescape"))

    def owns(self, path: str) -> bool:
        """Whether a path from the skills folder is this skill's file or folder, or the target of its link."""
        return any(part.strip("._") == self.name for part in path.split("/"))


class Answer(NamedTuple):
    """`loss`: a skill arrives without its description, or a plugin without its skill. `reason` is the host's own."""

    verdict: Literal["loads", "loss", "dropped"]
    reason: str = ""
