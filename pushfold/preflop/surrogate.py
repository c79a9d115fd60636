"""The quick model of the leaves that the search runs on.

A leaf's value is a fixed part, plus its swing times the hand's rough chance of beating the present
ranges. `anchor` sets the fixed part so that this agrees with a true valuation of the recent
play. So the roughness can slow the search, but does not move where it ends.

Most moves bear little on the answer, and a fold's cards hardly change. Between anchors it follows
only how often those are made, and not with which hands.
"""

from functools import cache
from typing import NamedTuple

import numba
import numpy as np

from pushfold.cards import HAND_CHANCE, Flags, Floats, Integers
from pushfold.equity.kernels import Span, aligned, inlined, on_stack, summing_kernel
from pushfold.equity.tables import opponent_chances, two_way_counts
from pushfold.preflop.game import Game
from pushfold.preflop.showdowns import SWING
from pushfold.preflop.valuation import Valuation

LANES = 192  # the 169 hands, padded to whole vectors
_RANK = 32  # the two-way tables are cut to this
_PLAYED_FOR = 1.0  # pots, at the deepest
_LEAST_LEFT = np.float32(0.1)  # which could take card removal under its true least


def hand_rows(numbers: Floats) -> Floats:
    return aligned(numbers, LANES)


@inlined
def hand_row() -> Floats:
    return numba.carray(on_stack(LANES, np.float32), LANES)  # type: ignore[no-any-return]


class Leaves(NamedTuple):
    """In the order of their `moves`."""

    numbers: Integers
    moves: Integers  # [leaf] its own seat's
    blind_worth: Floats  # what a big blind is worth to that seat
    others: Integers  # [leaf, other seat] their moves, those that show down first
    rivals: Integers  # [leaf] how many show down against it
    swings: Floats  # winning less losing, in big blinds' worth
    fitted: Floats  # [leaf, (the true chance over the rough one, the value's fixed part), hand]


class Seen(NamedTuple):
    """What the ranges that are followed mean to another seat's hands."""

    rows: Integers  # [move] its row, or 0 if it is not followed
    tables: Floats  # [row, (card removal, equity), hand]


class Surrogate:
    def __init__(self, game: Game) -> None:
        self._game, swings = game, game.swings.copy()
        showing = np.zeros(game.leaf_moves.shape, bool)
        for group in game.showdowns:
            showing[group.leaves] = game.showing[group.terminals, None]
        # On a flop, equity wins some of the stacks behind as well as the pot.
        behind = np.sort((game.table.all_in_bets - game.bets) * game.showing)[:, -2]
        sprs = np.repeat(behind / game.pots, game.showing.sum(axis=1))
        swings[: len(sprs)] *= 1 + _PLAYED_FOR * sprs / (2 + sprs)
        order = np.argsort(game.own_moves, kind="stable")
        seats, moves = game.leaf_seats[order], game.own_moves[order]
        is_other = seats[:, None] != np.arange(game.table.seats)
        rivals, others = (
            rows[order][is_other].reshape(len(order), -1) for rows in (showing, game.leaf_moves)
        )
        others = np.take_along_axis(others, np.argsort(~rivals, axis=1, kind="stable"), axis=1)
        columns = order, moves, game.blind_worth[seats], others, rivals.sum(axis=1), swings[order]
        self._leaves = Leaves(*columns, hand_rows(np.zeros((len(order), 2, 1))))
        self._first_leaves = moves.searchsorted(game.starts).tolist()  # of each decision

    def follow(self, moves: Flags, scales: Floats) -> None:
        """From the next `anchor` on. A leaf's chance is scaled by its own [move, hand]."""
        self._scales = scales.astype(np.float32)
        self._followed, self._seen = np.flatnonzero(moves), self._unseen(moves.cumsum() * moves)
        self._first_followed = self._followed.searchsorted(self._game.starts).tolist()

    def see(self, decisions: Span, relative: Floats) -> None:
        """Take note of the ranges there. `relative` has every move's, over its mass."""
        first, last = (self._first_followed[each] for each in decisions)
        if first < last:
            rows = self._seen.tables[1 + first : 1 + last]
            _sight(relative.take(self._followed[first:last], 0), rows)

    def add_values(self, decisions: Span, masses: Floats, units: Floats, values: Floats) -> None:
        """Add each leaf of those decisions to its move's counterfactual [move, hand] values."""
        first, last = (self._first_leaves[each] for each in decisions)
        _add_leaves(self._leaves, first, last, masses, self._seen, units, values)

    def anchor(self, ranges: Floats, valuation: Valuation) -> None:
        masses, seen = ranges @ HAND_CHANCE, self._unseen(self._seen.rows)
        _sight(hand_rows(ranges[self._followed] / masses[self._followed, None]), seen.tables[1:])
        _fit(self._leaves, masses, seen, self._scales, valuation.chances, valuation.values)

    @staticmethod
    def _unseen(rows: Integers) -> Seen:
        return Seen(rows, hand_rows(np.full((rows.max() + 1, 2, 169), 0.5, np.float32)))


