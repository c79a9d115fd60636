"""The three-way counts, and sums over them, read straight from the stored, sorted triples.

Unpacked, the table would take 250 MB. So each sum unpacks only the hands that its ranges hold.
"""

from collections.abc import Iterator
from functools import cache
from math import comb
from typing import Any, NamedTuple

import numba
import numpy as np

from pushfold.cards import Floats, Integers
from pushfold.equity.cache import cached
from pushfold.equity.kernels import (
    Span,
    aligned,
    inlined,
    kernel,
    on_all_cores,
    on_stack,
    run_all,
    summing_kernel,
)
from pushfold.equity.orders import PLACES, REORDER
from pushfold.equity.tables import HAND_HOLDS, two_way_counts

HANDS = np.arange(169)
# [order, (win, tie, loss)] for the first hand against the second, whatever the third does.
FIRST_TWO = (np.sign(PLACES[:, :1] - PLACES[:, 1:2]) == np.array([-1, 0, 1])).astype(float)
_REORDER = REORDER.reshape(9, 3, 13).max(axis=1).astype(np.uint8)  # by 3 i + j, which fix k
_SWAPPED = REORDER[0, 2, 1].astype(np.uint8)
# A sorted triple's row is the sum of these for its high and its middle hand, and its low hand.
_HIGH, _MIDDLE = (np.array([comb(hand + n - 1, n) for hand in HANDS], np.uint64) for n in (3, 2))
_LANES = 4  # the work is cut the same way on any number of cores, so that sums round alike
_SECONDS = [HANDS[lane::_LANES] for lane in range(_LANES)]
# So few third hands at once that their counts stay in the processor's cache, in whole vectors.
_THIRDS, _WIDTH = 22, 288


@cache
def sorted_three_way_counts() -> Integers:
    """[triple, order] deals x boards, for hands a <= b <= c. Ask before threads do."""

    def count() -> Integers:
        from pushfold.equity.three_way import count_three_way

        return count_three_way()

    return cached("three-way", (comb(169 + 2, 3), 13), count)


@cache
def board_effects() -> Floats:
    """[hand, hand, rank, (win, tie, loss)] the slope of `two_way_counts` in a rank's weight.

    That is, the cards of the rank on the boards of all those showdowns.
    """

    left = cached("cards-left", (169, 169, 13, 3), count_cards_left)
    not_held = 4 - HAND_HOLDS[:, None] - HAND_HOLDS
    return np.asarray(not_held[..., None] * two_way_counts()[:, :, None] - left, np.float32)


def counts_with(first: int) -> Floats:
    """[second hand, third hand, order] deals x boards."""
    counts = np.empty((169, 169, 13))
    _unpack(sorted_three_way_counts(), first, HANDS, (0, 169), counts.reshape(169, -1))
    return counts


def add_ranges(weights: Floats, sums: Floats) -> None:
    """Add to [range, second hand, third hand, order] the counts with each range as first hand."""
    ranges, triples = np.flatnonzero(weights.any(axis=1)), sorted_three_way_counts()

    def add(seconds: Integers) -> None:
        for second, parts in _summed_over_first(triples, weights[ranges], seconds, sums.dtype):
            _add_both_ways(parts, ranges, second, sums)

    if len(ranges):
        run_all(add, _SECONDS)


def against_pairs(ranges: Floats, firsts: Integers, seconds: Integers) -> Floats:
    """As `against_two`, where many rows share a few wide `ranges`, which are given by number."""
    used, firsts = np.unique(firsts, return_inverse=True)
    weights, triples = ranges[seconds].astype(np.float32), sorted_three_way_counts()

    def add_up(hands: Integers) -> Floats:
        found = np.zeros((2, len(weights), 169 * 13), np.float32)
        for hand, parts in _summed_over_first(triples, ranges[used], hands, found.dtype):
            _meet_both_ways(parts, firsts, weights, hand, found)
        straight, swapped = found.reshape(2, -1, 169, 13)
        return np.asarray(straight + swapped[..., _SWAPPED])

    return np.asarray(np.sum(list(on_all_cores(add_up, _SECONDS)), axis=0, dtype=float))


def _summed_over_first(
    triples: Integers, weights: Floats, seconds: Integers, kind: np.dtype[Any]
) -> Iterator[tuple[int, Floats]]:
    """Each second hand, and [range, third x order] for the thirds up to it. The rest are alike."""
    hands = np.flatnonzero(weights.any(axis=0))
    weights, room = weights[:, hands].astype(kind), np.empty(len(hands) * 169 * 13, kind)
    for second in seconds.tolist():
        counts = room[: len(hands) * (second + 1) * 13].reshape(len(hands), -1)
        _unpack_up_to(triples.ravel(), hands, second, counts)
        yield second, weights @ counts


class _Sparse(NamedTuple):
    """The cells of a table that are not 0, row by row."""

    starts: Integers  # [row] its first cell, and at the end, the number of cells
    columns: Integers
    weights: Floats

    @classmethod
    def of(cls, table: Floats) -> "_Sparse":
        rows, columns = np.nonzero(table)
        starts = rows.searchsorted(np.arange(len(table) + 1))
        return cls(starts, columns.astype(np.uint32), table[rows, columns])


