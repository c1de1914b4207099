"""The names that files declare, sorted into the one thing that is wrong with each."""

from collections import Counter
from collections.abc import Callable
from typing import Literal, NamedTuple
from unicodedata import category

from skill_lint.api import Repository, Role, Skill, Span, pattern
from skill_lint.toolkit import HEADER, KEBAB_CASE, hosts_for, normalize, paths
from skill_lint_rules._damage import hides_frontmatter

_WORD_BOUNDARY = pattern(r"(?<=[a-z0-9])(?=[A-Z][a-z])")
_SEPARATORS = pattern(r"[\W_]+")


class Declared(NamedTuple):
    text: str
    span: Span


def _declared(repository: Repository, path: str) -> Declared | None:
    header = repository.fact(HEADER, path)
    node = header.root.get("name")
    if not node or not node.string or not node.string.strip() or node.style == "recovered":
        return None
    # Undecodable bytes and conflict markers are the file rules' to report.
    if "\ufffd" in node.string or (not header.is_sound and hides_frontmatter(repository.document(path))):
        return None
    return Declared(node.string.strip(), node.span)


class Named(NamedTuple):
    """`folder_name` is set where the name ought to equal it, and does not. `first` has the same name."""

    path: str
    role: Role
    name: Declared
    skill: Skill | None
    fault: Literal["form", "duplicate", "mismatch"]
    folder_name: str | None
    first: tuple[str, Span] | None = None


def form_fault(name: str) -> str | None:
    """Lower-case letters of any script are allowed, as in the reference validator."""
    if KEBAB_CASE.fullmatch(name):
        return None
    name = normalize("NFKC", name)
    odd_ones = [c for c in name if not (c.isalnum() or c == "-" or category(c) == "Mc")]
    # First what a host may refuse.
    if odd := min(odd_ones, key=lambda c: c in " _.:", default=None):
        return "contains a space" if odd.isspace() else f"contains `{odd}`"
    if name != name.lower():
        return "contains a capital letter"
    if "--" in name:
        return "contains two hyphens in a row"
    return "starts or ends with a hyphen" if name != name.strip("-") else None


def kebab_case(name: str) -> str:
    return _SEPARATORS.sub("-", _WORD_BOUNDARY.sub("-", normalize("NFKC", name))).strip("-").lower()


def faulty_names(repository: Repository) -> list[Named]:
    """Of several files with one name, the first is the one whose folder or file is called that."""
    places = hosts_for(repository.settings).places(repository)
    scopes: dict[tuple[str, str], list[Named]] = {}
    for scope, path, read_skill in _named_files(repository):
        if name := _declared(repository, path):
            skill = read_skill(path) if read_skill else None
            folder_name = None
            if skill and skill.folder not in repository.layout.twins and places.has_foreign_name(skill):
                folder_name = paths.name(skill.folder) or repository.root.name
            named = Named(path, repository.layout.roles[path], name, skill, "mismatch", folder_name)
            scopes.setdefault((scope, name.text), []).append(named)
    found = []
    for group in scopes.values():
        first = min(group, key=lambda each: (bool(each.folder_name), paths.stem(each.path) != each.name.text))
        for each in group:
            if form_fault(each.name.text):
                found.append(each._replace(fault="form"))
            elif each is not first:
                found.append(each._replace(fault="duplicate", first=(first.path, first.name.span)))
            elif each.folder_name:
                found.append(each)
    return found


# The scope of a file's name, its path, and how to get its skill from that path.
_NamedFile = tuple[str, str, Callable[[str], Skill] | None]


def _named_files(repository: Repository) -> list[_NamedFile]:
    flat = {skill.path: skill for harness in repository.harnesses for skill in harness.skills}
    files: list[_NamedFile] = [(skill.scope, path, flat.__getitem__) for path, skill in flat.items()]
    files += [(scope, path, repository.agent_skill) for path, scope in repository.scopes.items()]
    files.sort(key=lambda file: file[1])
    files += [(path, path, None) for path in repository.layout.twins.values() if repository.role(path) is Role.SKILL]
    files += [
        (paths.parent(path), path, None) for path, role in repository.layout.roles.items() if role is Role.SUBAGENT
    ]
    return files


def name_counts(repository: Repository) -> Counter[tuple[str, str]]:
    return Counter((skill.scope, skill.name) for skill in repository.skills)
