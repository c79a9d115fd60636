"""What many charts have in common is put in the page once, and they give it by number."""

import json
from collections.abc import Sequence
from typing import Any

from pushfold.spot.positions import as_key, seat_in_words


class Shared:
    def __init__(self) -> None:
        self._lists: dict[str, dict[str, int]] = {}
        self._games: set[str] = set()

    def number(self, kind: str, value: Any) -> int:
        """Its place in the list `kind`."""
        numbers = self._lists.setdefault(kind, {})
        return numbers.setdefault(json.dumps(value), len(numbers))

    def game(self, name: str) -> str:
        """The name, numbered if a set in another folder has taken it."""
        free, repeat = name, 1
        while free in self._games:
            free = f"{name} ({(repeat := repeat + 1)})"
        self._games.add(free)
        return free

    def lists(self) -> dict[str, list[Any]]:
        return {kind: list(map(json.loads, texts)) for kind, texts in self._lists.items()}


def seat_names(positions: tuple[str, ...]) -> dict[str, Sequence[str]]:
    return {
        "positions": positions,
        "keys": list(map(as_key, positions)),
        "seatsInWords": [seat_in_words(positions, seat) for seat in range(len(positions))],
    }
