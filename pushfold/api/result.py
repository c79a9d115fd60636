"""What all results share."""

import math
import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import fields, is_dataclass
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pushfold.cards import HAND_COMBOS, HANDS, Flags, Floats
from pushfold.errors import InputError, quote

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from pushfold.report.charts.chart import Chart
    from pushfold.spot.nodes import Node

Folder = str | os.PathLike[str]


class Result:
    def to_dict(self) -> dict[str, Any]:
        """Plain data: what the command prints with `--json`."""
        return dict(as_data(self))


class Drawable(Result, ABC):
    def save(
        self, folder: Folder, *, paper: str = "a4", title: str | None = None, full: bool = False
    ) -> list[Path]:
        """Write this result to `folder` as PNG, CSV and a PDF, and return the files.

        `title` heads the pictures and the PDF. A table's PDF is two pages unless it is `full`.
        """
        return self._save(folder, paper, title, full)

    def _save(
        self,
        folder: Folder,
        paper: str,
        title: str | None,
        full: bool,
        more: Mapping[str, bytes] | None = None,
    ) -> list[Path]:
        from pushfold.report.output import write_answer

        if not isinstance(folder, str | os.PathLike):
            raise InputError(f"The folder {quote(folder)} must be text or a path.")
        if not isinstance(title, str | None):
            raise InputError(f"The title {quote(title)} must be text.")
        out, title = Path(folder).expanduser(), " ".join((title or "").split())
        return write_answer(self._charts(), self.to_frame(), out, paper, title, full, more)

    def plot(self, ax: "Axes | None" = None) -> "Figure":
        """Draw this result's chart on a new matplotlib figure, or on `ax`. Returns the figure."""
        from pushfold.report.drawing.canvas import Canvas
        from pushfold.report.drawing.figures import plot

        charts = self._charts()
        if not charts or not charts[0].draw:
            raise InputError("Posting leaves nobody a decision, so there is nothing to draw.")
        return plot(Canvas.of(charts[0].draw), ax)

    @abstractmethod
    def to_frame(self) -> "pd.DataFrame": ...

    @abstractmethod
    def _charts(self) -> "list[Chart]": ...


def frame(rows: list[dict[str, Any]]) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame(rows)


def by_hand(values: Floats) -> dict[str, float]:
    """Leaves out the hands that have no value (NaN)."""
    return {h: v for h, v in zip(HANDS, values.tolist(), strict=True) if not math.isnan(v)}


def finite(value: float) -> float | None:
    return value if math.isfinite(value) else None


def as_data(value: Any) -> Any:
    if type(value) is float:  # nearly all are, and nine seats have 170,000
        return value
    if is_dataclass(value):
        names = (field.name for field in fields(value) if not field.name.startswith("_"))
        return {name: as_data(getattr(value, name)) for name in names}
    if isinstance(value, Mapping):
        return {key: as_data(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [as_data(item) for item in value]
    return value


def named(hands: Flags) -> tuple[str, ...]:
    return tuple(compress(HANDS, hands.tolist()))


def adjustment_fields(node: "Node") -> dict[str, Any]:
    """For a decision of all-in or fold that is solved against habits."""
    adjustment = node.solution.adjustment
    if not adjustment or not (before := node.in_other(adjustment.equilibrium)):
        return {}
    assert adjustment.wins is not None and adjustment.risks is not None
    leaves, joins = map(named, node.joins(before) & ~node.given[:, None])
    return {
        "equilibrium_percent": percent_of(before.strategy[1] * before.held),
        "joins": joins,
        "leaves": leaves,
        "adjusting_wins": float(adjustment.wins[node.number]),
        "adjusting_risks": float(adjustment.risks[node.number]),
    }


def read_paths(paths: Folder | Iterable[Folder]) -> Any:
    """One or several, as several."""
    many = isinstance(paths, Iterable) and not isinstance(paths, str | bytes | os.PathLike)
    return paths if many else [paths]


def percent_of(hands: Floats) -> float:
    return float(100 * (hands @ HAND_COMBOS) / 1326)
