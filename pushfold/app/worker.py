"""A process that stays warm, does one job at a time, and can be stopped.

A job that nobody waits for any more is asked to stop at its next step. If that takes too long, its
process is ended, and the next job starts another.
"""

import asyncio
import os
import traceback
import warnings
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module
from multiprocessing.connection import Connection
from typing import Any

from loky.backend import get_context

from pushfold import progress
from pushfold.errors import InputError, PushfoldWarning, WorkError
from pushfold.processes import serve_parent

MOST_WAITING = 8  # jobs, with the one that is running
_GRACE, _GLANCE = 0.5, 0.02  # seconds
_LOST = "The solver's process ended, perhaps for want of memory. A new one is ready: ask again."

# One of: `progress` and `share`; `answer` and `warnings`; `error`, `status` and perhaps `field`.
# It is empty while there is no news.
News = dict[str, Any]


class FieldError(InputError):
    """One that the page can put beside a field of its form."""

    def __init__(self, message: str, field: str) -> None:
        super().__init__(message)
        self.field = field


class Worker:
    def __init__(self) -> None:
        self._process: Any = None
        self._turn, self._waiting, self._stopping = asyncio.Lock(), 0, set[asyncio.Task[None]]()

    async def run(self, job: str, *arguments: object) -> AsyncGenerator[News, None]:
        """Calls that function of `jobs`. Closing the news stops it."""
        if self._waiting >= MOST_WAITING:
            yield {
                "error": f"{MOST_WAITING} solves are waiting, which is the limit.",
                "status": 429,
            }
            return
        self._waiting += 1
        try:
            await self._turn.acquire()
        except asyncio.CancelledError:
            self._waiting -= 1
            raise
        news: News = {}
        try:
            with suppress(OSError):  # its loss is noticed when it is heard from
                self._started().send((job, arguments))
            while not _is_last(news):
                yield (news := await self._heard())
        finally:
            # A task of its own, since this one may have been cancelled.
            self._stopping.add(task := asyncio.create_task(self._finish(_is_last(news))))
            task.add_done_callback(self._stopping.discard)

    def close(self) -> None:
        if self._process:
            self._process.terminate()
            self._process.join()
            self._pipe.close()
        self._process = None

    def _started(self) -> Connection:
        if self._process and not self._process.is_alive():
            self.close()
        if not self._process:
            context = get_context("loky")  # which needs no `__main__` guard
            self._pipe, theirs = context.Pipe()
            self._process = context.Process(target=_serve, args=(theirs, os.getpid()))
            self._process.start()
            theirs.close()
        pipe: Connection = self._pipe
        return pipe

    async def _heard(self) -> News:
        try:
            if self._pipe.poll():
                return dict(self._pipe.recv())
        except (EOFError, OSError):
            self.close()
            return {"error": _LOST, "status": 500}
        await asyncio.sleep(_GLANCE)
        return {}

    async def _finish(self, is_done: bool) -> None:
        try:
            async with asyncio.timeout(_GRACE):
                if not is_done:
                    self._pipe.send(None)
                    while not _is_last(await self._heard()):
                        pass
        except (TimeoutError, OSError):
            self.close()
        finally:
            self._waiting -= 1
            self._turn.release()


def _is_last(news: News) -> bool:
    return "answer" in news or "error" in news


def _serve(pipe: Connection, parent: int) -> None:
    """A job's name and arguments start it, and None stops it."""
    serve_parent(parent)
    progress.display.set(partial(_telling, pipe))
    with suppress(EOFError, OSError):
        while True:
            if wanted := pipe.recv():
                pipe.send(
                    _outcome(getattr(import_module("pushfold.app.jobs"), wanted[0]), wanted[1])
                )


def _outcome(job: Callable[..., object], arguments: tuple[object, ...]) -> News:
    with warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always", PushfoldWarning)
        try:
            answer = job(*arguments)
        except InputError as error:
            field = {"field": error.field} if isinstance(error, FieldError) else {}
            return {"error": str(error), "status": 400, **field}
        except WorkError as error:
            return {"error": str(error), "status": 500}
        except Exception:
            traceback.print_exc()
            return {"error": "pushfold has failed. Its terminal has the details.", "status": 500}
    ours = (str(each.message) for each in warned if each.category is PushfoldWarning)
    return {"answer": answer, "warnings": list(dict.fromkeys(ours))}


@contextmanager
def _telling(pipe: Connection, description: str, steps: int) -> Iterator[Callable[[], None]]:
    done = -1

    def advance() -> None:
        nonlocal done
        if pipe.poll():
            raise WorkError("It was stopped.")
        pipe.send({"progress": description, "share": min((done := done + 1) / max(steps, 1), 1)})

    advance()
    yield advance
