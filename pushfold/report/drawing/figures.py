"""A canvas as a matplotlib figure, and that figure saved as a picture.

A chart's hundreds of labels are one artist, since a `Text` for each is twice as slow. Their sizes
are in the units of the axes' data, so the type scales with the chart.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from io import BytesIO
from threading import RLock
from typing import cast

import matplotlib.style
import numpy as np
from matplotlib import rc_context
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import Collection, PathCollection, PolyCollection
from matplotlib.colors import to_rgb, to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Polygon
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D, Bbox, IdentityTransform, Transform
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from pushfold.cards import Floats
from pushfold.paper import HEIGHT
from pushfold.report.drawing.canvas import Box, Canvas, Label
from pushfold.report.drawing.cells import INK, PAPER
from pushfold.report.drawing.lettering import advance, font_file, printable

Point = tuple[float, float]

_MARGIN = 18.0  # points, around a picture
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
_STYLE = {
    "font.size": 9,
    "text.parse_math": False,
    "pdf.compression": 9,
    "pdf.fonttype": 42,  # TrueType, which every reader can search
    "svg.hashsalt": "pushfold",  # in place of random ids
}
_rgba = cache(to_rgba)
_SETTINGS = RLock()  # matplotlib's are the whole process's, so threads take turns to change them


class _Lettering(Artist):
    zorder = 3

    def __init__(self, labels: Sequence[Label]) -> None:
        super().__init__()
        self.labels = labels

    @property
    def _scale(self) -> float:
        """Pixels to a unit of data. In a PDF or an SVG, a pixel is a point."""
        return float(self.get_transform().get_matrix()[0, 0])


class Labels(_Lettering):
    """Drawn as text, which can be searched in a PDF."""

    def draw(self, renderer: RendererBase) -> None:
        pen, points = renderer.new_gc(), self._scale / cast("float", renderer.points_to_pixels(1.0))
        places = _pixels(self.get_transform(), [(each.left, each.baseline) for each in self.labels])
        if renderer.flipy():
            places[:, 1] = renderer.get_canvas_width_height()[1] - places[:, 1]
        with rc_context({"text.hinting": "no_hinting"}):  # hints widen small type past its room
            for (x, y), label in zip(places.tolist(), self.labels, strict=True):
                pen.set_foreground(label.ink)
                font = _font(label.bold, round(label.size * points, 2))
                renderer.draw_text(pen, x, y, label.text, font, angle=0)
        pen.restore()


class Outlines(_Lettering):
    """Each letter is a marker, drawn once and stamped wherever it stands: ten times as quick."""

    def draw(self, renderer: RendererBase) -> None:
        labels, places = defaultdict(list), list[Point]()
        for x, y, text, size, bold, ink, _ in self.labels:
            for letter in text:
                labels[letter, size, bold, ink].append(len(places))
                places.append((x, y))
                x += size * advance(letter, bold)
        pen, scale, pixels = renderer.new_gc(), self._scale, _pixels(self.get_transform(), places)
        pen.set_linewidth(0)
        pen.set_snap(False)
        for (letter, size, bold, ink), where in labels.items():
            if not letter.isspace():
                marker = _outline(letter, bold), Affine2D().scale(size * scale)
                at = Path(pixels[where]), IdentityTransform()
                renderer.draw_markers(pen, *marker, *at, _rgba(ink))
        pen.restore()


def _pixels(transform: Transform, places: Sequence[tuple[float, float]]) -> Floats:
    """To the nearest half, which nobody can see, and which makes a PDF much smaller."""
    return np.asarray(np.round(2 * transform.transform(np.reshape(places, (-1, 2)))) / 2)


@lru_cache(maxsize=256)
def _font(bold: bool, size: float) -> FontProperties:
    return FontProperties(fname=font_file(bold), size=size)


@cache
def _outline(letter: str, bold: bool) -> Path:
    return TextPath((0, 0), letter, prop=_font(bold, 1))


class ChartFigure(Figure):
    """A figure that a notebook shows, though pyplot does not know of it."""

    def _repr_png_(self) -> bytes:
        self.savefig(content := BytesIO(), format="png")
        return content.getvalue()


@contextmanager
def house_style() -> Iterator[None]:
    """Files look the same whatever the user's own settings, which are put back afterwards."""
    with _SETTINGS, matplotlib.style.context(["default", _STYLE]):
        yield


