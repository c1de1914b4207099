"""Pages that nobody keeps in step with the disk."""

from skill_lint.api import Document, Role
from skill_lint.toolkit import paths, word_pattern
from skill_lint_rules._audience import is_record

_NAME = word_pattern(r"(?i)(?<![a-z])<pages.past>(?![a-z])")


def is_of_the_past(document: Document) -> bool:
    """A log, a report or a plan."""
    return bool(_NAME.search(paths.name(document.path))) or is_record(document.path, Role.PAGE, document.text)
