"""Future hands the slow way: every later hand solved by `nash`, with nothing left out."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from pushfold.cards import Floats
from pushfold.future.schedule import Button
from pushfold.nash.game import Game
from pushfold.nash.solver import solve
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.pots import Outcomes
from pushfold.spot.spot import Spot
from pushfold.spot.table import Blinds, Table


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
            if self.hands and np.count_nonzero(stacks) > 1:
                seats, small = next_order(stacks)
                prizes = IcmPayoffs(self.simpler.payouts[: len(seats)])
                later = replace(self, simpler=prizes, hands=self.hands - 1)
                row[seats] = evs(
                    Table(tuple(stacks[seats].round(9).tolist()), self.blinds, small), later
                )
        return worth


def next_order(stacks: Floats, rule: Button = Button.MOVING) -> tuple[list[int], bool]:
    """The seats in the next hand's order of action, and whether it has a small blind."""
    left, count = np.flatnonzero(stacks).tolist(), len(stacks)

    def after(seat: int) -> int:
        return next((other for other in left if other > seat), left[0])

    is_moving = rule is Button.MOVING and len(left) > 2
    big_blind = after(after(after(count - 3))) if is_moving else after(count - 1)
    first = left.index(after(big_blind))
    return left[first:] + left[:first], is_moving or len(left) == 2 or count - 1 in left


@cache
def evs(table: Table, payoffs: ExactFuture) -> Floats:
    return solve(Game(Spot(table, payoffs))).valuation.expected
