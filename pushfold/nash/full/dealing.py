"""Many showdowns dealt together, so that each block of boards is evaluated once for them all."""

from dataclasses import dataclass
from threading import get_ident

import numpy as np

from pushfold.cards import Flags, Floats, Integers
from pushfold.equity.board_sample import BLOCK, BLOCKS, fill_strengths, sampled_boards
from pushfold.equity.boards import board_tables
from pushfold.equity.kernels import kernel, run_all
from pushfold.nash.full.bunching import card_weights, hand_shares, mean_holds
from pushfold.nash.full.multiway_pots import (
    DRAWS_PER_VISIT,
    ONE,
    SLOTS,
    WHOLE,
    MultiwayPots,
    add_deals,
)
from pushfold.nash.full.planning import Needs, Plan, adds_board
from pushfold.nash.full.residual import NO_RESIDUAL, Residual, find_residual
from pushfold.nash.full.side_pots import Pots
from pushfold.spot.positions import MOST_SEATS

_DEALS_PER_VISIT = 40  # independent deals that would say as much
_ROUNDS = 3  # a decision may visit each block so often, before their own error tells
_TOGETHER = 8  # blocks to a task: Ctrl-C is noticed between tasks


@dataclass(frozen=True)
class Before:
    """What each row was last dealt at."""

    times: Integers  # [row]
    ranges: Floats  # [time, move, hand]
    weights: Floats  # [time, pot, rank]


@dataclass(frozen=True)
class Counted:
    """What is known of some ranges before any deals."""

    ranges: Floats  # [move, hand]
    odds: Floats  # [pot, seat, rank]
    weights: Floats  # [pot, rank]
    values: Floats  # [pot, seat, hand]
    plan: Plan


class Dealing:
    """The deals for some of the `rows` of `needs`, with their [row, hand] `hands`.

    Each method gives [row, hand] what to add to a payoff, and 0 for a hand that is seldom free.
    """

    def __init__(
        self, pots: Pots, needs: Needs, rows: Integers, deals: Floats, hands: Flags
    ) -> None:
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
        self._visits, self._period = _share_blocks(deals, needs.decisions[rows])

    def of_payoffs(self, counted: Counted, values: Floats, before: Before | None = None) -> Floats:
        """Add it to [row, hand] `values`: the counted payoffs, or else those found `before`.

        Where the counts hold the payoff on plain boards, only the weight over the usual is dealt.
        """
        pots, asked = self._pots, self._asked
        holds = mean_holds(counted.ranges)
        left = 4 - (holds[pots.moves[asked]] * pots.showing[asked, :, None]).sum(axis=1)
        usual = ((left * counted.weights[asked]).sum(axis=1) / left.sum(axis=1)) ** 5
        plain = usual * adds_board(pots)[asked, self._seats]
        sums = self._deal(counted.ranges, counted.weights, plain, before, NO_RESIDUAL)
        boards, weight, _ = sums
        return self._excess(
            values, *sums, boards if before else weight + boards * plain[self._rows]
        )

    def of_residual(self, counted: Counted, values: Floats) -> Floats:
        """`values` are the [row, hand] payoffs without it."""
        pots, game, folded = self._pots, self._pots.game, ~self._pots.showing
        if game.spot.opening:  # beside two seats, its cards are counted exactly
            folded[np.flatnonzero(game.showing.sum(axis=1) == 2), game.spot.opening.seat] = False
        residual = find_residual(
            pots, counted.ranges, counted.odds, folded, self._asked, self._seats
        )
        weights, offsets = card_weights(counted.odds, folded), np.zeros(len(self._seats))
        boards, weight, paid = self._deal(counted.ranges, weights, offsets, None, residual)
        return self._excess(values, boards, weight, paid, WHOLE * boards)

    def _excess(
        self, values: Floats, boards: Floats, weight: Floats, paid: Floats, total: Floats
    ) -> Floats:
        rows, found = self._rows, np.zeros(values.shape)
        excess = (
            self._spread[rows] * paid - (values[rows, self._hands] - self._least[rows]) * weight
        )
        enough = boards > np.diff(self._visits)[rows, 0] * DRAWS_PER_VISIT / 4
        found[rows, self._hands] = enough * excess / np.maximum(total, 1e-9)
        return found

    def _deal(
        self,
        ranges: Floats,
        weights: Floats,
        offsets: Floats,
        before: Before | None,
        residual: Residual,
    ) -> tuple[Floats, Floats, Floats]:
        """For each hand: the boards that it played, their weight, and weight x scaled payoff."""
        asked, rows = self._asked, self._rows
        steps = np.empty(len(asked), int)
        _find_steps(self._sizes, self._own, self._starts, self._worth, steps)
        earlier = before.weights[before.times, asked] if before else weights[asked]
        multiway = MultiwayPots(
            self._sizes,
            self._own,
            *self._list_ranges(ranges, weights, before),
            np.stack((weights[asked], earlier), axis=2, dtype=np.float32),
            offsets.astype(np.float32),
            self._starts,
            self._worth.astype(np.float32),
            steps,
            np.searchsorted(rows, np.arange(len(asked) + 1)),
            self._hands.astype(np.uint8),
            self._visits,
            (MOST_SEATS * asked + self._seats << 49) + (len(before.ranges) << 43 if before else 0),
        )
        boards, weight, paid = _visit(multiway, residual, self._period) / ONE
        left = 52 - 2 * (self._sizes - (self._own < self._sizes))
        free_of_ours = (left - 5) * (left - 6) / (left * (left - 1))
        return boards * free_of_ours[rows], weight, paid

    def _list_ranges(
        self, ranges: Floats, weights: Floats, before: Before | None
    ) -> tuple[Integers, Integers, Floats]:
        """`MultiwayPots.ranges`, `slots` and `hand_weights`: each pot's, under the folds."""
        pots, count = self._pots, len(self._pots.terminals)
        keys = self._asked + (count * before.times if before else 0)
        keys, row_of = np.unique(keys, return_inverse=True)
        times, asked = divmod(keys, count)
        showing = np.sort(pots.showing[asked])[:, ::-1]
        moves, of = (
            pots.moves[asked[:, None], pots.finishes.lineups[asked]][showing],
            showing.nonzero()[0],
        )
        drawn = now = hand_shares(ranges[moves], weights[asked[of]])
        hand_weights = np.zeros((*now.shape, 2), np.float32)
        hand_weights[..., 0] = 1
        if before:
            then = hand_shares(before.ranges[times[of], moves], before.weights[times, asked][of])
            # About half of the draws are to hold a hand that has come into a range, or left it.
            moved = abs(now - then)
            drawn = (now + then) / 2 + moved / (np.bincount(of, moved.sum(axis=1))[of, None] + 0.02)
            drawn /= drawn.sum(axis=1, keepdims=True)
            hand_weights[..., 0], hand_weights[..., 1] = now / drawn, then / drawn
        slots = np.empty((len(drawn), SLOTS), np.uint8)
        _fill_slots(drawn, slots)
        numbers = showing.cumsum().reshape(showing.shape) - 1
        return numbers[row_of].astype(np.uint64), slots, hand_weights


