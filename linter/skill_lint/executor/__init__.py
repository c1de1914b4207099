"""Run scenarios from Python. The names exported here are stable; the modules below this package are not."""

from skill_lint.executor.api import Executor, SkillInfo
from skill_lint.executor.events import Event, RunError
from skill_lint.executor.expectations import Difference
from skill_lint.executor.results import Metrics, Run, StepMetrics
from skill_lint.executor.review import GateResult
from skill_lint.executor.runner import Fault, ScenarioResult
from skill_lint.executor.step_results import StepRequest
from skill_lint.executor.tools import ToolResult
from skill_lint.model.gates.material import Material

__all__ = [
    "Difference",
    "Event",
    "Executor",
    "Fault",
    "GateResult",
    "Material",
    "Metrics",
    "Run",
    "RunError",
    "ScenarioResult",
    "SkillInfo",
    "StepMetrics",
    "StepRequest",
    "ToolResult",
]
