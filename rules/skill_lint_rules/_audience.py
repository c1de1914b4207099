"""How much a flaw in the prose matters, which depends on who reads the file."""

from skill_lint.api import ENTRY_ROLES, MarkdownFile, Repository, Role, Severity, pattern
from skill_lint.toolkit import folders, is_copied_page, is_log, is_template_skill, paths

_FORM_NAME = pattern(r"(?i)(?:^|[._-])(?:template|tmpl|skeleton|example|sample)s?(?:[._-]|$)")


def is_sample(path: str, role: Role | None, home: str | None = None) -> bool:
    """A form to fill in, or a sample of output. Without the skill's folder, only the nearest folders are asked."""
    if role in ENTRY_ROLES:
        return is_template_skill(path)
    *above, name = (path if home is None else paths.relative(path, home)).lower().split("/")
    if home is None:
        above = [*above[-1:], *(folder for folder in above[-2:-1] if folder in folders.COPIED)]
    return _FORM_NAME.search(name) is not None or any(map(folders.holds_samples, above))


def is_template(file: MarkdownFile) -> bool:
    return is_sample(file.document.path, file.role)


def is_record(path: str, role: Role | None, text: str) -> bool:
    """A log or a copied page, which nobody keeps up to date."""
    return is_copied_page(role, text) or is_log(path, role, text)


def is_for_another_project(path: str, target: str, home: str | None) -> bool:
    """A path out of a host's folder that lies among templates, and so is copied into the user's project."""
    project = folders.project_of(path) or ""
    return not set(project.split("/")).isdisjoint(folders.COPIED) and not paths.is_within(
        target, home or paths.parent(path)
    )


def is_shown_only(repository: Repository, path: str) -> bool:
    """A sample or a record, which gives the agent no orders."""
    role = repository.role(path)
    return is_sample(path, role, repository.folder_of(path)) or is_record(path, role, repository.source(path).text)


def info_in_record(file: MarkdownFile) -> Severity | None:
    return "info" if is_record(file.document.path, file.role, file.document.text) else None


def info_unless_instructions(file: MarkdownFile) -> Severity | None:
    """Lowers a finding in a template, a log, a copied page, and documentation for people."""
    return "info" if file.role is Role.DOCUMENTATION or is_template(file) else info_in_record(file)


def info_unless_entry(file: MarkdownFile) -> Severity | None:
    """Lowers a finding anywhere but in the file that a host loads."""
    return None if file.role in ENTRY_ROLES else "info"
