"""The one grid renderer, and the page around it: heading, legend and notes."""

from collections.abc import Sequence
from functools import lru_cache

from pushfold.cards import HANDS
from pushfold.paper import HEIGHT, SMALLEST_TYPE, WIDTH
from pushfold.report.drawing.canvas import HALF_CAPITAL, LEADING, MUTED, RULE, Canvas, Label
from pushfold.report.drawing.cells import BLANK, INK, PAPER, Cell, Grid
from pushfold.report.drawing.lettering import drawable, text_width, wrap

Notes = Sequence[tuple[str, str]]  # a label and its text

_NOTE_SIZE = 8.5
_NOTE_INDENT, _NOTE_GAP = 6.2, 0.25  # in sizes of the type
_SMALL_CELL, _LOW_CELL = 22.0, 12.0  # points across, and down
_NAME_INK = "#242f3b"  # as pale as can be read on the darkest fill
_FAINT = "#d9dde1"
_LONGEST_NOTE = 7  # lines
_LEGEND_HEIGHT, _ROOM_FOR_NOTES = 46.0, 190.0


def draw_page(canvas: Canvas, title: str, subtitle: str, grid: Grid, notes: Notes) -> None:
    top = draw_heading(canvas, title, subtitle)
    size = _NOTE_SIZE if notes_height(notes) < _ROOM_FOR_NOTES else SMALLEST_TYPE
    height = min(WIDTH, HEIGHT - top - _LEGEND_HEIGHT - notes_height(notes, size))
    draw_grid(canvas, grid.cells, 0, top, WIDTH, height)
    draw_notes(canvas, notes, draw_legend(canvas, grid, top + height), size)


def draw_heading(canvas: Canvas, title: str, subtitle: str) -> float:
    """Returns where the page goes on, as do the other functions that take a `top`."""
    title, subtitle = name_page(canvas, title, subtitle)
    size = 18 if text_width(title[:99], 18, True) <= canvas.width else 14
    top = canvas.lines(0, 0, wrap(title, canvas.width, size, 2, True), size, bold=True)
    size = 11 if text_width(subtitle[:199], 11) <= canvas.width else 9
    return canvas.lines(0, top + 1, wrap(subtitle, canvas.width, size, 2), size, MUTED) + 7


def name_page(canvas: Canvas, title: str, subtitle: str) -> tuple[str, str]:
    """The title and subtitle to draw."""
    if canvas.given_title:
        title, subtitle = canvas.given_title, f"{title} · {subtitle}"
    canvas.title = title
    return title, subtitle


def draw_grid(
    canvas: Canvas, cells: Sequence[Cell], x: float, y: float, width: float, height: float
) -> None:
    across, down = width / 13, height / 13
    for hand, cell in enumerate(cells):
        row, column = divmod(hand, 13)
        draw_cell(canvas, cell, x + column * across, y + row * down, across, down, HANDS[hand])
    # The pairs divide suited from offsuit, so they are outlined.
    for pair in range(13):
        canvas.box(
            x + pair * across, y + pair * down, across, down, "none", INK, 0.9 if down > 20 else 0.5
        )
    canvas.box(x, y, 13 * across, 13 * down, "none", MUTED)


def draw_cell(
    canvas: Canvas, cell: Cell, x: float, y: float, width: float, height: float, name: str = ""
) -> None:
    canvas.box(x, y, width, height, cell.fill, _FAINT if cell.fill == PAPER else PAPER)
    along = x
    for share, fill in cell.stripes:
        canvas.box(along, y + 0.25, share * width, height - 0.5, fill)
        along += share * width
    if cell.framed and width > 30 and height > 14:
        canvas.box(x + 2, y + 2, width - 4, height - 4, "none", PAPER, 0.7)
    is_small = width < _SMALL_CELL or height < _LOW_CELL
    for label in _cell_labels(
        name, cell.text, cell.detail, cell.fill in (PAPER, BLANK), width, height
    ):
        left, baseline, text, size, bold = label
        # In a small cell, a paler name lets the number stand out.
        ink = _NAME_INK if text == name and cell.text and width < _SMALL_CELL else cell.ink
        canvas.labels.append(Label(x + left, y + baseline, text, size, bold, ink, is_small))
        if (cell.struck or cell.underlined) and text == (name or cell.text):
            lift = 0.42 * size if cell.struck else -0.1 * size
            canvas.box(x + left, y + baseline - lift, width - 2 * left, 0.7, INK)


