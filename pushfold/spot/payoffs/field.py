"""The players at the other tables: listed, or spread from the lobby's two numbers."""

import math
from dataclasses import dataclass
from functools import lru_cache
from statistics import NormalDist

import numpy as np

from pushfold.amounts import figure
from pushfold.cards import Floats
from pushfold.errors import InputError
from pushfold.notes import Caveat

MOST_PLAYERS = 50_000
SPREAD = 0.7  # the standard deviation of a stack's logarithm in published chip counts


@dataclass(frozen=True)
class ListedField:
    stacks: tuple[float, ...]
    note = Caveat.LISTED_FIELD()

    @property
    def players(self) -> int:
        return len(self.stacks)

    def chips(self, table: Floats) -> float:
        return sum(self.stacks)

    def shape(self) -> Floats:
        """The stacks, in any unit."""
        return np.array(self.stacks)

    def describe(self, seats: int, unit: str = " bb") -> str:
        return f"{self.players + seats:,} players left, {self.players:,} at other tables."


@dataclass(frozen=True)
class SpreadField:
    players: int  # at the other tables
    average: float  # of all the players left, this table's too
    note = Caveat.SPREAD_FIELD()

    def chips(self, table: Floats) -> float:
        self.check(table.sum(), len(table))
        return (self.players + len(table)) * self.average - float(table.sum())

    def check(self, held: float, seats: int, big_blind: float = 1.0) -> None:
        """Refuse a table that holds all the chips. The message counts `big_blind` to the blind."""
        left = self.players + seats
        if left * self.average - held <= 1e-9 * held:
            average = self.average * big_blind
            raise InputError(
                f"{left:,} players with an average of {figure(average)} hold "
                f"{figure(left * average)}, and this table alone has {figure(held * big_blind)}, "
                "which leaves the field no chips. Give the average in the unit of the stacks."
            )

    def shape(self) -> Floats:
        return _spread(self.players)

    def describe(self, seats: int, unit: str = " bb") -> str:
        return f"{self.players + seats:,} players left, average stack {figure(self.average)}{unit}."


Field = ListedField | SpreadField


@lru_cache(maxsize=8)
def _spread(players: int) -> Floats:
    """Log-normal stacks, at evenly spaced quantiles so that nothing is random."""
    quantile = NormalDist(0, SPREAD).inv_cdf
    return np.array([math.exp(quantile((rank + 0.5) / players)) for rank in range(players)])
