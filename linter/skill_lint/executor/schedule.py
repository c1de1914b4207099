"""The four modes. They differ in when a step starts, and never in the result."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Literal

from skill_lint.executor.context import Context
from skill_lint.executor.events import Journal
from skill_lint.executor.plan import Step
from skill_lint.executor.steps import StepRun

Mode = Literal["sequential", "parallel", "streaming", "interactive"]
_Branch = tuple[StepRun, Journal]


def run_steps(context: Context, route: Sequence[Step], mode: Mode, journal: Journal) -> dict[str, StepRun]:
    """The steps that ran, in the order of the route. Nothing counts after one that stops the run."""
    runs: dict[str, StepRun] = {}
    if mode in ("parallel", "streaming"):
        for run, branch in _together(context, route, _waits(route, mode), journal.time_ms):
            runs[run.step.name] = run
            journal.absorb(branch)
        return runs
    for step in route:
        run = StepRun(context, step, dict(runs))
        runs[step.name] = run
        run.run(journal)
        if run.ending != "done":
            break
    return runs


def _waits(route: Sequence[Step], mode: Mode) -> dict[str, list[str]]:
    """What must end before each step starts: its own inputs when streaming, else every earlier wave."""
    routed = {step.name for step in route}
    needs = {step.name: [name for name in step.needs if name in routed] for step in route}
    if mode == "streaming":
        return needs
    import networkx

    graph: networkx.DiGraph[str] = networkx.DiGraph((other, name) for name in needs for other in needs[name])
    graph.add_nodes_from(needs)
    waves = {name: number for number, wave in enumerate(networkx.topological_generations(graph)) for name in wave}
    ordered = sorted(needs, key=waves.__getitem__)
    return {name: [other for other in ordered if waves[other] < waves[name]] for name in ordered}


def _together(
    context: Context, route: Sequence[Step], waits: Mapping[str, Sequence[str]], start_ms: float
) -> Iterator[_Branch]:
    position = {step.name: index for index, step in enumerate(route)}
    futures: dict[str, Future[_Branch | None]] = {}

    def work(step: Step) -> _Branch | None:
        ended: dict[str, _Branch] = {}
        for name in waits[step.name]:
            # A wave can hold a step from later in the route, whose trouble must not touch an earlier one.
            is_later = position[name] > position[step.name]
            branch = None if is_later and futures[name].exception() else futures[name].result()
            if not is_later and (branch is None or branch[0].ending != "done"):
                return None
            if branch:
                ended[name] = branch
        journal = Journal(time_ms=max((other.time_ms for _, other in ended.values()), default=start_ms))
        run = StepRun(context, step, {name: ended[name][0] for name in step.needs if name in ended})
        run.run(journal)
        return run, journal

    # Steps are queued after all that they wait for, so the pool cannot deadlock, however small it is.
    pool = ThreadPoolExecutor(context.policy.max_parallel if context.supply.is_live else 1)
    try:
        for name in waits:
            futures[name] = pool.submit(work, context.plan.steps[name])
        for step in route:
            branch = futures[step.name].result()
            assert branch
            yield branch
            if branch[0].ending != "done":
                break
    except KeyboardInterrupt:
        pool.shutdown(wait=False, cancel_futures=True)
        raise
    except Exception:
        pool.shutdown(cancel_futures=True)
        raise
    pool.shutdown(cancel_futures=True)
