"""Exact preflop wins for all 1,326 x 1,326 match-ups, by the method in `patterns`."""

from functools import partial

import numpy as np

from pushfold.cards import COMBO_BITS, Cards, Integers, card_bits
from pushfold.equity.base_counts import NOBODY, count_base
from pushfold.equity.evaluator import flush_strengths
from pushfold.equity.kernels import kernel, on_all_cores, run_all
from pushfold.equity.orders import TWO_WAY_ORDERS
from pushfold.equity.patterns import (
    COMBO_HOLDING,
    COMBO_VIEW,
    VIEW_HOLDING,
    VIEW_SUITED,
    VIEWS,
    FlushBoards,
    flush_boards,
    plain_strengths,
)
from pushfold.progress import track

_LANES = 32  # rows are padded to whole vectors of 16-bit strengths
_TASKS = 14
_ROWS = 221  # a sixth of the combos


def count_two_way(dead: Cards = ()) -> Integers:
    """[combo, combo] boards on which the first beats the second; 0 if they cannot be dealt."""
    # Dead cards make the suits differ. With none, one correction serves all four.
    suits = range(4 if dead else 1)
    groups = [flush_boards(suit, dead) for suit in suits]
    tasks = [(suit, groups[suit][start::_TASKS]) for suit in suits for start in range(_TASKS)]
    corrections = np.zeros((4, VIEWS, VIEWS), np.int32)
    plain_strengths()  # before the threads start, or each would work it out
    results = on_all_cores(lambda task: (task[0], _correction(task[1])), tasks)
    for suit, correction in track(results, "Counting every match-up", len(tasks)):
        corrections[suit if dead else slice(None)] += correction
    wins = np.zeros((1326, 1326), np.int32)
    tables = (_base(dead), corrections, COMBO_HOLDING, COMBO_VIEW, COMBO_BITS, card_bits(dead))
    run_all(partial(_assemble, *tables, wins), range(0, 1326, _ROWS))
    return wins


def _base(dead: Cards) -> Integers:
    first, second = np.triu_indices(NOBODY)
    counts = count_base(np.column_stack((first, second, np.full_like(first, NOBODY))), dead)
    wins = np.empty((NOBODY, NOBODY), np.int32)
    wins[first, second], _, wins[second, first] = counts[:, TWO_WAY_ORDERS].T
    return wins


def _correction(groups: list[FlushBoards]) -> Integers:
    wins = np.zeros((VIEWS, VIEWS), np.int32)
    for group in groups:
        width = -(-len(group.suited) // _LANES) * _LANES
        real, plain = np.zeros((2, VIEWS, width), np.int16)
        _fill_strengths(
            group.suited,
            group.patterns,
            VIEW_SUITED,
            VIEW_HOLDING,
            plain_strengths(),
            flush_strengths(),
            real,
            plain,
        )
        _add_wins(real, plain, group.blockers, group.ways, group.flush_views, wins)
    return wins


@kernel
def _fill_strengths(
    suited: Integers,
    patterns: Integers,
    view_suited: Integers,
    view_holding: Integers,
    plain_table: Integers,
    flush_table: Integers,
    real: Integers,
    plain: Integers,
) -> None:
    """[view, board] strengths with flushes and without; 0 where the view holds a board card."""
    for view in range(len(view_suited)):
        mask, holding = view_suited[view], view_holding[view]
        for board in range(len(suited)):
            live = (suited[board] & mask) == 0
            strength = plain_table[holding, np.uint64(patterns[board])]
            plain[view, board] = live * strength
            real[view, board] = live * max(strength, flush_table[np.uint64(suited[board] | mask)])


@kernel
def _add_wins(
    real: Integers,
    plain: Integers,
    blockers: Integers,
    ways: Integers,
    flush_views: int,
    wins: Integers,
) -> None:
    # A view that cannot be dealt is 0 in both tables, so its terms cancel with no test.
    for first in range(flush_views):
        for second in range(first + 1, len(real)):
            won = lost = np.int16(0)
            for board in range(real.shape[1]):
                a, b = real[first, board], real[second, board]
                plain_a, plain_b = plain[first, board], plain[second, board]
                won = np.int16(won + (a > b) - (plain_a > plain_b))
                lost = np.int16(lost + (a < b) - (plain_a < plain_b))
            weight = ways[blockers[first] + blockers[second]]
            wins[first, second] += weight * won
            wins[second, first] += weight * lost


@kernel
def _assemble(
    base: Integers,
    corrections: Integers,
    holdings: Integers,
    views: Integers,
    bits: Integers,
    dead: int,
    wins: Integers,
    start: int,
) -> None:
    for first in range(start, start + _ROWS):
        for second in range(1326):
            if bits[first] & bits[second] or (bits[first] | bits[second]) & dead:
                continue
            boards = base[holdings[first], holdings[second]]
            for suit in range(4):
                boards += corrections[suit, views[suit, first], views[suit, second]]
            wins[first, second] = boards
