"""Discounted counterfactual regret minimisation over vectors of 169 hands.

The seats take turns. Each sums its leaves into a counterfactual value for every move, adds to each
move's regret what it would have won over the hand's present mix, and then plays each move in
proportion to its positive regret. The average of the strategies tends to an equilibrium. The
discounts are those of Brown and Sandholm, "Solving imperfect-information games via discounted
regret minimization", 2019.

A true valuation is too slow for every iteration, so the leaves' values come from a `Surrogate`.
"""

from typing import NamedTuple

import numba
import numpy as np

from pushfold.cards import HAND_CHANCE, Flags, Floats, Integers
from pushfold.equity.kernels import inlined, on_stack, summing_kernel
from pushfold.preflop.game import Game
from pushfold.preflop.surrogate import LANES, Surrogate, hand_rows
from pushfold.preflop.valuation import Valuation

_POSITIVE, _NEGATIVE, _AVERAGE = 1.5, 0.5, 2.0  # the paper's alpha, beta and gamma
TRACE = 1e-7  # every hand makes every move so often, so that no range is empty
COUNTED = 0.02  # of a tremble, in the chance of its move: see `tidying`
_HANDED_OVER = 10  # iterations that an earlier search counts for
_CHANCES = hand_rows(HAND_CHANCE)


class Decisions(NamedTuple):
    starts: Integers
    parents: Integers
    others: Integers  # [decision, other seat] its last move on the way there
    chances: Floats  # that they play to it, on average and with trembles: the unit of its regrets
    free: Flags  # [move] not locked
    locked: Floats  # [move, hand]
    trembles: Floats  # [move, hand] added to the strategy, to make the move's range


class State(NamedTuple):
    """By [move, hand]."""

    regrets: Floats
    strategy: Floats
    sums: Floats  # of the strategies, each weighted by the hand's own reach
    values: Floats
    relative: Floats  # the range over its mass
    masses: Floats  # [move]
    trembled: Floats  # [move] its mass if trembles counted in full, by which the answers learn


class Search:
    def __init__(self, game: Game, earlier: "Search | None" = None) -> None:
        """An `earlier` search, of a like tree, hands over what it has learnt."""
        self.game, self.iteration, self._surrogate = game, 0, Surrogate(game)
        count, seats = game.move_count, game.table.seats
        regrets, strategy, sums, values, relative, trembles = hand_rows(np.zeros((6, count, 1)))
        relative[:seats] = strategy[:seats] = sums[:seats] = 1
        self._state = State(regrets, strategy, sums, values, relative, *np.ones((2, count)))
        free, locked = np.isnan(game.locked[:, 0]), hand_rows(np.nan_to_num(game.locked))
        chances = np.ones(len(game.decisions))
        others = game.node_moves[game.node_moves != game.parents[:, None]].reshape(-1, seats - 1)
        self._decisions = Decisions(
            game.starts, game.parents, others, chances, free, locked, trembles
        )
        self._bounds = game.seat_of.searchsorted(np.arange(seats + 1))  # of each seat's decisions
        if earlier:
            self._take_over(earlier)
        for seat in range(seats):
            self._play(seat, 1.0)

    @property
    def trembles(self) -> Floats:
        return self._decisions.trembles[:, :169]

    def average(self) -> Floats:
        """[move, hand] the strategy so far."""
        sums = self._state.sums[:, :169].astype(float) + 1e-40
        return np.asarray(sums / self.game.by_decision(sums))

    def anchor(self, ranges: Floats, trembles: Floats, valuation: Valuation) -> None:
        """Make the surrogate agree with the `valuation` of those ranges."""
        game, chances = self.game, self._decisions.chances
        self._surrogate.anchor(ranges, valuation)
        masses = game.ranges(self.average() + self.trembles + TRACE) @ HAND_CHANCE
        others = masses[self._decisions.others].prod(axis=1)
        # One that has become rarer does not convert its regrets, or it could never outweigh them.
        converted = np.repeat(np.minimum(chances / others, 1), np.diff(game.starts))
        self._state.regrets[game.table.seats :] *= converted[:, None].astype(np.float32)
        chances[:], self.trembles[:] = others, trembles

    def run(self, iterations: int) -> None:
        state = self._state
        for _ in range(iterations):
            self.iteration = now = self.iteration + 1
            kept = [now**power / (now**power + 1) for power in (_POSITIVE, _NEGATIVE)]
            for seat in range(self.game.table.seats):
                self._surrogate.add_values(seat, state.masses, state.values)
                _update(self._decisions, state, *self._bounds[seat : seat + 2], *kept)
                self._play(seat, ((now - 1) / now) ** _AVERAGE)

    def _play(self, seat: int, kept: float) -> None:
        first, last = self._bounds[seat : seat + 2]
        _match(self._decisions, self._state, first, last, kept)
        moves = slice(self.game.starts[first], self.game.starts[last])
        self._surrogate.see(moves, self._state.relative)

    def _take_over(self, earlier: "Search") -> None:
        shared = [line for line in earlier.game.numbers if line in self.game.numbers]
        games, seats = (earlier.game, self.game), self.game.table.seats
        old, new = ([game.numbers[line] for line in shared] for game in games)
        self._decisions.chances[new] = earlier._decisions.chances[old]
        old, new = (
            np.r_[:seats, *map(g.moves, ns)] for g, ns in zip(games, (old, new), strict=True)
        )
        self._state.regrets[new] = earlier._state.regrets[old]
        self._state.sums[new] = _HANDED_OVER / earlier.iteration * earlier._state.sums[old]
        self.trembles[new], self.iteration = earlier.trembles[old], _HANDED_OVER


