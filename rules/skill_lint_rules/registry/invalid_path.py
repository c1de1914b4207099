"""A path in a registry has a form that its host refuses.

Paths in Claude Code and Codex manifests start with `./`, use forward slashes, hold no wildcard or variable, and stay
inside the plugin, since installing copies that folder alone. For Claude Code, `agents` takes only `.md` files, and
`hooks`, `mcpServers` and `lspServers` only `.json` files. It is a warning where the host ignores the path and loads
the rest, and for what only newer versions of Claude Code take: a bare `.`, or a bare name under `metadata.pluginRoot`.
The entry of a remote plugin is held to the same forms.

The fix adds the `./`, turns the slashes or takes out the variable, where the result exists. It removes a path to the
default hooks file, and lists the files of a folder that holds nothing but subagents.

## Setup

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```

## Bad

```json .claude-plugin/plugin.json
{"name": "sailing", "skills": "skills/"}
```

## Good

```json .claude-plugin/plugin.json
{"name": "sailing", "skills": "./skills/"}
```
"""

import json

from skill_lint.api import Edit, Fix, Listed, Problem, Problems, Registry, Repository, Role, quoted, repository_rule
from skill_lint.toolkit import RegistryMemberships, paths
from skill_lint_rules._headers import has_skill_header
from skill_lint_rules.registry._entries import drop_path, rewriting
from skill_lint_rules.registry._paths import any_fault, form_fault, is_default_hooks, is_passed_over, lacks_dot

_HOSTS = {"claude": "Claude Code", "codex": "Codex", "gemini": "Gemini CLI"}


@repository_rule("registry/invalid-path", "error", fixable="both")
def check(repository: Repository) -> Problems:
    rosters = repository.derived(RegistryMemberships)
    yield from _of_remote_plugins(repository)
    for registry, _, listed in rosters.listed:
        written, target = listed.written.node.raw, rosters.target(listed)
        fault = form_fault(registry, listed) if target is None else any_fault(registry, listed)
        if not fault and target is not None:
            if _links_out(repository, registry, listed, target):
                fault = "is a symlink that leaves the plugin"
            elif registry.family == "claude" and "/" not in written:
                yield _too_new(repository, registry, listed)
        if not fault:
            continue
        is_minor, host = is_passed_over(registry, listed), _HOSTS.get(registry.family)
        outcome = f", so {host} {'ignores it' if is_minor else 'cannot load the plugin'}" if host else ""
        advice, fix = _remedy(repository, registry, listed)
        message = f"{quoted(written) if written else 'The empty text'} {fault}{outcome}."
        yield Problem(
            message, listed.written.span, advice, registry.path, fix=fix, severity="warning" if is_minor else None
        )


def _too_new(repository: Repository, registry: Registry, listed: Listed) -> Problem:
    node = listed.written.node
    new = "./" if node.raw == "." else f"./{paths.relative(listed.candidates[0], registry.base)}"
    message = f"{quoted(node.raw)} does not start with `./`, so older versions of Claude Code refuse the whole file."
    fix = rewriting(repository, listed.written, new, is_safe=True)
    return Problem(message, node.span, f"Write {quoted(new)}.", registry.path, fix=fix, severity="warning")


def _of_remote_plugins(repository: Repository) -> Problems:
    """Their files are elsewhere, so only the form of a path can be judged."""
    markets = (each for each in repository.registries if each.shape == "claude-marketplace")
    for registry, entry in ((each, entry) for each in markets for entry in each.entries if not entry.source):
        for key in (key for key in ("skills", "commands", "agents", "hooks") if key in entry.fields):
            for written in (each for each in entry.fields[key].each() if each.node.string):
                if fault := any_fault(registry, Listed(written, (written.node.raw,), key)):
                    message = f"{quoted(written.node.raw)} {fault}, so Claude Code refuses the entry."
                    advice = "Give a path from the plugin's root that starts with `./`, or remove the key."
                    yield Problem(message, written.span, advice, registry.path)


def _remedy(repository: Repository, registry: Registry, listed: Listed) -> tuple[str, Fix | None]:
    node, listing = listed.written.node, repository.listing
    if is_default_hooks(registry, listed) and listing.is_file(paths.join(registry.base, "hooks/hooks.json")):
        return "Remove it; `hooks/hooks.json` is loaded anyway.", drop_path(repository, registry, listed)
    mended = node.raw.replace("\\", "/").replace("${CLAUDE_PLUGIN_ROOT}/", "./", 1)
    mended = f"./{mended}" if lacks_dot(registry, listed, mended) else mended
    turned = tuple(paths.join("", path.replace("\\", "/")) for path in listed.candidates)
    after = listed._replace(written=listed.written._replace(node=node._replace(raw=mended)), candidates=turned)
    target = repository.derived(RegistryMemberships).target(after)
    if target is not None and node.raw not in ("", mended) and ".." not in mended and not form_fault(registry, after):
        return f"Write {quoted(mended)}.", rewriting(repository, listed.written, mended, is_safe=True)
    if listed.holds == "agents" and registry.family == "claude" and listing.is_folder(turned[0]):
        advice = "List each `.md` file, or remove the key if they are in `agents/`."
        is_inside = mended.startswith("./") and ".." not in mended
        return advice, _listing_fix(repository, registry, after) if is_inside else None
    return "Give a plain relative path with forward slashes that stays inside the plugin.", None


def _listing_fix(repository: Repository, registry: Registry, folder: Listed) -> Fix | None:
    """Unsafe, because the folder may hold drafts, and later files must be added by hand."""
    node, start = folder.written.node, folder.candidates[0]
    files = sorted(path for path in repository.listing.files_below(start) if repository.role(path) is Role.SUBAGENT)
    if not files or not all(has_skill_header(repository, path) for path in files):
        return None
    written = [f"{node.raw.rstrip('/')}/{paths.relative(path, start)}" for path in files]
    values = registry.root.walk() if registry.root else ()
    is_item = any(item.span == node.span for value in values for item in value.items)
    text = json.dumps(written, ensure_ascii=False)
    return Fix("unsafe", "List the files", (Edit(node.span, text[1:-1] if is_item else text),))


def _links_out(repository: Repository, registry: Registry, listed: Listed, target: str) -> bool:
    """Installing from a marketplace copies what a symlink leads to, if the marketplace holds that too."""
    if registry.shape != "claude-plugin" or not registry.base or paths.is_within(target, registry.base):
        return False
    markets = (each.base for each in repository.registries if each.shape == "claude-marketplace")
    return not is_passed_over(registry, listed) and not any(paths.is_within(target, base) for base in markets)
