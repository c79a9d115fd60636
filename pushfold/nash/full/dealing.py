"""Many showdowns dealt together, so that each block of boards is evaluated once for them all."""

from dataclasses import dataclass
from threading import get_ident

import numpy as np

from pushfold.cards import Flags, Floats, Integers
from pushfold.equity.board_sample import BLOCK, BLOCKS, fill_strengths, sampled_boards
from pushfold.equity.boards import board_tables
from pushfold.equity.kernels import kernel, run_all
from pushfold.nash.full.crowds import DRAWS_PER_VISIT, FULL_WEIGHT, SLOTS, WHOLE, Crowds, add_deals
from pushfold.nash.full.deck import card_weights, hand_shares
from pushfold.nash.full.planning import Needs, Plan, adds_board
from pushfold.nash.full.remainder import NO_REMAINDER, Remainder, find_remainder
from pushfold.nash.full.side_pots import Pots

_DEALS_PER_VISIT = 40  # independent deals that would say as much
_TOGETHER = 8  # blocks to a task: Ctrl-C is noticed between tasks


@dataclass(frozen=True)
class Counted:
    """What is known of some ranges before any deals."""

    ranges: Floats  # [move, hand]
    claims: Floats  # [pot, seat, rank]
    weights: Floats  # [pot, rank]
    values: Floats  # [pot, seat, hand]
    plan: Plan


class Dealing:
    """The deals for some of the `rows` of `needs`, with their [row, hand] `hands`.

    Each method gives [row, hand] what to add to a payoff, and 0 for a hand that is seldom free.
    """

    def __init__(self, pots: Pots, needs: Needs, rows: Integers, hands: Flags) -> None:
        self._pots, finishes = pots, pots.finishes
        self._asked, self._seats = asked, seats = needs.pots[rows], needs.seats[rows]
        self._rows, self._hands = np.nonzero(hands)
        self._sizes = finishes.sizes[asked]
        self._own = (finishes.lineups[asked] == seats[:, None]).argmax(axis=1)
        counts = np.diff(finishes.starts)[asked]
        self._starts = starts = np.concatenate(([0], counts.cumsum()))
        places = np.arange(starts[-1]) + (finishes.starts[asked] - starts[:-1]).repeat(counts)
        worth = finishes.worth[seats.repeat(counts), places]
        self._least = np.minimum.reduceat(worth, starts[:-1])
        self._spread = np.maximum.reduceat(worth, starts[:-1]) - self._least
        self._worth = (worth - self._least.repeat(counts)) / self._spread.repeat(counts)
        self._visits, self._period = _share_blocks(needs.deals[rows], needs.decisions[rows])

    def of_payoffs(self, counted: Counted) -> Floats:
        """Where the counts hold the payoff on plain boards, only the excess weight is dealt."""
        pairs = self._asked, self._seats
        plain = adds_board(self._pots)[pairs].astype(float)
        boards, weight, paid = self._deal(counted.ranges, counted.weights, plain, NO_REMAINDER)
        total = weight + boards * plain[self._rows]
        return self._excess(counted.values[pairs], boards, weight, paid, total)

    def of_remainder(self, counted: Counted, values: Floats) -> Floats:
        """`values` are the [row, hand] payoffs without it."""
        pots, game, folded = self._pots, self._pots.game, ~self._pots.showing
        if game.spot.opening:  # beside two seats, its cards are counted exactly
            folded[np.flatnonzero(game.showing.sum(axis=1) == 2), game.spot.opening.seat] = False
        remainder = find_remainder(
            pots, counted.ranges, counted.claims, folded, self._asked, self._seats
        )
        weights, offsets = card_weights(counted.claims, folded), np.zeros(len(self._seats))
        boards, weight, paid = self._deal(counted.ranges, weights, offsets, remainder)
        return self._excess(values, boards, weight, paid, WHOLE * boards)

    def _excess(
        self, values: Floats, boards: Floats, weight: Floats, paid: Floats, total: Floats
    ) -> Floats:
        rows, found = self._rows, np.zeros(values.shape)
        excess = self._spread[rows] * paid - (values[rows, self._hands] - self._least[rows]) * weight
        enough = boards > np.diff(self._visits)[rows, 0] * DRAWS_PER_VISIT / 4
        found[rows, self._hands] = enough * excess / np.maximum(total, 1e-9)
        return found

    def _deal(
        self, ranges: Floats, weights: Floats, offsets: Floats, remainder: Remainder
    ) -> tuple[Floats, Floats, Floats]:
        """For each hand: the boards that it played, their weight, and weight x scaled payoff."""
        asked, rows = self._asked, self._rows
        lightest, heaviest = np.sort(weights[asked])[:, (0, -1)].T ** 5
        scales = FULL_WEIGHT / np.maximum(heaviest - offsets, offsets - lightest).clip(1e-3)
        steps = np.empty(len(asked), int)
        _find_steps(self._sizes, self._own, self._starts, self._worth, steps)
        crowds = Crowds(
            self._sizes,
            self._own,
            *self._list_ranges(ranges, weights),
            self._starts,
            self._worth.astype(np.float32),
            steps,
            *(part.astype(np.float32) for part in (weights[asked], offsets, scales)),
            np.searchsorted(rows, np.arange(len(asked) + 1)),
            self._hands.astype(np.uint8),
            self._visits,
            (9 * asked + self._seats) << 48,
        )
        boards, weight, paid = _visit(crowds, remainder, self._period)
        left = 52 - 2 * (self._sizes - (self._own < self._sizes))
        free_of_ours = (left - 5) * (left - 6) / (left * (left - 1))
        return boards * free_of_ours[rows], weight / scales[rows], paid / scales[rows]

    def _list_ranges(self, ranges: Floats, weights: Floats) -> tuple[Integers, Integers]:
        """`Crowds.ranges` and `Crowds.slots`: the ranges in each pot, weighted by the folds."""
        asked, row_of = np.unique(self._asked, return_inverse=True)
        showing = np.sort(self._pots.showing[asked])[:, ::-1]
        moves = self._pots.moves[asked[:, None], self._pots.finishes.lineups[asked]]
        held = hand_shares(ranges[moves[showing]], weights[asked[showing.nonzero()[0]]])
        slots = np.empty((len(held), SLOTS), np.uint8)
        _fill_slots(held, slots)
        return (showing.cumsum().reshape(showing.shape) - 1)[row_of].astype(np.uint64), slots


