"""What goes in each of a grid's 169 cells. Pictures and the terminal both draw these.

Every scale runs steadily from light to dark, so it reads the same in grey and to the colour-blind.
"""

import math
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from pushfold.cards import Flags, Floats
from pushfold.spot.betting import CALL, Action, ActionKind
from pushfold.spot.nodes import Node
from pushfold.spot.solution import SPECK
from pushfold.study.sets.stack_table import DEEPEST_PRINTED, StackTable

INK, PAPER = "#14202b", "#ffffff"
LINE = "#40358a"  # for a plot
# Cream to lilac, in even steps of grey. All are tints, which spare the printer and take dark text.
_RAMP = (
    *("#fffef2", "#fffad6", "#fbf4bc", "#eaf2b4", "#d5efb8", "#bfeac6", "#b0e3d9", "#aadae9"),
    *("#afd0f1", "#b3c6f1", "#b6bcee", "#b8b2e9", "#b9a8e2"),
)
_DARKEST, BLANK = "#b89dda", "#f1f1f1"

_FILLS = {
    ActionKind.FOLD: [PAPER],
    ActionKind.CHECK: [PAPER],
    ActionKind.CALL: ["#d0edc1"],
    ActionKind.RAISE: ["#f7bd5f", "#f2a565", "#ec927a"],  # from the smallest size up
    ActionKind.ALL_IN: ["#a08fdb"],
}
EVERY_FILL = tuple(dict.fromkeys(fill for fills in _FILLS.values() for fill in fills))


@dataclass(frozen=True)
class Cell:
    text: str
    fill: str
    framed: bool = False  # off the top of the scale
    detail: str = ""  # a smaller line under the text
    ink: str = INK
    underlined: bool = False  # a hand that joins a range
    struck: bool = False  # one that leaves it
    stripes: tuple[tuple[float, str], ...] = ()  # from the left: shares of its width, and fills


@dataclass(frozen=True)
class Grid:
    cells: Sequence[Cell]
    legend: Sequence[Cell]
    legend_title: str


def shade(depth: float) -> str:
    """From 0, the lightest, to 1."""
    return _RAMP[round(depth * (len(_RAMP) - 1))]


@dataclass(frozen=True)
class Scale:
    edges: tuple[float, ...]
    shades: tuple[float, ...] = ()  # one for each band; even steps if left out
    between: str = "-"

    @cached_property
    def fills(self) -> list[str]:
        return [shade(depth) for depth in self.shades or np.linspace(0, 1, len(self.edges) + 1)]

    def fill(self, value: float) -> str:
        return self.fills[bisect_right(self.edges, value)]

    def legend(self) -> list[Cell]:
        labels = [f"{low:g}{self.between}{high:g}" for low, high in pairwise(self.edges)]
        labels = [f"<{self.edges[0]:g}", *labels, f"{self.edges[-1]:g}+"]
        return list(map(Cell, labels, self.fills))


STACKS = Scale((2, 3, 5, 7, 10, 15, 20, 30, 40, 50, 100, 200))
ANY_STACK = Cell("any", _DARKEST, framed=True)
_EQUITIES = Scale((10, 20, 30, 40, 50, 60, 70, 80, 90))
_GAIN_SHADES = (0, 0.08, 0.17, 0.58, 0.67, 0.75)  # the big step is at zero
_ALL_IN, _MIXED, _FOLD = shade(0.67), shade(0.25), PAPER


def stack_text(stack: float, most: float = DEEPEST_PRINTED) -> str:
    """At most four characters.

    >>> [stack_text(stack) for stack in (1.41, 60.55, 99.97, 477.5, math.inf)], stack_text(30, 30)
    (['1.4', '60.5', '100', '200+', 'any'], '30+')
    """
    if stack >= most:
        return "any" if math.isinf(stack) else f"{most:g}+"
    return f"{stack:.1f}" if stack < 99.95 else f"{stack:.0f}"


def stack_cell(stack: float, most: float = DEEPEST_PRINTED) -> Cell:
    if math.isinf(stack):
        return ANY_STACK
    return Cell(stack_text(stack, most), STACKS.fill(round(stack, 1)))


def stack_grid(table: StackTable) -> Grid:
    cells = [stack_cell(stack, table.most) for stack in table.stacks.tolist()]
    *bands, top = STACKS.legend()[: STACKS.edges.index(table.most) + 2]
    legend = [*bands, replace(top, text=f"{table.most:g}+"), *[ANY_STACK] * (not table.pool)]
    return Grid(cells, legend, "Deepest effective stack, in big blinds")


