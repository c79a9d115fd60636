"""How many threads to use. BLAS gets one: small products gain nothing from more."""

import os
from contextlib import AbstractContextManager
from functools import cache
from importlib import import_module

from threadpoolctl import ThreadpoolController

_controller = cache(ThreadpoolController)  # finding the libraries takes as long as a heads-up solve
_sharing = 1  # processes


def core_count() -> int:
    """This process's share of those that it may use, where the system says."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max((cores or 1) // _sharing, 1)


def share_cores(processes: int) -> None:
    """From now on, this is one of so many that work at once."""
    global _sharing
    _sharing = processes
    import_module("numpy")  # whose BLAS can be limited only once it is loaded
    one_blas_thread()


def one_blas_thread() -> AbstractContextManager[object]:
    limit: AbstractContextManager[object] = _controller().limit(limits=1, user_api="blas")
    return limit
