"""Tell a package from a skill, since both are written as bare names under the same keys."""

from functools import cache

import skill_lint_schemas
from skill_lint.model.base_repository import BaseRepository
from skill_lint.text.patterns import pattern
from skill_lint.text.words import word_pattern

_NO_SKILL = word_pattern(r"mcp[-_][\w-]+|py[a-z0-9]+|<graph.no-skill>|[\w-]+[-_]<graph.no-skill-endings>")
_START = pattern(r"([a-z]++)[-_.][\w.-]+")
_ENDING = pattern(r"[\w.-]+[-.]([a-z]++)")
_INSTALLATION = pattern(
    r"\b(?:install|(?:npm|pnpm|yarn|bun|uv|poetry|cargo) (?:add|i)|npx|uvx|import) ([^\r\n`]{1,400})"
)
# Inline code may be wrapped over several lines.
_SKILL_INSTALLATION = pattern(
    r"\b(?:skills?\s(?:add|install)|plugin\sinstall|add-skill)\s([^`]{1,400}+(?=`(?![`\w/]))|[^\r\n`]{1,400})"
)
_WORD = pattern(r"\w[\w.-]*")


@cache
def known_names(kind: str) -> frozenset[str]:
    return frozenset(skill_lint_schemas.load("known-names.json")[kind])


def is_well_known(name: str) -> bool:
    """A common package or program, or a name in the style of one."""
    if len(name := name.lower()) >= 100:
        return False
    start, ending = _START.fullmatch(name), _ENDING.fullmatch(name)
    return bool(
        name in known_names("packages")
        or (start and start[1] in known_names("package-starts"))
        or (ending and ending[1] in known_names("package-endings"))
        or _NO_SKILL.fullmatch(name)
    )


def names_from_elsewhere(repository: BaseRepository, path: str) -> frozenset[str]:
    """The skills that many install, those that an installer fetches, and those that the file says to install."""
    installed = map(_WORD.findall, _SKILL_INSTALLATION.findall(repository.source(path).text))
    return known_names("skills").union(repository.derived(_locked), *installed)


def _locked(repository: BaseRepository) -> frozenset[str]:
    roots = (repository.data(path).root for path in repository.listing.named("skills-lock.json"))
    groups = (root.get("skills") for root in roots if root)
    return frozenset(name.raw for group in groups if group for name, _ in group.pairs)


def installed_in(text: str) -> frozenset[str]:
    """The names that a skill tells its reader to install or import."""
    commands = (
        command for command in _INSTALLATION.findall(text) if "skill" not in command and "plugin" not in command
    )
    return frozenset(word.lower().replace("_", "-") for command in commands for word in _WORD.findall(command))
