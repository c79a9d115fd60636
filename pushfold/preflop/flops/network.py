"""Small neural networks for what the library of heads-up pots cannot say.

One gives the edges in a pot of three or more, side pots included. The other corrects the library,
which is least sure under prizes and with narrow ranges. From a description of one seat's pot, a
network gives the weights of a few *terms*, each of which has a number for every hand. It also says
how far out it is likely to be. `scripts/make_flop_networks.py` trains both on our own solves.
"""

from dataclasses import dataclass, fields
from functools import cache
from importlib.resources import files

import numpy as np

from pushfold.cards import Floats

FILE = "networks.npz"
KINDS = ("heads-up", "multiway")


@dataclass(frozen=True)
class Network:
    """The mean of a few members, each with two hidden layers. A layer's last row is its bias."""

    bounds: Floats  # [(least, most), input] of what it was trained on
    first: Floats  # [member, input, unit]
    second: Floats
    third: Floats  # [member, unit, term]
    doubt: Floats  # weights of the inputs and their squares, for the log of the error

    def scaled(self, inputs: Floats) -> Floats:
        """From -1 to 1. A pot past those that were solved is taken to be like the furthest."""
        least, most = self.bounds
        scaled = (2 * inputs - least - most) / np.maximum(most - least, 1e-6)
        return np.asarray(scaled.clip(-1, 1), np.float32)

    def weights(self, inputs: Floats) -> Floats:
        """[seat, term]"""
        hidden = np.tanh(through(self.first, self.scaled(inputs)))
        return np.asarray(through(self.third, np.tanh(through(self.second, hidden))).mean(axis=0))

    def errors(self, inputs: Floats) -> Floats:
        """[seat] the likely root mean square over its hands, in pots."""
        return np.asarray(np.exp(doubt_terms(self.scaled(inputs)) @ self.doubt))


def through(layer: Floats, inputs: Floats) -> Floats:
    return np.asarray(inputs @ layer[..., :-1, :] + layer[..., -1:, :])


def doubt_terms(scaled: Floats) -> Floats:
    return np.column_stack((np.ones(len(scaled)), scaled, scaled**2))


@cache
def shipped_networks() -> dict[str, Network]:
    with (files(__package__) / FILE).open("rb") as file, np.load(file) as stored:
        return {
            kind: Network(*(stored[f"{kind} {part.name}"] for part in fields(Network)))
            for kind in KINDS
        }
