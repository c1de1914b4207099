"""The files of one run: each is read at most once, from the disk or from memory."""

import os
import stat
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from skill_lint.syntax.data import DataFile, parse_data
from skill_lint.text.limits import MAX_FILE_BYTES
from skill_lint.text.source import Source, Unreadable
from skill_lint.workspace.glance import glance_at
from skill_lint.workspace.listing import Listing
from skill_lint.workspace.root import git_root
from skill_lint.workspace.walk import walk

# Without O_NONBLOCK, opening a named pipe waits for a writer.
_READ_FLAGS = os.O_RDONLY | getattr(os, "O_BINARY", 0) | getattr(os, "O_NONBLOCK", 0)


class Workspace:
    """`overlay` holds contents that stand in for the disk's: an editor's buffers, or fixes not yet written."""

    def __init__(self, root: Path, overlay: Mapping[str, bytes] | None = None, listing: Listing | None = None) -> None:
        self.root = root
        self.listing = listing or walk(root)
        self.seen: set[str] = set()
        self._prefix = f"{root}/"
        self._contents: dict[str, bytes | Unreadable] = {}
        self.glances: dict[str, str | None] = {}
        self._sources: dict[str, Source] = {}
        self._data: dict[str, DataFile] = {}
        for path, content in (overlay or {}).items():
            self.listing.add_file(path)
            self._contents[self.listing.resolve(path)] = content

    def to_plain(self) -> Any:
        """What has been learnt from the disk, less the contents of files."""
        return self.listing.to_plain(), self.tracked, self.glances

    @classmethod
    def from_plain(cls, root: Path, plain: Any) -> "Workspace":
        workspace = cls(root, listing=Listing.from_plain(plain[0]))
        _, workspace.tracked, workspace.glances = plain
        return workspace

    def read(self, path: str) -> bytes | Unreadable:
        self.seen.add(path)
        return self.fetch(path)

    def fetch(self, path: str) -> bytes | Unreadable:
        """Like `read`, without a note in `seen`. Only listed files are opened, so nothing outside the root is."""
        path = self.listing.resolve(path)
        if path not in self._contents:
            if path not in self.listing.files:
                return Unreadable("unreadable", "it is not a file in the repository")
            self._contents[path] = read_file(self._prefix + path)
        return self._contents[path]

    def glance(self, path: str) -> str | None:
        self.seen.add(path)
        if path not in self.glances:
            self.glances[path] = glance_at(self.fetch(path))
        return self.glances[path]

    def source(self, path: str) -> Source:
        if path not in self._sources:
            self._sources[path] = Source.decode(path, self.read(path))
        return self._sources[path]

    def data(self, path: str) -> DataFile:
        """The file parsed as JSON or YAML, by its suffix."""
        if path not in self._data:
            self._data[path] = parse_data(self.source(path))
        return self._data[path]

    @cached_property
    def tracked(self) -> frozenset[str] | None:
        """The paths in git's index; None outside a work tree."""
        if not git_root(self.root):
            return None
        from skill_lint.workspace.git import list_files

        return list_files(self.root, "--cached")


def read_file(path: str | Path) -> bytes | Unreadable:
    """A regular file's bytes. One byte past the size limit is enough to know that it is too large."""
    try:
        descriptor = os.open(path, _READ_FLAGS)
        try:
            status = os.fstat(descriptor)
            if not stat.S_ISREG(status.st_mode):
                return Unreadable("unreadable", "it is a pipe, a device or a folder, not a regular file")
            content, size = b"", min(status.st_size, MAX_FILE_BYTES + 1)
            while len(content) < size and (more := os.read(descriptor, size - len(content))):
                content += more
            return content
        finally:
            os.close(descriptor)
    except OSError as error:
        return Unreadable("unreadable", (error.strerror or "it cannot be read").lower())
