"""All that a rule needs, whether it is built in or comes from a plugin. These names are stable."""

from skill_lint.disk.workspace import Workspace
from skill_lint.model.bundles import find_bundles
from skill_lint.model.costs import budget_for, listing_entry
from skill_lint.model.facts import HEADER, Fact
from skill_lint.model.graph import CALLS, Edge, Vertex
from skill_lint.model.hosts import hosts_for
from skill_lint.model.keywords import keywords, words
from skill_lint.model.located import Located
from skill_lint.model.near_names import NearNames
from skill_lint.model.offers import is_manual, offer_of, triggers_of
from skill_lint.model.registries.rosters import Rosters
from skill_lint.model.registries.types import Entry, Listed, Registry
from skill_lint.model.repository import Repository
from skill_lint.model.roles import ALL_ROLES, ENTRY_ROLES, HARNESS_ROLES, SKILL_ROLES, Role
from skill_lint.model.schemas.files import schemas_in
from skill_lint.model.skills import Harness, Member, Skill
from skill_lint.model.targets import is_external
from skill_lint.model.tokens import TOKENS, estimate_tokens
from skill_lint.model.versions import parse_range, parse_version, satisfies
from skill_lint.parsing import splices
from skill_lint.parsing.cells import split_cells
from skill_lint.parsing.conformance import UnusableSchemaError, bundled_mismatches, mismatches, validator_for
from skill_lint.parsing.document import Document, span_at
from skill_lint.parsing.elements import Fence, Heading
from skill_lint.parsing.nodes import Node
from skill_lint.rulebook.plugin import Plugin
from skill_lint.rulebook.problem import Edit, Fix, Problem, Related, safe_fix, unsafe_fix
from skill_lint.rulebook.rule import Problems, data_rule, file_rule, repository_rule, review_rule
from skill_lint.rulebook.subjects import MarkdownFile, Review, TaggedData
from skill_lint.settings.option import Option
from skill_lint.settings.values import Settings
from skill_lint.text import paths
from skill_lint.text.patterns import pattern
from skill_lint.text.severity import Severity
from skill_lint.text.source import Source
from skill_lint.text.span import FILE_START, Span
from skill_lint.text.user_patterns import PatternError, find_user_pattern
from skill_lint.text.wording import counted, did_you_mean, listed, nearest, quoted

__all__ = [
    "ALL_ROLES",
    "CALLS",
    "ENTRY_ROLES",
    "FILE_START",
    "HARNESS_ROLES",
    "HEADER",
    "SKILL_ROLES",
    "TOKENS",
    "Document",
    "Edge",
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
    "NearNames",
    "Node",
    "Option",
    "PatternError",
    "Plugin",
    "Problem",
    "Problems",
    "Registry",
    "Related",
    "Repository",
    "Review",
    "Role",
    "Rosters",
    "Settings",
    "Severity",
    "Skill",
    "Source",
    "Span",
    "TaggedData",
    "UnusableSchemaError",
    "Vertex",
    "Workspace",
    "budget_for",
    "bundled_mismatches",
    "counted",
    "data_rule",
    "did_you_mean",
    "estimate_tokens",
    "file_rule",
    "find_bundles",
    "find_user_pattern",
    "hosts_for",
    "is_external",
    "is_manual",
    "keywords",
    "listed",
    "listing_entry",
    "mismatches",
    "nearest",
    "offer_of",
    "parse_range",
    "parse_version",
    "paths",
    "pattern",
    "quoted",
    "repository_rule",
    "review_rule",
    "safe_fix",
    "satisfies",
    "schemas_in",
    "span_at",
    "splices",
    "split_cells",
    "triggers_of",
    "unsafe_fix",
    "validator_for",
    "words",
]
