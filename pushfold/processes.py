"""Sharing work between processes, by loky, which needs no `__main__` guard in a user's script."""

import signal
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from pushfold.cores import core_count
from pushfold.errors import PushfoldWarning

Task = TypeVar("Task")
Result = TypeVar("Result")

_MOST_AT_ONCE = 4  # a solve takes a few hundred megabytes
_WORTH_STARTING = 8.0  # seconds of work left


def process_count() -> int:
    return min(core_count(), _MOST_AT_ONCE)


@contextmanager
def process_map(count: int) -> Iterator[Callable[..., Iterator[Any]]]:
    """A `map` on so many processes. They are ended on leaving, with any unfinished work."""
    if count < 2:
        yield map
        return
    from loky import ProcessPoolExecutor

    pool = ProcessPoolExecutor(count, initializer=_keep_quiet)
    try:
        yield pool.map
    finally:
        pool.shutdown(kill_workers=True)


def shared_map(work: Callable[[Task], Result], tasks: Sequence[Task]) -> Iterator[Result]:
    """`map`, which moves to a process for each core if the work turns out to be long.

    The first task is always done here. It counts any missing tables, so no other process has to.
    """
    for done, task in enumerate(tasks, 1):
        started = time.perf_counter()
        result = work(task)
        seconds, rest = time.perf_counter() - started, tasks[done:]
        yield result
        if (count := min(process_count(), len(rest))) > 1 and seconds * len(rest) > _WORTH_STARTING:
            with process_map(count) as spread:
                yield from spread(work, rest)
            return


def _keep_quiet() -> None:
    """Ctrl-C and warnings are for the first process to report."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    warnings.simplefilter("ignore", PushfoldWarning)