def _share_blocks(deals: Floats, decisions: Integers) -> tuple[Integers, int]:
    """`MultiwayPots.visits`, and the number of blocks to use.

    A decision's rows follow on from each other, so that together they cover the blocks evenly.
    """
    counts = np.ceil(deals / _DEALS_PER_VISIT).astype(int) + 1
    order = np.argsort(decisions, kind="stable")
    ends = np.empty_like(counts)
    ends[order] = counts[order].cumsum()
    most = max(np.bincount(decisions, counts).max() / _ROUNDS, _TOGETHER)
    return np.column_stack((ends - counts, ends)), min(1 << int(np.log2(most)), BLOCKS)


def _visit(multiway: MultiwayPots, residual: Residual, period: int) -> Integers:
    """The sums are whole numbers, so it does not matter which thread takes which blocks."""
    boards, tables = sampled_boards(), board_tables()
    by_thread: dict[int, Integers] = {}

    def visit(first: int) -> None:
        if get_ident() not in by_thread:
            by_thread[get_ident()] = np.zeros((3, len(multiway.hands)), np.int64)
        room = np.empty(1327 * BLOCK, np.int16)  # so that each combo starts a line of the cache
        strengths = room[-room.ctypes.data % 64 // 2 :][: 1326 * BLOCK].reshape(1326, BLOCK)
        for block in range(first, first + _TOGETHER):
            fill_strengths(boards[block], tables, strengths)
            add_deals(
                multiway, residual, block, period, boards[block], strengths, by_thread[get_ident()]
            )

    run_all(visit, range(0, period, _TOGETHER))
    return np.asarray(sum(by_thread.values()))


@kernel
def _find_steps(
    sizes: Integers, own: Integers, starts: Integers, worth: Floats, steps: Integers
) -> None:
    """Fill in `MultiwayPots.steps`. A place has no step if passing it alone never pays."""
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
        start, filled = (
            0,
            (row + 1) * 0.618034 % 1,
        )  # so that no hand's share is always rounded down
        for hand in range(169):
            filled += shares[row, hand] * SLOTS
            end = SLOTS if hand == 168 else min(int(filled), SLOTS)
            slots[row, start:end] = hand
            start = end
