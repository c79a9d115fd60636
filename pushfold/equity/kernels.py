"""How Numba kernels are compiled and run.

Numba's cache does not notice a change in another file, so a kernel calls only kernels in its own
file, and takes every table as an argument. Kernels are short and release the interpreter lock:
a thread pool then gives progress, Ctrl-C, and the same integers on any number of cores.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
from numba.core import cgutils
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys
from numba.extending import intrinsic

from pushfold.equity.threads import core_count

Function = TypeVar("Function", bound=Callable[..., Any])
Task = TypeVar("Task")
Result = TypeVar("Result")


class _ForgivingCache(FunctionCache):  # type: ignore[misc]
    """Numba's own raises for ever once a crash or a full disk has cut one of its files short.

    They are pickles, and a damaged pickle can raise anything.
    """

    def load_overload(self, signature: Any, context: Any) -> Any:
        # Numba would first import all of its compiler, and SciPy if it is there, for half a second.
        # Compiled code needs only the runtime. That way is private, so the public one backs it up.
        with suppress(Exception):
            rtsys.initialize(context)
            return self._load_overload(signature, context)
        try:
            return super().load_overload(signature, context)
        except Exception:
            with suppress(OSError):
                self.flush()  # an empty index, so that the new code can be saved
            return None

    def save_overload(self, *arguments: Any) -> None:
        with suppress(Exception):  # it only costs the next run the time to compile
            super().save_overload(*arguments)


def kernel(function: Function) -> Function:
    compiled = numba.njit(nogil=True, error_model="numpy")(function)
    with suppress(RuntimeError):  # no folder to keep compiled code in: compile on every run
        compiled._cache = _ForgivingCache(function)  # as `cache=True` does, with our class
    return cast("Function", compiled)


@intrinsic(prefer_literal=True)  # type: ignore[untyped-decorator]
def on_stack(_: Any, length: Any, kind: Any) -> Any:
    """In a kernel, a pointer to room for a constant `length` of numbers, for `numba.carray`.

    The compiler can tell that such an array overlaps no other, and so vectorises short loops on it.
    """

    def allocate(context: Any, builder: Any, *_: Any) -> Any:
        return cgutils.alloca_once(builder, context.get_data_type(kind.dtype), length.literal_value)

    return numba.types.CPointer(kind.dtype)(length, kind), allocate


def on_all_cores(work: Callable[[Task], Result], tasks: Sequence[Task]) -> Iterator[Result]:
    """`map` on a thread for each core. Leaving early drops the tasks not yet started."""
    pool = ThreadPoolExecutor(core_count())
    try:
        yield from pool.map(work, tasks)
    finally:
        pool.shutdown(cancel_futures=True)


def run_all(work: Callable[[Task], object], tasks: Sequence[Task]) -> None:
    for _ in on_all_cores(work, tasks):
        pass
