"""Lemke's method: the exact equilibrium of a game whose gains are linear in the frequencies.

This is a linear complementarity problem with bounds. Wanted: frequencies x in [0, 1] at which each
gain w = q + M x is >= 0 where x = 1, <= 0 where x = 0, and 0 in between.

Begin by paying every hand a bonus for its starting action, z0 times a *covering vector*, with z0
large enough to make that an equilibrium. Then lower z0, and follow the equilibrium as it moves. It
moves in straight lines, driven by one *non-basic* variable while the *basic* ones follow. The ratio
test finds the first of those to meet a bound: a hand becomes indifferent, or stops mixing. That
variable leaves the basis in a pivot, and its complement drives next. The path ends when z0 is 0.

See Lemke, Management Science 11 (1965), and for bounds, Cottle, Pang and Stone, The Linear
Complementarity Problem (1992), chapter 4.
"""

from typing import NamedTuple

import numpy as np

from pushfold.cards import Floats, Integers
from pushfold.equity.kernels import kernel

_PIVOTS_PER_HAND = 2  # most paths take under one; a damped step is quicker than a winding path
_PIVOTS_PER_CALL = 200  # between chances to notice Ctrl-C
_SOLVED, _RAY = -1, -2  # how a path ends: at an equilibrium, or on a ray that meets no bound


class _Tableau(NamedTuple):
    """Most variables never drive. So pivots are kept, and a row has them when it is needed."""

    rows: Floats  # [non-basic variable, basic variable] how the second moves with the first
    applied: Integers  # [row] how many of the pivots it has had, and at the end, their number
    pivot_rows: Floats  # [pivot, basic variable]
    columns: Integers  # [pivot]


def linear_equilibrium(
    frequencies: Floats, gains: Floats, jacobian: Floats, bonus: Floats
) -> Floats | None:
    """`gains` hold at `frequencies`, and `jacobian[j, i]` is how gain i moves with frequency j.

    `bonus` is each hand's share of the bonus, above 0. None means that the path was lost.
    """
    size = len(gains)
    start = frequencies.round()
    gains = gains + (start - frequencies) @ jacobian
    toward_start = (2 * start - 1) * bonus
    needed = -gains / toward_start
    if not size or needed.max() <= 0:
        return start
    # Variables: 0..size are frequencies, size..2 size are gains, and the last is the bonus.
    bonus_level = 2 * needed.max()
    values = np.concatenate((start, gains + bonus_level * toward_start, [bonus_level]))
    calls = 1 + _PIVOTS_PER_HAND * size // _PIVOTS_PER_CALL
    tableau = _Tableau(
        np.vstack((jacobian, toward_start)),
        np.zeros(size + 2, int),
        np.empty((calls * _PIVOTS_PER_CALL, size)),
        np.empty(calls * _PIVOTS_PER_CALL, int),
    )
    basic = np.arange(size, 2 * size)
    row_of = np.concatenate((np.arange(size), np.full(size, -1), [size]))
    side = 2 * start - 1
    driver = 2 * size
    for _ in range(calls):
        driver = _follow(tableau, values, basic, row_of, side, driver)
        if driver < 0:
            break
    return values[:size].clip(0, 1) if driver == _SOLVED else None


@kernel
def _follow(
    tableau: _Tableau,
    values: Floats,
    basic: Integers,
    row_of: Integers,
    side: Floats,
    driver: int,
) -> int:
    """Follow the path. Returns the next variable to move, or `_SOLVED`, or `_RAY`.

    `side` is 1 for a hand that is all-in and -1 for one that folds, or was so last.
    """
    size = len(side)
    for _ in range(_PIVOTS_PER_CALL):
        row = row_of[driver]
        _catch_up(tableau, row)
        rates = tableau.rows[row]
        if driver < size:
            direction, step = -side[driver], 1.0
        elif driver < 2 * size:
            direction, step = side[driver - size], np.inf
        else:
            direction, step = -1.0, values[driver]
        blocker = -1  # the column of the first variable to meet a bound, or -1 for the driver
        for column in range(size):
            variable, rate = basic[column], direction * rates[column]
            if variable < size:
                room = 1 - values[variable] if rate > 0 else values[variable]
            elif rate * (side[variable - size] if variable < 2 * size else 1.0) < 0:
                room = abs(values[variable])
            else:
                continue
            if rate != 0 and room < step * abs(rate):
                step, blocker = max(room, 0.0) / abs(rate), column
        if not step < np.inf:
            return _RAY
        for column in range(size):
            values[basic[column]] += step * direction * rates[column]
        values[driver] += step * direction
        stopped = driver if blocker < 0 else basic[blocker]
        if stopped == 2 * size:
            return _SOLVED
        values[stopped] = np.rint(values[stopped]) if stopped < size else 0.0
        if stopped < size:
            side[stopped] = 2 * values[stopped] - 1
        if blocker >= 0:
            _pivot(tableau, row, blocker)
            basic[blocker], row_of[stopped] = driver, row
        # A frequency at its bound frees the hand's gain, and a gain at zero frees its frequency.
        driver = (stopped + size) % (2 * size)
    return driver


@kernel
def _pivot(tableau: _Tableau, row: int, column: int) -> None:
    rates, pivots = tableau.rows[row], tableau.applied[-1]
    pivot, kept = rates[column], tableau.pivot_rows[pivots]
    rates[column] = 1
    for place in range(len(rates)):
        rates[place] = kept[place] = rates[place] / pivot
    tableau.columns[pivots] = column
    tableau.applied[row] = tableau.applied[-1] = pivots + 1


@kernel
def _catch_up(tableau: _Tableau, row: int) -> None:
    rows, applied, pivot_rows, columns = tableau
    rates = rows[row]
    for pivot in range(applied[row], applied[-1]):
        factor, rates[columns[pivot]] = rates[columns[pivot]], 0
        for place in range(len(rates) if factor else 0):
            rates[place] -= factor * pivot_rows[pivot, place]
    applied[row] = applied[-1]
