"""The ways to finish a board, and every combo's strength on each."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from pushfold.cards import COMBO_BITS, Cards, Integers
from pushfold.equity.evaluator import flush_strengths
from pushfold.equity.patterns import (
    COMBO_HOLDING,
    COMBO_SUITED,
    board_pattern,
    plain_strengths,
    rank_key,
)


def runouts(board: Cards, dead: Cards) -> Iterator[Integers]:
    """All five-card boards that begin with `board`, in batches of up to about 20,000."""
    deck = np.array([card for card in range(52) if card not in board and card not in dead])
    to_come = 5 - len(board)
    looped = max(to_come - 3, 0)
    rest = np.array(list(combinations(range(len(deck)), to_come - looped)), int)
    for start in combinations(range(len(deck)), looped):
        later = rest[np.searchsorted(rest[:, 0], start[-1] + 1) :] if start else rest
        if len(later):
            known = np.array((*board, *deck[list(start)]), int)
            yield np.hstack((np.tile(known, (len(later), 1)), deck[later]))


def combo_strengths(combos: Integers, boards: Integers) -> Integers:
    """[combo, board] strengths; 0 where the combo holds a card of the board."""
    ranks, suits = np.divmod(boards, 4)
    # Only the commonest suit can make a flush, and of five cards it is the median if it can.
    suit = np.sort(suits, axis=1)[:, 2]
    suited = ((suits == suit[:, None]) << ranks).sum(axis=1).astype(np.int16)
    plain = plain_strengths()[COMBO_HOLDING[combos]][:, board_pattern(rank_key(ranks))]
    flush = flush_strengths()[COMBO_SUITED.T[combos].astype(np.int16)[:, suit] | suited]
    live = COMBO_BITS[combos, None] & (1 << boards.astype(np.int64)).sum(axis=1) == 0
    return np.ascontiguousarray(np.maximum(plain, flush) * live)
