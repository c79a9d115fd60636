"""An all-in or fold equilibrium in under a millisecond, with each range the top of an order.

Folded cards are left out, so what follows a seat's all-in does not depend on the seats that folded
before it. The game then solves backwards from the big blind, one width at a time: find the width
that is a best response to the answers which that very width would get. Those answers are calls,
found in the same way, and the answers to those are overcalls, which are plain best responses.
"""

from typing import NamedTuple

import numpy as np

from pushfold.cards import Flags, Floats
from pushfold.equity.kernels import inlined, summing_kernel
from pushfold.future.bands import EDGES, Bands, bands

_BANDS = len(EDGES) - 1
_LEAST, _NEAR = 1e-6, 3e-4  # widths: so that no range is empty, and near enough to stop
_MOST_TRIES = 14


class Hand(NamedTuple):
    """One table's, as it is being solved."""

    worth: Floats  # [ending, seat]
    forced: Flags  # [seat] all-in by posting
    chances: Floats  # [ending] given the decision that is being solved, for those that follow it
    widths: Floats  # [caller, overcaller] against the present pusher; a call is on the diagonal
    seen: Floats  # [result, band] one seat's view, from `Bands`
    rows: Floats  # [use, band]
    brackets: Floats  # [(pusher, caller), (low, its miss, high, its miss, the last side moved)]


def ending_chances(worth: Floats, forced: Flags) -> Floats:
    """[table, ending] at equilibrium, from [table, ending, seat] payoffs."""
    chances = np.empty(worth.shape[:2])
    _solve(bands(), worth, forced, chances)
    return np.asarray(chances.clip(0))  # rounding can leave one just under


@summing_kernel
def _solve(counts: Bands, worth: Floats, forced: Flags, chances: Floats) -> None:
    seats = worth.shape[2]
    widths, view = np.empty((seats, seats)), np.empty((6, _BANDS))
    rows, brackets = np.empty((6, _BANDS)), np.empty((2, 5))
    for table in range(len(worth)):
        hand = Hand(worth[table], forced[table], chances[table], widths, view, rows, brackets)
        widths[:], width, last = 0.25, 0.6, worth.shape[1]
        end = last - 1
        chances[table, end] = 1  # a walk
        for pusher in range(seats - 2, -1, -1):
            behind = seats - 1 - pusher
            start = end - 1 - 3 * behind * behind
            fold = _mean(hand, end, last, pusher)
            width = 1.0 if hand.forced[pusher] else width
            _open(brackets, 0)
            for tries in range(_MOST_TRIES):
                _answer_push(counts, hand, pusher, width, end)
                best = 1.0 if hand.forced[pusher] else _best_push(counts, hand, pusher, end, fold)
                guess = _narrow(brackets, 0, width, best)
                if abs(guess - width) < _NEAR or tries == _MOST_TRIES - 1:
                    break
                width = guess
            _mix(hand, start, end, last, width)
            end = start


@summing_kernel
def _answer_push(counts: Bands, hand: Hand, pusher: int, pushed: float, last: int) -> None:
    """Solve the calls. The endings after this push run up to `last`."""
    seats, end, rows = len(hand.forced), last - 1, hand.rows
    hand.chances[end] = 1
    for caller in range(seats - 1, pusher, -1):
        start, fold = end - 3 - 6 * (seats - 1 - caller), _mean(hand, end, last, caller)
        width, called = 1.0 if hand.forced[caller] else hand.widths[caller, caller], 0.0
        _open(hand.brackets, 1)
        for tries in range(_MOST_TRIES):
            _see_two(counts, hand, 1, pushed)
            called = _results(counts, hand, 3, width, end - 3)
            _weigh(hand, 3, end - 3, caller, 0)
            for third in range(seats - 1, caller, -1):
                at = end - 3 - 6 * (seats - third)
                over = _answer_call(counts, hand, third, pushed, width, at, end)
                hand.widths[caller, third] = over
                _see_three(counts, hand, 1, pushed, over)
                _overcalled(hand, at, caller)
            for band in range(_BANDS):
                rows[2, band] = rows[1, band] / rows[0, band] - fold
            best = 1.0 if hand.forced[caller] else _best_width(counts.edges, rows, 2)
            guess = _narrow(hand.brackets, 1, width, best)
            if caller == seats - 1 and tries == 0:  # nobody answers the last seat
                guess = best
            if (
                abs(guess - width) < _NEAR * (caller < seats - 1) + 1e-12
                or tries == _MOST_TRIES - 1
            ):
                break
            width = guess
        hand.widths[caller, caller] = width
        _mix(hand, start, end, last, called)
        end = start


@inlined
def _answer_call(
    counts: Bands, hand: Hand, seat: int, pushed: float, called: float, start: int, last: int
) -> float:
    """The width of an overcall, whose six endings begin at `start`."""
    rows, fold = hand.rows, _mean(hand, start + 6, last, seat)
    _see_three(counts, hand, 2, pushed, called)
    _weigh(hand, 6, start, seat, 3)
    for band in range(_BANDS):
        rows[2, band] = rows[4, band] / rows[3, band] - fold
    width = 1.0 if hand.forced[seat] else _best_width(counts.edges, rows, 2)
    _mix(hand, start, start + 6, last, _results(counts, hand, 6, width, start))
    return width


