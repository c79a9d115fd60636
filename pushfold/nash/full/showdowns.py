"""Showdowns of two or three seats at a full table, from the exact counts.

The folds weight each card by its rank (see `bunching`), and so each deal by the product over its
cards. For the hands that is a change to their ranges. For the board it is, two-way, a small table
of slopes. Three-way that table would be too big, and `sampling` finds the board's part. It also
finds the `residual`, which no weight on a card can stand for.
"""

import numpy as np

from pushfold.cards import HAND_COMBOS, Flags, Floats
from pushfold.equity.orders import PLACES, REORDER, TWO_WAY_ORDERS
from pushfold.equity.tables import two_way_counts
from pushfold.equity.triples import FIRST_TWO, against_two, board_effects
from pushfold.nash.full.bunching import by_hand, hand_shares
from pushfold.nash.game import Game
from pushfold.spot.pots import FOLDED

_STALE = 0.2  # big blinds at stake x ranges' change: a folded hand's effect is a hundredth of it
_FAINT = 1e-6  # of a range's likeliest hand: below this, a hand is left out of three-way sums


class Showdowns:
    """The terminals that `size` seats show down, and what each order of finishing pays."""

    def __init__(self, game: Game, size: int) -> None:
        self.terminals = np.flatnonzero(game.showing.sum(axis=1) == size)
        self.seats = np.nonzero(game.showing[self.terminals])[1].reshape(-1, size)
        self.moves = game.terminal_moves[self.terminals]
        self.playing = np.take_along_axis(self.moves, self.seats, axis=1)
        orders = PLACES if size == 3 else PLACES[TWO_WAY_ORDERS, :2]
        places = np.full((len(self.terminals), len(orders), game.table.seats), FOLDED)
        np.put_along_axis(places, self.seats[:, None], orders, axis=2)
        self.worth: Floats = np.zeros(places.shape)  # [terminal, order, seat]
        if len(places):
            flat = game.worth(self.terminals.repeat(len(orders)), np.concatenate(places))
            self.worth = flat.reshape(places.shape)
        swings = np.ptp(self.worth, axis=1) * ~game.showing[self.terminals]
        self.folded_cares = swings > 1e-12
        self.folded_swings = (swings / game.blind_worth).max(axis=1)  # in big blinds
        # Two-way: [terminal, a folded hand, order] counts, and the ranges that they are for.
        self.beside_folded = np.zeros((len(swings), 169, 3))
        self.counted_at = np.full((len(swings), 2, 169), np.inf)

    def value_folded(self, counts: Floats, first: Floats, values: Floats) -> Flags:
        """Give the folded seats their mean payoffs, from the first seat's counts and range."""
        chances = _shares(np.einsum("eh,eho->eo", first, counts))
        means = np.einsum("eo,eos->es", chances, self.worth)
        known = np.isfinite(means[:, 0])
        folded = (self.seats[:, :, None] != np.arange(means.shape[1])).all(axis=1) & known[:, None]
        rows, seats = np.nonzero(folded)
        values[self.terminals[rows], seats] = means[rows, seats, None]
        return np.asarray(folded)

    def value_role(self, role: int, counts: Floats, values: Floats) -> None:
        """A hand that cannot be dealt there, such as AA against AA and AA, keeps its value."""
        place = self.terminals, self.seats[:, role]
        worth = self.worth[np.arange(len(counts)), :, self.seats[:, role]]
        found = np.einsum("eho,eo->eh", _shares(counts), worth)
        values[place] = np.where(np.isfinite(found), found, values[place])


def value_two_way(
    pots: Showdowns, ranges: Floats, weights: Floats, values: Floats, wanted: Flags
) -> None:
    """Fill in [terminal, seat, hand] `values`, given the [terminal, rank] `weights` of cards."""
    held, counts = _count_pairs(ranges[pots.playing], weights[pots.terminals])
    pots.value_role(0, counts[:, 1, :, ::-1], values)
    pots.value_role(1, counts[:, 0], values)
    folded = pots.value_folded(counts[:, 1, :, ::-1], held[:, 0], values)
    _add_own_cards(pots, folded & pots.folded_cares & wanted[pots.terminals], held, ranges, values)


