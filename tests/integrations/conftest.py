import os
import shutil

import pytest
from filelock import FileLock

from support import PROJECT, Repo

_RELEASED = ("pyproject.toml", "README.md", "LICENSE", ".pre-commit-hooks.yaml", "action.yml")
_FOLDERS = ("linter", "rules", "schemas", "action")


@pytest.fixture(scope="session")
def installations(tmp_path_factory):
    """A folder that all test processes share, so that pre-commit and the action each install the project once."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "installations"
    folder.mkdir(exist_ok=True)
    return folder


@pytest.fixture(scope="session")
def release(installations):
    """A git repository with the project as it is in the work tree."""
    copy = installations / "release"
    with FileLock(installations / "release.lock"):
        if not copy.exists():
            for folder in _FOLDERS:
                shutil.copytree(PROJECT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
            Repo(copy).write({name: (PROJECT / name).read_bytes() for name in _RELEASED}).commit()
    return copy