@inlined
def _best_push(counts: Bands, hand: Hand, pusher: int, last: int, fold: float) -> float:
    seats, end, rows, edges = len(hand.forced), last - 1, hand.rows, counts.edges
    for band in range(_BANDS):
        rows[5, band] = hand.worth[end, pusher] - fold
    for caller in range(seats - 1, pusher, -1):
        called, end = hand.widths[caller, caller], end - 3
        _see_two(counts, hand, 0, called)
        _weigh(hand, 3, end, pusher, 0)
        for third in range(seats - 1, caller, -1):
            end -= 6
            _see_three(counts, hand, 0, called, hand.widths[caller, third])
            _overcalled(hand, end, pusher)
        for band in range(_BANDS):
            change = rows[1, band] - rows[0, band] * (fold + rows[5, band])
            rows[5, band] += change / (edges[band + 1] - edges[band])
    return _best_width(edges, rows, 5)


@inlined
def _see_two(counts: Bands, hand: Hand, seat: int, other: float) -> None:
    """Set the view of one seat of two, against the other's width."""
    at, part = _place(counts.edges, other)
    for result in range(3):
        for band in range(_BANDS):
            low = counts.two[seat, at, result, band]
            hand.seen[result, band] = low + part * (counts.two[seat, at + 1, result, band] - low)


@summing_kernel
def _see_three(counts: Bands, hand: Hand, seat: int, first: float, second: float) -> None:
    (i, down), (j, across) = _place(counts.edges, first), _place(counts.edges, second)
    table, size, step = counts.three.ravel(), 6 * _BANDS, 6 * _BANDS * (_BANDS + 1)
    view, corner = hand.seen.ravel(), (seat * (_BANDS + 1) + i) * step + j * size
    for cell in range(size):
        at = np.uint64(corner + cell)
        near = table[at] * (1 - across) + table[at + np.uint64(size)] * across
        at += np.uint64(step)
        far = table[at] * (1 - across) + table[at + np.uint64(size)] * across
        view[cell] = near * (1 - down) + far * down


@inlined
def _place(edges: Floats, width: float) -> tuple[int, float]:
    """The band in which a width ends, and how much of that band it holds."""
    band = 0
    while band < _BANDS - 1 and edges[band + 1] < width:
        band += 1
    return band, (width - edges[band]) / (edges[band + 1] - edges[band])


@inlined
def _weigh(hand: Hand, results: int, start: int, seat: int, row: int) -> None:
    """Put each band's chance in the view into a `row`, and that times its payoff into the next."""
    rows = hand.rows
    for band in range(_BANDS):
        rows[row, band], rows[row + 1, band] = 1e-300, 0
    for result in range(results):
        worth = hand.worth[start + result, seat]
        for band in range(_BANDS):
            rows[row, band] += hand.seen[result, band]
            rows[row + 1, band] += hand.seen[result, band] * worth


@inlined
def _overcalled(hand: Hand, start: int, seat: int) -> None:
    """Change the two-way pot of rows 0 and 1, for the times that the view's third seat comes in."""
    _weigh(hand, 6, start, seat, 3)
    rows = hand.rows
    for band in range(_BANDS):
        rows[1, band] += rows[4, band] - rows[1, band] * rows[3, band] / rows[0, band]


@inlined
def _results(counts: Bands, hand: Hand, results: int, width: float, start: int) -> float:
    """Set each result's chance if the view's seat comes in, and return the chance that it does."""
    (at, part), comes, dealt = _place(counts.edges, width), 1e-300, 1e-300
    for result in range(results):
        within = part * hand.seen[result, at]
        for band in range(_BANDS):
            within += hand.seen[result, band] * (band < at)
            dealt += hand.seen[result, band]
        hand.chances[start + result] = within + 1e-300 / results
        comes += within
    for result in range(results):
        hand.chances[start + result] /= comes
    return comes / dealt


@inlined
def _mean(hand: Hand, start: int, end: int, seat: int) -> float:
    total = 0.0
    for ending in range(start, end):
        total += hand.chances[ending] * hand.worth[ending, seat]
    return total


@inlined
def _mix(hand: Hand, start: int, middle: int, end: int, often: float) -> None:
    """Join the endings after an all-in, which is made so `often`, to those after the fold."""
    for ending in range(start, end):
        hand.chances[ending] *= often if ending < middle else 1 - often


@inlined
def _best_width(edges: Floats, gains: Floats, row: int) -> float:
    """The share of hands that gain, if gains run straight from each band's middle to the next."""
    width, at = 0.0, 0.0
    before = gains[row, 0]
    for band in range(_BANDS + 1):
        if band < _BANDS:
            middle, gain = (edges[band] + edges[band + 1]) / 2, gains[row, band]
        else:
            middle, gain = 1.0, before + (before - gains[row, _BANDS - 2]) / 2
        if before > 0 or gain > 0:
            width += (middle - at) * (max(before, 0.0) + max(gain, 0.0)) / (abs(before) + abs(gain))
        before, at = gain, middle
    return min(max(width, _LEAST), 1.0)


@inlined
def _open(brackets: Floats, level: int) -> None:
    brackets[level] = 0
    brackets[level, 2] = 1


@inlined
def _narrow(brackets: Floats, level: int, width: float, best: float) -> float:
    """The next width to try: the best response until the answer is bracketed, then regula falsi.

    It is the Illinois kind, which halves the miss at an end that stays put twice running.
    """
    miss, side = best - width, 0 if best > width else 2
    if brackets[level, 4] == side + 1:
        brackets[level, 3 - side] /= 2
    brackets[level, side], brackets[level, side + 1], brackets[level, 4] = width, miss, side + 1
    low, over, high, under = brackets[level, :4]
    return best if over == 0 or under == 0 else low + (high - low) * over / (over - under)
