"""A spot: all that is known when the first decision of a hand comes up."""

from dataclasses import dataclass, field

import numpy as np

from pushfold.cards import Floats
from pushfold.spot.payoffs.protocol import Chips, Payoffs
from pushfold.spot.table import Table


@dataclass(frozen=True)
class Opening:
    """A raise or a limp, after the seats before it have folded."""

    seat: int
    bet: float  # what it raised to, its blind included
    weights: tuple[float, ...]  # how often each of the 169 hands opens
    price: float = 1.0  # of a limp

    @property
    def is_limp(self) -> bool:
        return self.bet == self.price


@dataclass(frozen=True)
class Spot:
    table: Table
    payoffs: Payoffs = field(default_factory=Chips)
    opening: Opening | None = None

    @property
    def stacks(self) -> Floats:
        return np.array(self.table.stacks, float)
