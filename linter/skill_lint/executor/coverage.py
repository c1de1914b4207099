"""What a set of scenarios has shown about one skill's gates and steps."""

from collections import Counter

from skill_lint.executor.mutation import Mutations
from skill_lint.executor.plan import RunPlan
from skill_lint.executor.results import Run


class GateCoverage:
    """A gate that was fixed has been seen both to fail and to pass. `survivors` maps a damage to its scenarios."""

    def __init__(self) -> None:
        self.statuses: Counter[str] = Counter()
        self.judged = 0
        self.caught = 0
        self.survivors: dict[str, list[str]] = {}

    @property
    def passes(self) -> int:
        return self.statuses["passed"] + self.statuses["fixed"]

    @property
    def failures(self) -> int:
        return self.statuses["failed"] + self.statuses["fixed"]

    @property
    def survived(self) -> int:
        return sum(map(len, self.survivors.values()))


class Coverage:
    def __init__(self, plan: RunPlan) -> None:
        self.plan = plan
        self.gates = {name: GateCoverage() for name in plan.gates}
        self.alike: dict[tuple[str, str], bool] = {}
        self._ran: set[str] = set()

    def add(self, scenario: str, run: Run, mutations: Mutations) -> None:
        self._ran.update(run.attempts)
        for name, result in run.gates.items():
            self.gates[name].statuses[result.status] += 1
            self.gates[name].judged += result.decided_by == "judge"
        for pair, is_alike in mutations.alike.items():
            self.alike[pair] = self.alike.get(pair, True) and is_alike
        for mutant in mutations.mutants:
            if mutant.survived:
                self.gates[mutant.gate].survivors.setdefault(mutant.damage, []).append(scenario)
            else:
                self.gates[mutant.gate].caught += 1

    @property
    def never_ran(self) -> list[str]:
        """Steps and fallback skills."""
        names = dict.fromkeys(performer.name for step in self.plan.steps.values() for performer in step.performers)
        return [name for name in names if name not in self._ran]
