"""Solving pots: as entries of the library, or as examples for the networks."""

import pickle
from functools import lru_cache
from pathlib import Path

import numpy as np
from scipy.optimize import brentq

from flop_library.sampling import sample_pots
from flop_library.training import SolvedPot
from pushfold.cards import HAND_CHANCE, Floats, Integers
from pushfold.cores import one_blas_thread
from pushfold.equity.tables import opponent_chances
from pushfold.preflop.flops.buckets import bucket_table, every_flop
from pushfold.preflop.flops.games import CHIPS, Flop, SolvedFlop
from pushfold.preflop.flops.library import SIZES, edge_scale, shipped_library
from pushfold.spot.pots import Outcomes
from pushfold.spot.spot import Spot

_ITERATIONS = 180
_TRIES = (260, 40)  # on each board: for the edge, and for each of the `SIZES`
_ROUGHLY = (80, 14)  # both, for the networks: many rough solves teach more than a few fine ones
_SHARING = 40  # so many tables' pots are solved on the same turns and rivers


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


def solve_table(folder: Path, number: int) -> None:
    """For the networks: keep some of a random table's pots in the folder, unless they are there."""
    if (path := folder / f"table-{number}.pickle").exists():
        return
    random, boards = np.random.default_rng((7, number)), _boards(number // _SHARING)
    with one_blas_thread():
        pots = list(sample_pots(shipped_library().traits, random))
        solved = [solve_pot(*pot, boards, random) for pot in pots]
    path.with_suffix(".part").write_bytes(pickle.dumps(solved))
    path.with_suffix(".part").replace(path)


def solve_pot(
    spot: Spot, flop: Flop, ranges: Floats, boards: Integers, random: np.random.Generator
) -> SolvedPot:
    iterations, tries = flop.shared_out(*_ROUGHLY)
    solved = SolvedFlop(flop, list(ranges), spot.payoffs.worth, boards, iterations, random)
    found = np.array([solved.hand_edges(place, boards, tries) for place in range(len(ranges))])
    return SolvedPot(spot, flop, ranges, found[:, 0], found[:, 1])


@lru_cache(maxsize=1)
def _boards(seed: int) -> Integers:
    return bucket_table(every_flop(np.random.default_rng((8, seed))))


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
