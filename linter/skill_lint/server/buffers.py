"""The documents that the editor has open, and the root that each belongs to."""

import codecs
import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from pygls.uris import to_fs_path

from skill_lint.text.source import BOM
from skill_lint.workspace.root import find_root, settings_file

_SIGNS_OF_SKILLS = ("SKILL.md", "skills", ".claude-plugin", ".codex-plugin")


class Buffer(NamedTuple):
    uri: str
    file: Path
    text: str
    version: int | None

    def content(self) -> bytes:
        """The bytes that saving would give: editors hide a byte order mark, and write it back."""
        content = self.text.encode(errors="replace")
        return codecs.BOM_UTF8 + content if not self.text.startswith(BOM) and _has_mark(self.file) else content


def _has_mark(file: Path) -> bool:
    if not os.path.isfile(file):
        return False
    try:
        with file.open("rb") as opened:
            return opened.read(len(codecs.BOM_UTF8)) == codecs.BOM_UTF8
    except OSError:
        return False


def file_of(uri: str) -> Path | None:
    """As on the command line, symlinked folders are followed and a symlinked file keeps its name."""
    written = to_fs_path(uri) if uri.startswith("file:") else None
    return Path(os.path.realpath(Path(written).parent)) / Path(written).name if written else None


def root_of(file: Path, workspace_folders: Iterable[Path], known_roots: Iterable[Path]) -> Path | None:
    """None for a stray file: opening a note in a home folder must not have that whole folder read."""
    root = find_root([file])
    if settings_file(root) or os.path.lexists(root / ".git"):
        return root
    looks_like_skills = file.name == "SKILL.md" or any(os.path.exists(root / sign) for sign in _SIGNS_OF_SKILLS)
    around = [
        folder
        for folder in (*known_roots, *workspace_folders)
        if file.is_relative_to(folder)
        and (looks_like_skills or any(os.path.exists(folder / sign) for sign in _SIGNS_OF_SKILLS))
    ]
    if around:
        return max(around, key=lambda folder: len(folder.parts))
    return root if looks_like_skills and root.is_dir() else None
