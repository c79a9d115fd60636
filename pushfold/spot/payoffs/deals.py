"""Deals: the last players share out the prizes, and may keep some of first prize to play for."""

from dataclasses import dataclass, replace

import numpy as np

from pushfold.amounts import figure
from pushfold.cards import Floats
from pushfold.errors import InputError
from pushfold.spot.payoffs.icm import IcmPayoffs


@dataclass(frozen=True)
class Deal:
    """Each seat's money, to the cent. Both ways add up to the prizes that are left, less `keep`."""

    icm: tuple[float, ...]
    chips: tuple[float, ...]  # the lowest prize, and its share of the rest by its stack
    keep: float  # for the winner, on top


def deal(prizes: IcmPayoffs, stacks: Floats, keep: float = 0.0) -> Deal:
    """
    >>> deal(IcmPayoffs((50, 30, 20)), np.array([5000, 3000, 2000]), keep=10)
    Deal(icm=(33.39, 29.75, 26.86), chips=(35.0, 29.0, 26.0), keep=10)
    """
    if prizes.field:
        raise InputError(
            "A deal is between all the players who are left. List them all in --stacks, and leave "
            "out the other tables."
        )
    first, *rest = prizes.payouts
    if keep > first - rest[0] + 1e-9:
        raise InputError(
            f"Keeping {figure(keep)} to play for would leave first prize under second, and could "
            f"pay a player less than the {figure(rest[-1])} that all are sure of. Keep at most "
            f"{figure(first - rest[0])}."
        )
    shared = replace(prizes, payouts=(first - keep, *rest))
    by_chips = rest[-1] + (sum(shared.payouts) - len(stacks) * rest[-1]) * stacks / stacks.sum()
    return Deal(_to_the_cent(shared.equities(stacks)), _to_the_cent(by_chips), keep)


def _to_the_cent(amounts: Floats) -> tuple[float, ...]:
    """The odd cents go to those who lost most by rounding down."""
    exact = (100 * amounts).round(6)
    cents = np.floor(exact)
    cents[np.argsort(cents - exact, kind="stable")[: round(exact.sum() - cents.sum())]] += 1
    return tuple((cents / 100).tolist())
