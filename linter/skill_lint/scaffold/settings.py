"""The first settings of a repository, from its layout."""

import json
from collections.abc import Iterator

from skill_lint.model.hosts.inference import MeantHosts
from skill_lint.model.repository import Repository
from skill_lint.model.roles import SURROUNDING_ROLES, Role
from skill_lint.scaffold.filling import fill
from skill_lint.text.wording import counted, listed


def describe_layout(repository: Repository) -> str:
    layout = repository.layout
    # A folder of definitions is one registry.
    registries = {
        r.base if r.shape == "skill-definition" else r.path for r in repository.registries if r.kind != "plugin"
    }
    parts = (
        (len(layout.skill_folders), "Agent Skill", ""),
        (len(layout.harnesses), "harness", "harnesses"),
        (len(layout.plugins), "plugin", ""),
        (len(registries), "registry", "registries"),
    )
    return listed(counted(*part) for part in parts if part[0]) or "no skills"


def settings_text(repository: Repository) -> str:
    targets = _targets(repository)
    return fill(
        "skill-lint.toml",
        targets=f"targets = {json.dumps(targets)}" if targets else '# targets = ["claude-code", "codex"]',
        layout="".join(_layout_settings(repository)),
    )


def _targets(repository: Repository) -> list[str]:
    """The hosts that every Agent Skill is shown to be meant for."""
    meant = repository.derived(MeantHosts)
    each = [{host.id for host in meant.shown(s.path) or ()} for s in repository.skills if s.role is Role.SKILL]
    return sorted(set.intersection(*each)) if each else []


def _layout_settings(repository: Repository) -> Iterator[str]:
    if repository.layout.harnesses:
        yield '\n# `strict` holds a harness to the letter of its convention.\nprofile = "default"\n'
    if SURROUNDING_ROLES.issuperset(repository.layout.roles.values()):
        yield "\n# A run that finds no skill fails, unless this is set.\n# allow-empty = true\n"
