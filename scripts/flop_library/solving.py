"""One entry of the library: a heads-up pot, solved, and what each hand wins from each in it."""

import numpy as np
from scipy.optimize import brentq

from pushfold.cards import HAND_CHANCE, Floats, Integers
from pushfold.equity.tables import opponent_chances
from pushfold.preflop.flops.games import CHIPS, Flop, SolvedFlop
from pushfold.preflop.flops.library import SIZES, edge_scale
from pushfold.spot.blinds import Blinds
from pushfold.spot.pots import Outcomes
from pushfold.spot.table import Table

_ITERATIONS = 180
_TRIES = (260, 40)  # on each board: for the edge, and for each of the `SIZES`


def solve_entry(
    spr: float, risks: Floats, ranges: Floats, boards: Integers, random: np.random.Generator
) -> Floats:
    """[(edge, *SIZES), first seat's hand, second's] amounts, times the two hands' card removal."""
    curves = np.array([_curve(spr, risk) for risk in risks])

    def worth(outcomes: Outcomes) -> Floats:
        return np.asarray(np.log1p(curves * CHIPS(outcomes)) / curves)

    flop = Flop.heads_up(spr)
    solved = SolvedFlop(flop, list(ranges), worth, boards, _ITERATIONS, random)
    won = flop.payoffs(solved.tree, CHIPS)[..., 0]
    tables = []
    for number, amounts in enumerate((won / edge_scale(np.array(spr)), *_size_shares(won, spr))):
        tries = _TRIES[number > 0]
        sums, deals = solved.by_hand(amounts - amounts[:, :1], (None, None), boards, tries)
        tables.append(sums / np.maximum(deals, 1) * opponent_chances() / HAND_CHANCE)
    return np.array(tables)


def solve_three_way(
    spr: float, ranges: Floats, boards: Integers, random: np.random.Generator
) -> Floats:
    """[seat, hand] the edges in a pot of 1, in chips."""
    flop = Flop(Table((spr + 1 / 3,) * 3, Blinds()), (1 / 3,) * 3, (0, 1, 2))
    solved, edges = SolvedFlop(flop, list(ranges), CHIPS, boards, _ITERATIONS, random), []
    for seat in range(3):
        dealt = [None if other == seat else hands for other, hands in enumerate(ranges)]
        sums, deals = solved.by_hand(solved.edges[..., seat], dealt, boards, _TRIES[1])
        edges.append(sums / np.maximum(deals, 1))
    return np.array(edges)


def _curve(spr: float, risk: float) -> float:
    """The c with which log(1 + c x) / c has that risk. ICM is near such a curve of chips won."""

    def excess(curve: float) -> float:
        bust, lost, won, doubled = np.log1p(curve * np.array((-0.5 - spr, -0.5, 0.5, 0.5 + spr)))
        return float(np.log((lost - bust) / (doubled - won)) - risk)

    if abs(risk) < 1e-3:
        return 1e-9
    return float(brentq(excess, *np.sign(risk) * np.array((1e-9, 1 - 1e-15)) / (0.5 + spr)))


def _size_shares(won: Floats, spr: float) -> list[Floats]:
    """What each result counts for at each of the `SIZES`.

    A whole stack is itself, since it knocks a seat out. The rest are Lagrange's cubic weights.
    """
    results = [np.sign(size) / 2 + size * spr for size in SIZES]
    nodes, all_in = (-0.5, 0.5, *results[1:-1]), np.isclose(abs(won), results[-1])
    return [
        ~all_in * np.prod([(won - at) / (result - at) for at in nodes if at != result], axis=0)
        if result in nodes
        else 1.0 * np.isclose(won, result)
        for result in results
    ]
