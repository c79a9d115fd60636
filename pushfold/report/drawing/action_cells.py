"""Cells for a decision with several actions. The more chips an action puts in, the darker it is."""

from collections.abc import Sequence

import numpy as np

from pushfold.cards import Flags, Floats
from pushfold.report.drawing.cells import BLANK, PAPER, Cell
from pushfold.spot.betting import Action, ActionKind
from pushfold.spot.solution import SPECK

_FILLS = {
    ActionKind.FOLD: [PAPER],
    ActionKind.CHECK: [PAPER],
    ActionKind.CALL: ["#d0edc1"],
    ActionKind.RAISE: ["#f7bd5f", "#f2a565", "#ec927a"],  # from the smallest size up
    ActionKind.ALL_IN: ["#a08fdb"],
}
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
