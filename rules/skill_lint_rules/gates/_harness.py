"""What the rules of this group need to know of a harness."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from skill_lint.api import Harness, Repository

if TYPE_CHECKING:
    from skill_lint.model.gates.markdown import Gate


def markdown_files(repository: Repository, harness: Harness) -> list[str]:
    """The files that speak of the harness's gates: its skills and its prose scenarios."""
    scenarios = repository.gates.scenarios_file(harness)
    return [*(skill.path for skill in harness.skills), *([scenarios] if scenarios else [])]


def listed_gates(repository: Repository, harness: Harness) -> "Iterator[Gate]":
    """Those in the lists of registry entries and frontmatter."""
    return (gate for member in harness.members for gate in repository.gates.listed(member))


def is_readable(repository: Repository, harness: Harness) -> bool:
    """Whether every file that could declare a gate can be read. If not, that is reported elsewhere."""
    return (
        all(registry.root for registry in harness.registries)
        and all(repository.data(path).root for path in repository.gates.files.of(harness))
        and not any(repository.source(skill.path).fault for skill in harness.skills)
    )


def is_cut_short(repository: Repository, path: str) -> bool:
    """Whether an unclosed fence or a limit hides part of the file, and perhaps its gates."""
    document = repository.document(path)
    return bool(document.source.fault) or not all(fence.is_closed for fence in document.fences)
