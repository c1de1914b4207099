"""All that the built-in rules use beyond `skill_lint.api`. These names are private, and can change."""

from skill_lint.kinds.bundled import SCRIPT
from skill_lint.kinds.checks import basic_problems
from skill_lint.kinds.codex import METADATA
from skill_lint.kinds.copilot import CUSTOM_AGENT
from skill_lint.kinds.registries import UNREAD
from skill_lint.kinds.table import all_kinds, inventory, reported_by
from skill_lint.kinds.tests import EVALS
from skill_lint.model import folders
from skill_lint.model.base_repository import BaseRepository
from skill_lint.model.bundles import Bundle, find_bundles
from skill_lint.model.calls import CALLS
from skill_lint.model.components.hooks import HookTable
from skill_lint.model.components.host_facts import CLAUDE_CODE, ComponentFacts, component_facts
from skill_lint.model.components.index import Components, DeclaredHook, DeclaredServer
from skill_lint.model.components.launches import Launch, StartedFile, command_words, span_in
from skill_lint.model.components.places import (
    HOOKS,
    LSP,
    MCP,
    Declaration,
    Reading,
    declarations,
    is_sample,
    project_files,
)
from skill_lint.model.components.refusals import DECLARES, declaring_files, refusals
from skill_lint.model.costs import budget_for, listing_entry
from skill_lint.model.descriptions import is_manual, offer_of, triggers_of
from skill_lint.model.detection import is_component, is_for_people
from skill_lint.model.facts import HEADER
from skill_lint.model.folders import (
    COMPONENTS,
    COPIED,
    MENTIONED,
    NEEDED,
    RESOURCES,
    SAMPLES,
    STANDARD,
    TEMPLATE_HOMES,
    TESTS,
    holds_samples,
    is_template_skill,
    project_of,
)
from skill_lint.model.gates.contradictions import contradictions, double_meanings
from skill_lint.model.gates.markdown import WrittenGate
from skill_lint.model.graph.callables import Callables, folded, name_at
from skill_lint.model.graph.ownership import Ownership
from skill_lint.model.graph.packages import known_names
from skill_lint.model.graph.references import Reference, find_references
from skill_lint.model.graph.types import Dependency, Edge, Vertex
from skill_lint.model.graph.uses import NAME_USES
from skill_lint.model.graph.wording import (
    is_dated_row,
    is_english,
    is_for_the_user,
    is_hedged,
    is_in_retrospect,
    is_invoked,
    is_placeholder,
)
from skill_lint.model.hosts.dialects import CONTROL
from skill_lint.model.hosts.fields import name_obstacles
from skill_lint.model.hosts.hosts import hosts_for
from skill_lint.model.hosts.inference import MeantHosts
from skill_lint.model.hosts.obstacle import Obstacle, Verdict
from skill_lint.model.hosts.readers import READERS
from skill_lint.model.ignored import is_ignored
from skill_lint.model.inputs import lenient_json
from skill_lint.model.keywords import keywords, words
from skill_lint.model.membership import RegistryMemberships
from skill_lint.model.near_names import NearNames
from skill_lint.model.pages import is_memory
from skill_lint.model.registries.plugins import family_of, plugin_root, read_manifest
from skill_lint.model.roles import SURROUNDING_ROLES
from skill_lint.model.schemas.examples import Example, find_examples
from skill_lint.model.schemas.files import schemas_in
from skill_lint.model.schemas.index import Side
from skill_lint.model.schemas.schema import RefTarget, Schema, Shape
from skill_lint.model.schemas.validators import SchemaValidator
from skill_lint.model.shipped import shipped_files, shipped_with
from skill_lint.model.standing.per_folder import per_folder
from skill_lint.model.standing.reach import is_led_to
from skill_lint.model.standing.records import is_copied_page, is_log
from skill_lint.model.targets import LinkTarget, is_external, is_machine_path
from skill_lint.model.tokens import TOKENS, estimate_tokens
from skill_lint.model.versions import parse_range, parse_version, rank, satisfies
from skill_lint.rulebook.rule import folder_rule, review_rule, source_rule
from skill_lint.rulebook.subjects import SuppressionReview, TaggedFile
from skill_lint.syntax import splices
from skill_lint.syntax.cells import split_cells
from skill_lint.syntax.checks import conflict_markers, repeated_key, syntax_problems
from skill_lint.syntax.conformance import UnusableSchemaError, bundled_mismatches, mismatches, validator_for
from skill_lint.syntax.document import span_at
from skill_lint.syntax.ecma_patterns import foreign_syntax, from_ecma
from skill_lint.syntax.files import Markdown, Yaml
from skill_lint.syntax.frontmatter import Frontmatter
from skill_lint.syntax.shell import (
    SHELLS,
    WORK_TREE,
    Expansion,
    ShellScript,
    ShellWord,
    is_inline_flag,
    leaves_quote_open,
    parse_shell,
)
from skill_lint.syntax.splices import Splice
from skill_lint.syntax.yaml_lapses import Lapse, yaml_lapses
from skill_lint.text import paths
from skill_lint.text.credentials import PRIVATE_KEY, find_credentials
from skill_lint.text.normal_forms import normalize
from skill_lint.text.patterns import KEBAB_CASE
from skill_lint.text.problem import Cause, utf8_fix
from skill_lint.text.source import Unreadable, encoding_name
from skill_lint.text.user_patterns import PatternError, compile_user_pattern, find_user_pattern
from skill_lint.text.wording import counted, has_same_letters, listed, nearest
from skill_lint.text.words import word_list, word_pattern, word_set
