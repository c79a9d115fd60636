"""Ranges that a coach would write in one line.

A solver splits hands that earn the same in whatever way it happens to. Here, along the pairs and
along each high card's kickers, every play has one unbroken run, and a better hand never plays more
timidly. Dynamic programming along each line finds the cheapest such ranges exactly. Between the
lines, near ties are settled by strength. Last, a hand that no neighbour plays like joins one.
"""

from functools import cache

import numpy as np

from pushfold.cards import HAND_CHANCE, HANDS, Flags, Floats, Integers
from pushfold.pricing.ranking import DEFAULT_RANKING, ranking_named
from pushfold.study.sets.chart_to_learn import LINES, rising_choices
from pushfold.study.sets.sheets.sheet import ALL_IN, CALL, FOLD, RAISE

# From the worst hands up. The best may raise small, to be moved in on, or else move in.
_ORDERS = np.array([(FOLD, CALL, ALL_IN, RAISE), (FOLD, CALL, RAISE, ALL_IN)])
# Heads-up the button limps good hands, and moves in with worse ones that play a flop badly.
_LIMPING_ORDERS = np.vstack((_ORDERS, (FOLD, ALL_IN, CALL, RAISE)))
# By a hand's place among all hands, from 0 for the best: what a play is charged, in big blinds.
_SLOW_PLAY = ((0.04, 0.2), (0.1, 0.0))
# Heads-up some good hands must limp, or an opponent could raise every limp with any two cards.
_HEADS_UP_SLOW_PLAY = ((0.04, 0.045, 0.2), (0.05, 0.01, 0.0))
_BLUFF = ((0.3, 0.7), (0.0, 0.1))
_PREMIUMS = [HANDS.index(hand) for hand in ("AA", "KK", "QQ", "AKs", "AKo")]  # never slow-played
_TIDYING = 0.3  # the most that an island pays to join its neighbours


def plain_plays(losses: Floats, offered: Flags, is_free: bool, limps: bool = False) -> Integers:
    """[hand] a play, from [play, hand] what each loses. If it `is_free`, the first is a check.

    If it `limps`, a hand may do so where a worse one moves in.
    """
    slow = np.interp(_places(), *(_HEADS_UP_SLOW_PLAY if limps else _SLOW_PLAY))
    bluff = np.interp(_places(), *_BLUFF)
    costs = np.where(offered[:, None], losses, np.inf)
    if is_free or offered[CALL]:
        costs[FOLD if is_free else CALL] += slow
        costs[[RAISE] if limps else [RAISE, ALL_IN]] += bluff
        costs[FOLD if is_free else CALL, _PREMIUMS] = np.inf
    plays = np.zeros(169, int)
    for line in LINES:
        found = (
            order[rising_choices(-costs[order][:, line])]
            for order in (_LIMPING_ORDERS if limps else _ORDERS)
        )
        plays[line] = min(found, key=lambda own: costs[own, line].sum())
    for _ in range(2):  # one that goes may leave another
        for line in LINES:
            for place, hand in enumerate(line):
                if plays[hand] not in plays[_neighbours(hand)]:
                    near = np.array([FOLD, *plays[line]])[place : place + 3 : 2]
                    play = near[costs[near, hand].argmin()]
                    if costs[play, hand] < costs[plays[hand], hand] + _TIDYING:
                        plays[hand] = play
    return plays


def _neighbours(hand: int) -> list[int]:
    """On the grid. A pair also has the next pairs."""
    row, column = divmod(hand, 13)
    steps = [(0, 1), (0, -1), (1, 0), (-1, 0), *[(1, 1), (-1, -1)] * (row == column)]
    cells = ((row + down, column + across) for down, across in steps)
    return [13 * r + c for r, c in cells if 0 <= r < 13 and 0 <= c < 13]


@cache
def _places() -> Floats:
    """[hand] the share of all hands that are better."""
    order, places = ranking_named(DEFAULT_RANKING).best_first(), np.zeros(169)
    places[order] = HAND_CHANCE[order].cumsum() - HAND_CHANCE[order]
    return places
