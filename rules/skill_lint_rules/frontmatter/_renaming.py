"""Rename a skill, together with the references to it."""

import re
from collections.abc import Callable, Iterator
from functools import cache, partial

from skill_lint.api import FILE_START, Edit, Entry, Node, Problem, Repository, Span, pattern, quoted, unsafe_fix
from skill_lint.toolkit import BaseRepository, is_log, paths, per_folder
from skill_lint_rules.frontmatter._names import Named, faulty_names, form_fault, name_counts

_NOT_TEXT_IN_YAML = pattern(r"[0-9]+(?:e[0-9]+)?|0[xo][0-9a-f]+|true|false|null")
# A name of one word is too easily met in prose.
_WORD = pattern(r"(?<![\w-])[^\W_]++(?:[-_][^\W_]++)++")
_TEXT_FILES = (".md", ".mdx", ".mdc", ".json", ".yaml", ".yml", ".toml", ".sh", ".py", ".js", ".mjs", ".ts")


def with_rename(repository: Repository, named: Named, new: str | None, problem: Problem) -> Problem:
    """No fix if the new name is itself unfit or taken, or if the fault is where the file or a symlink to it lies."""
    counts, skill = repository.derived(name_counts), named.skill
    if not new or form_fault(new) or not skill or counts[skill.scope, new]:
        return problem
    if named.path in repository.listing.symlinks or (new == "skills" and paths.name(skill.folder) == new):
        return problem
    places = [(named.path, named.name.span)]
    # References to a name that two skills share may mean the other one.
    is_unique = counts[skill.scope, skill.name] == 1
    if is_unique:
        places += repository.derived(_references).get(skill.path, ())
    edits = [edit for path, span in places if (edit := _replace(repository, path, span, named.name.text, new))]
    if not edits or edits[0].path != named.path or not named.name.span.covers(edits[0].span.start):
        return problem
    for path, start in _uses(repository, named) if is_unique else ():
        if not any(edit.path == path and edit.span.start == start for edit in edits):
            return problem._replace(help=f"{problem.help} The old name is also used in {quoted(path, 160)}.")
    return problem._replace(fix=unsafe_fix(f"Rename the skill to `{new}`", *dict.fromkeys(edits)))


def _uses(repository: Repository, named: Named) -> Iterator[tuple[str, int]]:
    """From its own folder outwards, so that a near use spares reading the rest."""
    for folder in paths.ancestors(named.path):
        yield from repository.derived(_use_finder)(named.name.text, folder)


def _use_finder(repository: Repository) -> Callable[[str, str], list[tuple[str, int]]]:
    """Many skills may share one faulty name, which is then looked for once."""
    return cache(partial(_uses_below, repository))


def _uses_below(repository: Repository, name: str, folder: str) -> list[tuple[str, int]]:
    """Where a name stands outside the logs, and outside faulty declarations, which have their own fixes."""
    declared, search, encoded = repository.derived(_declarations), _search_for(name), name.encode(errors="replace")
    holders = (path for path, content in per_folder(repository, _contents, folder) if encoded in content)
    return [
        (path, found.start())
        for path in holders
        if not is_log(path, repository.role(path), text := repository.source(path).text)
        for found in search.finditer(text)
        if not declared.get(path, Span(0, 0)).covers(found.start())
    ]


def _declarations(repository: Repository) -> dict[str, Span]:
    return {named.path: named.name.span for named in repository.derived(faulty_names)}


def _contents(repository: BaseRepository, folder: str) -> list[tuple[str, bytes]]:
    """As bytes, since few of the files hold a name and need decoding."""
    listing = repository.listing
    texts = (path for path in listing.files_below(folder) if path.endswith(_TEXT_FILES))
    files = sorted(path for path in texts if path not in listing.symlinks)
    return [(path, content) for path in files if isinstance(content := repository.workspace.read(path), bytes)]


def _search_for(name: str) -> re.Pattern[str]:
    """A name that could be plain words counts only in quotes, or as in `/name`, `$name` and `plugin:name`."""
    word = re.escape(name)
    if name.replace(" ", "").isalnum():
        return re.compile(rf"(?<=[`\"']){word}(?=[`\"'])|(?:(?<=[\s`][/$])|(?<=\w:)){word}(?![\w/-])")
    return re.compile(rf"(?<![\w-]){word}(?![\w-])")


def _replace(repository: Repository, path: str, span: Span, old: str, new: str) -> Edit | None:
    """Only the name changes, not the quotes, prefix or version range around it."""
    text = repository.source(path).text
    start = text.rfind(old, *span)
    end = start + len(old)
    if start < 0 or text[max(start - 1, 0) : start].isalnum() or text[start - 1 : start] in ("-", "/"):
        return None
    if text[end : end + 1].isalnum() or text.startswith(("-", "_", "/", ".md"), end):
        return None
    if _NOT_TEXT_IN_YAML.fullmatch(new) and text[start - 1 : start] not in "\"'`":
        new = f'"{new}"'
    return Edit(Span(start, end), new, path)


def _references(repository: Repository) -> dict[str, list[tuple[str, Span]]]:
    """By the path of a skill: the places that may spell its name."""
    places: dict[str, list[tuple[str, Span]]] = {}
    for edge in repository.graph.edges:
        if edge.target:
            places.setdefault(edge.target.path, []).append((edge.path, edge.span))
    for vertex in repository.graph.skills:
        if vertex.member.entry:
            places.setdefault(vertex.path, []).extend(_spellings(vertex.member.entry))
    by_name = {skill.name: skill.path for skill in repository.skills}
    for registry in repository.registries:
        for entry in registry.entries if registry.kind == "index" else ():
            places.setdefault(by_name.get(entry.name, ""), []).extend(_spellings(entry))
    for skill in repository.skills:
        evals = paths.join(skill.folder, "evals/evals.json")
        root = repository.data(evals).root if repository.listing.is_file(evals) else None
        if root and (name := root.get("skill_name")):
            places.setdefault(skill.path, []).append((evals, name.span))
    for path, place in _in_scenarios(repository):
        places.setdefault(path, []).append(place)
    return places


def _in_scenarios(repository: Repository) -> Iterator[tuple[str, tuple[str, Span]]]:
    """The path of each skill that a scenario names, with the place."""
    index = repository.scenarios
    for path in index.paths:
        root = repository.data(path).root or Node("map", (), FILE_START)
        maps = (root.get("steps"), root.get("recorded"), root.at(("expect", "attempts")))
        names = [root.get("skill"), root.at(("expect", "skill")), *(key for m in maps if m for key, _ in m.pairs)]
        names += route.items if (route := root.at(("expect", "route"))) else ()
        for name in filter(None, names):
            if vertex := index.named(name.raw, path):
                yield vertex.path, (path, name.span)
    for harness in repository.harnesses:
        by_name = {skill.name: skill.path for skill in harness.skills}
        if prose := repository.gates.scenarios_file(harness):
            for word in _WORD.finditer(repository.source(prose).text):
                if word[0] in by_name:
                    yield by_name[word[0]], (prose, Span(*word.span()))


def _spellings(entry: Entry) -> list[tuple[str, Span]]:
    """An entry is named by its key in a map, or by one of its fields."""
    fields = (entry.fields[key] for key in ("id", "name") if key in entry.fields)
    return [(place.path, place.span) for place in (entry.place, *fields) if place.node.string]
