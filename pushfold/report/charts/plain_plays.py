"""One seat's ranges at one table, made as plain as a sheet's wherever its plays are close."""

from collections.abc import Sequence
from dataclasses import replace
from math import floor

import numpy as np

from pushfold.cards import HAND_CHANCE, Integers
from pushfold.report.charts.footnotes import Footnote
from pushfold.spot.nodes import Node, nodes_of
from pushfold.spot.solution import Solution
from pushfold.study.sets.sheets.fitting import places_of
from pushfold.study.sets.sheets.plain_ranges import plain_plays

_HANDS = np.arange(169)
_BREAK = 1.0  # bb: what a play that is not close is charged, since it would break its range


def played_plainly(solution: Solution, seat: int) -> Solution:
    """Each of the seat's hands has one play. The values are still those of the solution."""
    strategy = solution.strategy.copy()
    assumed = None if solution.assumed is None else solution.assumed.copy()
    for node in nodes_of(solution):
        if node.seat == seat and not node.given.any():
            actions = (_plays(node) + 1) % len(node.plays)  # the all-in is first among them
            strategy[node.number] = np.arange(strategy.shape[1])[:, None] == actions
            if assumed is not None and not solution.against_pool:
                assumed[node.number] = 0
    return replace(solution, strategy=strategy, assumed=assumed)


def _plays(node: Node) -> Integers:
    if len(node.plays) == 2:
        return node.usual
    (places, offered), lost = places_of(node), node.gains.max(axis=0) - node.gains
    is_close = lost <= node.error + 1e-9
    limps = not node.entries and node.spot.table.seats == 2
    costs = (lost + _BREAK * ~is_close)[places]
    plays = places[plain_plays(costs, offered, not node.betting.to_call, limps)]
    return np.where(is_close[plays, _HANDS], plays, node.usual)


def plain_cost(nodes: Sequence[Node]) -> Footnote:
    """For decisions that are `played_plainly`."""
    lost = max((_lost(node) for node in nodes if not node.given.any()), default=0)
    return "Cost", (
        "Where plays are close, each range is kept in one piece. That gives up under "
        f"{floor(1000 * lost + 1) / 1000:g} bb a decision. Against an opponent who learns your "
        "ranges, mix as the viewer does."
    )


def _lost(node: Node) -> float:
    each = node.gains.max(axis=0) - node.gains[node.usual, _HANDS]
    return float(np.average(each, weights=HAND_CHANCE * node.held))
