"""The first baseline."""

from pathlib import Path
from tempfile import TemporaryDirectory

from skill_lint.baseline.baseline import write_baseline
from skill_lint.baseline.location import baseline_path
from skill_lint.engine.linter import Linter
from skill_lint.engine.project import Project
from skill_lint.scaffold.changes import Changes
from skill_lint.text.wording import counted


def plan_baseline(changes: Changes, project: Project) -> None:
    """The lint sees the other planned files, since the settings change what is found."""
    path = baseline_path(project).relative_to(changes.root).as_posix()
    if changes.exists(path):
        changes.kept.append(path)
        return
    outcome = Linter(project, jobs=0).lint(changes.created if changes.root == project.root else None)
    with TemporaryDirectory() as folder:
        update = write_baseline(project, outcome, Path(folder, "baseline.json"))
        changes.created[path] = update.path.read_bytes()
    changes.advice.append(f"The baseline holds {counted(update.total, 'finding')}; runs now report only new ones.")
