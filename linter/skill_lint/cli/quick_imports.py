"""Import our own modules with less ado. A run needs some 200 small ones, and finding them is a tenth of a short run.

This only reads the bytecode that Python itself has cached, under Python's own check that it is current. Anything
else goes the usual way. Only the command installs it, never the library.
"""

import marshal
import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import MAGIC_NUMBER
from types import CodeType

_PACKAGES = ("skill_lint.", "skill_lint_rules.")
_PACKAGE_STEM = "__init__"
_SUFFIX = f".{sys.implementation.cache_tag}.pyc"
_READ_FLAGS = os.O_RDONLY | getattr(os, "O_BINARY", 0)
_MOST_BYTES = 1 << 16
_HEADER_BYTES = 16


class _Loader(SourceFileLoader):
    code: CodeType

    def get_code(self, fullname: str) -> CodeType:
        return self.code


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if not path or not name.startswith(_PACKAGES):
            return None
        stem = name.rpartition(".")[2]
        return _spec(name, path[0], stem) or _spec(name, path[0] + os.sep + stem, _PACKAGE_STEM)


def _spec(name: str, folder: str, stem: str) -> ModuleSpec | None:
    source, cached = f"{folder}{os.sep}{stem}.py", f"{folder}{os.sep}__pycache__{os.sep}{stem}{_SUFFIX}"
    try:
        code = _current_code(source, cached)
    except (OSError, EOFError, ValueError, TypeError):
        return None
    # Where the package was moved, Python corrects the file names in its code.
    if code is None or code.co_filename != source:
        return None
    loader = _Loader(name, source)
    spec = ModuleSpec(name, loader, origin=source)
    loader.code, spec.has_location, spec.cached = code, True, cached
    if stem == _PACKAGE_STEM:
        spec.submodule_search_locations = [folder]
    return spec


def _current_code(source: str, cached: str) -> CodeType | None:
    """The header is that of PEP 552: the magic number, no flags, and the source's time and size."""
    status = os.stat(source)
    descriptor = os.open(cached, _READ_FLAGS)
    try:
        content = os.read(descriptor, _MOST_BYTES)
    finally:
        os.close(descriptor)
    stamp = int(status.st_mtime) & 0xFFFFFFFF | status.st_size << 32
    is_current = content.startswith(MAGIC_NUMBER + bytes(4) + stamp.to_bytes(8, "little"))
    return marshal.loads(content[_HEADER_BYTES:]) if is_current else None


def install() -> None:
    if not sys.flags.optimize and sys.pycache_prefix is None:
        sys.meta_path.insert(0, _Finder())
