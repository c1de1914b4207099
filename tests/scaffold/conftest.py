import pytest


@pytest.fixture
def disk(repo):
    """A function that gives everything in the repository, to show that nothing changed."""
    return lambda: {path: path.is_file() and path.read_bytes() for path in repo.root.rglob("*")}