@lru_cache(maxsize=1 << 13)
def _cell_labels(
    name: str, text: str, detail: str, empty: bool, width: float, height: float
) -> list[tuple[float, float, str, float, bool]]:
    """Each line's left and baseline within the cell, its text and size, and whether it is bold."""
    # A size is first a share of the cell's height.
    if not name:
        lines = [(text, min(0.55, 9 / height), False)] if text else []
    elif not text:
        lines = [(name, max(0.36, min(0.66, 9.5 / height)), not empty)]
    elif detail and height > 26:
        lines = [(name, 0.23, False), (text, 0.3, True), (detail, 0.21, False)]
    else:
        number = max(0.33, min(0.56, 10 / height))
        lines = [(name, 0.27, False), (text, number, text[-1] != "*" or width > _SMALL_CELL)]
    spacing, labels = 0.84 / max(len(lines), 1) * height, []
    spacing = max(min(spacing, 0.4 * height), min(7.4, height / 2))
    for place, (line, share, bold) in enumerate(lines):
        line = drawable(line, bold)
        # Sized as the widest of its kind, so that the type is even across a grid.
        alike = "Q9o" if line == name else line.replace("-", "+", line[0] == "-")
        widest = text_width(alike, 1, bold or bool(name))
        size = min(share * height, (width - min(6, width / 10)) / max(widest, 1))
        if name and text and width < _SMALL_CELL and len(line) > 2:
            size = min(size, 8.5)  # or neighbours would run together
        size = max(SMALLEST_TYPE, int(2 * size) / 2)
        middle = height / 2 + (place - (len(lines) - 1) / 2) * spacing
        left = (width - text_width(line, size, bold)) / 2
        labels.append((left, middle + HALF_CAPITAL * size, line, size, bold))
    return labels


def draw_legend(canvas: Canvas, grid: Grid, top: float) -> float:
    canvas.text(0, top + 12, grid.legend_title, 8.5, MUTED)
    top += 20 if grid.legend_title else 10
    width = min(canvas.width / len(grid.legend), 110)
    for place, cell in enumerate(grid.legend):
        draw_cell(canvas, cell, place * width, top, width, 17)
    canvas.box(0, top, width * len(grid.legend), 17, "none", RULE)
    return top + 26


def draw_notes(canvas: Canvas, notes: Notes, top: float, size: float = _NOTE_SIZE) -> None:
    """The notes end the page."""
    for label, text in notes:
        canvas.lines(0, top, [label], size, bold=True)
        top = canvas.lines(_NOTE_INDENT * size, top, _note_lines(text, size), size)
        top += _NOTE_GAP * size
    canvas.height = top


def draw_last_notes(canvas: Canvas, notes: Notes, top: float) -> None:
    """In the largest type that what is left of the page has room for."""
    end = canvas.height
    fitting = (size for size in (_NOTE_SIZE, 8, 7.5) if top + notes_height(notes, size) <= end)
    draw_notes(canvas, notes, top, next(fitting, SMALLEST_TYPE))


def notes_height(notes: Notes, size: float = _NOTE_SIZE) -> float:
    return size * sum(len(_note_lines(text, size)) * LEADING + _NOTE_GAP for _, text in notes)


def _note_lines(text: str, size: float) -> list[str]:
    return wrap(text, WIDTH - _NOTE_INDENT * size, size, _LONGEST_NOTE)
