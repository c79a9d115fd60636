"""Discounted counterfactual regret minimisation over vectors of 169 hands.

The seats take turns. Each sums its leaves into a counterfactual value for every move, adds to each
move's regret what it would have won over the hand's present mix, and then plays each move in
proportion to its positive regret. The average of the strategies tends to an equilibrium. The
discounts are those of Brown and Sandholm, "Solving imperfect-information games via discounted
regret minimization", 2019.

A true valuation is too slow for every iteration. So the search keeps a *surrogate*: a leaf's value
is a fixed part, plus a slope times the hand's two-way equities against the present ranges. `anchor`
sets the fixed part so that the two agree at the average strategy.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from pushfold.cards import HAND_CHANCE, Flags, Floats, Integers
from pushfold.equity.kernels import inlined, summing_kernel
from pushfold.equity.tables import opponent_chances, two_way_counts
from pushfold.preflop.game import Game
from pushfold.preflop.valuation import Valuation

_POSITIVE, _NEGATIVE, _AVERAGE = 1.5, 0.0, 2.0  # the paper's alpha, beta and gamma
_TRACE = 1e-7  # every hand makes every move so often, so that no range is empty
_HANDED_OVER = 10  # iterations that an earlier search counts for
_CHANCES = HAND_CHANCE.astype(np.float32)


class Leaves(NamedTuple):
    """One seat's."""

    moves: Integers  # [leaf] its own
    others: Integers  # [leaf, other seat] their moves, those that show down first
    rivals: Integers  # [leaf] how many show down against it
    slopes: Floats
    fixed: Floats  # [leaf, hand]


class Decisions(NamedTuple):
    starts: Integers
    parents: Integers
    node_moves: Integers
    chances: Floats  # [decision] that the other seats play to it, on average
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
    seen: Floats  # [move, (left, equity x left), another seat's hand]: see `showdowns.Removal`


class Search:
    def __init__(self, game: Game, earlier: "Search | None" = None) -> None:
        """An `earlier` search, of a like tree, hands over what it has learnt."""
        self.game, self.iteration = game, _HANDED_OVER if earlier else 0
        count, seats = game.move_count, game.table.seats
        regrets, strategy, sums, values, relative, trembles = np.zeros((6, count, 169), np.float32)
        relative[:seats] = strategy[:seats] = sums[:seats] = 1
        seen = np.empty((count, 2, 169), np.float32)
        self._state = State(regrets, strategy, sums, values, relative, np.ones(count), seen)
        free, locked = np.isnan(game.locked[:, 0]), np.nan_to_num(game.locked).astype(np.float32)
        tree, chances = (game.starts, game.parents, game.node_moves), np.ones(len(game.decisions))
        self._decisions = Decisions(*tree, chances, free, locked, trembles)
        self._own = [np.flatnonzero(game.leaf_seats == seat) for seat in range(seats)]
        self._leaves = [_leaves_of(game, seat, own) for seat, own in enumerate(self._own)]
        self._bounds = game.seat_of.searchsorted(np.arange(seats + 1))  # of each seat's decisions
        if earlier:
            shared = [line for line in earlier.game.numbers if line in game.numbers]
            old, new = (
                np.r_[:seats, *(tree.moves(tree.numbers[line]) for line in shared)]
                for tree in (earlier.game, game)
            )
            worth = _HANDED_OVER / earlier.iteration
            regrets[new], sums[new] = earlier._state.regrets[old], worth * earlier._state.sums[old]
            trembles[new] = earlier.trembles[old]
        seen[:seats] = (relative[:seats] @ _table()).reshape(-1, 2, 169)
        for seat in range(seats):
            self._play(seat, 1.0)

    @property
    def trembles(self) -> Floats:
        return self._decisions.trembles

    def average(self) -> Floats:
        """[move, hand] the strategy so far."""
        sums = self._state.sums.astype(float) + 1e-40
        return np.asarray(sums / self.game.by_decision(sums))

    def anchor(self, ranges: Floats, trembles: Floats, valuation: Valuation) -> None:
        game, masses = self.game, ranges @ HAND_CHANCE
        seen = ((ranges / masses[:, None]).astype(np.float32) @ _table()).reshape(-1, 2, 169)
        for seat, (own, leaves) in enumerate(zip(self._own, self._leaves, strict=True)):
            unit = game.blind_worth[seat]
            _fit(leaves, masses, seen, own, valuation.chances, valuation.values, unit)
        others = masses[game.node_moves].prod(axis=1) / masses[game.parents]
        self._decisions.chances[:], self._decisions.trembles[:] = others, trembles

    def run(self, iterations: int) -> None:
        for _ in range(iterations):
            self.iteration = now = self.iteration + 1
            kept = [now**power / (now**power + 1) for power in (_POSITIVE, _NEGATIVE)]
            for seat, leaves in enumerate(self._leaves):
                _update(leaves, self._decisions, self._state, *self._bounds[seat : seat + 2], *kept)
                self._play(seat, ((now - 1) / now) ** _AVERAGE)

    def _play(self, seat: int, kept: float) -> None:
        first, last = self._bounds[seat : seat + 2]
        _match(self._decisions, self._state, first, last, kept)
        moves = slice(self.game.starts[first], self.game.starts[last])
        seen = self._state.seen[moves].reshape(-1, 2 * 169)
        np.matmul(self._state.relative[moves], _table(), out=seen)


