"""Lint a project: file rules, data rules, repository rules, then suppression."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from skill_lint.engine.files import FileResults, Progress
from skill_lint.engine.findings import LintResult, in_order, to_finding
from skill_lint.engine.hits import RawFinding, Results, RuleCrash, run_rule
from skill_lint.engine.project import Project
from skill_lint.engine.suppress import Suppressor
from skill_lint.model.detection import DetectedLayout
from skill_lint.model.registries.read import RegistryFiles
from skill_lint.model.repository import Repository
from skill_lint.rulebook.rule import Rule
from skill_lint.text.severity import reaches
from skill_lint.workspace.workspace import Workspace

if TYPE_CHECKING:
    from skill_lint.engine.remembered import Memory
    from skill_lint.engine.scout import Scout
    from skill_lint.engine.store import Store


class Linter:
    """Keep one for as long as the settings stay the same: each lint reuses what the last one learnt.

    `use_cache` also keeps results between processes. Without it, `is_one_off` spares the work of keeping any.
    `jobs` caps the worker processes; 0 decides by itself.
    """

    def __init__(
        self,
        project: Project,
        *,
        use_cache: bool = False,
        is_one_off: bool = False,
        jobs: int = 1,
        progress: Progress | None = None,
        scout: "Scout | None" = None,
    ) -> None:
        self.project = project
        self._jobs = jobs
        self._progress = progress
        self._scout = scout
        self._store: Store | None = None
        if use_cache or not is_one_off:
            from skill_lint.engine import store

            self._store = store.Store(project, is_on_disk=use_cache)

    def load(self, overlay: Mapping[str, bytes] | None = None) -> Repository:
        """The model alone, with no rule run."""
        return self._open(overlay)[0]

    def lint(self, overlay: Mapping[str, bytes] | Workspace | None = None) -> LintResult:
        """`overlay` gives contents, by path from the root, that stand in for the disk's; a workspace replaces it."""
        selection = self.project.selection
        if self._scout and not self._store:
            # With nothing cached these are all needed, and importing them first gives the scout more time.
            list(selection.catalog.rules_of(has_file_rules=True))
        repository, files, memory = self._open(overlay)
        crashes = files.crashes
        reported = repository.files()
        checked = {*reported, *filter(repository.is_reported, repository.layout.registries)}
        with files.analysing(reported, self._jobs, self._progress) as file_hits:
            rules = selection.enabled_anywhere(selection.catalog.rules_of(repository, is_remembered=False))
            remembered = self._remembered(repository, files, memory)
        others = self._apply(rules, repository, files)
        hits = [*file_hits, *remembered.hits, *others.hits]
        checked.update(remembered.checked, others.checked)
        checked.update(hit.path for hit in hits)
        suppressor = Suppressor(repository, selection, checked)
        hits = suppressor.unsuppressed(dict.fromkeys(hits))
        for rule in rules:
            if rule.kind == "review":
                hits += suppressor.unsuppressed(self._run(rule, suppressor.review(), repository, crashes))
        if self._store and not overlay:
            self._store.save(repository.listing.files)
        show = repository.settings.show
        return LintResult(
            repository,
            in_order([to_finding(repository.workspace, hit) for hit in hits if reaches(hit.severity, show)]),
            Counter(hit.severity for hit in hits if not reaches(hit.severity, show)),
            skills=sum(map(repository.is_reported, repository.skill_paths)),
            files=len(checked),
            crashes=crashes,
        )

    def _open(self, overlay: Mapping[str, bytes] | Workspace | None) -> "tuple[Repository, FileResults, Memory | None]":
        project, selection = self.project, self.project.selection
        workspace = self._workspace(overlay)
        readers = selection.extensions.registry_readers
        # A plugin's reader may look at things that are not noted, so with one nothing is remembered.
        memory = self._store.memory(workspace, project.targets) if self._store and not readers else None
        registries = RegistryFiles(workspace, project.settings, readers)
        layout = memory.recall_layout() if memory else None
        if layout is None:
            layout = DetectedLayout(workspace, registries.outlines)
            if memory:
                memory.keep_layout(layout)
        files = FileResults(workspace, layout, selection, self._store.cache if self._store else None)
        is_reported = project.reporter({*layout.skill_folders, *layout.harnesses, *layout.registries.values()})
        repository = Repository(workspace, project.settings, registries, layout, files, is_reported, project.targets)
        return repository, files, memory

    def _workspace(self, overlay: Mapping[str, bytes] | Workspace | None) -> Workspace:
        if isinstance(overlay, Workspace):
            return overlay
        scouted = self._scout.take(self.project.root) if self._scout and not overlay else None
        if scouted and self._store:
            # What is remembered must rest on the very bytes that it is stamped with, and the scout read its own.
            scouted.glances.clear()
        return scouted or Workspace(self.project.root, overlay)

    def _remembered(self, repository: Repository, files: FileResults, memory: "Memory | None") -> Results:
        selection = self.project.selection
        results = memory.recall_results(files) if memory else None
        if results is None:
            rules = selection.enabled_anywhere(selection.catalog.rules_of(repository, is_remembered=True))
            results = self._apply(rules, repository, files)
            if memory and not files.crashes:
                memory.keep_results(files, results)
        return results

    def _apply(self, rules: Sequence[Rule], repository: Repository, files: FileResults) -> Results:
        """Data rules go first: most need no facts, and so can run while the workers do."""
        results = Results([], [])
        for rule in (rule for rule in rules if rule.kind == "data"):
            for path, tag in self._data_files(rule, repository, files.crashes).items():
                results.checked.append(path)
                results.hits.extend(files.data_hits(rule, path, tag))
        for rule in (rule for rule in rules if rule.kind == "repository"):
            results.hits.extend(self._run(rule, repository, repository, files.crashes))
        return results._replace(checked=sorted(set(results.checked)))

    def _applies(self, rule: Rule, path: str, repository: Repository) -> bool:
        return repository.is_reported(path) and self.project.selection.is_enabled(rule, path)

    def _run(self, rule: Rule, subject: object, repository: Repository, crashes: list[RuleCrash]) -> list[RawFinding]:
        hits = run_rule(rule, subject, "", repository.settings.for_path, crashes)
        return [hit for hit in hits if self._applies(rule, hit.path, repository)]

    def _data_files(self, rule: Rule, repository: Repository, crashes: list[RuleCrash]) -> dict[str, str]:
        assert rule.files
        try:
            tagged = repository.derived(rule.files)
        except Exception as error:
            crashes.append(RuleCrash.of(rule.id, "", error))
            return {}
        return {path: tag for path, tag in tagged.items() if self._applies(rule, path, repository)}
