"""A three-seat tournament solved to its end, as by Ganzfried and Sandholm (2008).

There are 13,500 chips, blinds of 300 and 600, and prizes of 50, 30 and 20. Each sweep solves every
state's hand exactly, with the last sweep's values as its payoffs, and then solves the linear
equations for what those ranges are worth. A split pot that falls between states is interpolated.
"""

from functools import partial

import numpy as np

from benchmarks.exact_future import ExactFuture, next_order
from benchmarks.measuring import report
from pushfold.cards import Floats
from pushfold.cores import one_blas_thread
from pushfold.future.later_hands import LaterHands, Tables
from pushfold.future.lookahead import RAREST
from pushfold.future.payoffs import Future
from pushfold.future.schedule import MOST_HANDS
from pushfold.nash.exact import ExactModel
from pushfold.nash.game import Game
from pushfold.nash.search import search
from pushfold.nash.valuation import Valuation
from pushfold.processes import process_count, process_map
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.pots import Outcomes
from pushfold.spot.spot import Spot
from pushfold.spot.table import Blinds, Table

STEPS, STEP = 45, 0.5  # of 300 chips, which is so many big blinds
PRIZES = (50.0, 30.0, 20.0)
SWEEPS = 2  # from the values of six hands ahead
# To and fro, so that each solve starts from a neighbour's.
THREE = [(a, b, STEPS - a - b) for a in range(1, STEPS) for b in range(1, STEPS - a)[:: (-1) ** a]]
STATES = [*THREE, *((a, STEPS - a) for a in range(1, STEPS))]
NUMBERS = {state: number for number, state in enumerate(STATES)}


class Values(ExactFuture):
    """Payoffs by a table of [state, seat] values. It keeps how the outcomes lead to those."""

    def __init__(self, seats: int, values: Floats) -> None:
        super().__init__(IcmPayoffs(PRIZES[:seats]), 0, Blinds())
        self.values = values

    def worth(self, outcomes: Outcomes) -> Floats:
        self.paid, self.links = self.simpler.worth(outcomes), []
        for row, stacks in enumerate(outcomes.after):
            if len(seats := next_order(stacks)[0]) > 1:
                self.paid[row, seats] = 0
                for state, share in _corners(stacks[seats] / STEP):
                    self.links += [(row, s, 3 * state + n, share) for n, s in enumerate(seats)]
        worth = self.paid.copy()
        for row, seat, cell, share in self.links:
            worth[row, seat] += share * self.values.flat[cell]
        return worth


def _corners(steps: Floats) -> list[tuple[int, float]]:
    low = np.floor(steps + 1e-9).astype(int)
    over, units = steps - low, np.eye(len(steps), dtype=int)
    corners = ([low], [1.0]), (low + units, over), (low + 1 - units, 1 - over)
    found = zip(*corners[STEPS - low.sum()], strict=True)
    return [(NUMBERS[tuple(corner)], share) for corner, share in found if share > 1e-9]


def _sweep(values: Floats, numbers: list[int]) -> Floats:
    """[state, seat, each value and then 1] the equations for those states' values."""
    rows, model = np.zeros((len(numbers), 3, values.size + 1)), None
    last: Valuation | None = None
    for equations, number in zip(rows, numbers, strict=True):
        stacks = tuple(STEP * steps for steps in STATES[number])
        payoffs = Values(len(stacks), values)
        game = Game(Spot(Table(stacks, Blinds()), payoffs))
        alike = last and last.game.decisions == game.decisions
        start = last.frequencies if last and alike else np.zeros((len(game.decisions), 169))
        model = ExactModel(game, model)
        with one_blas_thread():
            last = search(model, start, np.ones(len(start), bool)).valuation
        chances = model.outcome_chances(last.frequencies)
        equations[: len(stacks), -1] = chances @ payoffs.paid
        for row, seat, cell, share in payoffs.links:
            equations[seat, cell] += chances[row] * share
    return rows


def _looking_ahead(hands: int, stacks: Floats) -> Floats:
    icm = IcmPayoffs(PRIZES[: stacks.shape[1]])
    worth = np.array([icm.equities(row) for row in stacks])
    if hands:
        later = LaterHands(Future(icm, hands, Blinds()), stacks[0], RAREST[3])
        left = np.roll(stacks, 1, axis=1)  # as the hand before has left them
        worth += np.roll(
            later.add(Tables(left, 0 * left, np.ones(len(left))), 1, hands), -1, axis=1
        )
    return worth


def whole_tournament() -> None:
    stacks, values = STEP * np.array(THREE), np.zeros((len(STATES), 3))
    ahead = [_looking_ahead(hands, stacks) for hands in range(MOST_HANDS + 1)]
    values[: len(THREE)] = ahead[-1]
    values[len(THREE) :, :2] = _looking_ahead(MOST_HANDS, STEP * np.array(STATES[len(THREE) :]))
    parts = [part.tolist() for part in np.array_split(range(len(STATES)), 8 * process_count())]
    with process_map(process_count()) as spread:
        for sweep in range(1, SWEEPS + 1):
            rows = np.vstack(list(spread(partial(_sweep, values), parts))).reshape(values.size, -1)
            found = np.linalg.solve(np.eye(values.size) - rows[:, :-1], rows[:, -1]).reshape(-1, 3)
            report(f"sweep {sweep}: the mean change", abs(found - values).mean(), None, "")
            report("  the most", abs(found - values).max(), None, "")
            values = found
    for hands, worth in enumerate(ahead):
        errors = abs(worth - values[: len(THREE)])
        report(f"{len(THREE)} states, {hands} hands ahead: the mean error", errors.mean(), None, "")
        report("  the most", errors.max(), None, "")


GROUPS = (whole_tournament,)