def plot(canvas: Canvas, ax: Axes | None = None) -> Figure:
    """On a figure of its own, or on `ax`, which takes a line plot without the page around it."""
    if ax is None:
        with house_style():
            figure, ax = _figure(*_picture_frame(canvas))
            _draw(canvas, ax, [_polygons(canvas.boxes), Labels(canvas.labels)])
        return figure
    if len(canvas.plots) == 1:
        canvas.plots[0].draw(ax)
        ax.set_title(canvas.title, parse_math=False)
    else:
        ax.set(xlim=(0, canvas.width), ylim=(canvas.height, 0), aspect="equal")
        _draw(canvas, ax, [_polygons(canvas.boxes), Labels(canvas.labels)])
    return cast("Figure", ax.get_figure(root=True))


def svg_bytes(canvas: Canvas) -> bytes:
    """Letters are outlines, so the reader needs no font."""
    with house_style():
        about = {"Title": printable(canvas.title), "Date": None}
        plot(canvas).savefig(content := BytesIO(), format="svg", metadata=about)
    return content.getvalue()


def png_bytes(canvas: Canvas) -> bytes:
    with house_style():
        figure = _sheet(canvas, *_picture_frame(canvas))
        for artist in (_polygons(canvas.boxes), Outlines(canvas.labels)):
            figure.add_artist(artist).set_transform(_in_points(figure, (_MARGIN, _MARGIN)))
        if canvas.plots:
            figure.savefig(content := BytesIO(), format="png")
            return content.getvalue()
        figure.savefig(content := BytesIO(), format="rgba")
    image = Image.frombuffer("RGBA", figure.canvas.get_width_height(), content.getvalue())
    return _with_palette(image, figure.dpi, canvas)


def page_corner(canvas: Canvas, paper: tuple[float, float]) -> tuple[float, float]:
    """Where a canvas's top left lies on paper, in points from the paper's top left."""
    return round((paper[0] - canvas.width) / 2), round((paper[1] - HEIGHT) / 2 - 8)


def page(canvas: Canvas, paper: tuple[float, float], all_text: bool = True) -> Figure:
    """For a PDF. Unless `all_text`, what stands in the cells of small grids is outlines."""
    figure = _sheet(canvas, paper, corner := page_corner(canvas, paper), dpi=72)
    text: list[Label] = []
    small: list[Label] = []
    for label in canvas.labels:
        (small if label.in_small_cell and not all_text else text).append(label)
    points = _in_points(figure, corner)
    for boxes in _stamped(canvas.boxes, points):
        figure.add_artist(boxes)
    for labels in (Labels(text), Outlines(small)):
        figure.add_artist(labels).set_transform(points)
    return figure


def _picture_frame(canvas: Canvas) -> tuple[Point, Point, float]:
    """Its size, where the canvas's top left lies, and its pixels to the inch."""
    size = canvas.width + 2 * _MARGIN, canvas.height + 2 * _MARGIN
    return size, (_MARGIN, _MARGIN), 72 * canvas.pixels_per_point


def _figure(size: Point, corner: Point, dpi: float) -> tuple[Figure, Axes]:
    """Its axes fill it, and count in points from `corner`."""
    (width, height), (left, top) = size, corner
    figure = ChartFigure((width / 72, height / 72), dpi)
    ax = figure.add_axes((0, 0, 1, 1), xlim=(-left, width - left), ylim=(height - top, -top))
    return figure, ax


def _sheet(canvas: Canvas, size: Point, corner: Point, dpi: float) -> Figure:
    """A figure with the canvas's ovals and plots. Axes are slow to make, so most have none."""
    if not (canvas.ovals or canvas.plots):
        return ChartFigure((size[0] / 72, size[1] / 72), dpi)
    figure, ax = _figure(size, corner, dpi)
    _draw(canvas, ax, [])
    return figure


