"""The flop model that ships with the package: a neural network that learnt from our own solves.

From a description of one seat's pot, it gives the weights of a few *terms*, each of which has a
number for every hand. Their sum is the seat's edges. It is the mean of a few members that learnt
apart, and how far they differ says how far out it is likely to be.

`scripts/make_flop_model.py` makes it.
"""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from pushfold.cards import Floats

FILE = "network.npz"
LAYERS = ("first", "second", "third", "last")


@dataclass(frozen=True)
class Network:
    traits: Floats  # [hand, trait] how it hits flops. A range has the mean of its hands' traits.
    patterns: Floats  # [term, hand] the terms that do not depend on the ranges
    scales: Floats  # [(least, most, mean, deviation), input] of what it was trained on
    layers: list[Floats]  # each [member, input, unit], with the bias as its last row
    doubt: Floats  # its error on pots that it never saw, over its members' deviation

    def scaled(self, inputs: Floats) -> Floats:
        """A pot past those that were solved is taken to be like the furthest."""
        least, most, mean, deviation = self.scales
        return np.asarray((inputs.clip(least, most) - mean) / deviation, np.float32)

    def outputs(self, inputs: Floats) -> Floats:
        """[member, row, output]"""
        hidden = self.scaled(inputs)
        for layer in self.layers[:-1]:
            hidden = through(layer, hidden)
            hidden *= gate(hidden)
        return through(self.layers[-1], hidden)


def through(layer: Floats, inputs: Floats) -> Floats:
    sums: Floats = inputs @ layer[..., :-1, :]
    sums += layer[..., -1:, :]
    return sums


def gate(sums: Floats) -> Floats:
    """From 0 to 2. A unit passes on its sum times this: a sigmoid-weighted linear unit."""
    return np.asarray(1 + np.tanh(sums))


@cache
def shipped_network() -> Network:
    with (files(__package__) / FILE).open("rb") as file, np.load(file) as stored:
        arrays = {name: array.astype(np.float32) for name, array in stored.items()}
    return Network(layers=[arrays.pop(name) for name in LAYERS], **arrays)
