"""Gates that an orchestrator describes in none of the usual forms."""

from skill_lint.api import Harness, Repository, pattern
from skill_lint.toolkit import paths

_NUMBERED = pattern(r"(?im)^[#*|\- \t]{0,12}(?:quality )?gate ([0-9]{1,2})\b")
_EXPLAINED = pattern(r"\b(G[0-9]{1,2})[*`]{0,2}(?: \(|: | [-–—=] )(?![UG][0-9])[^\W\d]")
_FILE = pattern(r"(?<![\w./-])[\w./-]{1,200}\.(?:md|ya?ml|json|py|ts)\b")
_ID = pattern(r"\bG(?:[0-9]{1,3}|-[A-Z0-9-]{2,40})\b")


def loosely_defined(repository: Repository, harness: Harness) -> set[str]:
    """`### Gate 1`, `G1 (a window is stated)`, and the ids in the files that its sections on gates name."""
    lead = repository.gates.lead(harness)
    if not lead or not lead.skill:
        return set()
    document = repository.document(lead.skill.path)
    text = "\n".join(
        document.source.slice(section.body) for section in document.sections if "gate" in section.heading.text.lower()
    )
    found = {f"G{number}" for number in _NUMBERED.findall(document.text)} | set(_EXPLAINED.findall(text))
    named = {paths.join(harness.folder, written) for written in _FILE.findall(text)}
    for path in named - {lead.skill.path, repository.gates.scenarios_file(harness)}:
        if repository.listing.is_file(path):
            found.update(_ID.findall(repository.source(path).text))
    return found
