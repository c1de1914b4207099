"""What the rules of this group need to know of a harness."""

from collections.abc import Iterator

from skill_lint.api import Harness, Repository
from skill_lint.toolkit import WrittenGate, paths


def gated(repository: Repository) -> list[Harness]:
    """The harnesses, and each plain skill that declares gates in its frontmatter or a gates file of its own."""
    folders = {paths.parent(path) for path in repository.listing.named("gates.yaml")}
    plain = (
        Harness(skill.folder, (skill,), (), repository.listing)
        for skill in repository.skills
        if skill.folder not in repository.layout.harnesses
        and (skill.folder in folders or skill.frontmatter.get("gates") or skill.frontmatter.get("quality_gates"))
    )
    return [*repository.harnesses, *plain]


def markdown_files(repository: Repository, harness: Harness) -> list[str]:
    """The files that speak of the harness's gates: its skills and its prose scenarios."""
    scenarios = repository.gates.scenarios_file(harness)
    return [*(skill.path for skill in harness.skills), *([scenarios] if scenarios else [])]


def listed_gates(repository: Repository, harness: Harness) -> Iterator[WrittenGate]:
    """Those in the lists of registry entries and frontmatter."""
    return (gate for member in harness.members for gate in repository.gates.listed(member))


def is_readable(repository: Repository, harness: Harness) -> bool:
    """Whether every file that could declare a gate can be read. If not, that is reported elsewhere."""
    lead = harness.orchestrator
    return (
        all(registry.root for registry in harness.registries)
        and all(repository.data(path).root for path in repository.gates.files.of(harness))
        and not (lead and lead.skill and repository.document(lead.skill.path).source.fault)
    )


def swallowed(repository: Repository, harness: Harness) -> str:
    """The text of the orchestrator that a missing closing fence may have turned into code, gates included."""
    lead = harness.orchestrator
    if not lead or not lead.skill:
        return ""
    document = repository.document(lead.skill.path)
    contents = [document.source.slice(fence.content) for fence in document.fences]
    is_broken = any(
        not fence.is_closed or document.source.slice(fence.marker) in content
        for fence, content in zip(document.fences, contents, strict=True)
    )
    return "\n".join(contents) if is_broken else ""
