"""Prize equity by the Independent Chip Model of Malmuth and Harville."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from pushfold.amounts import figure
from pushfold.cards import Floats, Integers
from pushfold.notes import Caveat, Note
from pushfold.spot.payoffs.clocks import Race, by_clocks
from pushfold.spot.payoffs.field import Field
from pushfold.spot.payoffs.protocol import Chips
from pushfold.spot.pots import Outcomes

_MOST_LISTED = 9  # prizes that a title or a description spells out

MOST_STACKS = 20
_CELLS = 1 << 16  # sets of seats times cases worked on at once, to stay in the processor's cache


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
        return self.listing(_MOST_LISTED)

    def listing(self, most: int) -> str:
        """The label, which spells out at most so many prizes."""
        if self.field or len(self._prizes) > most:
            return f"ICM {len(self.payouts)} left, {self.places_paid} paid"
        return "ICM " + "/".join(f"{prize:g}" for prize in self._prizes)

    @property
    def description(self) -> str:
        return self.describe(" bb")

    def describe(self, stack_unit: str) -> str:
        prizes = self._prizes
        listed = _listed(prizes)
        places = f"{self.places_paid:,} place{'s' * (self.places_paid > 1)}"
        still = f", {figure(sum(prizes))} still to be won" if any(self.paid_out) else ""
        read = f"Payouts {listed}: {places} paid, {figure(self.prize_pool)} in all{still}."
        return f"{read} {self.field.describe(self.seats, stack_unit)}" if self.field else read

    @property
    def notes(self) -> tuple[Note, ...]:
        return (self.field.note if self.field else Caveat.LAST_TABLE(),)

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
