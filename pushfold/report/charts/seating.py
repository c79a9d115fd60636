"""The table as seen from above: who sits where, with what stack, and who has the button."""

import math
from collections.abc import Sequence

from pushfold.paper import WIDTH
from pushfold.report.drawing.canvas import CENTRE, MUTED, RULE, Box, Canvas
from pushfold.report.drawing.cells import INK, PAPER
from pushfold.report.drawing.lettering import shorten, text_width, wrap
from pushfold.spot.positions import seat_named
from pushfold.spot.table import Table

Point = tuple[float, float]

_HEIGHT = 138.0
_SEAT_WIDTH, _SEAT_HEIGHT = 82.0, 27.0
_RADIUS = (_HEIGHT - 8 - _SEAT_HEIGHT) / 2  # of the table's round ends
_STRIP = 24.0
_BESIDE_OVAL = 4  # grids
_FELT = "#e9f5ea"


def _draw_oval(
    canvas: Canvas, top: float, table: Table, lines: Sequence[str], middle: str
) -> float:
    """`lines` go under each seat's name and stack. Play goes clockwise, to the last seat below."""
    centre = (WIDTH / 2, top + (_HEIGHT - 8) / 2)
    reach = 222.0 if table.seats > 6 else 170.0
    canvas.ovals.append(
        Box(centre[0] - reach, centre[1] - _RADIUS, 2 * reach, 2 * _RADIUS, _FELT, MUTED, 0.8)
    )
    words = wrap(middle, 2 * reach - _SEAT_WIDTH - 50, 8, 3)
    for number, line in enumerate(words):
        y = centre[1] + 11 * (number - (len(words) - 1) / 2)
        canvas.text(centre[0], y, line, 8, MUTED, align=CENTRE)
    button = seat_named(table.positions, "BTN")
    for seat, (position, stack) in enumerate(zip(table.positions, table.stacks, strict=True)):
        x, y = _round(centre, reach, (seat + 1) / table.seats)
        corner = (x - _SEAT_WIDTH / 2, y - _SEAT_HEIGHT / 2)
        canvas.box(*corner, _SEAT_WIDTH, _SEAT_HEIGHT, PAPER, INK if seat == button else RULE, 0.8)
        name = shorten(f"{position} {stack:.4g} bb", _SEAT_WIDTH - 2, 8.5, True)
        canvas.text(x, y - 5.5, name, 8.5, bold=True, align=CENTRE)
        canvas.text(x, y + 6, shorten(lines[seat], _SEAT_WIDTH - 2, 7), 7, align=CENTRE)
        if seat == button:
            # Towards the middle of the table.
            level = abs(y - centre[1]) < 0.6 * _RADIUS
            x += math.copysign(_SEAT_WIDTH / 2 + 9 if level else 30, centre[0] - x)
            y += 0 if level else math.copysign(_SEAT_HEIGHT / 2 + 9, centre[1] - y)
            canvas.ovals.append(Box(x - 6, y - 6, 12, 12, PAPER, INK, 0.7))
            canvas.text(x, y, "D", 7, bold=True, align=CENTRE)
    return top + _HEIGHT


def draw_seat_strip(
    canvas: Canvas, top: float, seats: Sequence[tuple[str, str]], own: int | None = None
) -> float:
    """The table in one row, where grids need the room: each seat's name, and a line under it."""
    width = WIDTH / len(seats)
    for seat, (name, line) in enumerate(seats):
        canvas.box(seat * width, top, width, _STRIP, _FELT if seat == own else PAPER, RULE, 0.8)
        middle, y = (seat + 0.5) * width, top + (7.5 if line else _STRIP / 2)
        size = 8.5 if text_width(name, 8.5, True) < width - 2 else 7
        canvas.text(middle, y, shorten(name, width - 1, size, True), size, bold=True, align=CENTRE)
        canvas.text(middle, top + 17.5, shorten(line, width - 1, 7), 7, align=CENTRE)
    return top + _STRIP + 5


def draw_table(canvas: Canvas, top: float, table: Table, lines: Sequence[str], grids: int) -> float:
    """From above, if it leaves room for so many grids."""
    if grids <= _BESIDE_OVAL:
        middle = f"{table.positions[0]} acts first. Stacks are before posting."
        return _draw_oval(canvas, top, table, lines, middle)
    names = (f"{name} {x:.4g} bb" for name, x in zip(table.positions, table.stacks, strict=True))
    return draw_seat_strip(canvas, top, list(zip(names, lines, strict=True)))


def stacks_words(table: Table) -> str:
    """For a title."""
    stacks = table.as_listed(table.stacks)
    if len(set(stacks)) == 1:
        return f"{stacks[0]:.4g} bb each"
    if table.seats <= 3:
        return "/".join(f"{stack:.4g}" for stack in stacks) + " bb"
    return f"stacks of {min(stacks):.4g} to {max(stacks):.4g} bb"


def _round(centre: Point, reach: float, share: float) -> Point:
    """The point that share of the way round the table's edge, clockwise from the bottom."""
    straight, curve = reach - _RADIUS, math.pi * _RADIUS
    half, along = divmod(share * 2 * (2 * straight + curve), 2 * straight + curve)
    turn = min(max(along - straight, 0), curve) / _RADIUS
    x = -min(along, straight, 2 * straight + curve - along) - _RADIUS * math.sin(turn)
    side = -1 if half % 2 else 1  # the second half is the first, turned about the centre
    return centre[0] + side * x, centre[1] + side * _RADIUS * math.cos(turn)
