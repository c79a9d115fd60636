"""Progress of long work. The lower layers report it; the command line chooses to show it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")

# Given a description and a number of steps, yields the function to call after each step.
Display = Callable[[str, int], AbstractContextManager[Callable[[], None]]]


def _silent(description: str, steps: int) -> AbstractContextManager[Callable[[], None]]:
    return nullcontext(lambda: None)


display: ContextVar[Display] = ContextVar("display", default=_silent)
listener: ContextVar[Callable[[str], None]] = ContextVar("listener", default=lambda _: None)


def announce(news: str) -> None:
    """That a part of the work can be used already."""
    listener.get()(news)


@contextmanager
def silence() -> Iterator[None]:
    """For one step of a longer job, which shows its own progress."""
    token = display.set(_silent)
    try:
        yield
    finally:
        display.reset(token)


def track(items: Iterable[Item], description: str, steps: int) -> Iterator[Item]:
    with display.get()(description, steps) as advance:
        for item in items:
            yield item
            advance()
