"""How Numba kernels are compiled and run.

Numba's cache does not notice a change in another file, so a kernel calls only kernels in its own
file, and takes every table as an argument. Kernels are short and release the interpreter lock:
a thread pool then gives progress, Ctrl-C, and the same integers on any number of cores.

- Cut a long kernel into parts with `inlined`, and group its arrays in named tuples. If you rename
  such a tuple, rename the kernel too: Numba's cache of the old one could not be read.
- Fill output arrays. Take a short scratch one from `on_stack`, so that its loops are vectorised.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from importlib import import_module
from math import prod
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import cgutils
from numba.extending import intrinsic

from pushfold.cards import Floats
from pushfold.cores import core_count

Function = TypeVar("Function", bound=Callable[..., Any])
Task = TypeVar("Task")
Result = TypeVar("Result")
Span = tuple[int, int]  # the first, and one past the last


# Where SciPy is installed, Numba would load its BLAS with the first kernel. No kernel uses that,
# and it takes a fifth of a small answer's time.
if (_BLAS := "scipy.linalg.cython_blas") not in sys.modules:
    sys.modules[_BLAS] = None  # type: ignore[assignment]
    import_module("numba.np.arraymath")
    del sys.modules[_BLAS]

_kernels: list[Any] = []


def kernel(function: Function) -> Function:
    return _compile(function, fastmath=False)


def summing_kernel(function: Function) -> Function:
    """A kernel that may add floats in any order, which is what lets a sum be vectorised."""
    return _compile(function, fastmath={"reassoc", "contract", "nsz"})


def _compile(function: Function, fastmath: bool | set[str]) -> Function:
    compiled = numba.njit(nogil=True, error_model="numpy", fastmath=fastmath)(function)
    with suppress(RuntimeError):  # no folder to keep compiled code in: compile on every run
        compiled.enable_caching()
        _kernels.append(compiled)
    return cast("Function", compiled)


def inlined(function: Function) -> Function:
    """A part of a kernel, compiled into it. So it may return an array that is `on_stack`."""
    return cast("Function", numba.njit(inline="always")(function))


def cache_folders() -> list[str]:
    """Where Numba keeps the compiled code of the kernels imported so far."""
    return sorted({compiled.stats.cache_path for compiled in _kernels})


@intrinsic(prefer_literal=True)  # type: ignore[untyped-decorator]
def on_stack(_: Any, length: Any, kind: Any) -> Any:
    """In a kernel, a pointer to room for a constant `length` of numbers, for `numba.carray`.

    The compiler can tell that such an array overlaps no other, and so vectorises short loops on it.
    """

    def allocate(context: Any, builder: Any, *_: Any) -> Any:
        return cgutils.alloca_once(builder, context.get_data_type(kind.dtype), length.literal_value)

    return numba.types.CPointer(kind.dtype)(length, kind), allocate


def aligned(numbers: Floats, length: int) -> Floats:
    """As float32, in rows padded with zeros to `length`, that start on a cache line."""
    *rows, used = numbers.shape
    room = np.zeros(prod(rows) * length + 16, np.float32)
    placed = room[-room.ctypes.data % 64 // 4 :][: prod(rows) * length].reshape(*rows, length)
    placed[..., :used] = numbers
    return placed


def on_all_cores(work: Callable[[Task], Result], tasks: Sequence[Task]) -> Iterator[Result]:
    """`map` on a thread for each core. Leaving early drops the tasks not yet started."""
    if min(core_count(), len(tasks)) < 2:
        yield from map(work, tasks)
        return
    pool = ThreadPoolExecutor(core_count())
    try:
        yield from pool.map(work, tasks)
    finally:
        pool.shutdown(cancel_futures=True)


def run_all(work: Callable[[Task], object], tasks: Sequence[Task]) -> None:
    for _ in on_all_cores(work, tasks):
        pass


class _AtOnce(Executor):
    def submit(self, work: Callable[..., Result], /, *values: Any, **named: Any) -> Future[Result]:
        (done := Future[Result]()).set_result(work(*values, **named))
        return done


def second_thread(is_worth_it: bool = True) -> Executor:
    """For work beside the caller's own. With no core to spare, the caller does it at once."""
    return ThreadPoolExecutor(1) if is_worth_it and core_count() > 1 else _AtOnce()
