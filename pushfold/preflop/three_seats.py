"""Every leaf's value at a table of three if its pot were checked down: exact, from the counts."""

import numpy as np

from pushfold.cards import HAND_CHANCE, Floats, Integers
from pushfold.equity.kernels import run_all
from pushfold.equity.orders import PLACES, REORDER
from pushfold.equity.triples import HANDS, counts_with, sorted_three_way_counts
from pushfold.preflop.game import Game
from pushfold.preflop.valuation import Valuation
from pushfold.spot.pots import FOLDED


def exactly_checked_down(game: Game, ranges: Floats) -> Valuation:
    masses = ranges @ HAND_CHANCE
    relative, moves = (ranges / masses[:, None]).astype(np.float32), game.terminal_moves
    # For each seat, the other two: first the one with fewer ranges, since each costs a pass.
    by_count = sorted(range(3), key=lambda seat: len(set(moves[:, seat])))
    others = [[other for other in by_count if other != seat] for seat in range(3)]
    counts = order_chances(relative, *moves[:, others].reshape(-1, 2).T).reshape(-1, 3, 169, 13)
    worth = game.worth(game.bets[:, None], np.where(game.showing[:, None], PLACES, FOLDED))
    chances, payoffs = np.zeros((2, len(game.leaf_seats) + 1, 169))  # the last is for no leaf
    for seat, pair in enumerate(others):
        orders = REORDER[*np.argsort((seat, *pair))]
        own = counts[:, seat][..., orders] * masses[moves[:, pair]].prod(axis=1)[:, None, None]
        np.add.at(chances, game.leaf_of[:, seat], own.sum(axis=2))
        np.add.at(payoffs, game.leaf_of[:, seat], (own @ worth[:, :, seat, None])[..., 0])
    outcomes = ((HAND_CHANCE * ranges[moves[:, 2]])[:, None] @ own)[:, 0]
    reach = outcomes.sum(axis=1)
    means = (outcomes[:, None] @ worth)[:, 0] / np.maximum(reach, 1e-300)[:, None]
    return Valuation(chances[:-1], (payoffs / np.maximum(chances, 1e-300))[:-1], reach, means)


def order_chances(ranges: Floats, seconds: Integers, thirds: Integers) -> Floats:
    """[row, hand, order] that the other two hold those `ranges`, and the three finish so."""
    used, seconds = np.unique(seconds, return_inverse=True)
    summed, last = np.vstack((ranges[used], np.ones(169, np.float32))), ranges[thirds][:, None]
    found = np.empty((len(thirds), 169, 13), np.float32)

    def fill(hands: Integers) -> None:
        for hand in hands:
            counts = summed @ counts_with(hand, kind=np.float32).reshape(169, -1)
            rows = counts.reshape(-1, 169, 13)[seconds]
            found[:, hand] = (last @ rows)[:, 0] / counts[-1].sum(dtype=float)

    sorted_three_way_counts()  # once, before the threads ask for it
    run_all(fill, np.array_split(HANDS, 8))
    return found
