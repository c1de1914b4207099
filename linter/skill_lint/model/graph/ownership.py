"""Tell a name that the repository should have from one that a host or someone else's plugin may supply."""

from collections.abc import Hashable, Sequence
from functools import cached_property

from skill_lint.model.base_repository import BaseRepository
from skill_lint.model.graph.callables import Callables, folded
from skill_lint.model.graph.packages import known_names, names_from_elsewhere
from skill_lint.model.graph.references import Reference
from skill_lint.model.graph.wording import (
    is_adjective,
    is_beside_noun,
    is_from_elsewhere,
    is_hedged,
    is_in_retrospect,
    is_ordered,
    is_placeholder,
    is_run,
    may_be_absent,
)
from skill_lint.text.patterns import pattern

# A name is the repository's own if at least so many, and so large a share, of the names round it are.
_MOST = 2, 0.6
_FAMILY = 3, 0.3
# A file that knows so many other names of a plugin, and few of ours, means another plugin of the same name.
_STRANGERS = 4, 0.6
_ANY = "any"
_NAME = pattern(r"[a-z\d-]++")
_NEAR = 0.88
_REACH = 2000
_ENDINGS = (".md", ".agent.md", ".prompt.md", "-prompt.md", ".toml")


class Ownership:
    """Judges the `references` of one or more files. Each is judged beside the others of its own file."""

    def __init__(self, repository: BaseRepository, references: Sequence[Reference]) -> None:
        self._repository = repository
        self._references = references

    def is_dangling(self, reference: Reference) -> bool:
        """Whether the name leads nowhere, although it is meant to lead to something of this repository."""
        use, name = reference.use, reference.name
        if reference.targets or name.rpartition(":")[2] in self._names.out_of_sight:
            return False
        if self.was_removed(reference):
            is_own = use.form != "marked" or not self._is_on_disk(name)
        elif is_placeholder(name) or _is_known(name):
            return False
        elif reference.namesakes:
            is_own = reference.is_call or (use.form == "slash" and not use.is_fenced and not name.isalpha())
            is_own = is_own and name.rpartition(":")[0] not in known_names("plugins")
        else:
            is_own = self._has_own_prefix(reference) if ":" in name else self._is_own_bare_name(reference)
        return is_own and (use.form == "field" or not is_hedged(self._text(reference), use.span))

    def was_removed(self, reference: Reference) -> bool:
        """Whether `--since` shows that the name was here."""
        base = self._repository.base
        if base is None or reference.namesakes or _is_known(reference.name):
            return False
        return any(map(reference.use.fits, base.derived(Callables).by_name.get(reference.name, ())))

    def is_certain(self, reference: Reference) -> bool:
        """Whether a dangling name can hardly be a label, a switch, an example or someone else's."""
        use, name = reference.use, reference.name
        if use.form == "field" or self.was_removed(reference):
            return True
        if is_in_retrospect(self._repository.document(reference.path), use.span, self._names.by_name):
            return False
        if reference.namesakes:
            # After a letter, a slash means "or". Beside the plain name, it is another host's way to call a subagent.
            source = self._repository.source(reference.path)
            is_plain = f"`{use.name}`" in source.slice(source.line_at(use.span.start))
            return use.form != "slash" or not (is_plain or source.text[use.span.start - 2].isalpha())
        is_among_names = self._most_found(reference, use.series)
        if ":" in name:
            is_marker = self._text(reference).endswith(("<!-- ", "<!-- /", "</"), 0, use.span.start)
            is_in_list = use.series < 0 and is_among_names
            same = self._names.find(name.partition(":")[2], reference.path)
            is_another = "-" in name and bool(same) and reference.source not in same
            return not is_marker and (use.form != "marked" or is_in_list or is_another or self._is_no_label(reference))
        if use.name != use.name.lower() or name.endswith("-") or self._is_of_another_family(name):
            return False
        if use.form == "tool":
            found, _ = self._tallies.get((reference.path, "tool"), (0, 0))
            # Whoever installs a plugin may be meant to bring a subagent of their own.
            is_in_project = not self._names.plugins_of(reference.source)
            return (found > 0 or not use.is_fenced) and (is_in_project or self._resembles(name))
        if self._is_short_for_neighbour(reference):
            return False
        has_kin = use.form == "noun" and (
            self._names.first_words[name.partition("-")[0]] >= _MOST[0] or self._extends_a_name(name)
        )
        if use.form == "listed":
            # A list of related skills takes in other people's too.
            return self._resembles(name) or self._extends_a_name(name) or self._is_among_kin(reference)
        # Routes and switches are written in ASCII.
        return is_among_names or has_kin or not name.isascii() or self._resembles(name)

    def _is_short_for_neighbour(self, reference: Reference) -> bool:
        """Whether its own line gives in full a name of ours that ends with it."""
        source, span = self._repository.source(reference.path), reference.use.span
        line = source.line_at(span.start)
        words = _NAME.findall(source.text, max(line.start, span.start - _REACH), min(line.end, span.end + _REACH))
        return any(word.endswith(f"-{reference.name}") and word in self._names.by_name for word in words)

    def _is_of_another_family(self, name: str) -> bool:
        """Whether other unknown names start with the same two words, and none of ours does: another project's."""
        start = "-".join(name.split("-")[:2]) + "-"
        if not name.startswith(start) or any(other.startswith(start) for other in self._names.by_name):
            return False
        return len({each.name for each in self._references if each.name.startswith(start)}) > 1

    def _is_no_label(self, reference: Reference) -> bool:
        """Labels, scripts and image tags have colons too, but are short, and nobody is sent to them."""
        hyphens = reference.name.partition(":")[2].count("-")
        if hyphens != 1:
            return hyphens > 1
        text, use = self._text(reference), reference.use
        is_sent = is_ordered(text, use.span) and not is_run(text, use.span.start)
        return is_sent or (not use.is_fenced and is_beside_noun(text, use.span))

    def _has_own_prefix(self, reference: Reference) -> bool:
        use, (prefix, _, rest) = reference.use, reference.name.partition(":")
        same = self._names.find(rest, reference.path)
        found, total = self._tallies.get((reference.path, f"{prefix}:"), (0, 0))
        if prefix in self._names.prefixes:
            if same and not any(self._names.plugins_of(vertex) or vertex.kind == "command" for vertex in same):
                return False  # It may be put in place when the plugin is built or set up.
            if not same and (
                _is_enough(total - found, total, _STRANGERS) or (prefix in known_names("plugins") and not found)
            ):
                return False
            if same or use.form in ("field", "tool", "slash"):
                return True
            is_among_names = found > 0 and "-" in rest and not use.is_fenced
            is_name = use.form != "marked" or is_among_names or self._most_found(reference, use.series)
            return (is_name or self._is_no_label(reference)) and not self._is_on_disk(rest)
        plugins = self._names.plugins_of(reference.source)
        if prefix in known_names("prefixes") or (use.is_fenced and use.form == "marked"):
            return False
        if prefix in self._names.marketplaces:
            return bool(same)
        words = {word for plugin in plugins for word in folded(plugin).split("-")} - known_names("prefixes")
        is_beside = any(plugin in plugins for vertex in same for plugin in self._names.plugins_of(vertex))
        if is_beside and not words.isdisjoint(prefix.split("-")):
            return True
        is_ours = reference.source in same or _is_enough(found, total, _MOST)
        is_near = is_beside or (bool(same) and not plugins)
        return use.form == "slash" and prefix not in known_names("plugins") and is_near and is_ours

    def _is_own_bare_name(self, reference: Reference) -> bool:
        use, name = reference.use, reference.name
        is_bundled = reference.path != reference.source.path
        if use.is_fenced and (is_bundled or use.form != "tool"):
            return False
        if use.form == "field" or (use.form == "tool" and use.wanted == "subagent"):
            # Another plugin's subagent has a prefix, so only a user's own files could supply this one.
            is_own = use.wanted in self._names.kinds and not is_bundled and "_" not in use.name
        elif reference.source.harness:
            return False  # The names of its steps are among the graph's edges.
        elif use.form in ("listed", "marked"):
            is_own = self._is_among_kin(reference) or (use.form == "listed" and self._most_found(reference, use.series))
        elif use.form == "slash":
            is_own = self._is_own_command(reference)
        elif use.form == "tool":
            is_own = self._resembles(name)
        else:
            is_own = self._is_own_noun(reference)
        # Only a folder can be a skill to preload.
        is_preloaded = use.form == "field" and use.wanted == "skill"
        if not is_own or (self._repository.listing.folders_named(name) if is_preloaded else self._is_on_disk(name)):
            return False
        is_excused = use.form != "field" and (reference.path, name) in self._excused
        return not is_excused and name not in names_from_elsewhere(self._repository, reference.path)

    def _is_among_kin(self, reference: Reference) -> bool:
        """Whether its list or column holds names of ours that start with the same word, whatever its title."""
        use, word = reference.use, reference.name.partition("-")[0]
        found, _ = self._tallies.get((reference.path, (use.series, word)), (0, 0))
        if use.series >= 0 or not found or self._names.first_words[word] < _FAMILY[0]:
            return False
        return self._resembles(reference.name) or self._most_found(reference, use.series)

    def _is_own_noun(self, reference: Reference) -> bool:
        """Unmarked, a word before "agent" is most often an adjective."""
        use, name = reference.use, reference.name
        if not is_ordered(self._text(reference), use.span):
            return use.form == "noun" and (self._resembles(name) or self._extends_a_name(name))
        word = name.partition("-")[0]
        is_sibling = use.form == "noun" and "-" in name and reference.source.name.startswith(f"{word}-")
        if self._resembles(name) or (is_sibling and self._names.first_words[word] >= _FAMILY[0]):
            return True
        is_name = "-" in name and (use.form == "noun" or (use.wanted == "skill" and not is_adjective(name)))
        return is_name and (self._most_found(reference, _ANY) or self._extends_a_name(name))

    def _extends_a_name(self, name: str) -> bool:
        return any(_is_extension(name, other) for other in self._names.near.shortlist(name))

    def _is_own_command(self, reference: Reference) -> bool:
        """Routes and folders start with a slash too, but not in a file whose other slashes are commands."""
        use, name, text = reference.use, reference.name, self._text(reference)
        is_order, before = is_run(text, use.span.start), text[use.span.start - 2]
        line = self._repository.source(reference.path).line_at(use.span.start).start
        # After a closing backtick, a slash means "or".
        opens_code = before == "`" and text.count("`", max(line, use.span.start - _REACH), use.span.start) % 2
        if not (is_order or opens_code or before == "*"):
            return False
        is_name = "-" in name or not name.isascii()
        # A sentence may hold a folder such as `/tmp` among its commands, but a list does not.
        if (is_name or use.series < 0) and self._most_found(reference, use.series if is_name else (use.series, "/")):
            return True
        if (is_name or is_order) and self._most_found(reference, "slash"):
            return True
        found, _ = self._tallies.get((reference.path, "slash"), (0, 0))
        return is_name and (is_order or found > 0) and self._resembles(name)

    def _resembles(self, name: str) -> bool:
        """Whether it is nearly a name of the repository, or starts with the word that many of them start with."""
        words, near = self._names.first_words, self._names.near
        if "-" in name and _is_enough(words[name.partition("-")[0]], words.total(), _FAMILY):
            return True
        return near.nearest(name, _NEAR) is not None

    def _most_found(self, reference: Reference, group: Hashable) -> bool:
        return _is_enough(*self._tallies.get((reference.path, group), (0, 0)), _MOST)

    def _is_on_disk(self, name: str) -> bool:
        """A file in a layout that is not read, such as another host's, may still answer to the name."""
        listing = self._repository.listing
        has_file = any(listing.named(name + ending) for ending in _ENDINGS)
        return has_file or name in self._names.prefixes or bool(listing.folders_named(name))

    def _text(self, reference: Reference) -> str:
        return self._repository.source(reference.path).text

    @property
    def _names(self) -> Callables:
        return self._repository.derived(Callables)

    @cached_property
    def _excused(self) -> set[tuple[str, str]]:
        """Each file and name of which one sentence says that it comes from elsewhere, or may be absent."""
        unknown = (
            (each, self._text(each)) for each in self._references if not each.targets and each.use.form != "marked"
        )
        return {
            (each.path, each.name)
            for each, text in unknown
            if is_from_elsewhere(text, each.use.span) or may_be_absent(text, each.use.span)
        }

    @cached_property
    def _tallies(self) -> dict[tuple[str, Hashable], tuple[int, int]]:
        """By file and by form, series, kin in a series, prefix or `_ANY`: how many names are found, of how many."""
        groups: dict[tuple[str, Hashable], dict[str, bool]] = {}
        for reference in self._references:
            use, name, is_found = reference.use, reference.name, bool(reference.targets or reference.namesakes)
            if reference.source in reference.targets and use.form != "slash":
                continue
            prefix, colon, rest = name.partition(":")
            if colon:
                groups.setdefault((reference.path, prefix + colon), {})[name] = is_found or rest in self._names.by_name
            if is_found or not (use.is_fenced or _is_known(name) or is_placeholder(name)):
                is_described = is_found or use.form in ("noun", "tool", "listed")
                kin = (use.series, "/" if use.form == "slash" else name.partition("-")[0])
                for group in (use.form, use.series, kin, *[_ANY] * is_described):
                    groups.setdefault((reference.path, group), {})[name] = is_found
        return {group: (sum(found.values()), len(found)) for group, found in groups.items()}


def _is_known(name: str) -> bool:
    return any(name in known_names(kind) for kind in ("skills", "commands", "subagents"))


def _is_enough(count: int, total: int, least: tuple[int, float]) -> bool:
    return count >= least[0] and count >= least[1] * total


def _is_extension(one: str, other: str) -> bool:
    """A rename often adds or drops words at one end: `tide-tables` and `read-tide-tables`."""
    shorter, longer = sorted((one, other), key=len)
    return "-" in shorter and (longer.startswith(f"{shorter}-") or longer.endswith(f"-{shorter}"))
