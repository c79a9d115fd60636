"""Sharing work between processes, by loky, which needs no `__main__` guard, or on a cluster."""

import gc
import os
import signal
import sys
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any, TypeVar

from pushfold.cluster import cluster_map, connected
from pushfold.cores import core_count, share_cores
from pushfold.errors import PushfoldWarning, WorkError
from pushfold.progress import silence, track

Task = TypeVar("Task")
Result = TypeVar("Result")

_MOST_AT_ONCE = 4  # a solve takes a few hundred megabytes
_WORTH_STARTING = 8.0  # seconds of work left
_client: ContextVar[Any] = ContextVar("client", default=None)  # of a cluster
_pools: ContextVar[list[Any]] = ContextVar("pools")  # none or one


def process_count() -> int:
    return min(core_count(), _MOST_AT_ONCE)


@contextmanager
def one_pool() -> Iterator[None]:
    """Processes that are started within it serve all its later work, and are ended on leaving."""
    if _pools.get(None) is not None:
        yield
        return
    pools: list[Any] = []
    token, threads = _pools.set(pools), set(threading.enumerate())
    try:
        yield
    finally:
        _pools.reset(token)
        for pool in pools:
            pool.shutdown(kill_workers=True)
            # If the program ends while this thread frees its locks, loky warns of a leak.
            for thread in set(threading.enumerate()) - threads:
                if thread.name == "QueueFeederThread":
                    thread.join(1)


@contextmanager
def process_map(count: int) -> Iterator[Callable[..., Iterator[Any]]]:
    """A `map` on other processes, if `count` is over one. See `one_pool` for when they end."""
    if count < 2:
        yield map
        return
    from loky import ProcessPoolExecutor

    with one_pool():
        if not (pools := _pools.get()):
            # Loky takes a worker's tables for a leak, and starts it anew. That does no harm.
            warnings.filterwarnings("ignore", "A worker (stopped|was restarted)", UserWarning)
            start = {"initializer": _join_pool, "initargs": (os.getpid(), process_count())}
            pools.append(ProcessPoolExecutor(process_count(), **start))
        yield partial(_pool_map, pools[0])


def _pool_map(pool: Any, work: Callable[..., Result], *columns: Iterable[Any]) -> Iterator[Result]:
    """Loky's own `map` cancels what is left on an error, and its shutdown then trips over that."""
    futures: deque[Future[Result]] = deque()
    for arguments in zip(*columns, strict=True):
        with _noticing_loss(), _holding_interrupts():  # a submission may start the processes
            futures.append(pool.submit(work, *arguments))

    def results() -> Iterator[Result]:
        while futures:
            with _noticing_loss():
                result = futures.popleft().result()
            yield result

    return results()


@contextmanager
def _noticing_loss() -> Iterator[None]:
    try:
        yield
    except BrokenExecutor:
        raise WorkError(
            "A worker process was ended, perhaps for want of memory. What was solved is kept, so "
            "run this again to go on."
        ) from None


@contextmanager
def _holding_interrupts() -> Iterator[None]:
    """A process that starts within it never sees Ctrl-C, even while it is still loading."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # now, since its start would lift the block
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def on_cluster(address: object, fingerprint: Callable[[], str]) -> Iterator[None]:
    """Send the work of `shared_map` to a Dask scheduler, whose workers must run this very code."""
    if address is None:
        yield
        return
    with connected(address, fingerprint) as client:
        token = _client.set(client)
        try:
            yield
        finally:
            _client.reset(token)


def shared_map(work: Callable[[Task], Result], tasks: Sequence[Task]) -> Iterator[Result]:
    """`map`, which moves to a process for each core if the work turns out to be long.

    Unless those are running already, the first task is done here, and counts any missing tables
    for them all. Within `on_cluster`, every task goes there.
    """
    if client := _client.get():
        yield from cluster_map(client, work, tasks)
        return
    seconds = 0.0
    for done, task in enumerate(tasks):
        rest = tasks[done:]
        is_worth_it = _pools.get(None) or seconds * len(rest) > _WORTH_STARTING
        if (count := min(process_count(), len(rest))) > 1 and is_worth_it:
            with process_map(count) as spread:
                yield from spread(work, rest)
            return
        started = time.perf_counter()
        result = work(task)
        seconds = time.perf_counter() - started
        yield result


def do_all(jobs: Sequence[Callable[[], Result]], description: str) -> Iterator[Result]:
    """By `shared_map`, under one progress bar."""
    return track(shared_map(_quietly, jobs), description, len(jobs)) if jobs else iter(())


def _quietly(job: Callable[[], Result]) -> Result:
    with silence():
        return job()


def _join_pool(parent: int, processes: int) -> None:
    serve_parent(parent)
    share_cores(processes)


def serve_parent(parent: int) -> None:
    """Ctrl-C and warnings are for the first process to report. If that is killed, this ends too."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    warnings.simplefilter("ignore", PushfoldWarning)
    gc.set_threshold(100_000)  # as the command line does

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    if sys.platform != "win32":  # where the parent may be a launcher, and never changes
        threading.Thread(target=watch, daemon=True).start()
