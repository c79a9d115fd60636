"""Prize equity by the Independent Chip Model of Malmuth and Harville."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from pushfold.amounts import figure
from pushfold.cards import Floats
from pushfold.spot.payoffs.chips import Chips
from pushfold.spot.payoffs.clocks import Race, by_clocks
from pushfold.spot.payoffs.field import Field
from pushfold.spot.payoffs.recursion import MOST_STACKS, by_recursion
from pushfold.spot.pots import Outcomes

ICM_NOTE = "ICM takes these seats to be all the players left in the tournament."
_MOST_LISTED = 9  # prizes that a title or a description spells out


@dataclass(frozen=True)
class IcmPayoffs:
    """A seat is worth the prize that it can expect."""

    payouts: tuple[float, ...]  # one for each player left, first place first
    field: Field | None = None  # without one, the seats at the table are all the players left
    paid_out: tuple[float, ...] = ()  # the prizes of the players who have finished
    kind = "prizes"
    simpler = Chips()
    unit = "prize"

    @classmethod
    def of(cls, prizes: Sequence[float], seats: int, field: Field | None = None) -> "IcmPayoffs":
        """From the tournament's whole prize list, which may pay more places than are left."""
        left = seats + (field.players if field else 0)
        unpaid = (0.0,) * (left - len(prizes))
        return cls((*prizes[:left], *unpaid), field, tuple(prizes[left:]))

    @property
    def seats(self) -> int:
        return len(self.payouts) - (self.field.players if self.field else 0)

    @property
    def places_paid(self) -> int:
        return sum(prize > 0 for prize in self.payouts + self.paid_out)

    @property
    def prize_pool(self) -> float:
        return sum(self.payouts + self.paid_out)

    @property
    def label(self) -> str:
        if self.field or len(self._prizes) > _MOST_LISTED:
            return f"ICM {len(self.payouts)} left, {self.places_paid} paid"
        return "ICM " + "/".join(f"{prize:g}" for prize in self._prizes)

    @property
    def description(self) -> str:
        prizes = self._prizes
        listed = _listed(prizes)
        places = f"{self.places_paid:,} place{'s' * (self.places_paid > 1)}"
        still = f", {figure(sum(prizes))} still to be won" if any(self.paid_out) else ""
        read = f"Payouts {listed}: {places} paid, {figure(self.prize_pool)} in all{still}."
        return f"{read} {self.field.describe(self.seats)}" if self.field else read

    @property
    def notes(self) -> tuple[str, ...]:
        return (self.field.note if self.field else ICM_NOTE,)

    @property
    def _prizes(self) -> list[float]:
        return [prize for prize in self.payouts if prize]

    def equities(self, stacks: Floats) -> Floats:
        """[seat] what these stacks are worth, however many they are."""
        if len(stacks) <= MOST_STACKS:
            return np.asarray(self._in_play(stacks[None], stacks)[0])
        others = self.field.shape() if self.field else np.zeros(0)
        others = others * (self.field_chips(stacks) / (others.sum() or 1))
        return by_clocks(np.append(stacks, others), self.payouts)[: len(stacks)]

    def field_chips(self, stacks: Floats) -> float:
        return self.field.chips(stacks) if self.field else 0.0

    def worth(self, outcomes: Outcomes) -> Floats:
        before = outcomes.before
        return np.asarray(self.after_hands(before[None], outcomes.after[None], before)[0])

    def after_hands(self, started: Floats, after: Floats, table: Floats) -> Floats:
        """[hand, outcome, seat] from [hand, seat] stacks, among some of the `table`'s seats."""
        left = len(self.payouts) - self.seats + started.shape[1]
        worth = _last_places(started, after == 0, self.payouts[left - started.shape[1] : left])
        # The work grows fast with the seats still in, so take outcomes in groups by that number.
        still_in = np.count_nonzero(after, axis=2)
        for count in np.flatnonzero(np.bincount(still_in.ravel())):
            cells = (still_in == count)[..., None] & (after != 0)
            worth[cells] = self._in_play(after[cells].reshape(-1, count), table).ravel()
        return worth

    @property
    def point_name(self) -> str:
        return "% of the table's equity" if self.field else "% of the prize pool"

    def point(self, stacks: Floats) -> float:
        return float(self.equities(stacks).sum() if self.field else sum(self.payouts)) / 100

    def _in_play(self, stacks: Floats, before: Floats) -> Floats:
        if not self.field:
            return by_recursion(stacks, self.payouts)
        # Everyone is sure of the last prize, so the race is for what the others add to it.
        return self.payouts[-1] + _race(self).equities(stacks / self.field.chips(before))


def _listed(prizes: Sequence[float]) -> str:
    """As they could be typed, if that is short."""
    items = []
    for prize, run in groupby(prizes):
        places, typed = len(list(run)), figure(prize).replace(",", "")
        items += [f"{places}x{typed}"] if places > 3 else [typed] * places
    if len(items) > _MOST_LISTED:
        return f"from {figure(prizes[0])} down to {figure(prizes[-1])}"
    return ", ".join(items)


@lru_cache(maxsize=16)
def _race(icm: IcmPayoffs) -> Race:
    assert icm.field
    return Race(icm.field.shape(), [prize - icm.payouts[-1] for prize in icm.payouts], icm.seats)


def _last_places(before: Floats, out: NDArray[np.bool_], prizes: Sequence[float]) -> Floats:
    """[hand, outcome, seat] the prize of each seat that is out. `prizes` are the last places'.

    Of seats that go out together, the larger starting stack finishes higher. Equal ones share.
    """
    from_last = np.append(0.0, np.cumsum(prizes[::-1]))
    own, others = before[:, None], before[..., None]
    below, level = ((out @ them.astype("f4")).astype(int) for them in (others < own, others == own))
    shared = from_last[below + level] - from_last[below]
    return np.asarray(out * shared / np.maximum(level, 1))
