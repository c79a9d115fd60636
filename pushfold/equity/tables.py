"""The preflop counts in the shapes that charts multiply by, each loaded once in a process.

Numba is imported only when there is counting to do: it takes longer than a warm answer.
"""

from dataclasses import dataclass
from functools import cache
from math import comb

import numpy as np

from pushfold.cards import (
    COMBO_BITS,
    COMBO_CARDS,
    FIRST_COMBO,
    Flags,
    Floats,
    Integers,
    sum_by_hand,
)
from pushfold.equity.cache import cached

BOARDS = comb(48, 5)  # for two players before the flop
HAND_RANKS = COMBO_CARDS[FIRST_COMBO] // 4  # [hand, (high, low)]
HAND_HOLDS = (HAND_RANKS[:, :, None] == np.arange(13)).sum(axis=1)  # [hand, rank] how many cards


@cache
def combo_wins() -> Integers:
    """[combo, combo] boards that the first wins. Its losses are the transpose; the rest tie."""

    def count() -> Integers:
        from pushfold.equity.two_way import count_two_way

        return count_two_way()

    return cached("two-way", (1326, 1326), count)


@cache
def combos_meet() -> Flags:
    """[combo, combo] whether the two share no card."""
    return np.asarray(COMBO_BITS[:, None] & COMBO_BITS == 0)


@dataclass(frozen=True)
class HandCounts:
    """[hand, opponent's combo] counts, summed over the hand's combos. All are whole numbers."""

    deals: Floats
    wins: Floats
    losses: Floats


@cache
def hand_counts() -> HandCounts:
    def count() -> Integers:
        tables = (combos_meet(), combo_wins(), combo_wins().T)
        return np.array([sum_by_hand(table) for table in tables], np.int32)

    # Cached too, because summing would be a tenth of a warm `breakeven`.
    return HandCounts(*cached("hands", (3, 169, 1326), count).astype(float))


@cache
def two_way_counts() -> Floats:
    """[hand, hand, (win, tie, loss)] deals x boards."""
    counts = hand_counts()
    wins, deals = sum_by_hand(counts.wins, axis=1), sum_by_hand(counts.deals, axis=1)
    return np.stack((wins, deals * BOARDS - wins - wins.T, wins.T), axis=-1)


@cache
def opponent_chances() -> Floats:
    """[own hand, another seat's hand] the chance of the second given the first."""
    deals = two_way_counts().sum(axis=2)
    return np.asarray(deals / deals.sum(axis=1, keepdims=True))