def value_beside_opener(
    pots: Showdowns, opener: int, ranges: Floats, weights: Floats, values: Floats
) -> None:
    """Value again the two-way pots that the opener has left, given the other folds' `weights`.

    Its range is narrow, so its cards bear too hard on the deck to be a weight on each rank. They
    are counted exactly, as a third hand, and the other folds add their effect on the board.
    """
    rows = np.flatnonzero((pots.seats != opener).all(axis=1))
    terminals, weights = pots.terminals[rows], weights[pots.terminals[rows]]
    held, counts = _count_pairs(ranges[pots.playing[rows]], weights)
    by_board = _shares(counts) - _shares(np.tensordot(held, two_way_counts(), 1))
    opened = _clear(ranges[pots.moves[rows, opener]] * by_hand(weights))
    for role in (0, 1):
        # Like `counts`, these have the other seat's wins first.
        three = against_two(_clear(held[:, 1 - role]), opened)[..., REORDER[0, 2, 1]] @ FIRST_TWO
        shares = (_shares(three) + by_board[:, 1 - role])[..., :: 1 if role else -1]
        seats = pots.seats[rows, role]
        found = np.einsum("eho,eo->eh", shares, pots.worth[rows, :, seats])
        values[terminals, seats] = np.where(np.isfinite(found), found, values[terminals, seats])


def two_way_equities(pairs: Floats, weights: Floats) -> Floats:
    """[row, (first, second), its hand] the first's equity, for [row, 2, hand] ranges."""
    _, counts = _count_pairs(pairs, weights)
    return np.stack((_shares(counts[:, 1]) @ (0, 0.5, 1), _shares(counts[:, 0]) @ (1, 0.5, 0)), 1)


def _count_pairs(pairs: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """The weighted ranges, and [row, range, the other's hand, (it wins, tie, it loses)] counts."""
    held = pairs * by_hand(weights)[:, None]
    slopes = np.tensordot(held.astype(np.float32), board_effects(), 1)
    tilts = (weights - 1)[:, None, None, None].astype(np.float32)
    return held, np.tensordot(held, two_way_counts(), 1) + (tilts @ slopes)[:, :, :, 0]


def _add_own_cards(
    pots: Showdowns, cares: Flags, held: Floats, ranges: Floats, values: Floats
) -> None:
    """With prizes a folded seat cares who wins, and its own cards bear on that."""
    rows = np.flatnonzero(cares.any(axis=1))
    if not len(rows):
        return
    held = hand_shares(held[rows], np.ones(13))
    moved = abs(held - pots.counted_at[rows]).sum(axis=(1, 2)) / 2
    stale = moved * pots.folded_swings[rows] > _STALE
    pots.counted_at[rows[stale]], held = held[stale], _clear(held[stale] / HAND_COMBOS)
    pots.beside_folded[rows[stale]] = against_two(held[:, 0], held[:, 1]) @ FIRST_TWO
    counts = pots.beside_folded[rows]
    usual = _shares(ranges[pots.moves[rows]] @ counts)  # [row, seat, order], over its own range
    shifts = (_shares(counts) @ pots.worth[rows]).swapaxes(1, 2)
    shifts -= np.einsum("rso,ros->rs", usual, pots.worth[rows])[..., None]
    values[pots.terminals[rows]] += np.nan_to_num(shifts) * cares[rows, :, None]


def value_three_way(
    pots: Showdowns, ranges: Floats, weights: Floats, values: Floats, wanted: Flags
) -> None:
    """As `value_two_way` but for the board's part, and only the [terminal, seat] pairs `wanted`."""
    held = _clear(ranges[pots.playing] * by_hand(weights[pots.terminals])[:, None])
    others = np.array(((1, 2), (0, 2), (0, 1)))
    needed = np.take_along_axis(wanted[pots.terminals], pots.seats, axis=1)
    # A folded seat that cares who wins is valued from the first seat's counts.
    needed[:, 0] |= (wanted[pots.terminals] & pots.folded_cares).any(axis=1)
    rows, roles = np.nonzero(needed)
    counts = np.zeros((*pots.seats.shape, 169, 13))
    counts[rows, roles] = against_two(*held[rows, others[roles].T])
    for role in range(3):
        counts[:, role] = counts[:, role][..., REORDER[*np.argsort((*others[role], role))]]
        pots.value_role(role, counts[:, role], values)
    pots.value_folded(counts[:, 0], held[:, 0], values)


def _clear(ranges: Floats) -> Floats:
    scaled = ranges / ranges.max(axis=-1, keepdims=True)
    return np.asarray(scaled * (scaled > _FAINT))


def _shares(counts: Floats) -> Floats:
    """NaN where nothing was counted."""
    totals = counts.sum(axis=-1, keepdims=True)
    return np.asarray(counts / np.where(totals > 0, totals, np.nan))
