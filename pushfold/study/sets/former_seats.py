"""The seats' names in set files of version 1, results of versions 1 and 2, and old addresses.

There, every seat was named back from the big blind. So eight seats began with UTG1, and seven with
UTG2. Each name is moved to today's for the same chair.
"""

import re
from typing import Any

from pushfold.spot.positions import as_key, positions_at

_EARLY = re.compile(r"(?i)\bUTG ?\+? ?(\d)\b")
_FULLEST = 9  # seats


def former_positions(positions: tuple[str, ...]) -> tuple[str, ...]:
    """
    >>> former_positions(positions_at(8))[:3]
    ('UTG1', 'UTG2', 'LJ')
    """
    if len(positions) >= _FULLEST or positions[-1] != "BB":  # there was no straddle
        return tuple(map(as_key, positions))
    names = [as_key(seat) for seat in positions_at(_FULLEST) if seat != "SB" or seat in positions]
    return tuple(names[-len(positions) :])


def todays_words(text: str, positions: tuple[str, ...]) -> str:
    """Text that names seats and nothing else that a user chose."""
    today = dict(zip(former_positions(positions), positions, strict=True))
    return _EARLY.sub(lambda name: today.get(f"UTG{name[1]}", name[0]), text)


def former_words(text: str, positions: tuple[str, ...]) -> str:
    former = dict(zip(positions, former_positions(positions), strict=True))
    return re.sub(r"\bUTG(?:\+\d)?", lambda name: former.get(name[0], name[0]), text)


def with_todays_seats(table: dict[str, Any], positions: tuple[str, ...]) -> dict[str, Any]:
    """A section of a set file, for a table with these `positions`."""

    def moved(value: Any) -> Any:
        if isinstance(value, str) and not value.startswith("@"):
            seats, equals, hands = value.partition("=")
            return todays_words(seats, positions) + equals + hands
        if isinstance(value, dict):  # padded, since UTG and UTG1 could be two keys for one seat
            return {moved(seats).ljust(len(seats)): hands for seats, hands in value.items()}
        return list(map(moved, value)) if isinstance(value, list) else value

    keys = table.keys() & {"seat", "seats", "open", "limp", "lock", "locks"}
    return table | {key: moved(table[key]) for key in keys}
