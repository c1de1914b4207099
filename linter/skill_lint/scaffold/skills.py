"""Plan a new Agent Skill, sub-skill or harness."""

import json
from collections import Counter
from collections.abc import Iterable

from skill_lint.errors import SkillLintError
from skill_lint.model.hosts.hosts import hosts_for
from skill_lint.model.membership import RegistryMemberships
from skill_lint.model.repository import Repository
from skill_lint.model.roles import Role
from skill_lint.model.skills import Harness, Skill
from skill_lint.scaffold.changes import Changes
from skill_lint.scaffold.filling import SUFFIX, TEMPLATES, fill, yaml_string
from skill_lint.text import paths
from skill_lint.text.patterns import KEBAB_CASE, pattern
from skill_lint.text.wording import listed, quoted

_WORD = pattern(r"[a-z0-9]+")
_DEVICE = pattern(r"con|prn|aux|nul|(?:com|lpt)[1-9]")
_LONGEST_NAME = 64


def plan_skill(repository: Repository, changes: Changes, home: str, name: str, description: str) -> str:
    """`home` is the folder of skills. Each of these functions gives the path of the skill's own file."""
    _require_valid(name)
    path = paths.join(home, f"{name}/SKILL.md")
    _require_free(changes, paths.parent(path), name, (skill for skill in repository.skills if skill.scope == home))
    changes.create(path, _text(repository, "skill.md", path, name, description))
    _register(repository, changes, path, name, description)
    return path


def plan_sub_skill(repository: Repository, changes: Changes, harness: Harness, name: str, description: str) -> str:
    _require_valid(name)
    name = name if name.startswith("sub-") else f"sub-{name}"
    path = paths.join(harness.folder, f"skills/{name}.md")
    _require_free(changes, path, name, harness.skills)
    changes.create(path, _text(repository, "sub-skill.md", path, name, description))
    _register(repository, changes, path, name, description, "0.1.0")
    changes.advice.append(f'Call it from the orchestrator\'s workflow with `Skill("{name}")`.')
    return path


def plan_harness(repository: Repository, changes: Changes, home: str, name: str, description: str) -> str:
    _require_valid(name)
    folder = paths.join(home, name)
    _require_free(changes, folder, name, (skill for skill in repository.skills if skill.role is Role.ORCHESTRATOR))
    for file in sorted((TEMPLATES / "harness").rglob(f"*{SUFFIX}")):
        template = file.relative_to(TEMPLATES).as_posix().removesuffix(SUFFIX)
        path = paths.join(folder, template.partition("/")[2])
        changes.create(path, _text(repository, template, path, name, description))
    return paths.join(folder, "skills/main.md")


def home_of_skills(repository: Repository, here: str) -> str:
    """Where the skills nearest to `here` are kept. Raises `SkillLintError` where that is a guess."""
    folders = repository.layout.skill_folders
    homes = [paths.parent(folder) for folder in folders if folder and not paths.enclosing(folder, folders)]
    for above in (here, *paths.ancestors(here)):
        counts = Counter(home for home in homes if paths.is_within(home, above))
        usual = above if paths.name(above) == "skills" else paths.join(above, "skills")
        if usual in counts or usual == above or (above in repository.layout.plugins and not counts):
            return usual
        if counts:
            (commonest, count), *_ = ranked = counts.most_common(3)
            if count * 2 > counts.total():
                return commonest
            choices = listed((quoted(home or ".") for home, _ in ranked), "or")
            raise SkillLintError(f"Skills are kept in {len(counts)} folders, such as {choices}. Choose one with --in.")
    searched = (folder for host in hosts_for(repository.settings).targets for folder in host.folders)
    return next(searched, "skills")


def harnesses_near(repository: Repository, here: str) -> list[Harness]:
    """The harness that `here` is in, else those below it. Raises `SkillLintError` if there is none."""
    by_folder = {harness.folder: harness for harness in repository.harnesses}
    around = here if here in by_folder else paths.enclosing(here, by_folder)
    if around is not None:
        return [by_folder[around]]
    if below := [harness for folder, harness in by_folder.items() if paths.is_within(folder, here)]:
        return below
    raise SkillLintError("There is no harness here: no skills/main.md. `skill-lint new NAME --harness` makes one.")


def _require_valid(name: str) -> None:
    if not KEBAB_CASE.fullmatch(name):
        spelt = "-".join(_WORD.findall(name.lower())) if name.isascii() else ""
        advice = f" Did you mean {quoted(spelt)}?" if spelt else ""
        raise SkillLintError(f"{quoted(name)} is not a valid name: use a-z, 0-9 and single hyphens.{advice}")
    if len(name) > _LONGEST_NAME:
        raise SkillLintError(f"{quoted(name)} is not a valid name: it is longer than {_LONGEST_NAME} characters.")
    if _DEVICE.fullmatch(name):
        raise SkillLintError(f"{quoted(name)} is not a valid name: on Windows no folder can have it.")


def _require_free(changes: Changes, place: str, name: str, neighbours: Iterable[Skill]) -> None:
    if changes.exists(place):
        raise SkillLintError(f"{place} already exists. Choose another name.")
    for skill in neighbours:
        if name in map(str.lower, skill.names):
            raise SkillLintError(f"A skill called {quoted(name)} already exists, in {skill.path}. Choose another name.")


def _text(repository: Repository, template: str, path: str, name: str, description: str) -> str:
    """A skill's file also gets the sections that the settings ask for."""
    text = fill(
        template,
        name=name,
        yaml_name=yaml_string(name),
        title=name.removeprefix("sub-").replace("-", " ").capitalize(),
        yaml_description=yaml_string(description),
    )
    if text.startswith("---"):
        sections = repository.settings.for_path(path).sections
        for title in dict.fromkeys((*(sections.required or ()), *(sections.recommended or ()))):
            if f"\n## {title}\n".lower() not in text.lower():
                text += f"\n## {title}\n\nTODO: write this section, which the repository's settings ask for.\n"
    return text


def _register(
    repository: Repository, changes: Changes, path: str, name: str, description: str, version: str = ""
) -> None:
    rosters = repository.derived(RegistryMemberships)
    roster = rosters.roster_for(path)
    if roster is None or rosters.is_listed(path):
        return
    registry = roster.registry
    if registry.shape == "skill-definition":
        definition = {"name": name, "description": description, "path": paths.relative(path, registry.base)}
        text = json.dumps(definition, indent=2, ensure_ascii=False) + "\n"
        changes.create(paths.join(paths.parent(registry.path), f"{name}.json"), text)
    elif rosters.is_shared(paths.parent(paths.parent(path))):
        changes.advice.append(f"Add it to one of the plugins in {registry.path}.")
    elif splice := rosters.registration(path, name, {"description": description, "version": version}):
        changes.extend(repository.source(splice.path), splice)
    else:
        changes.advice.append(f"Add it to {registry.path}, whose form leaves no sure way to do that.")
