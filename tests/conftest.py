import os
import tarfile

import pytest
from hypothesis import settings

from support import SHARED, Repo

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--update-snapshots", action="store_true", help="record what the rules' bad examples give")


@pytest.fixture(autouse=True, scope="session")
def _isolated_environment(tmp_path_factory):
    """Keep the user's cache, and the variables of a surrounding hook or workflow, out of the tests."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(("SKILL_LINT", "GITHUB_", "PRE_COMMIT", "GIT_DIR", "GIT_INDEX", "NO_COLOR")):
                patch.delenv(name)
        patch.setenv("SKILL_LINT_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def repo(tmp_path):
    root = tmp_path.resolve() / "repo"
    root.mkdir()
    return Repo(root)


@pytest.fixture(scope="session")
def shared():
    if not (SHARED / "acceptance.py").is_file():
        pytest.skip("needs the shared material in ../shared")
    return SHARED


@pytest.fixture(scope="session")
def corpus(shared, tmp_path_factory):
    """The folder of unpacked corpus repositories. Copy one before changing it."""
    folder = tmp_path_factory.mktemp("corpus").resolve()
    for archive in sorted((shared / "corpus").glob("*.tar.xz")):
        with tarfile.open(archive) as tar:
            tar.extractall(folder, filter="data")
    return folder
