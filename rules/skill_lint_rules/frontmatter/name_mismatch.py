"""The name differs from the skill's folder.

The specification forbids it, and hosts differ in which of the two they call the skill by. Every host that was run
loads it, so it is an error only under the strict profile or for a target that refuses it. A skill at the top of a
repository is exempt, since whoever clones it names the folder. It is info, with no fix, where other skills show a
convention, such as a shared prefix or most names rewording their folders, or the name is the folder's with the plugin's
or a category's before it. So it is for a template, a skill inside another skill or at the root of a package, and a
source or a snapshot, outside `skills/`, of a skill that has the right folder. The fix also renames the references, and
is withheld if the old name would be left elsewhere. It is unsafe because the folder may be the one that is wrong.

## Bad

```markdown skills/knots/SKILL.md
---
name: hitches
description: Picks a knot for a job.
---
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```
"""

from skill_lint.api import Problem, Problems, Repository, quoted, repository_rule
from skill_lint.toolkit import folders, is_template_skill, paths
from skill_lint_rules._hosts import BREACH
from skill_lint_rules.frontmatter._conventions import conventional_names, refusal
from skill_lint_rules.frontmatter._names import Named, faulty_names, form_fault
from skill_lint_rules.frontmatter._renaming import with_rename


@repository_rule("frontmatter/name-mismatch", "warning", strict="error", fixable="unsafe")
def check(repository: Repository) -> Problems:
    for named in repository.derived(faulty_names):
        if named.fault != "mismatch" or not (folder := named.folder_name):
            continue
        outer = paths.enclosing(paths.parent(named.path), repository.layout.skill_folders)
        is_advice = outer is not None or is_template_skill(named.path) or _is_edition(repository, named)
        clause = refusal(repository, named)
        is_fatal = bool(clause) or repository.settings.for_path(named.path).strict
        is_meant = named.path in repository.derived(conventional_names) or _is_qualified(repository, named, folder)
        is_meant = is_meant or _is_of_a_package(repository, paths.parent(named.path))
        problem = Problem(
            f"The name {quoted(named.name.text)} differs from the folder {quoted(folder)}{clause or BREACH}.",
            named.name.span,
            _advice(repository, named, folder),
            named.path,
            severity="error" if clause else None,
        )
        is_advice = is_advice or (not is_fatal and is_meant)
        yield problem._replace(severity="info") if is_advice else with_rename(repository, named, folder, problem)


def _advice(repository: Repository, named: Named, folder: str) -> str:
    if folder == "skills":
        place = paths.join(paths.parent(named.path), f"{named.name.text}/SKILL.md")
        return f"A skill needs a folder of its own: move it to {quoted(place, 160)}."
    if form_fault(folder) or named.path in repository.listing.symlinks:
        return "Rename the folder."
    return f"Change the name to {quoted(folder)}, or rename the folder."


def _is_qualified(repository: Repository, named: Named, folder: str) -> bool:
    """As `rope-knots` is in `rope/skills/knots`, or in `skills/knots` of the plugin `rope`."""
    plugin = repository.plugin_of(named.path)
    manifests = (each for each in repository.registries if each.kind == "plugin" and each.base == plugin)
    owners = [*named.path.split("/")[:-2], *(entry.name for each in manifests for entry in each.entries)]
    return any(named.name.text == f"{owner}-{folder}" for owner in owners)


def _is_of_a_package(repository: Repository, folder: str) -> bool:
    """Outside `skills/`, a package's folder is named for its code, and an installer names the skill's."""
    files = (paths.join(folder, name) for name in folders.PACKAGE_FILES)
    return "skills" not in folder.split("/") and any(map(repository.listing.is_file, files))


def _is_edition(repository: Repository, named: Named) -> bool:
    """As `travel/budget` and `trials/snapshot` are, when hosts load `skills/travel-budget`."""
    namesakes = repository.listing.folders_named(named.name.text)
    is_apart = paths.name(paths.parent(paths.parent(named.path))) != "skills"
    return is_apart and any(folder in repository.layout.skill_folders for folder in namesakes)
