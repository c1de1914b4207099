"""Records, which nobody keeps up to date: logs, dated reports and pages copied from a website."""

from functools import lru_cache

from skill_lint.model.roles import ENTRY_ROLES, Role
from skill_lint.text import paths
from skill_lint.text.patterns import pattern

# The address that a scraper records, the link to itself that a site puts in a heading, or a site's own markup.
_COPIED_PAGE = pattern(
    r"\n\*\*URL:\*\* <?https?://|\n#{1,6} [^\n]{0,200}\[[¶\u200b]\]\(|\[Skip to (?:main )?content\]\("
    r"|\A\s*+<!(?i:doctype html)|\n *+\"?og:title\"?:"
    r"|\A---\r?\n(?:(?!---)[^\n]*+\n){1,20}+---\s++import [^\n]{1,200}? from [\"']"
    r"|\A(?:[^\n]*+\n){0,4}?(?:[>*_ ]*+Source[*_]*+:[*_]*+ <?https?://\S++\r?\n|<!-- (?:Source|Generated): )"
)
_LOG_NAME = pattern(r"(?i)(?:^|[._-])(?:change-?log|release[-_]notes)(?:\.[\w-]+)?$|^\d{4}-\d\d-\d\d")
# These words also name a subject, so the text must have a year or a release in it.
_MAYBE_LOG_NAME = pattern(r"(?i)(?:^|[._-])(?:changes|history)(?:\.[\w-]+)?$")
_YEAR_OR_RELEASE = pattern(r"\b(?:20\d\d|v?\d++\.\d++)\b")
_DECISION = pattern(r"(?:^|/)(?:adrs?|decisions)/(?i:adr-)?\d{3}[^/]*+$")
_SECTION = pattern(r"\n## ([^\n]{0,200})")
_DATE_OR_RELEASE = pattern(r"\b\d{4}-\d\d-\d\d\b|^\[?v\d+\.\d|^\[\d+\.\d")
_OLD_ENTRY = pattern(r"SKILL(?:[._-].{0,80}?)?[._-](?:v?\d|bak|backup|old|orig)")
_DAY = pattern(r"(?<!\d)20[1-3]\d([-_]?)(?:0[1-9]|1[0-2])\1(?:[0-2]\d|3[01])(?!\d)")


def is_copied_page(role: Role | None, text: str) -> bool:
    """A reference that was scraped from a website, and keeps that site's own links and notes."""
    return role not in ENTRY_ROLES and _COPIED_PAGE.search(text, 0, 3000) is not None


@lru_cache(maxsize=1)
def is_log(path: str, role: Role | None, text: str) -> bool:
    """A record of the past: by its name, or because most of its sections are dates or releases."""
    if role in ENTRY_ROLES:
        return False
    titles = _SECTION.findall(text)
    dated = sum(_DATE_OR_RELEASE.search(title) is not None for title in titles)
    stem = paths.stem(path)
    is_named = _LOG_NAME.search(stem) or (_MAYBE_LOG_NAME.search(stem) and _YEAR_OR_RELEASE.search(text))
    return 2 * dated > len(titles) or bool(is_named or _DECISION.search(path))


def is_old_entry(path: str) -> bool:
    """An earlier version of a SKILL.md. The skill may name it, in its log, without sending the agent there."""
    return _OLD_ENTRY.match(paths.name(path)) is not None


def is_dated(path: str) -> bool:
    """Whether the file, or a folder above it, is named after a day."""
    return _DAY.search(path) is not None