def sweep_legend(stacks: Sequence[float], last: float, whole: bool) -> tuple[list[Cell], str]:
    """The bands that span these stacks, all under the `last`, and the fill for that one.

    With `whole` numbers a band ends before the next begins.

    >>> [[band.text for band in sweep_legend([1, 6], 7, whole)[0]] for whole in (True, False)]
    [['1', '2', '3-4', '5-6'], ['<2', '2-3', '3-5', '5-7']]
    """
    first, final = (bisect_right(STACKS.edges, stack) for stack in (min(stacks), max(stacks)))
    bands = []
    for band in range(first, final + 1):
        low, high = (0, *STACKS.edges[:final], last)[band : band + 2]
        if not whole:
            bands.append(Cell(f"{low:g}-{high:g}" if low else f"<{high:g}", STACKS.fills[band]))
        elif numbers := range(max(math.ceil(low), 1), math.ceil(high)):
            text = "-".join(map(str, sorted({numbers[0], numbers[-1]})))
            bands.append(Cell(text, STACKS.fills[band]))
    # Off the scale is two bands on, not the darkest: at a full table that is much of the page.
    return bands, STACKS.fills[min(final + 2, len(STACKS.fills) - 1)]


def gain_text(gain: float) -> str:
    """At most five characters, the sign included."""
    for limit, text in ((9.995, f"{gain:+.2f}"), (99.95, f"{gain:+.1f}"), (9999.5, f"{gain:+.0f}")):
        if abs(gain) < limit:
            return text
    return f"{gain / 1000:+.0f}k" if abs(gain) < 999_500 else f"{gain:+.0e}".replace("e+0", "e")


def gain_grid(gains: Floats, title: str, unit: float = 1.0) -> Grid:
    """`unit` is the size of a clear gain. NaN is a hand that cannot be dealt."""
    edges = tuple(float(f"{unit * edge:.2g}") for edge in (-1, -0.25, 0, 0.25, 1))
    scale = Scale(edges, _GAIN_SHADES, " to ")
    cells = [
        Cell("", BLANK) if math.isnan(gain) else Cell(gain_text(gain), scale.fill(gain or -1e-99))
        for gain in gains.tolist()
    ]
    return Grid(cells, scale.legend(), title)


def equity_grid(equities: Floats) -> Grid:
    cells = [
        Cell("", BLANK) if math.isnan(percent) else Cell(f"{percent:.1f}", _EQUITIES.fill(percent))
        for percent in (100 * equities).tolist()
    ]
    return Grid(cells, _EQUITIES.legend(), "Equity, in percent")


def action_grid(frequencies: Floats, choices: tuple[str, str], gains: Floats | None = None) -> Grid:
    """Cells have no text, but for a mixed hand's frequency, or every hand's gain if given."""
    cells = []
    for hand, frequency in enumerate(frequencies.tolist()):
        if 0 < frequency < 1:
            cells.append(Cell(f"{min(max(round(100 * frequency), 1), 99)}%", _MIXED))
        else:
            text = "" if gains is None else gain_text(gains[hand])
            cells.append(Cell(text, _ALL_IN if frequency else _FOLD))
    legend = [Cell(choices[0], _ALL_IN), Cell("mixed: how often", _MIXED), Cell(choices[1], _FOLD)]
    return Grid(cells, legend, "")


ABSENT = Cell("", BLANK, ink="#98a1aa")  # a hand that does not come to the decision
_SELDOM = 0.02  # of the commonest hand's weight


def action_fills(actions: Sequence[Action]) -> list[str]:
    kinds = [action.kind for action in actions]
    return [
        _FILLS[kind][min(kinds[:n].count(kind), len(_FILLS[kind]) - 1)]
        for n, kind in enumerate(kinds)
    ]


def comes_this_way(held: Floats) -> Flags:
    """[hand] whether it is held often enough to be drawn."""
    return np.asarray(held > _SELDOM * held.max())


def action_cells(fills: Sequence[str], strategy: Floats, held: Floats) -> list[Cell]:
    """From an [action, hand] strategy. A hand that mixes has a stripe for each of its actions."""
    cells = []
    for often, comes in zip(strategy.T.tolist(), comes_this_way(held), strict=True):
        plays = zip(often[::-1], fills[::-1], strict=True)
        stripes = tuple((share, fill) for share, fill in plays if share >= SPECK)
        main = Cell("", max(stripes)[1], stripes=stripes if len(stripes) > 1 else ())
        cells.append(main if comes else ABSENT)
    return cells


def play_fills(node: Node) -> list[str]:
    return action_fills([CALL if play.word == "call" else play.action for play in node.plays])
