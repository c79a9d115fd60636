"""The all-in or fold equilibrium, roughly, for many tables at once.

Each range is the top x% of hands, and an all-in is called by at most one seat. The wider the
all-ins, the worse their last hand and the wider the calls, so one width balances, and halving
finds it. A width is counted in `STEPS` of all hands.
"""

from functools import cache
from itertools import permutations
from typing import NamedTuple

import numpy as np

from pushfold.cards import HAND_CHANCE, Flags, Floats, Integers, share_ahead
from pushfold.equity.tables import opponent_chances, two_way_counts
from pushfold.pricing.ranking import DEFAULT_RANKING, ranking_named
from pushfold.spot.pots import FOLDED

STEPS = 256
DEVIATE = 1.7  # log odds, to a standard deviation
_EQUITY_STEPS = 1000


class _Tables(NamedTuple):
    """Against the top of the hands: by its width, and then as each says."""

    strengths: Floats  # [hand] its rank by equity, scaled like a normal deviate
    equities: Floats  # [width] of the last hand in the best range of that width
    widths: Floats  # [equity] the share of hands that have more


class Duels(NamedTuple):
    """Payoffs, by [table, seat, other seat]."""

    win: Floats  # the two are all-in, and the seat wins
    lose: Floats
    stolen: Floats  # the other seat takes the blinds


def steps(widths: Floats) -> Integers:
    return np.asarray(np.rint(widths * STEPS).clip(1, STEPS).astype(int) - 1)


def strengths() -> Floats:
    """[width, hand]"""
    return _tables().strengths


def call_widths(pushes: Floats, needed: Floats) -> Floats:
    """The share of hands with the equity that is `needed`, against all-ins of that width."""
    column = np.rint(needed.clip(0, 1) * _EQUITY_STEPS).astype(int)
    return np.asarray(_tables().widths[steps(pushes), column])


def needed_equity(win: Floats, lose: Floats, fold: Floats) -> Floats:
    return np.asarray((fold - lose) / np.maximum(win - lose, 1e-12))


def push_widths(duels: Duels, tables: Integers, seats: Integers, behind: Flags) -> Floats:
    """[(its all-ins, their usual call), row] for each seat that is first in at its table.

    `behind` is [row, seat] those that could call. The last of all is the big blind.
    """
    win, lose = (payoffs[tables, seats] for payoffs in duels[:2])
    needed = needed_equity(*(payoffs[tables, :, seats] for payoffs in duels))
    steal, fold = duels.stolen[tables, seats, seats], duels.stolen[tables, seats, -1]
    low, high = np.zeros(len(seats)), np.ones(len(seats))
    for _ in range(9):
        width = (low + high) / 2
        calls = call_widths(width[:, None], needed) * behind
        equity = _tables().equities[steps(calls), steps(width)[:, None]]
        folded = np.cumprod(1 - calls, axis=1)
        first = -np.diff(folded, prepend=1)  # that each is the first to call
        gains = (first * (lose + equity * (win - lose))).sum(axis=1) + folded[:, -1] * steal > fold
        low, high = np.where(gains, width, low), np.where(gains, high, width)
    return np.array([width, (first * calls).sum(axis=1) / (first.sum(axis=1) + 1e-12)])


@cache
def duel_places(seats: int) -> tuple[Integers, Integers]:
    """[outcome, seat] places, for each steal and each duel, and [winner, loser] its outcome."""
    pairs = [*((seat, seat) for seat in range(seats)), *permutations(range(seats), 2)]
    (winners, losers), outcomes = np.array(pairs).T, np.arange(len(pairs))
    places, numbers = np.full((len(pairs), seats), FOLDED), np.empty((seats, seats), int)
    places[outcomes, losers] = 1
    places[outcomes, winners], numbers[winners, losers] = 0, outcomes
    return places, numbers


@cache
def _tables() -> _Tables:
    counts, meets = two_way_counts(), opponent_chances()
    beats = meets * (counts[..., 0] + counts[..., 1] / 2) / counts.sum(axis=2)
    widths, needs = np.arange(1, STEPS + 1) / STEPS, np.linspace(0, 1, _EQUITY_STEPS + 1)
    ahead, found = share_ahead(ranking_named(DEFAULT_RANKING).best_first()), []
    tops = ((widths[:, None] - ahead) / HAND_CHANCE).clip(0, 1)
    for equities in (tops @ beats.T) / (tops @ meets.T):
        best = np.argsort(-equities, kind="stable")
        places = HAND_CHANCE[best].cumsum() - HAND_CHANCE[best] / 2
        found.append(
            (
                np.log(1 / places - 1)[best.argsort()] / DEVIATE,
                np.interp(widths, places, equities[best]),
                np.interp(needs, equities[best][::-1], places[::-1], 1, 0),
            )
        )
    return _Tables(*map(np.array, zip(*found, strict=True)))
