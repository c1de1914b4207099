"""`skill_lint.lint`."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any, Literal

from skill_lint.baseline.filtering import without_known
from skill_lint.engine.linter import Linter
from skill_lint.engine.project import open_project
from skill_lint.engine.unchecked import require_skills
from skill_lint.errors import SkillLintError, explaining_system_errors
from skill_lint.report.json import as_dict
from skill_lint.report.summary import LintReport
from skill_lint.scripting.findings import Finding, FindingCause, Fix, Related
from skill_lint.settings.validation import validate_settings

_Path = str | PathLike[str]


@explaining_system_errors()
def lint(
    paths: _Path | Iterable[_Path] = ".",
    *,
    config: _Path | None = None,
    select: str | Iterable[str] = (),
    ignore: str | Iterable[str] = (),
    targets: str | Iterable[str] = (),
    profile: Literal["default", "strict"] | None = None,
    show: Literal["error", "warning", "info"] | None = None,
    allow_empty: bool = False,
) -> list[Finding]:
    """The findings that `skill-lint check` would list, in the same order. Nothing is printed or written.

    The keywords are the command's options. Raises `SkillLintError` wherever the command would exit 2.
    """
    given = [Path(paths)] if isinstance(paths, str | PathLike) else [Path(path) for path in paths]
    if not given:
        return []
    flags = {"select": _listed(select), "ignore": _listed(ignore), "targets": _listed(targets)}
    chosen = {key: value for key, value in {**flags, "profile": profile, "show": show}.items() if value}
    if chosen:
        validate_settings(chosen)
    linter = Linter(open_project(given, Path(config) if config else None, chosen))
    outcome = without_known(linter, linter.lint())
    for rule, path, reason in outcome.crashes:
        raise SkillLintError(f"The rule {rule} crashed{path and f' on {path}'}: {reason}")
    require_skills(outcome, given, allow_empty=allow_empty)
    report: dict[str, Any] = as_dict(LintReport(outcome, linter.project.selection.catalog))
    return list(map(_finding, report["findings"]))


def _listed(names: str | Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def _finding(fields: dict[str, Any]) -> Finding:
    related = tuple(Related(**note) for note in fields["related"])
    fix, cause = fields["fix"] and Fix(**fields["fix"]), FindingCause(**fields["cause"])
    return Finding(**{**fields, "related": related, "fix": fix, "cause": cause})
