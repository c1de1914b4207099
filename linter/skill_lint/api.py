"""What rules are written with, whether built in or from a plugin. These names are stable."""

from skill_lint.model.facts import Fact
from skill_lint.model.located import Located
from skill_lint.model.registries.types import Entry, Listed, Registry
from skill_lint.model.repository import Repository
from skill_lint.model.roles import ALL_ROLES, ENTRY_ROLES, HARNESS_ROLES, SKILL_ROLES, Role
from skill_lint.model.skills import Harness, Member, Skill
from skill_lint.rulebook.plugin import Plugin
from skill_lint.rulebook.rule import Problems, data_rule, file_rule, repository_rule
from skill_lint.rulebook.subjects import MarkdownFile, TaggedData
from skill_lint.settings.option import Option
from skill_lint.settings.values import Settings
from skill_lint.syntax.document import Document
from skill_lint.syntax.elements import Fence, Heading
from skill_lint.syntax.nodes import Node
from skill_lint.text.patterns import pattern
from skill_lint.text.problem import Edit, Fix, Problem, Related, safe_fix, unsafe_fix
from skill_lint.text.severity import Severity
from skill_lint.text.source import Source
from skill_lint.text.span import FILE_START, Span
from skill_lint.text.wording import did_you_mean, quoted
from skill_lint.workspace.workspace import Workspace

__all__ = [
    "ALL_ROLES",
    "ENTRY_ROLES",
    "FILE_START",
    "HARNESS_ROLES",
    "SKILL_ROLES",
    "Document",
    "Edit",
    "Entry",
    "Fact",
    "Fence",
    "Fix",
    "Harness",
    "Heading",
    "Listed",
    "Located",
    "MarkdownFile",
    "Member",
    "Node",
    "Option",
    "Plugin",
    "Problem",
    "Problems",
    "Registry",
    "Related",
    "Repository",
    "Role",
    "Settings",
    "Severity",
    "Skill",
    "Source",
    "Span",
    "TaggedData",
    "Workspace",
    "data_rule",
    "did_you_mean",
    "file_rule",
    "pattern",
    "quoted",
    "repository_rule",
    "safe_fix",
    "unsafe_fix",
]
