"""Sending work to a Dask cluster, and saying plainly when it is lost."""

import logging
import re
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

from pushfold.errors import InputError, WorkError, quote

Task = TypeVar("Task")
Result = TypeVar("Result")

_PATIENCE = 5  # seconds for a scheduler to answer
_DESERTED = 60  # seconds with no worker
_GO_ON = "What was solved is kept, so run this again to go on."


@contextmanager
def connected(address: object, fingerprint: Callable[[], str]) -> Iterator[Any]:
    """A client of that scheduler, whose workers must run this very code."""
    if not isinstance(address, str) or not re.fullmatch(
        r"(?:\w+://)?[\w.:\[\]-]+:\d{1,5}", address
    ):
        raise InputError(
            f"The cluster {quote(address)} must be an address, such as tcp://host:8786."
        )
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            'A cluster needs Dask. Install it with pip install -e ".[cluster]".'
        ) from None
    with _no_logs():
        try:
            client = Client(address, timeout=_PATIENCE, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError):
            tls = " For TLS, give Dask its certificates too." * address.startswith(("tls", "wss"))
            raise InputError(
                f"No Dask scheduler answers at {quote(address)}. Check the address.{tls}"
            ) from None
        with client:
            with _noticing_loss():
                found = client.run(fingerprint, on_error="return")
            if not found:
                raise InputError(f"The cluster at {quote(address)} has no workers. Start one.")
            if others := [worker for worker, theirs in found.items() if theirs != fingerprint()]:
                raise InputError(
                    f"The worker at {quote(others[0])} does not have this version of pushfold. "
                    "Install the same one on every machine."
                )
            yield client


def cluster_map(
    client: Any, work: Callable[[Task], Result], tasks: Sequence[Task]
) -> Iterator[Result]:
    with _noticing_loss():
        # Whole, or Dask would look inside each task for others. Earlier ones go first.
        futures = deque(
            client.submit(partial(work, task), pure=False, priority=-number)
            for number, task in enumerate(tasks)
        )
    while futures:
        with _noticing_loss():
            result = _awaited(client, futures.popleft())
        yield result


def _awaited(client: Any, future: Any) -> Any:
    manned = time.monotonic()
    while time.monotonic() - manned < _DESERTED:
        try:
            return future.result(timeout=_PATIENCE)
        except TimeoutError:
            manned = time.monotonic() if client.nthreads() else manned
    raise WorkError(f"The cluster has no workers left. {_GO_ON}")


@contextmanager
def _noticing_loss() -> Iterator[None]:
    from distributed import KilledWorker
    from distributed.client import ClosedClientError

    try:
        yield
    except KilledWorker:
        raise WorkError(
            f"One solve ended several of the cluster's workers, perhaps for memory. {_GO_ON}"
        ) from None
    except (OSError, CancelledError, ClosedClientError):
        raise WorkError(f"The cluster's scheduler was lost. {_GO_ON}") from None


@contextmanager
def _no_logs() -> Iterator[None]:
    """Dask logs a traceback for each failure that we report ourselves."""
    logs = [logging.getLogger(name) for name in ("distributed", "distributed.client", "tornado")]
    levels = [log.level for log in logs]
    for log in logs:
        log.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        for log, level in zip(logs, levels, strict=True):
            log.setLevel(level)
