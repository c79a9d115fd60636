"""Malmuth-Harville by its definition, for a few stacks in many cases at once."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from pushfold.cards import Floats, Integers

MOST_STACKS = 20
_CELLS = 1 << 16  # sets of seats times cases worked on at once, to stay in the processor's cache


def by_recursion(stacks: Floats, prizes: Sequence[float]) -> Floats:
    """[case, seat] equity from [case, seat] stacks, none of them empty."""
    paid = np.trim_zeros(np.array(prizes[: stacks.shape[1]], float), "b")
    step = max(256, _CELLS >> stacks.shape[1])
    return np.vstack([_recurse(stacks[at : at + step], paid) for at in range(0, len(stacks), step)])


def _recurse(stacks: Floats, prizes: Floats) -> Floats:
    """The next place goes to each remaining seat in proportion to its stack.

    The chance that a set of seats fills the top places does not depend on their order, so it is
    summed once for each set.
    """
    by_seat = np.ascontiguousarray(stacks.T)
    chance, equity = np.ones((1, len(stacks))), np.zeros(by_seat.shape)
    for placed, prize in enumerate(prizes):
        outside, members, without = _sets(len(by_seat), placed)
        per_chip = chance / (outside @ by_seat)
        equity += prize * (outside.T @ per_chip)
        if placed + 1 < len(prizes):
            chance = np.einsum("smc,smc->sc", per_chip[without], by_seat[members])
    return np.asarray((equity * by_seat).T)


@lru_cache(maxsize=64)
def _sets(seats: int, size: int) -> tuple[Floats, Integers, Integers]:
    """The sets of seats of this size: [set, seat] 1 for each seat outside it.

    Then for the sets of one more, [set, member] each seat, and the number of the set without it.
    """
    every, bits = np.arange(1 << seats), 1 << np.arange(seats)  # one bit a seat
    sets, larger = (every[np.bitwise_count(every) == count] for count in (size, size + 1))
    members = np.nonzero(larger[:, None] & bits)[1].reshape(-1, size + 1)
    without = np.searchsorted(sets, larger[:, None] - bits[members])
    return (sets[:, None] & bits == 0).astype(float), members, without
