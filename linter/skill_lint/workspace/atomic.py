"""Replace a file in one step, so that a failure leaves it either old or new."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def staged(target: Path, content: bytes) -> Iterator[Path]:
    """A file beside `target`, with its mode and owner, for `os.replace`. It is removed if it is not used."""
    spare = _spare(target)
    try:
        with spare.open("xb") as file:
            if target.exists():
                _copy_rights(target, spare)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        yield spare
    finally:
        with suppress(OSError):
            spare.unlink()


def _copy_rights(source: Path, copy: Path) -> None:
    if hasattr(os, "chown"):
        status = source.stat()
        with suppress(OSError):
            os.chown(copy, status.st_uid, status.st_gid)
    shutil.copystat(source, copy)
    os.utime(copy)


@contextmanager
def staged_symlink(link: Path, text: str) -> Iterator[Path]:
    """The same for a symlink that names `text`."""
    spare = _spare(link)
    try:
        spare.symlink_to(Path(text), target_is_directory=(link.parent / text).is_dir())
        yield spare
    finally:
        with suppress(OSError):
            spare.unlink()


def _spare(target: Path) -> Path:
    return target.with_name(f".skill-lint-{os.urandom(6).hex()}.tmp")
