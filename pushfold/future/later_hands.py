"""What some later hands add to each seat's ICM worth, at many tables at once.

A hand is solved with ICM at its end, which shows the likely endings. The hands after those are
worked out in the same way, and then it is solved again with what they add. The rare endings all
get the mean of a sample of them.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pushfold.cards import Flags, Floats, Integers
from pushfold.equity.kernels import on_all_cores
from pushfold.future.bands import bands
from pushfold.future.endings import endings, post, settle
from pushfold.future.schedule import Button, Schedule
from pushfold.future.thresholds import ending_chances
from pushfold.spot.payoffs.bounties import Bounties

_ALIKE = 0.03  # after the next hand, tables whose stacks are within this share are solved as one
_GOLDEN = (5**0.5 - 1) / 2  # its multiples fill an interval evenly, so nothing need be random
_CELLS, _CELLS_A_CORE = 1 << 21, 1 << 16  # tables times endings times seats, held at once


class Tables(NamedTuple):
    """As a hand has left them: by [table, seat], in that hand's order of action."""

    stacks: Floats  # 0 for a seat that is out
    heads: Floats  # bounties
    weights: Floats  # [table] how likely it is

    def part(self, rows: Integers | Flags | slice) -> "Tables":
        return Tables(*(column[rows] for column in self))


class Played(NamedTuple):
    """By [table, ending, seat]."""

    stacks: Floats
    heads: Floats
    gains: Floats  # its worth by ICM, with what it has been paid, less its worth before the hand
    forced: Flags  # [table, seat]
    chances: Floats  # [table, ending]


@dataclass(frozen=True)
class LaterHands:
    model: Schedule
    before: Floats  # [seat] the stacks of the present hand
    rarest: float  # of the endings that are less likely than this, only a sample is followed

    def add(self, tables: Tables, first: int, last: int) -> Floats:
        """[table, seat] by the later hands `first` to `last`, of which the next is 1."""
        added, left = np.zeros(tables.stacks.shape), np.count_nonzero(tables.stacks, axis=1)
        for seats in np.unique(left[left > 1]).tolist():
            rows = np.flatnonzero(left == seats)
            order, small = next_seating(tables.stacks[rows] > 0, self.model.button)
            cells = rows[:, None], order
            dealt = Tables(tables.stacks[cells], tables.heads[cells], tables.weights[rows])
            solved, same = _distinct(dealt, small, _ALIKE if first > 1 else 1e-9)
            dealt = dealt.part(solved)._replace(weights=np.bincount(same, dealt.weights) * 1.0)
            found = [
                self._hand(dealt.part(part), small[solved][part], first, last)
                for part in _slices(len(solved), _CELLS // endings(seats).size)
            ]
            added[cells] = np.vstack(found)[same]
        return added

    def _hand(self, tables: Tables, small: Flags, number: int, last: int) -> Floats:
        bands()  # before the threads ask for it
        parts = _slices(len(small), _CELLS_A_CORE // endings(tables.stacks.shape[1]).size)
        found = on_all_cores(lambda part: self._play(tables.part(part), small[part], number), parts)
        if number == last:
            return np.vstack([(each.chances[:, None] @ each.gains)[:, 0] for each in found])
        stacks, heads, gains, forced, chances = map(np.concatenate, zip(*found, strict=True))
        weights = tables.weights[:, None] * chances
        rare = weights < self.rarest
        stands_for = np.where(rare, _sample(weights * rare, self.rarest), weights)
        followed, added = stands_for > 0, np.zeros_like(gains)
        after = Tables(stacks[followed], heads[followed], stands_for[followed])
        added[followed] = self.add(after, number + 1, last)
        shares = rare * stands_for / ((rare * stands_for).sum(axis=1, keepdims=True) + 1e-300)
        gains += np.where(rare[..., None], shares[:, None] @ added, added)
        again = on_all_cores(lambda part: ending_chances(gains[part], forced[part]), parts)
        return np.asarray((np.vstack(list(again))[:, None] @ gains)[:, 0])

    def _play(self, tables: Tables, small: Flags, number: int) -> Played:
        model, (stacks, heads, _) = self.model, tables
        size, blinds = model.rise if number >= model.rises_at else 1.0, model.blinds
        sizes = (size * amount for amount in (1, blinds.ante, blinds.bb_ante))
        posts = post(stacks, size * blinds.small_blind * small, *sizes)
        after, taken = settle(stacks, heads, posts)
        cash = model.simpler.cash if isinstance(model.simpler, Bounties) else 0.0
        kept = (heads[:, None] + (1 - cash) * taken) * (after > 0)
        now = self._worth(stacks[:, None], heads[:, None], stacks)
        gains = self._worth(after, kept, stacks) + cash * taken - now
        forced = posts.all_in_bets - posts.blinds < 1e-12
        return Played(after, kept, gains, forced, ending_chances(gains, forced))

    def _worth(self, stacks: Floats, heads: Floats, started: Floats) -> Floats:
        """[table, ending, seat] as the simpler model has it, from [table, seat] stacks."""
        model = self.model.simpler
        prizes = model.simpler if isinstance(model, Bounties) else model
        worth = prizes.after_hands(started, stacks, self.before)
        if isinstance(model, Bounties):
            in_play = model.pool - sum(model.heads) + heads.sum(axis=2, keepdims=True)
            worth += stacks / model.all_chips(self.before) * in_play
        return worth


def next_seating(left: Flags, button: Button) -> tuple[Integers, Flags]:
    """[table, place] the seats in the next hand's order, and [table] whether it has a small blind.

    `left` is [table, seat] in the last hand's order, with as many seats left at each table.
    """
    order = np.nonzero(left)[1].reshape(len(left), -1)
    seats = order.shape[1]
    # The big blind moves to the next seat with chips, which was the first of them to act.
    steps, small = np.ones(len(left), int), np.ones(len(left), bool)
    if seats > 2 and button is Button.DEAD:
        small = left[:, -1]
    elif seats > 2:  # each blind that is out moves the button and both blinds one seat further
        steps += (~left[:, -2:]).sum(axis=1)
    return np.take_along_axis(order, (np.arange(seats) + steps[:, None]) % seats, axis=1), small


def _sample(weights: Floats, each: float) -> Floats:
    """[table, ending] a few endings, evenly spaced by weight, that carry about `each` of it."""
    totals = weights.sum(axis=1, keepdims=True) + 1e-300
    counts = np.rint(totals / each).clip(1)
    starts = (0.5 + _GOLDEN * np.arange(len(weights))[:, None]) % 1
    passed = np.floor(weights.cumsum(axis=1) / totals * counts + starts)
    return np.asarray(np.diff(passed, prepend=0) * totals / counts)


def _distinct(tables: Tables, small: Flags, within: float) -> tuple[Integers, Integers]:
    """The likeliest table of each kind, and [table] the number of its kind."""
    amounts = np.hstack((tables.stacks, tables.heads + 1e-9))
    keys = np.column_stack((np.rint(np.log(amounts) / within), small)).astype(np.int64)
    order = np.argsort(-tables.weights, kind="stable")
    rows = keys[order].view(f"V{keys[0].nbytes}").ravel()
    _, firsts, kinds = np.unique(rows, return_index=True, return_inverse=True)
    return order[firsts], kinds[order.argsort()]


def _slices(count: int, size: int) -> list[slice]:
    return [slice(start, start + size) for start in range(0, count, size)]
