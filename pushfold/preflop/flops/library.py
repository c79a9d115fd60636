"""The solved flops that ship with the package, blended to suit any two ranges.

`scripts/make_flop_library.py` solves 2,160 heads-up pots, and keeps what every hand
wins from every other in each. Those tables are much alike, so they are stored as a few *components*
over a few *hand patterns*. A new pot's share of each component is a weighted sum over the solved
pots, by how like it they are: Gaussian process regression. So the play follows the ranges, and the
noise of any one solve is averaged away.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from pushfold.cards import HAND_CHANCE, Floats, Integers

FILE = "library.npz"
HALVED = ("edges", "sizes")  # stored as float16
# After the edge, the library has the chances that the first seat loses or wins these shares of the
# stack behind. Other amounts are spread over these and the checked pot, keeping their moments.
SIZES = (-1.0, -0.5, 0.5, 1.0)
DEEPEST = 25.0  # pots behind: a deeper one is taken to play like this
RISKS = (-0.7, 1.5)  # the least and the most that were solved


class Pots(NamedTuple):
    """Heads-up pots. The first seat is out of position."""

    sprs: Floats  # the stack-to-pot ratio
    risks: Floats  # [pot, seat] the log of what losing the stack costs over what doubling it wins
    ranges: Floats  # [pot, seat, hand]


@dataclass(frozen=True)
class Library:
    sprs: Floats
    risks: Floats
    ranges: Integers  # in 255ths
    traits: Floats  # [hand, trait] how it hits flops. A range has the mean of its hands' traits.
    reaches: Floats  # for each of `describe`'s columns, the distance over which pots are alike
    weights: Floats  # [solved pot, component]
    edges: Floats  # [component, pattern, pattern]; the first is the mean
    sizes: Floats  # [component, size, pattern, pattern] over fewer patterns, as they count for less
    patterns: Floats  # [hand, pattern]

    def shares(self, pots: Pots) -> Floats:
        """[pot, component]"""
        shares = likeness(describe(pots, self.traits) / self.reaches, self._solved) @ self.weights
        return np.column_stack((np.ones(len(shares)), shares)).astype(np.float32)

    def amounts(self, pots: Pots, hands: Floats, with_sizes: bool) -> Floats:
        """[pot, seat, (edge, *SIZES), pattern] the first seat's, against the other's `hands`.

        Those are [pot, seat, hand] chances. The amounts are times that range's card removal.
        """
        shares, mixes = self.shares(pots), (hands @ self.patterns).astype(np.float32)
        amounts = np.zeros(
            (len(shares), 2, 1 + len(SIZES) * with_sizes, mixes.shape[2]), np.float32
        )
        parts = [(slice(1), self.edges[:, None]), (slice(1, None), self.sizes)]
        for rows, components in parts[: 1 + with_sizes]:
            tables, kept = np.tensordot(shares, components, 1), slice(components.shape[-1])
            amounts[:, 0, rows, kept] = (tables @ mixes[:, None, 1, kept, None])[..., 0]
            amounts[:, 1, rows, kept] = (mixes[:, None, None, 0, kept] @ tables)[:, :, 0]
        amounts[:, :, 0] *= edge_scale(pots.sprs)[:, None, None]
        return amounts

    @cached_property
    def _solved(self) -> Floats:
        return describe(Pots(self.sprs, self.risks, self.ranges / 255), self.traits) / self.reaches


@cache
def shipped_library() -> Library:
    with (files(__package__) / FILE).open("rb") as file, np.load(file) as stored:
        arrays = dict(stored)
    return Library(**arrays | {name: arrays[name].astype(np.float32) for name in HALVED})


def edge_scale(sprs: Floats) -> Floats:
    """Edges are stored over this, so that they go to nothing with the stack."""
    return np.asarray(sprs / (1 + sprs))


def describe(pots: Pots, traits: Floats) -> Floats:
    """[pot, column] the depth, each seat's risk, and each seat's traits."""
    hands = pots.ranges * HAND_CHANCE
    means = (hands @ traits) / hands.sum(axis=2, keepdims=True)
    depths = np.log(0.5 + np.minimum(pots.sprs, DEEPEST))
    return np.column_stack((depths, pots.risks.clip(*RISKS), means[:, 0], means[:, 1]))


def likeness(first: Floats, second: Floats) -> Floats:
    """[first, second] a Matern kernel, which is smooth but follows a sharp turn."""
    squares = (first**2).sum(axis=1)[:, None] + (second**2).sum(axis=1) - 2 * first @ second.T
    apart = np.sqrt(3 * np.maximum(squares, 0))
    return np.asarray((1 + apart) * np.exp(-apart))
