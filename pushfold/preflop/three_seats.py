"""Every leaf's value if its pot were checked down, exactly, from the three-way counts."""

from math import comb

import numpy as np

from pushfold.cards import HAND_CHANCE, HAND_COMBOS, Floats
from pushfold.equity.orders import PLACES, REORDER
from pushfold.equity.triples import against_pairs
from pushfold.preflop.game import Game
from pushfold.preflop.valuation import Valuation
from pushfold.spot.pots import FOLDED

_OTHER_CARDS = comb(50, 2) * comb(48, 2) * comb(46, 5)  # deals x boards, beside one combo


def exactly_checked_down(game: Game, ranges: Floats) -> Valuation:
    masses = ranges @ HAND_CHANCE
    relative, moves = (ranges / masses[:, None]).astype(np.float32), game.terminal_moves
    # For each seat, the other two: first the one with fewer ranges, since each costs a pass.
    by_count = sorted(range(3), key=lambda seat: len(set(moves[:, seat])))
    others = [[other for other in by_count if other != seat] for seat in range(3)]
    counts = against_pairs(relative, *moves[:, others].reshape(-1, 2).T).reshape(-1, 3, 169, 13)
    counts /= (HAND_COMBOS * _OTHER_CARDS)[:, None]
    worth = game.worth(game.bets[:, None], np.where(game.showing[:, None], PLACES, FOLDED))
    chances, payoffs = np.zeros((2, len(game.leaf_seats) + 1, 169))  # the last is for no leaf
    for seat, pair in enumerate(others):
        orders = REORDER[*np.argsort((*pair, seat))]
        own = counts[:, seat][..., orders] * masses[moves[:, pair]].prod(axis=1)[:, None, None]
        np.add.at(chances, game.leaf_of[:, seat], own.sum(axis=2))
        np.add.at(payoffs, game.leaf_of[:, seat], (own @ worth[:, :, seat, None])[..., 0])
    outcomes = ((HAND_CHANCE * ranges[moves[:, 2]])[:, None] @ own)[:, 0]
    reach = outcomes.sum(axis=1)
    means = (outcomes[:, None] @ worth)[:, 0] / np.maximum(reach, 1e-300)[:, None]
    return Valuation(chances[:-1], (payoffs / np.maximum(chances, 1e-300))[:-1], reach, means)