def against_two(firsts: Floats, seconds: Floats) -> Floats:
    """[row, third hand, order] counts, summed over each row's first and second range.

    Two hands are unpacked once, with the higher first. So each row is done both ways round.
    """
    highs = _Sparse.of(np.vstack((firsts, seconds), dtype="f4").T)
    lows = _Sparse.of(np.vstack((seconds, firsts), dtype="f4"))
    triples, found = sorted_three_way_counts(), np.empty((len(firsts), 169, 13))

    def add_up(start: int) -> None:
        part = found[:, start : start + _THIRDS]
        sums, counts = (aligned(np.zeros((size, 1)), _WIDTH) for size in (2 * len(found), 169))
        _add_pairs(triples, highs, lows, start, counts, sums)
        straight, swapped = sums[:, : 13 * part.shape[1]].reshape(2, *part.shape)
        np.add(straight, swapped[..., REORDER[1, 0, 2]], out=part)

    run_all(add_up, range(0, 169, _THIRDS))
    return found


def count_cards_left() -> Integers:
    """[hand, hand, rank, (win, tie, loss)] cards of the rank left in the deck, over all showdowns.

    A third hand is any two of the 43 cards left, so each card is in 42 of them.
    """
    held = HAND_HOLDS.T
    sorted_three_way_counts()
    rows = on_all_cores(lambda hand: held @ (counts_with(hand) @ FIRST_TWO) / 42, range(169))
    return np.rint(list(rows)).astype(np.uint32)


@kernel
def _unpack(triples: Integers, first: int, seconds: Integers, thirds: Span, counts: Floats) -> None:
    """Fill in [second, third x order]. This way round, reads fall close together."""
    for column, third in enumerate(range(*thirds)):
        for second in seconds:
            low, high = np.uint64(min(first, second, third)), np.uint64(max(first, second, third))
            row = _HIGH[high] + _MIDDLE[np.uint64(first + second + third) - low - high] + low
            # Where the first and the second stand among the three, sorted.
            i, j = (second < first) + (third < first), (first <= second) + (third < second)
            for order in range(13):
                stored = _REORDER[np.uint64(3 * i + j), order]
                counts[np.uint64(second), np.uint64(13 * column + order)] = triples[row, stored]


@summing_kernel
def _add_pairs(
    triples: Integers, highs: _Sparse, lows: _Sparse, start: int, counts: Floats, sums: Floats
) -> None:
    """Add to [row, third from `start` on x order]. `highs` is by hand, and `lows` by row."""
    ends, is_met = lows.starts[:-1].copy(), np.empty(169, np.bool_)
    for hand in range(169):
        cells = range(highs.starts[hand], highs.starts[hand + 1])
        is_met[:] = False
        for cell in cells:
            row = highs.columns[cell]
            while ends[row] < lows.starts[row + 1] and lows.columns[ends[row]] <= hand:
                ends[row] += 1
            for low in range(lows.starts[row], ends[row]):
                is_met[lows.columns[low]] = True
        _unpack(triples, hand, np.flatnonzero(is_met), (start, min(start + _THIRDS, 169)), counts)
        for column in range(_WIDTH):
            counts[hand, column] /= 2  # two of one hand are met both ways round
        for cell in cells:
            _add_lows(lows, ends, highs.columns[cell], highs.weights[cell], counts, sums)


@inlined
def _add_lows(
    lows: _Sparse, ends: Integers, row: int, weight: float, counts: Floats, sums: Floats
) -> None:
    """Four at a time, since it is the stores that take the time."""
    total, hands, weights = numba.carray(on_stack(_WIDTH, np.float32), _WIDTH), *lows[1:]
    for column in range(_WIDTH):
        total[column] = 0
    fours = ends[row] - (ends[row] - lows.starts[row]) % 4
    for low in range(lows.starts[row], fours, 4):
        for column in range(_WIDTH):
            for step in range(4):
                at = np.uint64(low + step)
                total[column] += weights[at] * counts[hands[at], column]
    for low in range(fours, ends[row]):
        for column in range(_WIDTH):
            total[column] += weights[low] * counts[hands[low], column]
    for column in range(_WIDTH):
        sums[row, column] += weight * total[column]


@kernel
def _unpack_up_to(triples: Integers, firsts: Integers, second: int, counts: Floats) -> None:
    """Fill in [first, third x order], for the thirds up to `second`. Those are in long runs."""
    for place, first in enumerate(firsts):
        low, high = min(first, second), max(first, second)
        for third in range(second + 1):
            if third <= first:
                row, case = _HIGH[high] + _MIDDLE[low] + np.uint64(third), 5 + 2 * (second < first)
            else:
                row, case = _HIGH[second] + _MIDDLE[third] + np.uint64(first), 2
            for order in range(13):
                stored = np.uint64(13) * row + _REORDER[np.uint64(case), order]
                counts[place, np.uint64(13 * third + order)] = triples[stored]


@kernel
def _add_both_ways(parts: Floats, ranges: Integers, second: int, sums: Floats) -> None:
    for part, number in enumerate(ranges):
        for third in range(second + 1):
            for order in range(13):
                count = parts[part, np.uint64(13 * third + order)]
                sums[number, second, third, order] += count
                sums[number, third, second, _SWAPPED[order]] += count * (third < second)


@summing_kernel
def _meet_both_ways(
    parts: Floats, firsts: Integers, weights: Floats, hand: int, found: Floats
) -> None:
    """Add to `found` with `hand` in the second range, and then, in swapped orders, as the third."""
    sums = np.empty(13, np.float32)
    for row, first in enumerate(firsts):
        for column in range(13 * hand):
            found[0, row, column] += weights[row, hand] * parts[first, column]
        sums[:] = 0
        for other in range(hand + 1):
            for order in range(13):
                sums[order] += weights[row, other] * parts[first, np.uint64(13 * other + order)]
        for order in range(13):
            found[1, row, 13 * hand + order] += sums[order]
