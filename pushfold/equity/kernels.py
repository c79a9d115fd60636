"""How Numba kernels are compiled and run.

Numba's cache does not notice a change in another file, so a kernel calls only kernels in its own
file, and takes every table as an argument. Kernels are short and release the interpreter lock:
a thread pool then gives progress, Ctrl-C, and the same integers on any number of cores.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])
Task = TypeVar("Task")
Result = TypeVar("Result")


def kernel(function: Function) -> Function:
    options = {"nogil": True, "error_model": "numpy"}
    try:
        return cast("Function", numba.njit(cache=True, **options)(function))
    except RuntimeError:  # no folder to keep compiled code in: compile on every run
        return cast("Function", numba.njit(**options)(function))


def on_all_cores(work: Callable[[Task], Result], tasks: Sequence[Task]) -> Iterator[Result]:
    """`map` on a thread for each core. Leaving early drops the tasks not yet started."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    pool = ThreadPoolExecutor(cores)
    try:
        yield from pool.map(work, tasks)
    finally:
        pool.shutdown(cancel_futures=True)


def run_all(work: Callable[[Task], object], tasks: Sequence[Task]) -> None:
    for _ in on_all_cores(work, tasks):
        pass
