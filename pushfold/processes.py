"""Sharing work between processes, by loky, which needs no `__main__` guard, or on a cluster."""

import re
import signal
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

from pushfold.cores import core_count
from pushfold.errors import InputError, PushfoldWarning, quote

Task = TypeVar("Task")
Result = TypeVar("Result")

_MOST_AT_ONCE = 4  # a solve takes a few hundred megabytes
_WORTH_STARTING = 8.0  # seconds of work left
_PATIENCE = 5  # seconds for a scheduler to answer
_cluster = ContextVar("cluster", default=False)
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
    token = _pools.set(pools)
    try:
        yield
    finally:
        _pools.reset(token)
        for pool in pools:
            pool.shutdown(kill_workers=True)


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
            pools.append(ProcessPoolExecutor(process_count(), initializer=_keep_quiet))
        yield pools[0].map


@contextmanager
def on_cluster(address: object, fingerprint: Callable[[], str]) -> Iterator[None]:
    """Send the work of `shared_map` to a Dask scheduler, whose workers must run this very code."""
    if address is None:
        yield
        return
    if not isinstance(address, str) or not re.fullmatch(
        r"(?:\w+://)?[\w.:\[\]-]+:\d{1,5}", address
    ):
        raise InputError(
            f"The cluster {quote(address)} must be an address, such as tcp://host:8786."
        )
    try:
        import joblib  # noqa: F401
        from distributed import Client
    except ImportError:
        raise InputError(
            'A cluster needs Dask. Install it with pip install -e ".[cluster]".'
        ) from None
    try:
        client = Client(address, timeout=_PATIENCE)
    except (OSError, ValueError):
        raise InputError(
            f"No Dask scheduler answers at {quote(address)}. Check the address."
        ) from None
    with client:
        found = client.run(fingerprint, on_error="return")
        if not found:
            raise InputError(f"The cluster at {quote(address)} has no workers. Start one.")
        if others := [worker for worker, theirs in found.items() if theirs != fingerprint()]:
            raise InputError(
                f"The worker at {quote(others[0])} does not have this version of pushfold. "
                "Install the same one on every machine."
            )
        token = _cluster.set(True)
        try:
            yield
        finally:
            _cluster.reset(token)


def shared_map(work: Callable[[Task], Result], tasks: Sequence[Task]) -> Iterator[Result]:
    """`map`, which moves to a process for each core if the work turns out to be long.

    The first task is always done here. It counts any missing tables, so no other process has to.
    Within `on_cluster`, all of them go there.
    """
    if _cluster.get():
        from joblib import Parallel, delayed, parallel_config

        with parallel_config(backend="dask"):
            spread = Parallel(n_jobs=-1, return_as="generator", batch_size=1)
        yield from spread(delayed(work)(task) for task in tasks)
        return
    for done, task in enumerate(tasks, 1):
        started = time.perf_counter()
        result = work(task)
        seconds, rest = time.perf_counter() - started, tasks[done:]
        yield result
        is_worth_it = _pools.get(None) or seconds * len(rest) > _WORTH_STARTING
        if (count := min(process_count(), len(rest))) > 1 and is_worth_it:
            with process_map(count) as spread:
                yield from spread(work, rest)
            return


def _keep_quiet() -> None:
    """Ctrl-C and warnings are for the first process to report."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    warnings.simplefilter("ignore", PushfoldWarning)
