"""Detect the layouts, and give each Markdown file in scope its role."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property, partial

from skill_lint.model.folders import RESOURCES, SAMPLES, SERVED, holds_samples, is_test_input
from skill_lint.model.layout import Layout, is_repository_top
from skill_lint.model.pages import surrounding_roles
from skill_lint.model.registries.spellings import orchestrates
from skill_lint.model.registries.types import Entry, Registry
from skill_lint.model.roles import HARNESS_ROLES, Role
from skill_lint.text import paths
from skill_lint.text.patterns import pattern
from skill_lint.workspace.workspace import Workspace

CALL = pattern(r"""\bSkill\(\s{0,8}(?:skill\s?[=:]\s?)?(["'])(?P<name>[^"'\r\n]{1,200})\1""")
_SKILL_HEADER = pattern(r"(?m)^---[ \t]*\r?\n(?:[^\r\n]*\r?\n){0,20}?(?i:name|description)[ \t]*:")
_NAME_KEY = pattern(r"(?im)^name[ \t]*:")
_NAME = pattern(r"""(?m)^name:[ \t]*+["']?([\w.-]++)""")
_FOR_PEOPLE = pattern(
    r"(?:readme|changelog|changes|history|contributing|code[-_]of[-_]conduct|licen[cs]e|notice|release[-_]notes"
    r"|third[-_]party\w*+)(?:[._-][\w-]+)?\.md"
)
# Where skill-creator keeps the versions that it compares.
_TRIAL = pattern(r"-workspace/(?:iteration-\d|skill-snapshot)")
_READING_FOLDERS = frozenset((*SAMPLES, "reference", "resources"))
_MARKDOWN = (".md", ".MD", ".Md", ".mD")
_HARNESS_FILES = {
    "SECOND-KNOWLEDGE-BRAIN.md": Role.REFERENCE,
    "tests/test-scenarios.md": Role.SCENARIOS,
}


def detect_layout(workspace: Workspace, registries: Sequence[Registry]) -> Layout:
    """Decided from the listing, the registries and the first lines of a few files; nothing here parses Markdown."""
    found = _Detection(workspace, registries)
    bases = {registry.path: registry.base for registry in registries}
    layout = Layout(found.roles, found.skill_folders, found.harnesses, found.twins, found.plugins, bases)
    return layout._replace(roles=dict(sorted((found.roles | surrounding_roles(workspace, layout)).items())))


def is_component(path: str) -> bool:
    """Among commands or subagents, `changelog.md` is one of them, and `CHANGELOG.md` is not."""
    name = paths.name(path)
    return name.endswith(".md") and (not is_for_people(path) or (name.islower() and not name.startswith("readme")))


def is_for_people(path: str) -> bool:
    return _FOR_PEOPLE.fullmatch(paths.name(path).lower()) is not None


class _Detection:
    def __init__(self, workspace: Workspace, registries: Sequence[Registry]) -> None:
        self._listing = workspace.listing
        self._workspace = workspace
        self._registries = registries
        self._is_top = cache(partial(is_repository_top, self._listing))
        self.roles: dict[str, Role] = {}
        self.harnesses: dict[str, list[str]] = {}
        self.twins: dict[str, str] = {}
        self.plugins: dict[str, set[str]] = {}
        self.skill_folders = self._find_entry_files()
        self._add_harnesses()
        self._add_plugins()
        self._add_agent_skills()

    def _find_entry_files(self) -> dict[str, str]:
        linked = [
            link
            for link, target in self._listing.symlinks.items()
            if paths.name(link) == "SKILL.md"
            and (status := self._listing.status(link)) != "unknown"
            and (status != "file" or paths.name(target) != "SKILL.md")
        ]
        found = [*self._listing.named("SKILL.md"), *linked]
        exact = {paths.parent(path): path for path in found if paths.name(path) == "SKILL.md"}
        # A page that is merely called skill.md has no skill's frontmatter.
        miscased = {
            paths.parent(path): path
            for path in (found if len(found) > len(exact) else ())
            if paths.parent(path) not in exact
            and self._has_skill_header(path)
            and paths.name(paths.parent(path)) not in ("commands", "agents", *RESOURCES)
            and not paths.parent(path).lower().endswith(("templates", "_template"))
            and not self._is_web_page(path)
            and not self._is_inner_page(path, exact)
        }
        entries = exact | miscased
        shipped = {paths.name(folder) for folder in entries if paths.name(paths.parent(folder)) == "skills"}
        return {
            folder: path
            for folder, path in sorted(entries.items())
            if not self._is_sample(path, entries) and not self._is_frozen_copy(path, shipped)
        }

    def _is_inner_page(self, path: str, skills: Mapping[str, str]) -> bool:
        """Inside a skill, a `skill.md` is more likely spelt so that hosts leave it alone."""
        outer = paths.enclosing(paths.parent(path), skills)
        return outer is not None and not self._is_top(outer)

    def _is_frozen_copy(self, path: str, shipped: set[str]) -> bool:
        """As `trials/one/before/SKILL.md` is: far from where hosts look, with the name of a skill that is there."""
        folder = paths.parent(path)
        if _TRIAL.search(folder):
            return folder not in self._registered
        if not shipped or folder.count("/") < 2 or "skills" in folder or paths.name(folder) in shipped:
            return False
        name = _NAME.search(self._workspace.source(path).text, 0, 4096)
        return name is not None and name[1] in shipped and folder not in self._registered

    @cached_property
    def _registered(self) -> set[str]:
        entries = (entry for registry in self._registries for entry in registry.entries)
        listed = {path for entry in entries for each in entry.listed for path in each.candidates}
        return listed | set(map(paths.parent, listed)) | {registry.base for registry in self._registries}

    def _is_web_page(self, path: str) -> bool:
        """A site serves its `skill.md` by that address, and the pages of a manual have a description but no name."""
        folder = paths.parent(path)
        if paths.name(paths.parent(folder)) == "skills":
            return False
        return paths.name(folder) in SERVED or not _NAME_KEY.search(self._workspace.source(path).text, 0, 4096)

    def _is_sample(self, path: str, skills: Mapping[str, str]) -> bool:
        """A SKILL.md among another skill's resources. A whole repository may keep real skills as its examples."""
        outer = paths.enclosing(paths.parent(path), skills)
        if outer is None:
            return False
        between = paths.relative(paths.parent(path), outer).split("/")
        if not self._is_top(outer) and any(map(holds_samples, between[:-1])):
            return True
        if self._has_skill_header(path):
            return False
        # A step that the outer skill reads by its path needs no frontmatter.
        is_apart = self._is_top(outer) and (len(between) == 1 or "skills" in between)
        is_step = not is_apart and paths.relative(path, outer) in self._workspace.source(skills[outer]).text
        return is_step or between[0] in RESOURCES

    def _has_skill_header(self, path: str) -> bool:
        source = self._workspace.source(path)
        found = _SKILL_HEADER.search(source.text[source.start : 4096])
        return found is not None and source.text.count("\n", 0, found.start()) < 6

    def _add_harnesses(self) -> None:
        registered: dict[str, dict[str, Entry]] = {}
        for registry in self._registries:
            for entry in registry.entries if registry.kind == "harness" else ():
                if (path := self._flat_file(registry, entry)) is not None:
                    registered.setdefault(registry.base, {})[path] = entry
        conventional = {
            paths.parent(folder)
            for folder in self._listing.folders_named("skills")
            if any(map(_is_conventional, self._listing.folders[folder]))
        }
        for base in sorted(conventional | registered.keys()):
            self._add_harness(base, registered.get(base, {}))

    def _flat_file(self, registry: Registry, entry: Entry) -> str | None:
        named = (path for listed in entry.listed for path in listed.candidates)
        joined = () if entry.listed else (paths.join(registry.base, f"skills/{entry.name}.md"),)
        flat = (path for path in (*named, *joined) if path.endswith(".md") and paths.name(path).upper() != "SKILL.MD")
        return next((self._listing.resolve(path) for path in flat if self._listing.is_file(path)), None)

    def _add_harness(self, base: str, registered: dict[str, Entry]) -> None:
        folder = paths.join(base, "skills")
        candidates = sorted({*self._own_markdown(folder, base), *registered})
        others = {path for path in candidates if path not in registered and not _is_conventional(paths.name(path))}
        texts = (self._workspace.source(path).text for path in candidates) if others else ()
        called = {call["name"] for text in texts for call in CALL.finditer(text)}
        for path in candidates:
            if path in others and paths.stem(path) not in called and not self._has_skill_header(path):
                self.roles[path] = _resource_role(path)
            elif path == f"{folder}/main.md" or (path in registered and orchestrates(registered[path].fields)):
                self.roles[path] = Role.ORCHESTRATOR
            else:
                self.roles[path] = Role.SUB_SKILL
        self.harnesses[base] = [path for path in candidates if self.roles[path] in HARNESS_ROLES]
        for path in self._own_markdown(paths.join(base, "references"), base):
            self.roles.setdefault(path, _resource_role(path))
        for name, role in _HARNESS_FILES.items():
            if (path := paths.join(base, name)) in self._listing.files:
                self.roles[path] = role
        if twin := self.skill_folders.pop(base, None):
            self.twins[base] = twin
            self.roles[twin] = Role.SKILL if self._has_skill_header(twin) else Role.DOCUMENTATION

    def _own_markdown(self, folder: str, base: str) -> Iterator[str]:
        """The Markdown below `folder`, less that of Agent Skills which lie inside `base`."""
        for path in self._listing.files_below(folder):
            if path.endswith(_MARKDOWN):
                skill = paths.enclosing(path, self.skill_folders)
                if skill is None or paths.is_within(base, skill):
                    yield path

    def _add_plugins(self) -> None:
        components: list[tuple[str, str]] = []
        for registry in self._registries:
            if registry.kind == "plugin":
                self.plugins.setdefault(registry.base, set()).add(registry.shape)
            for listed in (listed for entry in registry.entries for listed in entry.listed):
                path = self._listing.resolve(listed.candidates[0])
                if listed.holds == "plugin" and path in self._listing.folders:
                    self.plugins.setdefault(path, set()).add(registry.shape)
                elif listed.holds in ("commands", "agents") and registry.shape.startswith("claude"):
                    components.append((listed.holds, path))
        homes = self._listing.folders_named(".claude") + [""] * (self._workspace.root.name == ".claude")
        homes += [folder for folder, shapes in self.plugins.items() if any(s.startswith("claude") for s in shapes)]
        components += [(kind, paths.join(home, kind)) for home in homes for kind in ("commands", "agents")]
        for kind, place in components:
            for path in [place] if place in self._listing.files else self._own_markdown(place, place):
                # Without a header, what lies among resources or tests is there to be read, though a host lists it.
                inner = paths.relative(path, place)
                is_reading = not _READING_FOLDERS.isdisjoint(inner.split("/"))
                is_input = is_reading or (kind == "agents" and is_test_input(inner))
                if is_component(path) and not (is_input and not self._has_skill_header(path)):
                    self.roles.setdefault(path, Role.COMMAND if kind == "commands" else Role.SUBAGENT)

    def _add_agent_skills(self) -> None:
        self.roles |= dict.fromkeys(self.skill_folders.values(), Role.SKILL)
        linked = set(map(self._listing.resolve, self.skill_folders.values()))
        markdown = [path for path in self._listing.ending(*_MARKDOWN) if path not in self.roles and path not in linked]
        home_of, listing = cache(self._home_of), self._listing
        # A page that lies outside every skill is read through the link to it.
        links = (path for path in listing.symlinks if path.endswith(_MARKDOWN) and path not in self.roles)
        outside = {listing.resolve(path): path for path in sorted(links, reverse=True) if listing.is_file(path)}
        markdown += [
            path for real, path in outside.items() if real not in self.roles and home_of(paths.parent(real))[0] is None
        ]
        for path in markdown:
            folder, is_top = home_of(paths.parent(path))
            if folder is None:
                continue
            # A skill that is a whole repository shares its folder with the project's own papers.
            first = path[len(folder) :].lstrip("/").partition("/")[0] if is_top else ""
            if not is_top or first in RESOURCES:
                self.roles[path] = _resource_role(path)
            elif not first.startswith("."):
                self.roles[path] = Role.DOCUMENTATION

    def _home_of(self, folder: str) -> tuple[str | None, bool]:
        """The folder of the skill that holds this one, and whether that is the top of a repository."""
        home = folder if folder in self.skill_folders else paths.enclosing(folder, self.skill_folders)
        return home, home is not None and self._is_top(home)


def _is_conventional(name: str) -> bool:
    return name == "main.md" or (name.startswith("sub-") and name.endswith(".md"))


def _resource_role(path: str) -> Role:
    return Role.DOCUMENTATION if is_for_people(path) else Role.REFERENCE
