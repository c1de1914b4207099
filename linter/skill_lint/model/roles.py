"""What a Markdown file is for, which decides the rules that apply to it."""

from enum import StrEnum


class Role(StrEnum):
    SKILL = "skill"  # SKILL.md
    ORCHESTRATOR = "orchestrator"  # a harness's main skill
    SUB_SKILL = "sub-skill"
    COMMAND = "command"  # Claude Code's commands/
    SUBAGENT = "subagent"  # Claude Code's agents/
    REFERENCE = "reference"  # Markdown that a skill gives the agent to read
    DOCUMENTATION = "documentation"  # Markdown beside a skill that is meant for people
    SCENARIOS = "scenarios"  # a harness's tests/test-scenarios.md
    PAGE = "page"  # a README that presents the skills, or a page that it leads to
    MEMORY = "memory"  # CLAUDE.md, AGENTS.md or a rule file


# These are no part of any skill, so a rule sees them only if it asks for them.
SURROUNDING_ROLES = frozenset((Role.PAGE, Role.MEMORY))
ALL_ROLES = frozenset(Role) - SURROUNDING_ROLES
HARNESS_ROLES = frozenset((Role.ORCHESTRATOR, Role.SUB_SKILL))
SKILL_ROLES = HARNESS_ROLES | {Role.SKILL}
ENTRY_ROLES = SKILL_ROLES | {Role.COMMAND, Role.SUBAGENT}