def _sight(relative: Floats, tables: Floats) -> None:
    onto, table = _meetings()
    np.matmul(relative @ onto, table, out=tables.reshape(-1, 2 * LANES))
    _to_equities(tables)


@summing_kernel
def _to_equities(tables: Floats) -> None:
    left = hand_row()
    for row in range(len(tables)):
        for hand in range(LANES):
            left[hand] = tables[row, 0, hand] = max(tables[row, 0, hand], _LEAST_LEFT)
        for hand in range(LANES):
            tables[row, 1, hand] /= left[hand]


@cache
def _meetings() -> tuple[Floats, Floats]:
    """Two factors of [a range's hand, (meets, beats) x another seat's hand] chances."""
    counts = two_way_counts()
    equities = (counts[..., 0] + counts[..., 1] / 2) / counts.sum(axis=2)
    rows = hand_rows(np.stack((opponent_chances().T, (opponent_chances() * equities).T), axis=1))
    table = rows.reshape(169, -1) / HAND_CHANCE[:, None]
    basis = np.linalg.eigh(table @ table.T)[1][:, -_RANK:]
    return hand_rows(basis.T * HAND_CHANCE).T.copy(), (basis.T @ table).astype(np.float32)


@inlined
def _rough(
    leaves: Leaves, leaf: int, masses: Floats, seen: Seen, left: Floats, wins: Floats
) -> float:
    """The others' chance of playing to the leaf. It fills in their card removal, and `wins`.

    Those are the swing times the chance of winning, much as `showdowns.rough_results` has it.
    """
    chance, half, good, bad = 1.0, np.float32(0.5) * leaves.swings[leaf], hand_row(), hand_row()
    for hand in range(LANES):
        left[hand], good[hand], bad[hand] = 1, half, half
    for other in range(leaves.others.shape[1]):
        move = np.uint64(leaves.others[leaf, other])
        chance, row = chance * masses[move], np.uint64(seen.rows[move])
        if row:
            for hand in range(LANES):
                left[hand] *= seen.tables[row, 0, hand]
        if other < leaves.rivals[leaf]:
            for hand in range(LANES):
                equity = seen.tables[row, 1, hand]
                swing = SWING * equity * (np.float32(1) - equity)
                good[hand] *= equity + swing
                bad[hand] *= equity - swing
    for hand in range(LANES):
        wins[hand] = good[hand] + bad[hand]
    return chance


@summing_kernel
def _fit(
    leaves: Leaves, masses: Floats, seen: Seen, scales: Floats, chances: Floats, values: Floats
) -> None:
    left, wins = hand_row(), hand_row()
    for leaf, number in enumerate(leaves.numbers):
        over = 1 / _rough(leaves, leaf, masses, seen, left, wins)
        in_blinds = 1 / leaves.blind_worth[leaf]
        for hand in range(169):
            left[hand] /= scales[leaves.moves[leaf], hand]
        for hand in range(169):
            leaves.fitted[leaf, 0, hand] = np.float32(chances[number, hand] * over) / left[hand]
        for hand in range(169):
            leaves.fitted[leaf, 1, hand] = values[number, hand] * in_blinds - wins[hand]


@summing_kernel
def _add_leaves(
    leaves: Leaves, first: int, last: int, masses: Floats, seen: Seen, units: Floats, values: Floats
) -> None:
    left, wins, fitted = hand_row(), hand_row(), leaves.fitted
    for leaf in range(first, last):
        move = leaves.moves[leaf]
        chance = np.float32(_rough(leaves, leaf, masses, seen, left, wins) / units[move])
        if chance > 1e-30:
            for hand in range(LANES):
                left[hand] *= chance * fitted[leaf, 0, hand] * (fitted[leaf, 1, hand] + wins[hand])
            for hand in range(LANES):
                values[move, hand] += left[hand]
