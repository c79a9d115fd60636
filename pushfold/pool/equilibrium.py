"""How often the equilibrium takes each way of playing, at turns like a pool's.

Calls of an all-in are those of all-in or fold, at the table's real stacks and prizes. The rest are
looked up in our solutions of the whole round, at equal stacks in chips, which
`scripts/make_equilibrium_shares.py` makes.
"""

from functools import cache
from importlib.resources import files

import numpy as np

from pushfold.cards import Floats, Integers
from pushfold.pool.turns import Facing, Turns, Way

FILE = "equilibrium.npz"
STACKS = (3.0, 5.0, 8.0, 11.0, 15.0, 21.0, 30.0)
ANTES = (0.0, 1.0)  # in all
SEATS = 9  # the first of ten is taken to be like the next
# By facing, seat, the first seat in, antes, stack and way. Heads-up has two seats of its own.
SHAPE = (len(Facing), SEATS + 2, SEATS, len(ANTES), len(STACKS), len(Way))


def keys(turns: Turns) -> tuple[Integers, Integers, Integers]:
    behind, opener_behind = np.minimum((turns.behind, turns.opener_behind), SEATS - 1)
    return turns.facing, behind + SEATS * turns.is_heads_up, opener_behind


def equilibrium_shares(turns: Turns) -> Floats:
    """[turn, way]"""
    shares = np.zeros((len(turns), len(Way)))
    for ante, by_ante in enumerate(_weights(turns.antes, ANTES)):
        for stack, by_stack in enumerate(_weights(turns.stacks, STACKS)):
            shares += (by_ante * by_stack)[:, None] * _table()[*keys(turns), ante, stack]
    is_cold = turns.facing == Facing.ALL_IN
    shares[is_cold, Way.OUT], shares[is_cold, Way.CALL] = (
        1 - turns.widths[is_cold],
        turns.widths[is_cold],
    )
    # A way that the turn lacks goes to the all-in.
    shares[:, Way.ALL_IN] += (shares * ~turns.allowed).sum(axis=1)
    shares = shares * turns.allowed + 1e-9 * turns.allowed
    return np.asarray(shares / shares.sum(axis=1, keepdims=True))


def _weights(values: Floats, points: tuple[float, ...]) -> list[Floats]:
    """[point, turn] for reading between them in a straight line."""
    return [np.interp(values, points, own) for own in np.eye(len(points))]


@cache
def _table() -> Floats:
    with (files(__package__) / FILE).open("rb") as file, np.load(file) as stored:
        return np.asarray(stored["thousandths"] / 1000)
