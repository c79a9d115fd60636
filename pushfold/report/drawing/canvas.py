"""The layout of a page, in points from its top left. `figures` has matplotlib draw it.

Colours are `#rrggbb`, or `none`. Ovals lie under boxes, and boxes under labels.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple, Self

from matplotlib.axes import Axes

from pushfold.paper import HEIGHT, WIDTH
from pushfold.report.drawing.cells import INK
from pushfold.report.drawing.lettering import drawable, text_width

MUTED, RULE = "#4d5966", "#b4bcc4"
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
LEADING, HALF_CAPITAL = 1.35, 0.365  # in sizes of the type


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str
    edge: str
    line: float


class Label(NamedTuple):
    left: float
    baseline: float
    text: str
    size: float
    bold: bool
    ink: str
    in_small_cell: bool = False


class Link(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    page: int  # counted from 1


class Plot(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    draw: Callable[[Axes], None]


class Canvas:
    """A chart may shrink `height` to what it used."""

    def __init__(self, pages: Mapping[str, int] | None = None) -> None:
        self._pages = pages or {}
        self.width, self.height = WIDTH, HEIGHT
        self.pixels_per_point = 2.0
        self.title = ""  # the heading, for readers that cannot see the picture
        self.given_title = ""  # the user's, which then stands over the page's own
        self.ovals: list[Box] = []  # boxes with round ends
        self.boxes: list[Box] = []
        self.labels: list[Label] = []
        self.links: list[Link] = []
        self.plots: list[Plot] = []

    @classmethod
    def of(
        cls,
        draw: Callable[["Canvas"], None],
        pages: Mapping[str, int] | None = None,
        given_title: str = "",
    ) -> Self:
        """In a book, `pages` gives each chart's page by its name."""
        canvas = cls(pages)
        canvas.given_title = given_title
        draw(canvas)
        return canvas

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
        self.boxes.append(Box(x, y, width, height, fill, edge, line))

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
            text = drawable(text, bold)
            left = x - align * text_width(text, size, bold)
            self.labels.append(Label(left, y + HALF_CAPITAL * size, text, size, bold, ink))

    def lines(
        self,
        x: float,
        top: float,
        lines: list[str],
        size: float,
        ink: str = INK,
        bold: bool = False,
        leading: float = LEADING,
    ) -> float:
        """Returns where the next line would begin."""
        for number, line in enumerate(lines):
            self.text(x, top + (number + 0.5) * size * leading, line, size, ink, bold=bold)
        return top + len(lines) * size * leading

    def refer(self, right: float, y: float, chart: str) -> float:
        """A link to the named chart, if it is in the same book. Returns the width that it took."""
        if chart not in self._pages:
            return 0.0
        text = f"p. {self._pages[chart]}"
        width = text_width(text, 7) + 6
        self.text(right, y, text, 7, MUTED, align=RIGHT)
        self.links.append(Link(right - width, y - 6, width, 12, self._pages[chart]))
        return width
