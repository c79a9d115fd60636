"""How a hand fares against three or more rivals together, from a fixed sample of boards.

Given the board, rivals are all but independent, so the chance of beating several is a product.
The sample gives only what that adds to `rough_results`. Its noise in the two-way equities, which
are known exactly, is taken out.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from pushfold.cards import COMBO_HAND, FIRST_COMBO, HAND_COMBOS, Floats, Integers
from pushfold.equity.evaluator import combo_strengths
from pushfold.equity.kernels import run_all, summing_kernel
from pushfold.preflop.showdowns import rough_results

_BOARDS = 2048
_AT_ONCE = 8  # pots


class Boards(NamedTuple):
    """On each, a hand is played by one of its combos, drawn by lot."""

    ranks: Floats  # [board, rank] how many cards
    order: Integers  # [board, place] the hands from the weakest up
    left: Floats  # [board, hand] the share of its combos that the board leaves


def crowding(hands: Floats, tilts: Floats) -> Floats:
    """[pot, place, result, hand] what to add, given what `hands_shown` returns."""
    boards, (count, size, _) = _boards(), hands.shape
    weights = np.exp(tilts @ boards.ranks.T)
    beaten = np.zeros((count, size, size, 169), np.float32)  # so many rivals or more
    pairs = np.zeros((count, size, 2, 169), np.float32)

    def fill(start: int) -> None:
        part = slice(start, start + _AT_ONCE)
        _add_boards(
            boards.order, boards.left, hands[part], weights[part], beaten[part], pairs[part]
        )

    run_all(fill, range(0, count, _AT_ONCE))
    results = -np.diff(beaten / beaten[:, :, :1], axis=2, append=0)
    return np.asarray(results - rough_results(pairs[:, :, 1] / pairs[:, :, 0]))


@cache
def _boards() -> Boards:
    random = np.random.default_rng(0)
    cards = random.random((_BOARDS, 52)).argsort(axis=1)[:, :5]
    strengths = combo_strengths(cards)
    lots = (strengths > 0) * random.random(strengths.shape)  # these settle ties too
    drawn = lots == np.maximum.reduceat(lots, FIRST_COMBO, axis=1)[:, COMBO_HAND]
    played = np.maximum.reduceat(drawn * strengths, FIRST_COMBO, axis=1)
    return Boards(
        (cards[..., None] // 4 == np.arange(13)).sum(axis=1).astype(np.float32),
        (played + random.random(played.shape)).argsort(axis=1).astype(np.uint8),
        (np.add.reduceat(strengths > 0, FIRST_COMBO, 1, int) / HAND_COMBOS).astype(np.float32),
    )


@summing_kernel
def _add_boards(
    order: Integers, left: Floats, hands: Floats, weights: Floats, beaten: Floats, pairs: Floats
) -> None:
    size = hands.shape[1]
    under = np.empty((size, 169), np.float32)  # the share of that place's range that a hand beats
    fits, row = np.empty(size, np.float32), np.empty(169, np.float32)
    for pot in range(len(hands)):
        for board in range(len(order)):
            for place in range(size):
                total = np.float32(1e-30)
                for step in range(169):
                    hand = order[board, step]
                    chance = hands[pot, place, hand] * left[board, hand]
                    under[place, hand] = total + np.float32(0.5) * chance
                    total += chance
                fits[place] = total
                for hand in range(169):
                    weight = weights[pot, board] * left[board, hand]
                    pairs[pot, place, 0, hand] += weight * total
                    pairs[pot, place, 1, hand] += weight * under[place, hand]
                    under[place, hand] /= total
            for place in range(size):
                weight = weights[pot, board]
                for rival in range(size):
                    weight *= np.float32(1) if rival == place else fits[rival]
                for hand in range(169):
                    row[hand] = weight * left[board, hand]
                    beaten[pot, place, 0, hand] += row[hand]
                for result in range(1, size):
                    for hand in range(169):
                        row[hand] *= under[result - (result <= place), hand]
                        beaten[pot, place, result, hand] += row[hand]
