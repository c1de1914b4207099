"""What the rules about unlisted skills and plugins have in common."""

from collections.abc import Sequence
from fnmatch import fnmatchcase

from skill_lint.api import Node, Option, Registry, Repository, pattern
from skill_lint.toolkit import SURROUNDING_ROLES, paths, word_pattern
from skill_lint_rules.registry._whereabouts import whereabouts

_ASIDE = word_pattern(r"(?i)\(<catalogues.absent>\)|skills add ")
_INSTALL = pattern(r"plugin install [\w-]++@([\w-]++)")
_WORD = pattern(r"[\w-]++")
_DRAFT_MARKS = {"draft": "true", "internal": "true", "status": "draft"}


def drafts_option() -> Option[tuple[str, ...]]:
    description = "Patterns for the names or paths of files and folders that need no entry."
    return Option[tuple[str, ...]]("drafts", ("_*", "template", "*-template"), description)


def is_selection(listed: int, unlisted: int) -> bool:
    """Whether a list leaves out too many siblings for an oversight."""
    return unlisted > max(listed, 5)


def is_withheld(repository: Repository, registry: Registry, folder: str) -> bool:
    """Whether a page beside the registry marks it as "(deprecated)" or the like, or installs it another way."""
    name, own = paths.name(folder), registry.root.text("name") if registry.root else None
    pages = (path for path in repository.listing.children(registry.base) if repository.role(path) in SURROUNDING_ROLES)
    lines = (line for path in pages for line in repository.source(path).text.splitlines() if name in line)
    naming = [line for line in lines if name in _WORD.findall(line)]
    is_sold_elsewhere = registry.kind == "marketplace" and any(set(_INSTALL.findall(line)) - {own} for line in naming)
    return is_sold_elsewhere or any(_ASIDE.search(line.replace(name, "")) for line in naming)


def is_draft(frontmatter: Node) -> bool:
    maps = filter(None, (frontmatter, frontmatter.get("metadata")))
    return any(_DRAFT_MARKS.get(key.raw) == value.raw.lower() for node in maps for key, value in node.pairs)


def is_excused(
    repository: Repository, path: str, drafts: Sequence[str], private: Sequence[str] = (".claude", ".agents")
) -> bool:
    """Whether a file or folder is a draft, is the project's own tooling, or is what a stale entry means."""
    return (
        not set(private).isdisjoint(path.split("/"))
        or any(fnmatchcase(paths.name(path), draft) or fnmatchcase(path, draft) for draft in drafts)
        or path in repository.derived(_claimed)
    )


def _claimed(repository: Repository) -> set[str]:
    """Paths that are reported from the registry's side."""
    listed = (listed for registry in repository.registries for entry in registry.entries for listed in entry.listed)
    turned = (paths.join("", path.replace("\\", "/")) for each in listed for path in each.candidates if "\\" in path)
    meant = (found.path for found in repository.derived(whereabouts).values())
    return {path.removesuffix("/SKILL.md") for path in (*meant, *turned)}
