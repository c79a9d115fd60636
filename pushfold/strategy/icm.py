"""Prize equity by the Independent Chip Model of Malmuth and Harville."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from pushfold.amounts import Amounts, read_amount, split_list
from pushfold.cards import Floats
from pushfold.errors import InputError, quote, warn

MOST_STACKS = 20
ICM_NOTE = "ICM takes these seats to be all the players left in the tournament."


def read_payouts(payouts: Amounts, seats: int) -> tuple[float, ...]:
    """One prize for each seat, first place first."""
    items = split_list(payouts, "payouts")
    prizes = [read_amount(str(item).removesuffix("%"), "payout", zero=True) for item in items]
    written = quote(",".join(map(str, items)))
    if any(better < worse for better, worse in pairwise(prizes)):
        raise InputError(
            f"The payouts {written} rise. List them from first place down, "
            "without thousands commas."
        )
    if not any(prizes):
        raise InputError(f"The payouts {written} hold no prize. Write them like 50,30,20.")
    if len(prizes) > seats:
        warn(
            f"There are {len(prizes)} prizes for {seats} seats, so only the first {seats} count. "
            "A bubble across several tables is not modelled."
        )
    return tuple((prizes + [0.0] * seats)[:seats])


def icm(stacks: Floats, payouts: Sequence[float]) -> Floats:
    """[case, seat] equity from [case, seat] stacks. A seat with no chips gets nothing here.

    The next place goes to each remaining seat in proportion to its stack. The chance that a set of
    seats fills the top places does not depend on their order, so it is summed once for each set.
    """
    cases, seats = stacks.shape
    sets = np.arange(1 << seats)  # one bit a seat
    chips_outside = np.zeros((1, cases))
    for seat in range(seats):
        chips_outside = np.concatenate((chips_outside + stacks[:, seat], chips_outside))
    chance = np.zeros_like(chips_outside)
    chance[0] = 1
    equity = np.zeros((cases, seats))
    for place, prize in enumerate(np.trim_zeros(np.array(payouts), "b")):
        placed = sets[np.bitwise_count(sets) == place]
        per_chip = chance[placed] / np.maximum(chips_outside[placed], np.finfo(float).tiny)
        for seat in range(seats):
            waiting = placed >> seat & 1 == 0
            takes_place = per_chip[waiting] * stacks[:, seat]
            chance[placed[waiting] | 1 << seat] += takes_place
            equity[:, seat] += prize * takes_place.sum(axis=0)
    return equity


def prizes_after_hand(before: Sequence[float], after: Floats, payouts: Sequence[float]) -> Floats:
    """Like `icm`, and seats that are out take the last places, by their stacks before the hand."""
    distinct, case_of = np.unique(after, axis=0, return_inverse=True)
    equity = icm(distinct, payouts)
    for case, stacks in zip(equity, distinct, strict=True):
        out = np.flatnonzero(stacks == 0).tolist()
        for seat in out:
            ahead = len(before) - sum(before[other] <= before[seat] for other in out)
            level = sum(before[other] == before[seat] for other in out)
            case[seat] = sum(payouts[ahead : ahead + level]) / level
    return equity[case_of.ravel()]