def _share_blocks(deals: Floats, decisions: Integers) -> tuple[Integers, int]:
    """`Crowds.visits`, and the number of blocks to use.

    A decision's rows follow on from each other, so that together they cover the blocks evenly.
    """
    counts = np.ceil(deals / _DEALS_PER_VISIT).astype(int) + 1
    order = np.argsort(decisions, kind="stable")
    ends = np.empty_like(counts)
    ends[order] = counts[order].cumsum()
    most = max(np.bincount(decisions, counts).max(), _TOGETHER)
    return np.column_stack((ends - counts, ends)), min(1 << int(np.log2(most)), BLOCKS)


def _visit(crowds: Crowds, remainder: Remainder, period: int) -> Integers:
    """The sums are whole numbers, so it does not matter which thread takes which blocks."""
    boards, tables = sampled_boards(), board_tables()
    by_thread: dict[int, Integers] = {}

    def visit(first: int) -> None:
        if get_ident() not in by_thread:
            by_thread[get_ident()] = np.zeros((3, len(crowds.hands)), np.int64)
        room = np.empty(1327 * BLOCK, np.int16)  # so that each combo starts a line of the cache
        strengths = room[-room.ctypes.data % 64 // 2 :][: 1326 * BLOCK].reshape(1326, BLOCK)
        for block in range(first, first + _TOGETHER):
            fill_strengths(boards[block], tables, strengths)
            add_deals(crowds, remainder, block, period, boards[block], strengths, by_thread[get_ident()])

    run_all(visit, range(0, period, _TOGETHER))
    return np.asarray(sum(by_thread.values()))


@kernel
def _find_steps(sizes: Integers, own: Integers, starts: Integers, worth: Floats, steps: Integers) -> None:
    """Fill in `Crowds.steps`. A place has no step if passing it alone never pays."""
    for row in range(len(sizes)):
        size, payoffs = sizes[row], worth[starts[row] : starts[row + 1]]
        ours = (own[row] < size - 1) << own[row]
        steps[row], last_cleared, last_set = 0, 0, 0
        for finish in range(len(payoffs)):
            steps[row] |= (not finish & ours and payoffs[finish] > 1e-6) << size
        for place in range(own[row] if own[row] < size else -1, -1, -1):
            cleared, pays = (1 << own[row]) - (1 << place), False
            for finish in range(len(payoffs)):
                # Unless the place before is stronger, passing this one passes that one too.
                if not finish & ours and (not place or finish >> place - 1 & 1):
                    below = payoffs[finish & ~last_cleared | last_set]
                    pays |= abs(payoffs[finish & ~cleared | ours] - below) > 1e-6
            if pays:
                steps[row], last_cleared, last_set = steps[row] | 1 << place, cleared, ours


@kernel
def _fill_slots(shares: Floats, slots: Integers) -> None:
    for row in range(len(shares)):
        start, filled = 0, (row + 1) * 0.618034 % 1  # so that no hand's share is always rounded down
        for hand in range(169):
            filled += shares[row, hand] * SLOTS
            end = SLOTS if hand == 168 else min(int(filled), SLOTS)
            slots[row, start:end] = hand
            start = end
