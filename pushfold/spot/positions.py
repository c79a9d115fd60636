"""The names of the seats.

People read `UTG+1`. JSON, CSVs, file names and addresses hold its *key*, `UTG1`.
"""

import re
from functools import cache
from typing import TypeVar

from pushfold.errors import InputError, quote, unknown

MOST_SEATS = 10  # kernels are sized by it, and Numba's cache would not notice a change
_LATE = ("LJ", "HJ", "CO", "BTN", "SB", "BB")
_ORDINALS = (
    *("first", "second", "third", "fourth", "fifth"),
    *("sixth", "seventh", "eighth", "ninth", "tenth"),
)
_Item = TypeVar("_Item")


def moved(by_seat: tuple[_Item, ...], hands: int) -> tuple[_Item, ...]:
    """After each hand, the first to act is the last."""
    return by_seat[hands:] + by_seat[:hands]


@cache
def positions_at(
    seats: int, has_small_blind: bool = True, straddled: bool = False
) -> tuple[str, ...]:
    """In order of action. Late seats are named back from the big blind, and early ones from UTG.

    >>> positions_at(8)
    ('UTG', 'UTG+1', 'LJ', 'HJ', 'CO', 'BTN', 'SB', 'BB')
    >>> positions_at(4, straddled=True)
    ('BTN', 'SB', 'BB', 'CO')
    """
    late = [position for position in _LATE if has_small_blind or position != "SB"][-seats:]
    early = [f"UTG+{after}" if after else "UTG" for after in range(seats - len(late))]
    return moved((*early, *late), straddled)


def as_key(text: str) -> str:
    """
    >>> as_key("BB:UTG+1"), spelled("BB:UTG1")
    ('BB:UTG1', 'BB:UTG+1')
    """
    return text.replace("UTG+", "UTG")


def spelled(key: str) -> str:
    return re.sub(r"UTG(?=\d)", "UTG+", key)


def seat_in_words(positions: tuple[str, ...], seat: int) -> str:
    """A seat's name with its place, which means the same however a player names seats.

    >>> seat_in_words(positions_at(8), 0), seat_in_words(positions_at(2), 1)
    ('UTG, first to act of 8', 'BB, last to act of 2')
    """
    return f"{positions[seat]}, {place_in_words(len(positions), seat)}"


def place_in_words(seats: int, seat: int) -> str:
    return f"{'last' if seat == seats - 1 else _ORDINALS[seat]} to act of {seats}"


def seat_named(positions: tuple[str, ...], name: str) -> int:
    """In either spelling. The seat after the big blind answers to UTG at any table."""
    key = re.sub(r"[\s+]", "", name).upper()
    first = (positions.index("BB") + 1) % len(positions)
    seats = {"UTG": first, "BTN": 0} | {as_key(own): seat for seat, own in enumerate(positions)}
    seats["BU"] = seats["BTN"]  # heads-up, the button is the small blind
    if key in seats:
        return seats[key]
    if key == "SB":
        raise InputError(f"There is no seat {quote(name)} when the small blind is dead.")
    if (counted := re.fullmatch(r"UTG([1-9])", key)) and int(counted[1]) < len(positions):
        seat = (first + int(counted[1])) % len(positions)
        raise InputError(
            f"A table of {len(positions)} has no seat {quote(name)}. "
            f"For the {_ORDINALS[seat]} to act, write {positions[seat]}."
        )
    raise unknown(f"seat at a table of {len(positions)}:", name, positions)
