"""What each kind of rule is given to look at."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from skill_lint.model.roles import Role
from skill_lint.settings.values import Settings
from skill_lint.syntax.data import DataFile
from skill_lint.syntax.document import Document
from skill_lint.syntax.suppressions import ACTIONS, Suppression


class MarkdownFile(NamedTuple):
    """One document, with the settings for its path."""

    document: Document
    role: Role
    settings: Settings


class TaggedData(NamedTuple):
    """One JSON or YAML file, with the tag that the rule's `files` function gave it."""

    data: DataFile
    tag: str
    settings: Settings


class SuppressionUse(NamedTuple):
    """A suppression comment after all other rules have run. `used` holds the selectors that hid something."""

    path: str
    suppression: Suppression
    used: frozenset[str]


class SuppressionReview(NamedTuple):
    """`has_run` says whether every rule of a selector was applied to a path."""

    suppressions: Sequence[SuppressionUse]
    selectors: Callable[[], Sequence[str]]
    has_run: Callable[[str, str], bool]
    actions: Sequence[str] = ACTIONS
