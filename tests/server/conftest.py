import pytest

from lsp_client import Editor
from support import COMMAND


@pytest.fixture
def start(repo):
    """Start a server on the repository."""
    editors = []

    def start(*arguments, root=repo.root, **options):
        editors.append(Editor([COMMAND, "server", *arguments], root, **options))
        return editors[-1]

    yield start
    for editor in editors:
        editor.quit()


@pytest.fixture(scope="module")
def shared_editor(tmp_path_factory):
    editor = Editor([COMMAND, "server", "--stdio"], tmp_path_factory.mktemp("elsewhere"))
    yield editor
    editor.quit()
    assert editor.messages == []


@pytest.fixture
def editor(shared_editor, repo):
    """One server for a whole module, to which each test's repository is another root."""
    shared_editor.root = repo.write({"skill-lint.toml": ""}).root
    yield shared_editor
    for path in list(shared_editor.texts):
        shared_editor.close(path)
