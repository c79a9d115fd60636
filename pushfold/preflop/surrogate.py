"""The quick model of the leaves that the search runs on.

A leaf's value is a fixed part, plus its swing times the hand's rough chance of beating the present
ranges. `anchor` sets the fixed part so that this agrees with a true valuation at the average
strategy. So the roughness can slow the search, but does not move where it ends.
"""

from functools import cache
from typing import NamedTuple

import numba
import numpy as np

from pushfold.cards import HAND_CHANCE, Floats, Integers
from pushfold.equity.kernels import aligned, inlined, on_stack, summing_kernel
from pushfold.equity.tables import opponent_chances, two_way_counts
from pushfold.preflop.game import Game
from pushfold.preflop.showdowns import SWING
from pushfold.preflop.valuation import Valuation

LANES = 192  # the 169 hands, padded to whole vectors
_RANK = 20  # the two-way tables are cut to this, unless all-in or fold asks for them whole
_PLAYED_FOR = 1.0  # pots, at the deepest
_LEAST_LEFT = np.float32(0.1)  # which could take card removal under its true least


def hand_rows(numbers: Floats) -> Floats:
    return aligned(numbers, LANES)


class Leaves(NamedTuple):
    """One seat's."""

    moves: Integers  # [leaf] its own
    others: Integers  # [leaf, other seat] their moves, those that show down first
    rivals: Integers  # [leaf] how many show down against it
    swings: Floats  # winning less losing, in big blinds' worth
    fitted: Floats  # [leaf, (the true chance over the rough one, the value's fixed part), hand]


class Surrogate:
    def __init__(self, game: Game) -> None:
        self._game, seats = game, range(game.table.seats)
        self._own = [np.flatnonzero(game.leaf_seats == seat) for seat in seats]
        showing, swings = (
            np.zeros(game.leaf_moves.shape, bool),
            np.zeros(len(game.leaf_seats), "f4"),
        )
        for group in game.showdowns:
            showing[group.leaves] = game.showing[group.terminals, None]
            swings[group.leaves] = np.ptp(group.own_worth, axis=2) / game.blind_worth[group.seats]
        # On a flop, equity wins some of the stacks behind as well as the pot.
        behind = np.sort((game.table.all_in_bets - game.bets) * game.showing)[:, -2]
        sprs = np.repeat(behind / game.pots, game.showing.sum(axis=1))
        swings[: len(sprs)] *= 1 + _PLAYED_FOR * sprs / (2 + sprs)
        self._leaves = []
        for seat, own in enumerate(self._own):
            rivals, others = (
                np.delete(rows[own], seat, axis=1) for rows in (showing, game.leaf_moves)
            )
            others = np.take_along_axis(others, np.argsort(~rivals, axis=1, kind="stable"), axis=1)
            fitted = hand_rows(np.zeros((len(own), 2, 1)))
            self._leaves.append(
                Leaves(game.own_moves[own], others, rivals.sum(axis=1), swings[own], fitted)
            )
        # [move, (left, equity x left), another seat's hand]: see `showdowns.Removal`.
        self._seen = hand_rows(np.zeros((game.move_count, 2, 1)))
        self.see(slice(len(seats)), np.ones((len(seats), 169), np.float32))

    def see(self, moves: slice, relative: Floats) -> None:
        """Take note of these moves' ranges, each over its mass."""
        self._sight(relative[moves, :169], self._seen[moves])

    def add_values(self, seat: int, masses: Floats, values: Floats) -> None:
        """Add each of the seat's leaves to its move's counterfactual [move, hand] values."""
        _add_values(self._leaves[seat], masses, self._seen, values)

    def anchor(self, ranges: Floats, valuation: Valuation) -> None:
        masses, seen = ranges @ HAND_CHANCE, np.empty_like(self._seen)
        self._sight((ranges / masses[:, None]).astype(np.float32), seen)
        for own, leaves, unit in zip(self._own, self._leaves, self._game.blind_worth, strict=True):
            _fit_leaves(leaves, masses, seen, own, valuation.chances, valuation.values, unit)

    def _sight(self, relative: Floats, seen: Floats) -> None:
        onto, table = _tables(169 if self._game.shape.sizes.all_in_or_fold else _RANK)
        np.matmul(relative @ onto, table, out=seen.reshape(-1, 2 * LANES))


@cache
def _tables(rank: int) -> tuple[Floats, Floats]:
    """Two factors of [a range's hand, (left, equity x left) x another seat's hand]."""
    counts = two_way_counts()
    equities = (counts[..., 0] + counts[..., 1] / 2) / counts.sum(axis=2)
    rows = hand_rows(np.stack((opponent_chances().T, (opponent_chances() * equities).T), axis=1))
    table = rows.reshape(169, -1) / HAND_CHANCE[:, None]
    basis = np.linalg.eigh(table @ table.T)[1][:, -rank:]
    return (basis * HAND_CHANCE[:, None]).astype(np.float32), (basis.T @ table).astype(np.float32)


@inlined
def _row() -> Floats:
    return numba.carray(on_stack(LANES, np.float32), LANES)  # type: ignore[no-any-return]


@inlined
def _rough(
    leaves: Leaves, leaf: int, masses: Floats, seen: Floats, left: Floats, wins: Floats
) -> float:
    """The others' chance of playing to the leaf. It fills in their card removal, and `wins`.

    Those are the swing times the chance of winning, much as `showdowns.rough_results` has it.
    """
    chance, rivals, good, bad = 1.0, leaves.rivals[leaf], _row(), _row()
    for hand in range(LANES):
        left[hand], good[hand], bad[hand] = 1, 0.5, 0.5
    for other in range(leaves.others.shape[1]):
        move = np.uint64(leaves.others[leaf, other])
        chance *= masses[move]
        if other < rivals:
            for hand in range(LANES):
                equity = min(
                    seen[move, 1, hand] / max(seen[move, 0, hand], _LEAST_LEFT), np.float32(1)
                )
                swing = SWING * equity * (np.float32(1) - equity)
                good[hand] *= equity + swing
                bad[hand] *= equity - swing
        for hand in range(LANES if move >= leaves.others.shape[1] + 1 else 0):  # else any two cards
            left[hand] *= max(seen[move, 0, hand], _LEAST_LEFT)
    for hand in range(LANES):
        wins[hand] = leaves.swings[leaf] * (good[hand] + bad[hand])
    return chance


@summing_kernel
def _fit_leaves(
    leaves: Leaves,
    masses: Floats,
    seen: Floats,
    numbers: Integers,
    chances: Floats,
    values: Floats,
    unit: float,
) -> None:
    left, wins = _row(), _row()
    for leaf, number in enumerate(numbers):
        chance = _rough(leaves, leaf, masses, seen, left, wins)
        for hand in range(169):
            leaves.fitted[leaf, 0, hand] = chances[number, hand] / (chance * left[hand])
            leaves.fitted[leaf, 1, hand] = values[number, hand] / unit - wins[hand]


@summing_kernel
def _add_values(leaves: Leaves, masses: Floats, seen: Floats, values: Floats) -> None:
    left, wins, fitted = _row(), _row(), leaves.fitted
    for leaf, move in enumerate(leaves.moves):
        chance = np.float32(_rough(leaves, leaf, masses, seen, left, wins))
        for hand in range(LANES if chance > 1e-30 else 0):
            wins[hand] = (
                chance * left[hand] * fitted[leaf, 0, hand] * (fitted[leaf, 1, hand] + wins[hand])
            )
        for hand in range(LANES if chance > 1e-30 else 0):
            values[move, hand] += wins[hand]
