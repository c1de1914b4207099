"""Look into a harness's source files, which are read as text and never run."""

from skill_lint.api import Repository, pattern

_WORD = pattern(r"\w[\w-]*")


def words_in(repository: Repository, files: list[str]) -> set[str]:
    return {word for path in files for word in _WORD.findall(repository.source(path).text)}