def _leaves_of(game: Game, seat: int, leaves: Integers) -> Leaves:
    showing = np.zeros(game.leaf_moves.shape, bool)
    slopes = np.zeros(len(showing), np.float32)
    for group in game.showdowns:
        showing[group.leaves] = game.showing[group.terminals, None]
        swings = np.ptp(group.own_worth, axis=2) / game.blind_worth[group.seats]
        slopes[group.leaves] = swings / max(group.size - 1, 1)
    showing, others = (np.delete(rows[leaves], seat, axis=1) for rows in (showing, game.leaf_moves))
    others = np.take_along_axis(others, np.argsort(~showing, axis=1, kind="stable"), axis=1)
    fixed = np.zeros((len(leaves), 169), np.float32)
    return Leaves(game.own_moves[leaves], others, showing.sum(axis=1), slopes[leaves], fixed)


@cache
def _table() -> Floats:
    """[a range's hand, (left, equity x left) x another seat's hand]"""
    counts = two_way_counts()
    equities = (counts[..., 0] + counts[..., 1] / 2) / counts.sum(axis=2)
    return np.vstack((opponent_chances(), opponent_chances() * equities)).T.astype(np.float32, "C")


@inlined
def _surrogate(leaves: Leaves, leaf: int, masses: Floats, seen: Floats, rows: Floats) -> float:
    """The others' chance of playing to the leaf. `rows` get its (card removal, sloping part)."""
    chance, slope = 1.0, leaves.slopes[leaf]
    for hand in range(169):
        rows[0, hand], rows[1, hand] = 1, 0
    for other in range(leaves.others.shape[1]):
        move = np.uint64(leaves.others[leaf, other])
        chance *= masses[move]
        if other < leaves.rivals[leaf]:
            for hand in range(169):
                rows[1, hand] += slope * seen[move, 1, hand] / seen[move, 0, hand]
        for hand in range(169):
            rows[0, hand] *= seen[move, 0, hand]
    return chance


@summing_kernel
def _fit(
    leaves: Leaves,
    masses: Floats,
    seen: Floats,
    numbers: Integers,
    chances: Floats,
    values: Floats,
    unit: float,
) -> None:
    rows = np.empty((2, 169), np.float32)
    for leaf, number in enumerate(numbers):
        chance = unit * _surrogate(leaves, leaf, masses, seen, rows)
        for hand in range(169):
            true = chances[number, hand] * values[number, hand] / (chance * rows[0, hand])
            leaves.fixed[leaf, hand] = true - rows[1, hand]


@summing_kernel
def _update(
    leaves: Leaves,
    decisions: Decisions,
    state: State,
    first: int,
    last: int,
    positive: float,
    negative: float,
) -> None:
    """Add to the regrets of decisions `first` to `last`, and keep those shares of them."""
    starts, values, regrets = decisions.starts, state.values, state.regrets
    rows, mean = np.empty((2, 169), np.float32), np.empty(169, np.float32)
    values[starts[first] : starts[last]] = 0
    for leaf, move in enumerate(leaves.moves):
        chance = np.float32(_surrogate(leaves, leaf, state.masses, state.seen, rows))
        for hand in range(169 if chance > 1e-30 else 0):
            values[move, hand] += (
                chance * rows[0, hand] * (leaves.fixed[leaf, hand] + rows[1, hand])
            )
    for decision in range(last - 1, first - 1, -1):
        moves, now = range(starts[decision], starts[decision + 1]), 1.0
        for move in decisions.node_moves[decision]:
            now *= state.masses[move]
        # A decision that has become rare would otherwise never outweigh its early regrets.
        scale = 1 / max(
            now / state.masses[decisions.parents[decision]], decisions.chances[decision]
        )
        mean[:], rows[0], rows[1] = 0, 0, 1e-30
        for move in moves:
            free = np.float32(decisions.free[move])
            for hand in range(169):
                mean[hand] += state.strategy[move, hand] * values[move, hand]
                rows[0, hand] += free * state.strategy[move, hand] * values[move, hand]
                rows[1, hand] += free * state.strategy[move, hand]
        for hand in range(169):
            values[decisions.parents[decision], hand] += mean[hand]
        for move in moves:
            for hand in range(169):
                gain = values[move, hand] - rows[0, hand] / rows[1, hand]
                regret = regrets[move, hand] + np.float32(scale) * gain
                regrets[move, hand] = regret * np.float32(positive if regret > 0 else negative)


@summing_kernel
def _match(decisions: Decisions, state: State, first: int, last: int, kept: float) -> None:
    """Play by the regrets, add that to `kept` of the sums, and work out each move's range."""
    starts, strategy, relative, masses = (
        decisions.starts,
        state.strategy,
        state.relative,
        state.masses,
    )
    total, room = np.empty((2, 169), np.float32)
    for decision in range(first, last):
        moves, parent = range(starts[decision], starts[decision + 1]), decisions.parents[decision]
        total[:], room[:] = 1e-30, 1
        for move in moves:
            free = np.float32(decisions.free[move])
            for hand in range(169):
                strategy[move, hand] = free * max(state.regrets[move, hand], np.float32(1e-20))
                total[hand] += strategy[move, hand]
                room[hand] -= decisions.locked[move, hand]
        for move in moves:
            before, mass = np.float32(masses[parent]), np.float32(0)
            for hand in range(169):
                share = strategy[move, hand] / total[hand] * max(room[hand], np.float32(0))
                strategy[move, hand] = share = share + decisions.locked[move, hand]
                reach = before * relative[parent, hand] * max(share, np.float32(1e-12))
                state.sums[move, hand] = np.float32(kept) * state.sums[move, hand] + reach
                share += decisions.trembles[move, hand] + np.float32(_TRACE)
                relative[move, hand] = relative[parent, hand] * share
                mass += relative[move, hand] * _CHANCES[hand]
            masses[move] = masses[parent] * mass
            for hand in range(169):
                relative[move, hand] /= mass
