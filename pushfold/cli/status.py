"""Progress and warnings, which go to standard error."""

import shutil
import sys
import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

from pushfold import progress

if TYPE_CHECKING:
    from rich.progress import Progress


def show_warning(message: Warning | str, *_: object, **__: object) -> None:
    complain(f"Warning: {message}")


def complain(message: str) -> None:
    """A terminal would break words at its edge. In a log, each line stays whole."""
    if sys.stderr.isatty():
        width = max(shutil.get_terminal_size().columns - 1, 1)
        wrapper = textwrap.TextWrapper(width, break_long_words=False, break_on_hyphens=False)
        message = "\n".join(map(wrapper.fill, message.splitlines()))
    print(message, file=sys.stderr)


@contextmanager
def show_progress() -> Iterator[None]:
    """Bars on a terminal, and a line for each job in a log."""
    token, told = progress.display.set(_task), progress.listener.set(complain)
    try:
        yield
    finally:
        progress.display.reset(token)
        progress.listener.reset(told)
        if _bars.cache_info().currsize:  # an error may have left a bar on the screen
            _bars().stop()


@cache
def _bars() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

    description = TextColumn("{task.description}", markup=False)
    columns = (description, BarColumn(24), TimeRemainingColumn(compact=True), TextColumn("left"))
    return Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)


@contextmanager
def _task(description: str, steps: int) -> Iterator[Callable[[], None]]:
    if not sys.stderr.isatty():
        print(f"{description}...", file=sys.stderr, flush=True)
        yield lambda: None
        return
    bars = _bars()
    task = bars.add_task(description, total=steps)
    bars.start()
    try:
        yield lambda: bars.advance(task)
    finally:
        bars.remove_task(task)
        if not bars.tasks:
            bars.stop()
