"""A usual table of prizes, for a player who knows only the entrants.

Fifteen in a hundred are paid, and the last of them gets 1.8 buy-ins. The rest of the pool is shared
by how far 1 / (place + 3)^2 is above that of the last place. docs/methods.md sets it beside real
tables.
"""

from bisect import bisect_right
from dataclasses import dataclass

import numpy as np

from pushfold.amounts import read_count
from pushfold.errors import InputError
from pushfold.notes import Caveat, Note
from pushfold.spot.payoffs.field import MOST_PLAYERS, Field
from pushfold.spot.payoffs.icm import IcmPayoffs

TYPICAL = "typical"

_PAID, _LEAST_PRIZE = 0.15, 1.8  # of the entrants; and buy-ins
_SIT_AND_GOS = (2, 4, 7, 14, 24)  # from each of these sizes on, one more place is paid
_OF_THE_MEAN = 0.6  # the least prize is no more than this share of the mean one
_OFFSET = 3


@dataclass(frozen=True)
class TypicalPrizes(IcmPayoffs):
    entrants: int = 0
    buy_in: float | None = None  # with none, prizes are in buy-ins

    @property
    def sentence(self) -> str:
        unit = "" if self.buy_in else ", in buy-ins"
        return f"The prizes are typical for {self.entrants:,} entrants{unit}."

    def describe(self, stack_unit: str) -> str:
        return f"{self.sentence} {super().describe(stack_unit)}"

    @property
    def notes(self) -> tuple[Note, ...]:
        return (*super().notes, Caveat.TYPICAL())


def is_typical(payouts: object) -> bool:
    return isinstance(payouts, str) and payouts.strip().lower() == TYPICAL


def read_entrants(typed: int | str) -> int:
    return read_count(typed, "number of entrants", 2, MOST_PLAYERS)


def places_paid(entrants: int) -> int:
    return max(int(_PAID * entrants + 0.5), bisect_right(_SIT_AND_GOS, entrants))


def typical_prizes(entrants: int, buy_in: float | None = None) -> tuple[float, ...]:
    """They add up to the buy-ins, to the cent, or if one is under 1, to a hundredth of that.

    >>> typical_prizes(9, 10)
    (44.63, 27.37, 18.0)
    """
    paid, pool = places_paid(entrants), entrants * (buy_in or 1.0)
    least = min(_LEAST_PRIZE / entrants, _OF_THE_MEAN / paid) * pool
    weights = 1 / (np.arange(1, paid + 1) + _OFFSET) ** 2
    weights -= weights[-1] * (paid > 1)
    digits = 2 if (buy_in or 1) >= 1 else 4
    # Rounded down, so that first prize gets what is over and the order holds.
    rest = np.floor(
        (least + (pool - paid * least) * weights / weights.sum())[1:] * 10**digits + 1e-6
    )
    rest /= 10**digits
    return round(pool - float(rest.sum()), digits), *rest.tolist()


def typical_icm(
    entrants: int, buy_in: float | None, seats: int, field: Field | None
) -> TypicalPrizes:
    if (left := seats + (field.players if field else 0)) > entrants:
        raise InputError(
            f"{left:,} players are left, which is more than the {entrants:,} entrants."
        )
    icm = IcmPayoffs.of(typical_prizes(entrants, buy_in), seats, field)
    return TypicalPrizes(icm.payouts, field, icm.paid_out, entrants, buy_in)