def _in_points(figure: Figure, corner: Point) -> Transform:
    """From a canvas's points, with its top left at `corner`."""
    from_top = Affine2D().translate(*corner).scale(1 / 72, -1 / 72)
    return from_top.translate(0, figure.get_figheight()) + figure.dpi_scale_trans


def _draw(canvas: Canvas, ax: Axes, artists: Sequence[Artist]) -> None:
    """`artists` are the canvas's boxes and labels, in the form that suits the file."""
    ax.set_axis_off()
    for x, y, width, height, fill, edge, line in canvas.ovals:
        radius, turns = height / 2, (np.arange(96) + 0.5) * np.pi / 48
        across = radius * np.cos(turns) + (width / 2 - radius) * np.sign(np.cos(turns))
        edges = np.column_stack((x + width / 2 + across, y + radius + radius * np.sin(turns)))
        ax.add_patch(Polygon(edges, fc=fill, ec=edge, lw=line))
    for artist in artists:
        if isinstance(artist, Collection):
            ax.add_collection(artist, autolim=False)
        else:
            ax.add_artist(artist)
        artist.set_clip_on(False)
    for x, y, width, height, draw in canvas.plots:
        area = Bbox.from_extents(x, y + height, x + width, y).transformed(ax.transLimits)
        inset = ax.inset_axes(area.bounds)
        inset.spines[["top", "right"]].set_visible(False)
        inset.grid(color="#e3e7eb", linewidth=0.6)
        draw(inset)


def _polygons(boxes: Sequence[Box]) -> PolyCollection:
    corners = np.reshape([box[:4] for box in boxes], (-1, 2, 1, 2))
    return PolyCollection(
        corners[:, 0] + corners[:, 1] * _SQUARE,
        facecolors=np.reshape([_rgba(box.fill) for box in boxes], (-1, 4)),
        edgecolors=np.reshape([_rgba(box.edge) for box in boxes], (-1, 4)),
        linewidths=[box.line for box in boxes],
        joinstyle="miter",
        snap=True,
    )


def _stamped(boxes: Sequence[Box], points: Transform) -> Iterator[PathCollection]:
    """A collection for each kind of box. A PDF then holds its shape once, and is far smaller."""
    corners = defaultdict(list)
    # Stripes go on their cells, and frames on top.
    for box in sorted(boxes, key=lambda box: (box.fill == "none", box.edge == "none")):
        corners[box[2:]].append(box[:2])
    for (width, height, fill, edge, line), offsets in corners.items():
        yield PathCollection(
            [Path.unit_rectangle()],
            offsets=offsets,
            offset_transform=points,
            transform=Affine2D().scale(width, -height),
            facecolors=fill,
            edgecolors=edge,
            linewidths=line,
            joinstyle="miter",
        )


def _with_palette(image: Image.Image, dpi: float, canvas: Canvas) -> bytes:
    """A quarter of the size: the chart's own colours, and a few shades for the letters' edges."""
    fills = [box.fill for box in (*canvas.boxes, *canvas.ovals) if box.fill != "none"]
    inks = {*(box.edge for box in canvas.boxes), *(label.ink for label in canvas.labels)} - {"none"}
    grounds = to_rgb(PAPER), np.mean([_rgba(fill)[:3] for fill in (PAPER, *fills)], axis=0)
    shades = [np.linspace(ground, to_rgb(INK), 4)[1:-1] for ground in grounds]
    colours = np.vstack((*map(to_rgb, sorted({PAPER, *fills, *inks})), *shades))
    palette = Image.new("P", (1, 1))
    palette.putpalette(np.rint(255 * colours).astype(np.uint8).tobytes())
    (about := PngInfo()).add_text("Software", f"Matplotlib {matplotlib.__version__}")
    packed = image.convert("RGB").quantize(palette=palette, dither=Image.Dither.NONE)
    packed.save(content := BytesIO(), "png", dpi=(dpi, dpi), pnginfo=about)
    return content.getvalue()
