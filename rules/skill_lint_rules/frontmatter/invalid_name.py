"""The name is not in kebab-case.

By the specification, a name holds only lower-case letters, digits and single hyphens between them. Most other names
load, so it is an error only where a host for which the skill is meant refuses this one, or under the strict profile. It
is info for a namespace that other skills have too, as in `rope:knots`, for underscores where most siblings have them,
and for a subagent that loads. The fix also renames the references, and is withheld if the old name would be left
elsewhere in the repository. It is unsafe because users and other repositories may know the old name.

## Bad

```markdown skills/knots/SKILL.md
---
name: Knots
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

from skill_lint.api import Problem, Problems, Repository, Role, Severity, quoted, repository_rule
from skill_lint.toolkit import has_same_letters, is_template_skill, paths
from skill_lint_rules._hosts import BREACH
from skill_lint_rules.frontmatter._conventions import conventional_names, refusal
from skill_lint_rules.frontmatter._fields import is_outside_plugins
from skill_lint_rules.frontmatter._names import Named, faulty_names, form_fault, kebab_case
from skill_lint_rules.frontmatter._renaming import with_rename


@repository_rule("frontmatter/invalid-name", "warning", strict="error", fixable="unsafe")
def check(repository: Repository) -> Problems:
    for named in repository.derived(faulty_names):
        if named.fault != "form":
            continue
        name, folder = named.name.text, named.folder_name
        better = _better(named)
        advice = f"Use {quoted(better)}." if better else "Use lower-case letters, digits and hyphens."
        # A fix must not leave the name unlike a folder that it matched.
        needs_new_folder = named.skill is not None and named.role is Role.SKILL and better != folder
        needs_new_folder = needs_new_folder and not repository.is_repository_top(paths.parent(named.path))
        is_in_doubt = needs_new_folder or _is_folder_in_doubt(repository, named)
        consequence, severity = _consequence(repository, named)
        problem = Problem(
            f"The name {quoted(name)} {form_fault(name)}{consequence}.",
            named.name.span,
            advice + (" Give the folder the same name." if needs_new_folder else ""),
            named.path,
            severity="info" if is_template_skill(named.path) else severity,
        )
        yield problem if is_in_doubt or problem.severity == "info" else with_rename(repository, named, better, problem)


def _better(named: Named) -> str:
    """The folder's name; the file's, for a name such as `harness/sub-step`; else the name in kebab-case."""
    if named.folder_name and not form_fault(named.folder_name):
        return named.folder_name
    last = kebab_case(paths.name(named.name.text))
    return last if last == paths.stem(named.path) else kebab_case(named.name.text)


def _is_folder_in_doubt(repository: Repository, named: Named) -> bool:
    """The title bears out a name of several words, and neither has all the words of the folder."""
    name, folder = _words(named.name.text), _words(named.folder_name or "")
    if len(name) < 2 or name <= folder or has_same_letters(named.name.text, named.folder_name or ""):
        return False
    titles = [_words(heading.text) for heading in repository.document(named.path).headings[:1]]
    return any(name <= title and not folder <= title for title in titles)


def _words(text: str) -> set[str]:
    return set(kebab_case(text).split("-")) - {""}


def _consequence(repository: Repository, named: Named) -> tuple[str, Severity | None]:
    name = named.name.text
    if named.role is Role.SUBAGENT and is_outside_plugins(named.path) and (name.startswith("-") or ":" in name):
        return ", so Claude Code skips the subagent", "error"
    if clause := refusal(repository, named):
        return clause, "error"
    clause = BREACH if named.role is Role.SKILL else ", so it is not kebab-case"
    is_strict = repository.settings.for_path(named.path).strict
    # The specification binds only skills. A page that is linked in as one has its name for another purpose.
    is_skill = named.role is not Role.SUBAGENT and paths.name(repository.listing.resolve(named.path)) == paths.name(
        named.path
    )
    if not is_strict and (not is_skill or named.path in repository.derived(conventional_names)):
        return clause, "info"
    return clause, "warning" if is_strict and named.role is Role.SUBAGENT else None