@summing_kernel
def _update(
    decisions: Decisions, state: State, first: int, last: int, positive: float, negative: float
) -> None:
    """Use up the values of decisions `first` to `last`, and keep those shares of their regrets."""
    starts, values, regrets, strategy = (
        decisions.starts,
        state.values,
        state.regrets,
        state.strategy,
    )
    mean, chosen, share = _row(), _row(), _row()  # the last two leave out locked moves
    for decision in range(last - 1, first - 1, -1):
        moves, parent = range(starts[decision], starts[decision + 1]), decisions.parents[decision]
        for hand in range(LANES):
            mean[hand], chosen[hand], share[hand] = 0, 0, 1e-30
        for move in moves:
            free = np.float32(decisions.free[move])
            for hand in range(LANES):
                mean[hand] += strategy[move, hand] * values[move, hand]
                chosen[hand] += free * strategy[move, hand] * values[move, hand]
                share[hand] += free * strategy[move, hand]
        for hand in range(LANES):
            values[parent, hand] += mean[hand]
            chosen[hand] /= share[hand]
        weight = 1 / decisions.chances[decision]
        for move in decisions.others[decision]:
            weight *= state.trembled[move] / state.masses[move]
        scale = np.float32(min(weight, 1e30))
        for move in moves:
            for hand in range(LANES):
                regret = regrets[move, hand] + scale * (values[move, hand] - chosen[hand])
                regrets[move, hand] = regret * np.float32(positive if regret > 0 else negative)
            for hand in range(LANES):
                values[move, hand] = 0


@summing_kernel
def _match(decisions: Decisions, state: State, first: int, last: int, kept: float) -> None:
    """Play by the regrets, add that to `kept` of the sums, and work out each move's range."""
    starts, strategy, relative, masses = (
        decisions.starts,
        state.strategy,
        state.relative,
        state.masses,
    )
    total, room, held, row = _row(), _row(), _row(), _row()
    for decision in range(first, last):
        moves, parent = range(starts[decision], starts[decision + 1]), decisions.parents[decision]
        for hand in range(LANES):
            total[hand], room[hand], held[hand] = 1e-30, 1, relative[parent, hand]
        for move in moves:
            for hand in range(LANES if decisions.free[move] else 0):
                total[hand] += max(state.regrets[move, hand], np.float32(1e-20))
            for hand in range(0 if decisions.free[move] else LANES):
                room[hand] -= decisions.locked[move, hand]
        for hand in range(LANES):
            room[hand] = max(room[hand], np.float32(0)) / total[hand]
        for move in moves:
            if decisions.free[move]:
                for hand in range(LANES):
                    row[hand] = max(state.regrets[move, hand], np.float32(1e-20)) * room[hand]
            else:
                for hand in range(LANES):
                    row[hand] = decisions.locked[move, hand]
            before, mass, made = np.float32(state.trembled[parent]), np.float32(0), np.float32(0)
            for hand in range(LANES):
                strategy[move, hand] = row[hand]
            for hand in range(LANES):
                reach = before * held[hand] * max(row[hand], np.float32(1e-12))
                state.sums[move, hand] = np.float32(kept) * state.sums[move, hand] + reach
            for hand in range(LANES):
                made += held[hand] * row[hand] * _CHANCES[hand]
                row[hand] = held[hand] * (
                    row[hand] + decisions.trembles[move, hand] + np.float32(TRACE)
                )
                mass += row[hand] * _CHANCES[hand]
            masses[move] = masses[parent] * (made + COUNTED * (mass - made))
            state.trembled[move], over = state.trembled[parent] * mass, np.float32(1) / mass
            for hand in range(LANES):
                relative[move, hand] = row[hand] * over


@inlined
def _row() -> Floats:
    return numba.carray(on_stack(LANES, np.float32), LANES)  # type: ignore[no-any-return]
