"""Future hands the slow way: every later hand solved by `nash`, with nothing left out."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from pushfold.cards import Floats
from pushfold.nash.game import Game
from pushfold.nash.solver import solve
from pushfold.spot.blinds import Blinds
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.pots import Outcomes
from pushfold.spot.spot import Spot
from pushfold.spot.table import Table


@dataclass(unsafe_hash=True)
class ExactFuture:
    """For prizes with no field."""

    simpler: IcmPayoffs
    hands: int
    blinds: Blinds
    kind, unit, label, description, notes, point_name = "future", "prize", "", "", (), ""

    def point(self, stacks: Floats) -> float:
        return self.simpler.point(stacks)

    def worth(self, outcomes: Outcomes) -> Floats:
        worth = self.simpler.worth(outcomes)
        for row, stacks in zip(worth, outcomes.after, strict=True):
            if self.hands and len(seats := next_order(stacks)) > 1:
                prizes = IcmPayoffs(self.simpler.payouts[: len(seats)])
                later = replace(self, simpler=prizes, hands=self.hands - 1)
                small = bool(stacks[-1] > 0 or len(seats) == 2)
                row[seats] = evs(
                    Table(tuple(stacks[seats].round(9).tolist()), self.blinds, small), later
                )
        return worth


def next_order(stacks: Floats) -> list[int]:
    left = np.flatnonzero(stacks).tolist()
    return [*left[1:], left[0]]


@cache
def evs(table: Table, payoffs: ExactFuture) -> Floats:
    return solve(Game(Spot(table, payoffs))).valuation.expected
