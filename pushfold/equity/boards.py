"""Tables that give every hand's strength on a dealt board in one look-up, flushes apart."""

from functools import cache
from itertools import combinations_with_replacement
from math import comb
from typing import NamedTuple

import numpy as np

from pushfold.cards import (
    COMBO_HAND,
    COMBO_OF_CARDS,
    HAND_COMBOS,
    Integers,
)
from pushfold.equity.cache import cached
from pushfold.equity.evaluator import flush_strengths, rank_strengths
from pushfold.equity.tables import HAND_RANKS

_STEPS = np.array([[comb(rank + place, place + 1) for rank in range(13)] for place in range(5)])
# By a hand's number of combos, their suits.
_SUITS = {
    4: [(suit, suit) for suit in range(4)],
    6: [(0, 1), (2, 3), (0, 2), (1, 3), (0, 3), (1, 2)],
    12: [(suit, (suit + step) % 4) for step in (1, 2, 3) for suit in (0, 2, 1, 3)],
}


class BoardTables(NamedTuple):
    """A board's *row* stands for its ranks. A set of cards is four rank masks, 16 bits apart."""

    steps: Integers  # [place, rank]: summed over a board's ranks, lowest first, they give its row
    plain: Integers  # [row, hand] the strength if there is no flush
    flushes: Integers  # by the rank mask of one suit
    bits: Integers  # [card]
    hand_of: Integers  # [card, card]
    holes: Integers  # [hand, 12] its combos, repeated to fill the 12, and each unlike the last


def board_ranks() -> Integers:
    """[row, place] lowest first."""
    ranks = np.array(list(combinations_with_replacement(range(13), 5)))
    return ranks[np.argsort(_STEPS[np.arange(5), ranks].sum(axis=1))]


@cache
def board_tables() -> BoardTables:
    # Cached, because they would be a fiftieth of a warm solve.
    plain = cached(
        "board-ranks", (comb(17, 5), 169), lambda: rank_strengths(HAND_RANKS, board_ranks()).T
    )
    flushes = cached("flushes", (1 << 13,), flush_strengths)
    bits = 1 << (16 * (np.arange(52) % 4) + np.arange(52) // 4)
    suits = np.array([_SUITS[combos] * (12 // combos) for combos in HAND_COMBOS])
    holes = bits[4 * HAND_RANKS[:, None] + suits].sum(axis=2)
    return BoardTables(
        _STEPS,
        plain.astype(np.int16),
        flushes.astype(np.int16),
        bits,
        COMBO_HAND[COMBO_OF_CARDS],
        holes,
    )
