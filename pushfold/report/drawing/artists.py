"""Matplotlib artists for a chart's hundreds of labels. A `Text` for each is twice as slow.

Sizes are in the units of the axes' data, so the type scales with the chart.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import cast

import numpy as np
from matplotlib import rc_context
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D, IdentityTransform, Transform

from pushfold.cards import Floats
from pushfold.report.drawing.canvas import Label
from pushfold.report.drawing.lettering import advance, font_file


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
        labels = defaultdict(list)
        for x, y, text, size, bold, ink, _ in self.labels:
            for letter in text:
                labels[letter, size, bold, ink].append((x, y))
                x += size * advance(letter, bold)
        pen, scale, transform = renderer.new_gc(), self._scale, self.get_transform()
        pen.set_linewidth(0)
        pen.set_snap(False)
        for (letter, size, bold, ink), where in labels.items():
            if not letter.isspace():
                marker = _outline(letter, bold), Affine2D().scale(size * scale)
                at = Path(_pixels(transform, where)), IdentityTransform()
                renderer.draw_markers(pen, *marker, *at, to_rgba(ink))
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
