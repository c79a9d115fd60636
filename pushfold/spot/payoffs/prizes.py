"""A prize list put together from runs of places, whatever it was read from."""

import re

from pushfold.amounts import Amount, figure, is_money, read_amount
from pushfold.errors import InputError, quote
from pushfold.spot.payoffs.field import MOST_PLAYERS

# `3`, `3rd`, `3e`, `#3`, `10-12`, `10th - 12th`, `1,001 to 1,200`
_ENDING = r" ?(?:st|nd|rd|th)\b\.?|(?:er|re|[eè]me|e)\b|\.?[º°]|\.0*(?!\d)"
_PLACE = rf"#?(\d{{1,2}},\d{{3}}(?!\d)|\d{{1,9}})(?:{_ENDING})?"
PLACES = re.compile(rf"{_PLACE}(?: ?(?:[-~\u2010-\u2015\u2212]|to|à) ?{_PLACE})?", re.I | re.A)


def read_places(found: re.Match[str]) -> tuple[int, int]:
    """The first and last place in a match of `PLACES`."""
    first, last = (int(place.replace(",", "")) for place in (found[1], found[2] or found[1]))
    if not 1 <= first <= last:
        raise InputError(f"{quote(found[0])} is not a run of places. Write it like 10-12.")
    return first, last


class PrizeList(list[float]):
    """Takes the places in order, and refuses a gap, an overlap or a rise as it comes."""

    in_percent: bool | None = None  # None while all are bare numbers
    is_ranked = True  # if not, they may rise

    @property
    def next_place(self) -> int:
        return len(self) + 1

    def add(self, first: int, last: int, written: Amount) -> None:
        if last > MOST_PLAYERS:
            raise InputError(f"Place {last:,} is past the limit of {MOST_PLAYERS:,} players.")
        if first < self.next_place:
            raise InputError(f"Place {first} has a prize already, so the places overlap.")
        if first > self.next_place:
            missing = f"places {self.next_place} to {first - 1}"
            if first == self.next_place + 1:
                missing = f"place {self.next_place}"
            raise InputError(f"There is a gap: no prize is given for {missing}. Add it.")
        prize = self._read(written)
        if self.is_ranked and self and prize > self[-1]:
            raise InputError(
                f"The prizes rise: place {first} gets {figure(prize)}, and place {first - 1} only "
                f"{figure(self[-1])}. List them from first place down."
            )
        self.extend([prize] * (last - first + 1))

    def _read(self, written: Amount) -> float:
        percent = isinstance(written, str) and written.rstrip().endswith("%")
        if isinstance(written, str):
            written = written.rstrip().removesuffix("%")
            if written.lower().endswith("bb"):
                raise InputError(f"The prize {quote(written)} is in big blinds. Give it in money.")
        prize = read_amount(written, "prize", zero=True)
        # A bare number goes with either, as in 50,30,20%.
        if percent or is_money(written):
            if self.in_percent not in (None, percent):
                raise InputError("The prizes mix percentages and money. Give them all one way.")
            self.in_percent = percent
        return prize
