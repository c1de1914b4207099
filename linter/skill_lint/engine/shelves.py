"""A fault in a skill that is put away, where nothing loads or ships it, is advice."""

from collections.abc import Sequence
from functools import cache, partial

from skill_lint.engine.raw_findings import RawFinding
from skill_lint.model.folders import SHELVES
from skill_lint.model.hosts.hosts import hosts_for
from skill_lint.model.membership import RegistryMemberships
from skill_lint.model.repository import Repository
from skill_lint.text import paths


def lowered_on_shelves(findings: Sequence[RawFinding], repository: Repository) -> list[RawFinding]:
    """A leak is one wherever it lies, and a chosen severity stands."""
    is_shelved = cache(partial(_is_shelved, repository))

    def is_advice(finding: RawFinding) -> bool:
        settings = repository.settings.for_path(finding.path)
        if settings.strict or finding.rule.startswith("security/") or settings.rule(finding.rule).severity:
            return False
        return is_shelved(repository.folder_of(finding.path))

    return [each._replace(severity="info") if is_advice(each) else each for each in findings]


def _shelf_of(folder: str) -> str | None:
    return next((above for above in paths.ancestors(folder) if paths.name(above).lower() in SHELVES), None)


def _is_shelved(repository: Repository, folder: str | None) -> bool:
    skills = repository.layout.skill_folders
    if folder is None or folder not in skills or (shelf := _shelf_of(folder)) is None:
        return False
    path, plugin = skills[folder], repository.plugin_of(skills[folder])
    live = [entry for other, entry in skills.items() if _shelf_of(other) is None]
    places = hosts_for(repository.settings).places(repository)
    return bool(live) and not (
        (plugin is not None and (paths.is_within(plugin, shelf) or paths.is_within(path, paths.join(plugin, "skills"))))
        or len(places.routes(path)) > 1
        or places.is_installed(repository.agent_skill(path))
        or repository.derived(RegistryMemberships).is_listed(path)
        or any(paths.relative(folder, paths.parent(shelf)) in repository.source(entry).text for entry in live)
    )
