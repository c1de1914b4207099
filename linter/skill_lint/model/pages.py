"""Find the Markdown round the skills: the pages that present them, and the project's memory files."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from urllib.parse import unquote

from skill_lint.model.folders import RESOURCES, SAMPLES, TESTS, is_among_samples, project_of
from skill_lint.model.layout import Layout
from skill_lint.model.roles import ENTRY_ROLES, Role
from skill_lint.text import paths
from skill_lint.text.patterns import pattern
from skill_lint.workspace.listing import Listing
from skill_lint.workspace.workspace import Workspace

_MEMORY_NAMES = ("CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", "GEMINI.md", "copilot-instructions.md")
_FRONT_PAGE = pattern(r"(?i)(?:readme(?:[._-][\w-]+)?|contributing)\.md")
_TARGET = pattern(r"""(?:\]\(<?|\]: +|href=["'])([^\s()<>"'#?:]++)(?!:)""")
CODE = (
    ".py",
    ".js",
    ".jsx",
    ".ts",
    ".tsx",
    ".go",
    ".rs",
    ".java",
    ".kt",
    ".cs",
    ".rb",
    ".php",
    ".swift",
    ".c",
    ".cpp",
)
_SEVERAL, _MANY = 5, 10
_CHORES = frozenset((*TESTS, *SAMPLES, "scripts", "tools", "hooks", "evals", "docs", "site", "website"))
_SITE_SETTINGS = pattern(
    r"mkdocs\.ya?ml|_config\.yml|book\.toml|(?:docs|mint)\.json|hugo\.\w+|conf\.py|\.v(?:ite|ue)press|_sidebar\.md"
    r"|(?:docusaurus|astro|next|nuxt|rspress)\.config\.\w+"
)


def is_memory(path: str) -> bool:
    return paths.name(path) in _MEMORY_NAMES or ("/.claude/rules/" in f"/{path}" and path.endswith(".md"))


def surrounding_roles(workspace: Workspace, layout: Layout) -> dict[str, Role]:
    """They take the place of `DOCUMENTATION` in a skill that is a whole repository."""
    listing = workspace.listing
    named = (path for name in _MEMORY_NAMES for path in listing.named(name))
    rules = (path for home in listing.folders_named(".claude") for path in listing.files_below(f"{home}/rules"))
    memory = (path for path in (*named, *rules) if is_memory(path) and _is_free(layout, path))
    return dict.fromkeys(_pages(workspace, layout), Role.PAGE) | dict.fromkeys(memory, Role.MEMORY)


def _is_free(layout: Layout, path: str) -> bool:
    """Whether it is neither a skill's own file nor a sample."""
    if path in layout.roles:
        home = layout.folder_of(path)
        is_front = home is not None and (not home or home in layout.plugins)
        if layout.roles[path] is not Role.DOCUMENTATION or not is_front or path in layout.twins.values():
            return False
        if paths.relative(path, home or "").partition("/")[0] in RESOURCES:
            return False
    return not is_among_samples(paths.parent(path)) and layout.shelf_above(path) is None


def _pages(workspace: Workspace, layout: Layout) -> set[str]:
    """The front pages, and those that they link to inside what they present."""
    listing, homes = workspace.listing, _homes(workspace.listing, layout)
    is_site = cache(lambda folder: any(map(_SITE_SETTINGS.fullmatch, listing.folders[folder])))

    def pages_among(found: Iterable[str]) -> set[str]:
        files = filter(listing.is_file, set(map(listing.resolve, found)))
        inside = (path for path in files if paths.enclosing(path, homes) is not None)
        return {path for path in inside if _is_free(layout, path) and not _is_of_site(path, is_site)}

    folders = {*homes, *(above for home in homes for above in paths.ancestors(home) if above and "" in homes)}
    children = (path for folder in folders for path in listing.children(folder))
    fronts = pages_among(path for path in children if _FRONT_PAGE.fullmatch(paths.name(path)))
    return fronts | pages_among(target for path in fronts for target in _linked(workspace, path))


def _linked(workspace: Workspace, path: str) -> Iterator[str]:
    for written in _TARGET.findall(workspace.source(path).text):
        target = paths.join("" if written.startswith("/") else paths.parent(path), unquote(written))
        yield target if target.endswith(".md") else paths.join(target, "README.md")


def _homes(listing: Listing, layout: Layout) -> set[str]:
    """The folders that are a skill, a harness, a plugin or a collection."""
    homes = {*layout.plugins, *layout.harnesses, *({""} & layout.skill_folders.keys())}
    homes = {home for home in homes if project_of(f"{home}/") is None}
    parents = {paths.parent(folder) for folder in layout.skill_folders if project_of(f"{folder}/") is None}
    parents = {parent for parent in parents if not is_among_samples(parent)}
    if "" in homes or _is_collection(listing, layout, is_shipped=bool(homes or parents)):
        return {"", *homes, *parents}
    return homes | {parent for parent in parents if paths.name(parent) == "skills"}


def _is_collection(listing: Listing, layout: Layout, *, is_shipped: bool) -> bool:
    """Whether the skills outweigh the other code. Those in a host's folder are a project's tooling, unless many."""
    code = (
        path
        for path in listing.ending(*CODE)
        if not path.startswith(".")
        and _CHORES.isdisjoint(path.split("/"))
        and paths.enclosing(path, layout.skill_folders) is None
        and paths.enclosing(path, layout.plugins) is None
    )
    if is_shipped:
        return sum(1 for _ in code) < max(1, sum(project_of(path) is None for path in layout.roles))
    entries = sum(role in ENTRY_ROLES for role in layout.roles.values())
    files = sum(1 for _ in code)
    return entries >= (_MANY if files else _SEVERAL) and 2 * files < entries


def _is_of_site(path: str, is_site: Callable[[str], bool]) -> bool:
    """A site at the root keeps its pages in `docs/`."""
    return any(is_site(folder) for folder in paths.ancestors(path) if folder or path.startswith("docs/"))
