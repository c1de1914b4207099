"""How much a flaw in the prose matters, which depends on who reads the file."""

from skill_lint.api import ENTRY_ROLES, MarkdownFile, Role, Severity, pattern

_TEMPLATE_PATH = pattern(
    r"(?i)(?:^|/)(?:(?:templates?|assets)/(?:[^/]*+/)?|(?:examples?|samples?|fixtures?)/)[^/]*+$"
    r"|(?:^|[/._-])(?:template|tmpl|skeleton|example|sample)s?(?:[._-][^/]*+)?$"
)


def is_template(file: MarkdownFile) -> bool:
    """A form to fill in, or a sample of output."""
    return file.role not in ENTRY_ROLES and _TEMPLATE_PATH.search(file.document.path) is not None


def info_unless_instructions(file: MarkdownFile) -> Severity | None:
    """Lowers a finding in a template, and in documentation for people."""
    return "info" if file.role is Role.DOCUMENTATION or is_template(file) else None


def info_unless_entry(file: MarkdownFile) -> Severity | None:
    """Lowers a finding anywhere but in the file that a host loads."""
    return None if file.role in ENTRY_ROLES else "info"
