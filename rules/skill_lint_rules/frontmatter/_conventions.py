"""Whether a name that breaks the specification stops a host, or follows a convention of its siblings."""

from collections import Counter
from collections.abc import Iterator

from skill_lint.api import Repository, Role, pattern
from skill_lint.toolkit import MeantHosts, listed, name_obstacles, paths
from skill_lint_rules.frontmatter._names import Named, faulty_names, form_fault, kebab_case

_DIGITS = pattern(r"\d+")
_PREFIX = pattern(r"[^\W_]+[-:/_.]")
_NAMESPACE_MARK = pattern(r"(:{1,3}+|/|__|\.)(?=[^\W\d])")
# So many names of one form are a convention, wherever they lie. Two are, if they are most of their siblings.
_FEWEST = 3
# Where most names reword their folders, the folders are mere labels, for the other names too.
_REWORDED = "reworded"
# A few such names among many are slips, but where most have them they are the house style.
_UNDERSCORES = "underscores"


def refusal(repository: Repository, named: Named) -> str:
    """The end of a sentence, if a host for which the skill is meant drops it for its name."""
    hosts = repository.derived(MeantHosts).of(named.path) if named.role is Role.SKILL else ()
    refusing = [
        host.title
        for host in hosts
        if (named.folder_name and host.name_matches_folder and not host.unverified_limits)
        or (
            named.fault == "form"
            and any(each.cause == "name-alphabet" and not each.doubt for each in name_obstacles(named.name.text, host))
        )
    ]
    return f", so the skill does not load in {listed(refusing)}" if refusing else ""


def conventional_names(repository: Repository) -> set[str]:
    """The files whose name is at fault in the same way as others. Use `repository.derived`."""
    faulty = [named for named in repository.derived(faulty_names) if named.fault != "duplicate"]
    # The copies of a skill count once.
    anywhere = Counter(trait for _, trait in {(each.name.text, trait) for each in faulty for trait in _traits(each)})
    at_home = Counter((_home(named), trait) for named in faulty for trait in _traits(named))
    sizes = Counter(repository.scopes.values())
    # The first words of the siblings' folders show a namespace too.
    prefixes = {(scope, _prefix(paths.name(paths.parent(path)))) for path, scope in repository.scopes.items()}

    def are_most(home: str, trait: str, fewest: int) -> bool:
        return at_home[home, trait] >= fewest and 2 * at_home[home, trait] > sizes[home]

    def is_conventional(named: Named) -> bool:
        home, prefix = _home(named), _prefix(named.name.text)
        traits = {*_traits(named)} - {_REWORDED}
        if any(are_most(home, trait, 2) or (anywhere[trait] >= _FEWEST and trait != _UNDERSCORES) for trait in traits):
            return True
        has_added_prefix = named.name.text == f"{prefix}{named.folder_name}" and (home, prefix) in prefixes
        return named.fault == "mismatch" and (has_added_prefix or are_most(home, _REWORDED, _FEWEST))

    return {named.path for named in faulty if is_conventional(named)}


def _prefix(name: str) -> str:
    return found[0] if (found := _PREFIX.match(name)) else ""


def _home(named: Named) -> str:
    return named.skill.scope if named.skill else paths.parent(named.path)


def _traits(named: Named) -> Iterator[str]:
    """Capitals and spaces are no convention, however common: a namespace excuses only a name of sound parts."""
    name, folder = named.name.text, named.folder_name or ""
    if named.fault == "form":
        parts = _NAMESPACE_MARK.split(name)
        if named.role is Role.SKILL and len(parts) > 1 and not any(map(form_fault, parts[::2])):
            yield f"namespace {parts[1]}"
        elif folder and name == f"{_prefix(name)}{folder}" and not form_fault(name.replace("_", "-", 1)):
            yield f"prefix {_prefix(name)}"
        elif not folder and not form_fault(name.replace("_", "-")):
            yield _UNDERSCORES
        return
    before, found, after = name.partition(folder)
    # A letter that is merely glued on, as in a plural, marks no namespace.
    if found and (before or not after.isalpha()):
        yield f"name {before}*{after}"
    elif name in folder:
        yield "folder " + _DIGITS.sub("0", folder.replace(name, "*"))
    elif name == kebab_case(folder):
        yield "spelling"
    if (prefix := _prefix(name)) and not folder.startswith(prefix):
        yield f"prefix {prefix}"
    if found and after.startswith("-"):
        yield f"suffix {after}"
    if not set(name.split("-")).isdisjoint(kebab_case(folder).split("-")):
        yield _REWORDED
