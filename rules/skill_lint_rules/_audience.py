"""How much a flaw in the prose matters, which depends on who reads the file."""

from skill_lint.api import ENTRY_ROLES, MarkdownFile, Role, Severity, pattern

_TEMPLATE_PATH = pattern(
    r"(?i)(?:^|/)(?:(?:templates?|assets)/(?:[^/]*+/)?|(?:examples?|samples?|fixtures?)/)[^/]*+$"
    r"|(?:^|[/._-])(?:template|tmpl|skeleton|example|sample)s?(?:[._-][^/]{0,255}+)?$"
)
_TEMPLATE_SKILL = pattern(
    r"(?i)(?:^|/)(?:[._]*(?:skills?[-_])?(?:templates?|skeleton|starter)(?:[-_]skill)?|templates?/skill)/SKILL\.md$"
)
# The address that a scraper records, or the link to itself that a site puts in a heading.
_COPIED_PAGE = pattern(
    r"\n\*\*URL:\*\* <?https?://"
    r"|\n#{1,6} [^\n]{0,200}\[[¶\u200b]\]\(|\[Skip to (?:main )?content\]\("
)


def is_template_skill(path: str) -> bool:
    """A SKILL.md that exists to be copied and filled in."""
    return _TEMPLATE_SKILL.search(path) is not None


def is_copied_page(role: Role | None, text: str) -> bool:
    """A reference that was scraped from a website, and keeps that site's own links and notes."""
    return role not in ENTRY_ROLES and _COPIED_PAGE.search(text, 0, 3000) is not None


def is_template(file: MarkdownFile) -> bool:
    """A form to fill in, or a sample of output."""
    path = file.document.path
    return is_template_skill(path) if file.role in ENTRY_ROLES else _TEMPLATE_PATH.search(path) is not None


def info_unless_instructions(file: MarkdownFile) -> Severity | None:
    """Lowers a finding in a template, a copied page, and documentation for people."""
    is_advice = file.role is Role.DOCUMENTATION or is_template(file) or is_copied_page(file.role, file.document.text)
    return "info" if is_advice else None


def info_unless_entry(file: MarkdownFile) -> Severity | None:
    """Lowers a finding anywhere but in the file that a host loads."""
    return None if file.role in ENTRY_ROLES else "info"
