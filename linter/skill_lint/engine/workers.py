"""Decide whether some files are enough work for worker processes."""

import os
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext

from skill_lint.engine.analysis import Analyser, Analysis, Job

# About what a worker can analyse in the time that it takes to start. A file costs as much as this many bytes.
_BYTES_FOR_A_WORKER = 1_500_000
_BYTES_FOR_A_FILE = 3_000
_MOST_WORKERS = 8


def in_workers(jobs: Sequence[Job], analyser: Analyser, most: int) -> AbstractContextManager[Iterator[Analysis]]:
    """Gives the results in the order of the jobs. Those that it leaves, as when a worker dies, are the caller's."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    size = sum(len(job.content) + _BYTES_FOR_A_FILE for job in jobs)
    count = min(most or min(cores, _MOST_WORKERS), size // _BYTES_FOR_A_WORKER, len(jobs))
    if count < 2:
        return nullcontext(iter(()))
    from skill_lint.engine.pool import in_pool

    return in_pool(jobs, analyser, count)
