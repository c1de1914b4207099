"""The forms of a path that hosts refuse."""

from skill_lint.api import Listed, Registry, Repository, quoted
from skill_lint.toolkit import RegistryMemberships, paths, plugin_root

# The keys of a Claude Code manifest that take only files.
_SUFFIXES = {
    "agents": (".md",),
    "hooks": (".json",),
    "lspServers": (".json",),
    "monitors": (".json",),
    "mcpServers": (".json", ".mcpb", ".dxt"),
}


def is_variable(written: str) -> bool:
    """Whether a path cannot be checked: empty, a pattern, a template, or a place outside any repository."""
    return not written or written[0] in "~/" or any(mark in written for mark in ("*", "{", "<", "$", "://"))


def listed_paths(repository: Repository) -> set[str]:
    """All that registries name and that exists; a SKILL.md stands for its folder."""
    rosters = repository.derived(RegistryMemberships)
    found = (rosters.target(listed) for _, _, listed in rosters.listed)
    return {path.removesuffix("/SKILL.md") for path in found if path is not None}


def form_fault(registry: Registry, listed: Listed) -> str | None:
    """What is wrong with a path wherever it leads, as the end of a sentence."""
    written = listed.written.node.raw
    if "\\" in written:
        return "has backslashes, which only Windows takes for separators"
    if registry.kind == "index":
        return None
    if registry.kind == "harness":
        return "leaves the repository" if all(map(paths.leaves_root, listed.candidates)) else None
    if written.startswith(("/", "~")) or written[1:3] == ":/":
        return "is an absolute path, which exists on one machine only"
    if registry.family == "gemini" and ".." in written.split("/"):
        return "goes through `..`"
    return _literal_fault(registry.family, listed) if registry.family in ("claude", "codex") else None


def any_fault(registry: Registry, listed: Listed) -> str | None:
    is_bare = lacks_dot(registry, listed, listed.written.node.raw)
    return form_fault(registry, listed) or ("does not start with `./`" if is_bare else None)


def _literal_fault(family: str, listed: Listed) -> str | None:
    written, suffixes = listed.written.node.raw, _SUFFIXES.get(listed.holds) if family == "claude" else None
    parts = written.split("/")
    may_return = family == "claude" and listed.holds != "plugin" and not paths.leaves_root(paths.join("", written))
    if ".." in parts and not may_return:
        return "goes through `..`, but only the plugin's own folder is installed"
    if family == "claude" and listed.holds == "plugin" and "." in parts[1:]:
        return "has a `.` in the middle" if "." in parts[1:-1] else "ends in a needless `.`"
    if family == "codex" and written.startswith(".//"):
        return "is an absolute path once its `./` is taken off"
    if "${" in written or "*" in written:
        return f"holds a {'wildcard' if '*' in written else 'variable'}, which is not expanded here"
    if not written or "://" in written:
        return "is no path inside the plugin"
    if suffixes and not written.endswith(suffixes):
        return f"is not a `{suffixes[0]}` file, which is all that {quoted(listed.holds)} takes"
    return None


def is_passed_over(registry: Registry, listed: Listed) -> bool:
    """Whether the host installs and loads the plugin all the same when it cannot follow this path."""
    if listed.holds == "plugin" or registry.family not in ("claude", "codex", "gemini"):
        return False
    if registry.family != "claude":
        return True
    written, suffixes = listed.written.node.raw, _SUFFIXES.get(listed.holds, ())
    return listed.holds in ("mcpServers", "lspServers") and written.startswith("./") and written.endswith(suffixes)


def is_default_hooks(registry: Registry, listed: Listed) -> bool:
    """Whether a Claude Code manifest names the hooks file that is loaded anyway."""
    is_hooks = registry.shape == "claude-plugin" and listed.holds == "hooks"
    meant = paths.join("", listed.candidates[0].replace("\\", "/"))
    return is_hooks and meant in (paths.join(registry.base, "hooks"), paths.join(registry.base, "hooks/hooks.json"))


def lacks_dot(registry: Registry, listed: Listed, written: str) -> bool:
    if registry.family not in ("claude", "codex") or written.startswith(("./", "../", "/", "~", "$")):
        return False
    if written == ".":
        return listed.holds not in ("skills", "plugin")
    is_bare = listed.holds == "plugin" and registry.family == "claude" and "/" not in written
    return not (is_bare and plugin_root(registry.root) is not None)
