"""The equity that each call needs."""

from typing import NamedTuple

import numpy as np

from pushfold.nash.game import Game
from pushfold.spot.payoffs.protocol import Payoffs
from pushfold.spot.pots import FOLDED


class CallPrice(NamedTuple):
    required_equity: float
    swing: float  # winning less losing, in the payoffs' unit


def call_prices(game: Game, payoffs: Payoffs) -> list[CallPrice | None]:
    """For each call against one all-in, if all others fold and no pot is split. Else None."""
    needed: list[CallPrice | None] = [None] * len(game.decisions)
    # Under any node, the last terminal is the one in which everyone left folds.
    called, folded = (game.spans[game.children, 1] - 1).T
    facing = np.array([len(decision.all_in) for decision in game.decisions], int)
    calls = np.flatnonzero((facing == 1) & (game.showing[called].sum(axis=1) == 2))
    if not len(calls):
        return needed
    seats, rows = game.seat_of[calls], np.arange(len(calls))
    terminals = np.stack((called, called, folded))[:, calls]
    places = np.where(game.showing[terminals], 1, FOLDED)
    places[0, rows, seats], places[1, rows, seats] = 0, 2
    worth = game.worth(terminals.ravel(), np.concatenate(places), payoffs).reshape(places.shape)
    for call, win, lose, fold in zip(calls, *worth[:, rows, seats], strict=True):
        if win - lose > 1e-12 * abs(win):
            needed[call] = CallPrice(float((fold - lose) / (win - lose)), float(win - lose))
    return needed
