"""Text for people: lines, tables and grids in ASCII, in colour where it shows.

All of it fits a terminal of 40 columns or more. Piped, a line stays whole, so that a range can be
copied, unless `COLUMNS` asks for under 80.
"""

import math
import os
import shlex
import shutil
import sys
import textwrap
from collections.abc import Container, Iterable, Sequence
from itertools import pairwise

from pushfold.cards import HANDS
from pushfold.report.drawing.cells import PAPER, Cell, Grid

_CELL = 6  # columns
_LONGEST_LINE = 100
_WHOLE = sys.maxsize  # the columns of a pipe
_GAP = "  "


def say(text: str = "", indent: str = "") -> None:
    print(_wrapped(text, indent, indent + _GAP))


def say_each(lines: Iterable[str]) -> None:
    """A line for each that is not empty."""
    for line in filter(None, lines):
        say(line)


def notes(texts: Iterable[str]) -> None:
    """What always holds for this kind of answer, on one line."""
    if line := " ".join(texts):
        say(line)


def command(text: str, lead: str = "") -> None:
    """One to be copied. Too long for the screen, it breaks between options, as a shell allows."""
    line = f"{lead} {text}" if lead else _GAP + text
    if len(line) < _columns() or os.name == "nt":  # whose two shells differ on that
        print(line)
    else:
        say_each([lead])
        words = shlex.split(text)
        starts = [0, *(place for place, word in enumerate(words) if word.startswith("--"))]
        parts = [shlex.join(words[start:end]) for start, end in pairwise([*starts, len(words)])]
        print(_GAP + f" \\\n{_GAP}".join(parts))


def table(rows: Sequence[Sequence[str]], align: str) -> None:
    """`align` has < or > for each column. Columns that do not fit go below, beside the first."""
    widths = [max(len(row[column]) for row in rows) for column in range(len(align))]
    bands = [[0]]
    for column in range(1, len(align)):
        needed = sum(len(_GAP) + widths[shown] for shown in (*bands[-1], column))
        if needed > _columns() and len(bands[-1]) > 1:
            bands.append([0])
        bands[-1].append(column)
    for band in bands:
        if band is not bands[0]:
            print()
        for row in rows:
            line = _GAP.join(f"{row[n]:{align[n]}{widths[n]}}" for n in band).rstrip()
            print(_GAP + line if len(_GAP + line) <= _columns() else _wrapped(line, _GAP, 2 * _GAP))


def numbers(grid: Grid) -> None:
    """Each hand with its number under it. A narrow screen gets a few columns at a time."""
    say(f"{grid.legend_title}:")
    across = math.ceil(13 / math.ceil(13 / max(_columns() // _CELL, 1)))
    for left in range(0, 13, across):
        lines = []
        for row in range(0, 169, 13):
            part = slice(row + left, row + min(left + across, 13))
            lines.append(list(zip(HANDS[part], grid.cells[part], strict=True)))
            lines.append([(cell.text or "-", cell) for cell in grid.cells[part]])
        if left:
            print()
        _paint(lines, _CELL)


def membership(grid: Grid) -> None:
    """The hands in a range, with a dot for each that is not. A star marks one that is partly in."""
    width = _CELL if _columns() >= 13 * _CELL else 3
    named = [
        ("." if cell.fill == PAPER else hand[: width - 1] + "*" * bool(cell.text), cell)
        for hand, cell in zip(HANDS, grid.cells, strict=True)
    ]
    if width < _CELL:  # the star takes the gap after the hand
        named = [(text.ljust(width), cell) for text, cell in named]
    _paint([named[start : start + 13] for start in range(0, 169, 13)], width)
    if width < _CELL:
        say("Suited hands are above the diagonal.")
    if any(cell.text for cell in grid.cells):
        say("* part of the time")


def letters(grid: Grid, marked: Container[int]) -> None:
    """The first letter of each cell, between the ranks, with a star on the `marked` hands."""
    ranks, blank = [hand[0] for hand in HANDS[::14]], Cell("", PAPER)
    lines = [[(f"{rank} ", blank) for rank in ranks]]
    for start in range(0, 169, 13):
        row = enumerate(grid.cells[start : start + 13], start)
        lines.append([(cell.text[:1] + " *"[hand in marked], cell) for hand, cell in row])
    width = 3 if _columns() > 14 * 3 else 2
    _paint([[(rank, blank), *line] for rank, line in zip(["", *ranks], lines, strict=True)], width)
    say(f"{grid.legend_title}. Suited hands are above the diagonal.", _GAP)


def _columns() -> int:
    columns = shutil.get_terminal_size().columns
    # GNU readline leaves COLUMNS=80 to child processes, so only less than that is a request.
    return columns if sys.stdout.isatty() or ("COLUMNS" in os.environ and columns < 80) else _WHOLE


def _wrapped(text: str, first: str, rest: str) -> str:
    if _columns() == _WHOLE:
        return first + text
    wrapper = textwrap.TextWrapper(max(min(_columns(), _LONGEST_LINE) - 1, 1), first, rest)
    wrapper.break_on_hyphens = wrapper.break_long_words = False  # a path must stay whole
    return wrapper.fill(text)


def _paint(lines: Sequence[Sequence[tuple[str, Cell]]], width: int) -> None:
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR"):
        for line in lines:
            print("".join(f"{text:>{width}}" for text, _ in line).rstrip())
        return
    from rich.console import Console
    from rich.text import Text

    console = Console(highlight=False)
    for line in lines:
        styled = [(f"{text:^{width}}", f"{cell.ink} on {cell.fill}") for text, cell in line]
        console.print(Text.assemble(*styled), soft_wrap=True)
