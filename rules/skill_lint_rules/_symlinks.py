"""Symlinks that lead nowhere, and where their targets went."""

from skill_lint.api import Fix, Problem, Repository, quoted
from skill_lint.toolkit import COMPONENTS, paths
from skill_lint_rules._moves import move_as_cause, moved

_READ_BY_HOSTS = (*COMPONENTS, "plugin.json", "marketplace.json", ".mcp.json", "CLAUDE.md", "AGENTS.md")


def is_for_a_host(link: str) -> bool:
    return paths.name(link) in _READ_BY_HOSTS or paths.name(paths.parent(link)) in COMPONENTS


def stands_for_a_skill(repository: Repository, link: str) -> bool:
    """A skill's own file or folder, or a whole folder of skills that a host looks into."""
    name, folder = paths.name(link), paths.parent(link)
    if paths.name(folder) == "skills":
        return "." not in name and folder not in repository.layout.skill_folders
    is_home = paths.name(folder).startswith(".") or folder in repository.layout.plugins
    return repository.role(link) is not None or (name == "skills" and is_home)


def dangling_links(repository: Repository) -> list[str]:
    listing = repository.listing
    return [link for link in listing.symlinks if repository.is_reported(link) and listing.status(link) == "missing"]


def dangling(repository: Repository, link: str, consequence: str) -> Problem:
    target = repository.listing.symlinks[link]
    if repository.listing.resolve(link) in repository.listing.symlinks:
        return Problem(
            f"The symlink leads round in a loop, so {consequence}.", help="Point it at a real file.", path=link
        )
    message = f"The symlink leads to {quoted(target, 200)}, which does not exist, so {consequence}."
    now, advice = moved(repository, target, link, target), "Point it at the file that is meant, or remove it."
    if (
        now
        and paths.name(now) == "SKILL.md"
        and paths.name(paths.parent(link)) == "skills"
        and not link.endswith(".md")
    ):
        now = paths.parent(now)  # A host looks for a folder here.
    if now is not None:
        advice = f"That is now {quoted(now, 200)}: link to {quoted(paths.relative(now, paths.parent(link)), 200)}."
    fix = Fix("unsafe", f"Link to {quoted(now, 200)}", (), link_to=now) if now else None
    return Problem(message, help=advice, path=link, fix=fix, cause=move_as_cause(repository, target, now))
