"""The shell scripts that a skill or a plugin ships."""

from collections.abc import Iterator

from skill_lint.api import Repository, Source, pattern
from skill_lint.toolkit import SCRIPT, paths

_SHEBANG = pattern(r"\ufeff?#! ?\S*/(?:env +)?(?:ba|z|da)?sh\b")


def shell_scripts(repository: Repository) -> Iterator[Source]:
    for path in SCRIPT.files(repository):
        if path.endswith((".sh", ".bash", ".zsh")) or (
            "." not in paths.name(path) and _SHEBANG.match(repository.source(path).text)
        ):
            yield repository.source(path)
