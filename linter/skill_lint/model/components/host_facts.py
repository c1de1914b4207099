"""What each host makes of hooks, servers and settings. settings/hosts.schema.json describes each fact."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import skill_lint_schemas
from skill_lint.model.hosts.host import extended
from skill_lint.model.hosts.hosts import hosts_for
from skill_lint.settings.values import Settings

CLAUDE_CODE = "claude-code"


class ComponentFacts(NamedTuple):
    id: str
    title: str
    hook_files: Sequence[str] = ()
    plugin_hook_files: Sequence[str] = ()
    hook_events: Sequence[str] = ()
    more_hook_events: bool = False
    hook_types: Sequence[str] = ()
    hook_types_by_event: Mapping[str, Sequence[str]] = {}
    hook_commands: Sequence[str] = ("command",)
    flat_hooks: bool = False
    fatal_hook_faults: Sequence[str] = ()
    guard_events: Sequence[str] = ()
    tool_events: Sequence[str] = ()
    matcher_values: Mapping[str, Sequence[str]] = {}
    hook_timeout: str = "timeout"
    hook_timeout_in_seconds: bool = True
    root_variables: Sequence[str] = ()
    project_variables: Sequence[str] = ()
    variables: Sequence[str] = ()
    unset_variables: Sequence[str] = ()
    server_files: Sequence[str] = ()
    reserved_servers: Sequence[str] = ()
    json_comments: bool = False
    user_only_settings: Sequence[str] = ()
    plugin_settings: Sequence[str] = ()


@lru_cache(maxsize=32)
def component_facts(settings: Settings) -> Mapping[str, ComponentFacts]:
    """By host id: components.json, extended by the `hosts` table of the settings."""
    built_in, found = skill_lint_schemas.load("components.json")["hosts"], {}
    for host in hosts_for(settings).all.values():
        own = settings.hosts.get(host.id, {})
        facts = extended(built_in.get(host.id) or built_in.get(own.get("extends"), {}), dict(own))
        fields = {key.replace("-", "_"): value for key, value in facts.items()}
        known = {key: fields[key] for key in ComponentFacts._fields[2:] if key in fields}
        found[host.id] = ComponentFacts(host.id, host.title, **known)
    return found
