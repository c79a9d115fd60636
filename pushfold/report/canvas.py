"""A page to draw on, in points from the top left, and saving it as PNG, SVG or a PDF page.

A grid has 338 labels, and matplotlib's `Text` lays each out at a cost that would be most of the
run. One artist that hands strings straight to the renderer is several times quicker, and still
gives a PDF real text. It never treats `$` as mathematics.
"""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import BinaryIO

import matplotlib.style
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.transforms import Affine2D
from PIL import Image

from pushfold.errors import warn
from pushfold.report.cells import INK
from pushfold.report.paper import HEIGHT, WIDTH

MUTED, RULE = "#4d5966", "#b4bcc4"
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
LEADING = 1.35
_MARGIN = 18.0
_STYLE = {
    "font.size": 9,
    "pdf.fonttype": 42,  # TrueType, so that the text can be searched
    "svg.fonttype": "none",
    "svg.hashsalt": "pushfold",
    "text.hinting": "none",  # keeps letters at the widths that we measure
    "text.parse_math": False,
}


@contextmanager
def house_style() -> Iterator[None]:
    """Our own matplotlib settings, with the user's put back afterwards."""
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # `_advance` says it better
        yield


@cache
def _font(size: float, bold: bool) -> FontProperties:
    return FontProperties("DejaVu Sans", weight="bold" if bold else "normal", size=size)


@cache
def _advance(character: str, bold: bool) -> float:
    """A character's width at size 1."""
    font = get_font(findfont(_font(100, bold)))
    if not font.get_char_index(ord(character)):
        warn("A name has letters that the charts' font lacks. They show as boxes in the pictures.")
        return 1.15
    font.set_size(100, 72)
    return font.load_char(ord(character)).linearHoriAdvance / 65536 / 100


def text_width(text: str, size: float, bold: bool = False) -> float:
    return size * sum(_advance(character, bold) for character in text)


def _printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)


def _fitting(text: str, width: float, size: float, bold: bool) -> int:
    """How many of the first characters fit."""
    for count, character in enumerate(text):
        width -= size * _advance(character, bold)
        if width < 0:
            return count
    return len(text)


def shorten(text: str, width: float, size: float, bold: bool = False) -> str:
    text = _printable(text)
    if _fitting(text, width, size, bold) == len(text):
        return text
    return text[: _fitting(text, width - size, size, bold)] + "…"


def wrap(text: str, width: float, size: float, most: int = 99, bold: bool = False) -> list[str]:
    """At most `most` lines, broken after spaces or commas."""
    lines: list[str] = []
    text = _printable(text)
    while (count := _fitting(text, width, size, bold)) < len(text) and len(lines) < most - 1:
        cut = max(text.rfind(" ", 0, count + 1), text.rfind(",", 0, count)) + 1 or count
        lines.append(text[:cut].rstrip())
        text = text[cut:].lstrip()
    return [*lines, shorten(text, width, size, bold)]


class Canvas:
    """Collects what is drawn. A chart may shrink `height` to what it used."""

    def __init__(self) -> None:
        self.width, self.height = WIDTH, HEIGHT
        self.pixels_per_point = 2.5
        self._figure = Figure()
        self._boxes: list[tuple[list[tuple[float, float]], str, str, float]] = []
        self._labels = _Labels()
        self._axes: list[tuple[Axes, tuple[float, float, float, float]]] = []

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        fill: str,
        edge: str = "none",
        line: float = 0.5,
    ) -> None:
        corners = [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
        self._boxes.append((corners, fill, edge, line))

    def rule(self, y: float) -> None:
        self.box(0, y, self.width, 0.5, RULE)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        ink: str = INK,
        *,
        bold: bool = False,
        align: float = LEFT,
    ) -> None:
        """`y` is the middle of the capitals."""
        if text:
            left = x - align * text_width(text, size, bold)
            self._labels.items.append((left, y + 0.365 * size, text, _font(size, bold), ink))

    def lines(
        self,
        x: float,
        top: float,
        lines: list[str],
        size: float,
        ink: str = INK,
        bold: bool = False,
    ) -> float:
        """Returns where the next line would begin."""
        for number, line in enumerate(lines):
            self.text(x, top + (number + 0.5) * size * LEADING, line, size, ink, bold=bold)
        return top + len(lines) * size * LEADING

    def axes(self, x: float, y: float, width: float, height: float) -> Axes:
        axes = self._figure.add_axes((0, 0, 1, 1))
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(color="#e3e7eb", linewidth=0.6)
        self._axes.append((axes, (x, y, width, height)))
        return axes

    def save_picture(self, file: BinaryIO, kind: str) -> None:
        figure = self._lay_out(self.width + 2 * _MARGIN, self.height + 2 * _MARGIN, _MARGIN)
        if kind == "svg":
            figure.savefig(file, format="svg", metadata={"Date": None})
            return
        figure.set_dpi(72 * self.pixels_per_point)
        drawn = FigureCanvasAgg(figure)
        drawn.draw()  # type: ignore[no-untyped-call]
        image = Image.fromarray(np.asarray(drawn.buffer_rgba()))  # type: ignore[no-untyped-call]
        # A palette makes the file a third of the size, and is quicker to compress.
        palette = image.convert("RGB").quantize(256, Image.Quantize.FASTOCTREE)
        palette.save(file, "png", dpi=(figure.dpi, figure.dpi))

    def save_page(self, book: PdfPages, paper: tuple[float, float]) -> None:
        top = (paper[1] - HEIGHT) / 2 - 8
        book.savefig(self._lay_out(*paper, top))  # type: ignore[no-untyped-call]

    def _lay_out(self, width: float, height: float, top: float) -> Figure:
        figure, left = self._figure, (width - self.width) / 2
        figure.set_size_inches(width / 72, height / 72)
        to_inches = Affine2D().scale(1, -1).translate(left, height - top).scale(1 / 72)
        transform = to_inches + figure.dpi_scale_trans
        if self._boxes:
            corners, fills, edges, lines = zip(*self._boxes, strict=True)
            boxes = PolyCollection(
                np.array(corners), facecolors=fills, edgecolors=edges, linewidths=lines, zorder=-1
            )
            figure.add_artist(boxes).set_transform(transform)
        figure.add_artist(self._labels).set_transform(transform)
        for axes, (x, y, w, h) in self._axes:
            axes.set_position(
                ((left + x) / width, 1 - (top + y + h) / height, w / width, h / height)
            )
        return figure


class _Labels(Artist):
    def __init__(self) -> None:
        super().__init__()
        self.items: list[tuple[float, float, str, FontProperties, str]] = []

    def draw(self, renderer: RendererBase) -> None:
        points = self.get_transform().transform(np.array([item[:2] for item in self.items]))
        if renderer.flipy():
            points[:, 1] = renderer.get_canvas_width_height()[1] - points[:, 1]
        context = renderer.new_gc()
        for (x, y), (_, _, text, font, ink) in zip(points.tolist(), self.items, strict=True):
            context.set_foreground(ink)
            renderer.draw_text(context, x, y, text, font, 0)
        context.restore()
