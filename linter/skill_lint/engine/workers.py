"""Analyse many files on several cores."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from functools import partial
from itertools import cycle

from skill_lint.engine.analysis import Analyser, Analysis, Job
from skill_lint.engine.forks import Fork, can_fork, usable_cores
from skill_lint.engine.hits import RuleCrash

# About what a worker can analyse in the time that it takes to start. A file costs as much as this many bytes.
_BYTES_FOR_A_WORKER = 1_500_000
_BYTES_FOR_A_FILE = 3_000
_MOST_WORKERS = 8


def workers_for(
    jobs: Sequence[Job], analyser: Analyser, most: int
) -> AbstractContextManager[Iterator[Analysis | None]]:
    """Gives the results in the order of the jobs. A job with None, or past their end, is left to the caller."""
    size = sum(len(content) + _BYTES_FOR_A_FILE for _, _, content in jobs)
    count = min(most or min(usable_cores(), _MOST_WORKERS), size // _BYTES_FOR_A_WORKER, len(jobs))
    if count < 2:
        return nullcontext(iter(()))
    if can_fork():
        return _in_forks(jobs, analyser, count)
    from skill_lint.engine.pool import analyse_in_pool

    return analyse_in_pool(jobs, analyser.settings, count)


@contextmanager
def _in_forks(jobs: Sequence[Job], analyser: Analyser, count: int) -> Iterator[Iterator[Analysis | None]]:
    with ExitStack() as stack:
        forks = [stack.enter_context(Fork(partial(_share, jobs[at::count], analyser))) for at in range(count)]
        yield (_restore(fork.receive()) for fork in cycle(forks))


def _share(jobs: Sequence[Job], analyser: Analyser) -> Iterator[object]:
    for hits, facts, crashes in map(analyser.do, jobs):
        yield hits, facts, list(map(tuple, crashes))


def _restore(plain: tuple[str, str, list[tuple[str, str, str]]] | None) -> Analysis | None:
    return Analysis(plain[0], plain[1], list(map(RuleCrash._make, plain[2]))) if plain else None
