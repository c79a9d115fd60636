"""Sharing jobs between this process and helper processes, one for each other core.

`multiprocessing` would run the user's script again in each helper on Windows and macOS, unless it
had a `__main__` guard. These helpers run this module instead, and exchange pickles over pipes. They
only ever save time: a job that one fails at is done here, where its error can be raised.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from enum import Enum, auto
from queue import Empty, SimpleQueue
from typing import Any, Self, TypeVar

from pushfold.equity.threads import core_count
from pushfold.progress import track

Item = TypeVar("Item")
Job = Callable[[], Iterable[Item]]  # it must pickle, and so must its items

_MOST_AT_ONCE = 4  # solves: each takes a few hundred megabytes
_WORTH_STARTING = 1.5  # seconds of work left


class _Signal(Enum):
    READY = auto()
    FINISHED = auto()
    FAILED = auto()


def solves_at_once() -> int:
    return min(core_count(), _MOST_AT_ONCE)


def helper_count() -> int:
    # Bundled as an application, Python cannot run a module.
    return 0 if hasattr(sys, "frozen") else solves_at_once() - 1


class Workers:
    """A context manager. Helpers start once there is enough work, and are ended on leaving."""

    def __init__(self, helpers: int | None = None) -> None:
        self._unstarted = helper_count() if helpers is None else helpers
        self._helpers: list[tuple[subprocess.Popen[bytes], threading.Thread]] = []
        self._waiting: SimpleQueue[tuple[int, Job[Any]] | None] = SimpleQueue()
        self._replies: SimpleQueue[tuple[int, Any]] = SimpleQueue()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        for process, _ in self._helpers:
            process.kill()
            self._waiting.put(None)
        for _, thread in self._helpers:
            thread.join()

    def run(self, jobs: Sequence[Job[Item]], description: str, steps: int) -> list[list[Item]]:
        """Each job's items. `steps` is how many there are in all."""
        items: list[list[Item]] = [[] for _ in jobs]
        started = 0.0
        for done, _ in enumerate(track(self._steps(jobs, items), description, steps)):
            # The first step has counted any missing tables, so no helper counts them too.
            started = started or time.perf_counter()
            left = (time.perf_counter() - started) * (steps - done) / max(done, 1)
            if left > _WORTH_STARTING and not self._waiting.empty():
                self._start()
        return items

    def _steps(self, jobs: Sequence[Job[Item]], items: list[list[Item]]) -> Iterator[None]:
        for numbered in enumerate(jobs):
            self._waiting.put(numbered)
        unfinished = len(jobs)
        while unfinished:
            if self._replies.empty() and (taken := self._take()):
                number, reply = taken[0], _Signal.FAILED  # no helper did it
            else:
                number, reply = self._replies.get()
            if reply is _Signal.FAILED:
                items[number].clear()
                for item in jobs[number]():
                    items[number].append(item)
                    yield
            if isinstance(reply, _Signal):
                unfinished -= 1
            else:
                items[number].append(reply)
                yield

    def _take(self) -> tuple[int, Job[Any]] | None:
        try:
            return self._waiting.get_nowait()
        except Empty:
            return None

    def _start(self) -> None:
        while self._unstarted:
            self._unstarted -= 1
            with suppress(OSError, TypeError):
                process = subprocess.Popen(
                    [sys.executable, "-P", "-c", f"import {__name__} as w; w.serve()"],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                    env=os.environ
                    | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
                )
                thread = threading.Thread(target=self._feed, args=[process], daemon=True)
                self._helpers.append((process, thread))
                thread.start()

    def _feed(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdin
        assert process.stdout
        taken = None
        with suppress(Exception), process:
            pickle.load(process.stdout)  # it takes no job until it is ready
            while taken := self._waiting.get():
                pickle.dump(taken[1], process.stdin)
                process.stdin.flush()
                reply = None
                while reply is not _Signal.FINISHED:
                    reply = pickle.load(process.stdout)
                    self._replies.put((taken[0], reply))
        if taken:
            self._replies.put((taken[0], _Signal.FAILED))


def serve() -> None:
    """A helper's life. It ends when its pipes close."""
    import pushfold.study.sets.runs  # noqa: F401

    pipe, sys.stdout = sys.stdout.buffer, sys.stderr

    def send(reply: object) -> None:
        pickle.dump(reply, pipe)
        pipe.flush()

    send(_Signal.READY)
    while True:
        for item in pickle.load(sys.stdin.buffer)():
            send(item)
        send(_Signal.FINISHED)
