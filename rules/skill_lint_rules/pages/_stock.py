"""The skills, commands, subagents and plugins on disk, as a page would count and list them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from typing import NamedTuple

from skill_lint.api import FILE_START, Entry, Node, Registry, Repository, Role, pattern
from skill_lint.toolkit import HEADER, folders, is_component, is_memory, is_template_skill, paths

KINDS = ("skills", "commands", "agents", "plugins")
_INTERNAL = {"user-invocable": "false", "internal": "true", "draft": "true", "deprecated": "true", "hidden": "true"}
_WORD = pattern(r"\w++(?:-\w++)*+")
_KIND_OF_ROLE = {Role.COMMAND: "commands", Role.SUBAGENT: "agents"}


class Item(NamedTuple):
    """`place` is its folder or its one file, and `shelf` the folder that holds it with its kind.

    It `is_minor` if a page may well leave it out: a template, a draft, a part of another skill.
    """

    kind: str
    place: str
    file: str
    shelf: str
    is_minor: bool

    @property
    def name(self) -> str:
        name = paths.name(self.place)
        return name.removesuffix(".md").removesuffix(".agent")

    @property
    def is_hidden(self) -> bool:
        return "/." in f"/{self.place}"


class Stock:
    """Use it through `repository.derived`."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        found = (item for item in self._find() if not folders.is_among_samples(item.shelf))
        self.items = list(found)
        self._within = paths.grouped(self.items, lambda item: item.place)
        self._of_kind = {
            kind: paths.grouped((item for item in self.items if item.kind == kind), lambda item: item.place)
            for kind in KINDS
        }
        self.is_internal = cache(self._is_internal)
        self._plugins: dict[str, list[str]] = {}
        for plugin in self.within("", "plugins"):
            self._plugins.setdefault(plugin.name.lower(), []).append(plugin.place)

    def _find(self) -> Iterator[Item]:
        layout, listing = self._repository.layout, self._repository.listing
        for folder, path in layout.skill_folders.items():
            is_part = bool(paths.enclosing(folder, layout.skill_folders))
            is_blank = is_template_skill(path) or folder.endswith("-name")
            is_minor = is_part or not folder or is_blank or layout.is_put_away(folder)
            yield Item("skills", folder, path, layout.scope_of(path), is_minor)
        components = {path: _KIND_OF_ROLE[role] for path, role in layout.roles.items() if role in _KIND_OF_ROLE}
        for kind in _KIND_OF_ROLE.values():  # A collection has them without being a plugin.
            loose = (path for path in listing.files_below(kind) if path.endswith(".md"))
            components |= {path: kind for path in loose if is_component(path) and layout.folder_of(path) is None}
        for path, kind in components.items():
            shelf = next((folder for folder in paths.ancestors(path) if paths.name(folder) == kind), paths.parent(path))
            if not is_memory(path):
                is_minor = layout.is_put_away(path) or paths.stem(path).isupper() or "/references/" in path
                yield Item(kind, path, path, shelf, is_minor)
        manifests = {each.base: each.path for each in self._repository.registries if each.kind == "plugin"}
        for folder in filter(None, layout.plugins):
            yield Item("plugins", folder, manifests.get(folder, ""), paths.parent(folder), layout.is_put_away(folder))

    def within(self, folder: str, kind: str) -> list[Item]:
        items = self._of_kind[kind].get(folder, [])
        return [item for item in items if item.place != folder] if kind == "plugins" else items

    def at(self, place: str) -> list[Item]:
        return [item for item in self._within.get(place, ()) if item.place == place] if place else []

    def named(self, written: str) -> list[Item]:
        """By a name as a page writes it, with any plugin or folder before it."""
        *prefix, name = written.replace("/", ":").split(":")
        items = self._by_name.get(name, [])
        return [item for item in items if not prefix or prefix[-1] in item.place.lower().split("/")] or items

    def has_anything_named(self, name: str, *, is_command: bool) -> bool:
        """Other hosts have commands in other forms, and a list of skills may take in a script or a page."""
        endings = (".toml", ".prompt.md") if is_command else (".md", ".toml", ".sh", ".py", ".js", ".ts")
        files = (self._repository.listing.named(name + ending) for ending in endings)
        return bool(self.named(name) or any(files) or name in self._declared)

    @cached_property
    def _registries(self) -> dict[str, list[Registry]]:
        return paths.grouped(self._repository.registries, lambda registry: registry.base)

    @cached_property
    def _starts(self) -> Counter[tuple[str, str]]:
        return Counter((item.shelf, start) for item in self.items for start in ("", item.name.partition("-")[0]))

    @cached_property
    def _declared(self) -> set[str]:
        links = map(paths.stem, self._repository.listing.symlinks)
        return {*links, *(entry.name.lower() for each in self._repository.registries for entry in each.entries)}

    @cached_property
    def _by_name(self) -> dict[str, list[Item]]:
        found: dict[str, list[Item]] = {}
        for item in self.items:
            for name in self.names(item):
                found.setdefault(name, []).append(item)
        return found

    def of_entry(self, entry: Entry, kind: str) -> list[Item]:
        """What a marketplace's entry lists, or else all that its source holds."""
        listed = [each for each in entry.listed if each.holds == kind] or entry.listed[:1]
        places = (self._repository.listing.resolve(each.candidates[0]) for each in listed)
        return list(
            dict.fromkeys(item for place in places for item in self.within(place.removesuffix("/SKILL.md"), kind))
        )

    def home_of(self, page: str, kind: str) -> str:
        """The nearest folder above a page that has some of this kind, or is a plugin."""
        plugins = () if kind == "plugins" else self._repository.layout.plugins
        homes = (f for f in paths.ancestors(page) if f in plugins or not all(i.is_minor for i in self.within(f, kind)))
        return next(homes, "")

    def is_presented(self, path: str) -> bool:
        """Whether it is a page, or the memory file beside one. An application's may count its own commands."""
        role, folder = self._repository.role, paths.parent(path)
        fronts = (folder, "") if folder in self._within else (folder,)
        return role(path) is Role.PAGE or any(role(paths.join(front, "README.md")) is Role.PAGE for front in fronts)

    def is_port(self, page: str, kind: str) -> bool:
        """A port to another host has its own beside the page, in a form that is not counted."""
        beside = paths.join(paths.parent(page), kind)
        return beside != kind and self._repository.listing.is_folder(beside) and not self.within(beside, kind)

    def plugin_named(self, text: str, home: str) -> str | None:
        """The one plugin below `home` that a heading or a cell names."""
        words = words_of(text)
        named = {place for word in (*words, "-".join(words)) for place in self._plugins.get(word, ())}
        named = {place for place in named if place != home and paths.is_within(place, home)}
        return named.pop() if len(named) == 1 else None

    def header(self, item: Item) -> Node:
        """Its frontmatter, or a plugin's manifest."""
        if item.kind != "plugins":
            return self._repository.fact(HEADER, item.file).root
        return (self._repository.data(item.file).root if item.file else None) or Node("map", (), FILE_START)

    def names(self, item: Item) -> set[str]:
        """In lower case, with the one that it gives itself."""
        return {item.name.lower(), (self.header(item).text("name") or item.name).lower().rpartition(":")[2]}

    def _is_internal(self, item: Item) -> bool:
        """By its frontmatter."""
        header = self.header(item)
        pairs = (pair for node in (header, header.get("metadata")) if node for pair in node.pairs)
        return any(_INTERNAL.get(key.raw) == value.raw.lower() for key, value in pairs)

    def is_unpublished(self, item: Item) -> bool:
        """Whether it is, or is in, a plugin that the marketplace of its siblings leaves out."""
        return not self._unpublished.isdisjoint((item.place, *paths.ancestors(item.place)))

    @cached_property
    def _unpublished(self) -> set[str]:
        repository = self._repository
        entries = (entry for each in repository.registries if each.kind == "marketplace" for entry in each.entries)
        listed = {repository.listing.resolve(entry.source.candidates[0]) for entry in entries if entry.source} - {""}
        homes = set(map(paths.parent, listed))
        return {folder for folder in repository.layout.plugins if folder and paths.parent(folder) in homes} - listed

    def is_hub(self, item: Item) -> bool:
        """A skill that leads to the others is named after their plugin, or is what their names start with."""
        home = self._repository.plugin_of(item.file) or ""
        own = set(item.name.split("-")) - {"skill", "skills", "using", "agent"}
        return item.kind == "skills" and (
            item.place == home
            or own <= set(paths.name(home).split("-"))
            or self._starts[item.shelf, item.name] > max(2, self._starts[item.shelf, ""] / 2)
        )

    def tallies(self, items: list[Item], kind: str, folder: str) -> set[int]:
        """Every number that an author may fairly give for these."""
        main = shipped(items)
        ways = [items, main, [item for item in items if not item.is_hidden], [i for i in items if not i.is_minor]]
        ways += (top_level(main), [item for item in main if not self.is_internal(item)])
        ways.append([item for item in main if not self.is_hub(item)])
        ways.append([item for item in main if not self.is_unpublished(item)])
        if kind == "plugins":
            ways.append([item for item in main if self.within(item.place, "skills")])
        if kind == "commands":  # A skill is a slash command too.
            skills = shipped(self.within(folder, "skills"))
            invocable = [skill for skill in skills if not self.is_internal(skill)]
            ways += (skills, invocable, main + skills, main + invocable)
        found = {number for way in ways for number in (len(way), len({item.name for item in way}))}
        found.update(number for way in ways for number in Counter(item.shelf for item in way).values())
        found.update(Counter(paths.parent(item.place) for item in items).values())
        files = {item.file for item in items}
        for registry in self._registries.get("" if kind == "plugins" else folder, ()):
            if kind == "plugins" and registry.kind == "marketplace":
                found.add(len(registry.entries))
            elif registry.kind != "harness" and paths.is_within(registry.base, folder):
                for entry in registry.entries:
                    places = [each.candidates[0] for each in entry.listed if each.holds == kind]
                    # A manifest may add single files to those that are found by their place.
                    added = [place for place in places if place.endswith(".md") and place not in files]
                    found.update((len(places), len(main) + len(added)))
        return found


def shipped(items: Iterable[Item]) -> list[Item]:
    """Less the minor ones, and less the project's own tooling if there is anything else."""
    major = [item for item in items if not item.is_minor]
    return [item for item in major if not item.is_hidden] or major


def top_level(items: list[Item]) -> list[Item]:
    """Those that lie directly in a folder such as `commands`, if most do."""
    direct = [item for item in items if paths.name(paths.parent(item.place)) == item.kind]
    return direct if 2 * len(direct) > len(items) else items


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower())
