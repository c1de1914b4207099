"""Enforce a scenario's token budget."""

import json
from typing import Any, NamedTuple

from skill_lint.executor.events import RunError
from skill_lint.executor.loaded_skills import LoadedSkill
from skill_lint.executor.plan import RunPlan
from skill_lint.model.costs import Allocation, Budget, budget_for, own_tokens
from skill_lint.model.scenarios.types import Attempt, Scenario
from skill_lint.model.tokens import estimate_tokens
from skill_lint.text.wording import quoted


class TokenBudget(NamedTuple):
    plan: RunPlan
    budget: Budget
    allocation: Allocation

    @classmethod
    def of(cls, scenario: Scenario, plan: RunPlan) -> "TokenBudget | None":
        """There is none unless the scenario or the settings give a context window."""
        settings, window = plan.repository.settings, scenario.values.get("token_budget")
        if not window and "context-window" not in settings.budget.written:
            return None
        budget, sub_skills = budget_for(settings), len(plan.steps) if plan.target.is_orchestrated else 0
        return cls(plan, budget, budget.allocate(sub_skills, int(window or 0)))

    def share(self, performer: LoadedSkill) -> int:
        return self.allocation.orchestrator if performer is self.plan.lead else self.allocation.each

    def shortfall(self, performer: LoadedSkill, request: Any) -> RunError | None:
        """Whether calling the skill with the request alone costs more than its share."""
        cost = self.budget.call_cost(own_tokens(self.plan.repository, performer.member), len(_text(request)))
        if cost <= (share := self.share(performer)):
            return None
        window = f"a budget of {self.allocation.window:,}, less {self.allocation.reserved:,} for output"
        message = f"A call of {quoted(performer.name)} costs {cost:,} tokens, and its share of {window}, is {share:,}."
        return RunError("TOKEN_BUDGET_EXCEEDED", "validation", message, {"cost": cost, "share": share}, False)

    def overrun(self, performer: LoadedSkill, attempt: Attempt, report: str | None) -> tuple[float, RunError] | None:
        """The part of the attempt that fits, if not all of it does."""
        used, share = attempt.tokens, self.share(performer)
        if used is None:
            parts = (attempt.output, None if report is attempt.output else report)
            used = sum(estimate_tokens(_text(part)) for part in parts if part is not None)
        if used <= share:
            return None
        message = f"The step used {used:,} tokens of its {share:,}, so its output was truncated. Ask it to continue."
        details = {"used": used, "share": share, "suggestion": "continue"}
        return share / used, RunError("OUTPUT_TRUNCATED", "execution", message, details)


def truncated(value: Any, part: float) -> Any:
    """The start of a text or a structure, as if its writer had been stopped there."""
    return _start(value, int(len(_text(value)) * part))


def _start(value: Any, room: int) -> Any:
    if isinstance(value, str):
        return value[:room]
    if not isinstance(value, dict | list):
        return value
    kept = {}
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        room -= len(key) + len('"": , ') if isinstance(key, str) else len(", ")
        if room <= 0:
            break
        size = len(_text(item))
        kept[key] = item if size <= room else _start(item, room)
        room -= size
    return kept if isinstance(value, dict) else list(kept.values())


def _text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
