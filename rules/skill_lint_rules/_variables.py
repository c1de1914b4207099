"""The variables that hooks and servers expect of Claude Code."""

from collections.abc import Iterable
from fnmatch import fnmatchcase

from skill_lint.api import Repository
from skill_lint.toolkit import ComponentFacts, Declaration, paths


def is_unset(repository: Repository, name: str, declaration: Declaration, facts: ComponentFacts) -> bool:
    if name in facts.root_variables:
        # Whether a skill's own hooks get it has not been observed.
        return not declaration.is_plugin and declaration.reading.form != "frontmatter"
    if not _is_among(name, facts.unset_variables) or _is_among(name, (*facts.variables, *facts.project_variables)):
        return False
    files = () if declaration.is_plugin else (paths.join(declaration.home or "", file) for file in facts.hook_files)
    roots = (repository.data(path).root for path in files)
    return not any(root and root.at(("env", name)) for root in roots)


def variable_advice(name: str, declaration: Declaration) -> str | None:
    """For a name that stands for a folder."""
    if not name.lower().endswith(("root", "dir", "folder", "pluginpath", "plugin_path", "extensionpath")):
        return None
    if declaration.is_plugin and not any(word in name.lower() for word in ("project", "work")):
        return "Use `${CLAUDE_PLUGIN_ROOT}`."
    is_expanded_early = declaration.reading.holds != "hooks" and not declaration.is_plugin
    return f"Use `${{CLAUDE_PROJECT_DIR{':-.' * is_expanded_early}}}`."


def _is_among(name: str, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(name, each) for each in patterns)
