"""Payout structures as HoldemResources Calculator saves them, alone or in a hand's settings."""

import json
from typing import Any

from pushfold.amounts import read_count
from pushfold.errors import InputError, located, quote, unknown
from pushfold.spot.payoffs.field import MOST_PLAYERS
from pushfold.spot.payoffs.prizes import PrizeList


def read_structure(text: str, name: str | None) -> tuple[PrizeList, str, object]:
    """The prizes, the kind of bounty and its progressive factor.

    A place that is left out pays as the one before it.
    """
    structure = _choose(_structures(_parse(text)), name)
    listed = sorted(
        (
            (read_count(key, "place", 1, MOST_PLAYERS), prize)
            for key, prize in structure["prizes"].items()
        ),
        key=lambda pair: pair[0],
    )
    prizes = PrizeList()
    for index, (place, prize) in enumerate(listed):
        following = listed[index + 1][0] if index + 1 < len(listed) else place + 1
        with located(f"place {place}"):
            prizes.add(place, max(place, following - 1), prize)
    kind = str(structure.get("bountyType") or "").upper()
    return prizes, "" if kind == "NONE" else kind, structure.get("progressiveFactor", 0.5)


def _parse(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise InputError(f"line {error.lineno}: This is not JSON. {error.msg}.") from None
    except InputError:
        raise
    except (RecursionError, ValueError):
        raise InputError("This JSON is nested too deep, or holds too long a number.") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    read: dict[str, Any] = {}
    for key, value in pairs:
        if key in read:
            raise InputError(f"{quote(key)} is given twice, so the two overlap. Remove one.")
        read[key] = value
    return read


def _structures(data: Any) -> list[dict[str, Any]]:
    """Every object that has prizes, however deep in folders."""
    found, waiting = [], [data]
    for item in waiting:
        if isinstance(item, dict) and isinstance(item.get("prizes"), dict):
            found.append(item)
        elif isinstance(item, dict | list):
            waiting += item.values() if isinstance(item, dict) else item
    return found


def _choose(structures: list[dict[str, Any]], name: str | None) -> dict[str, Any]:
    if not structures:
        raise InputError('There is no payout structure, with "prizes" by place, in this JSON.')
    names = [str(structure.get("name", "")) for structure in structures]
    if name is None:
        if len(structures) > 1:
            raise InputError(
                f"There are {len(names)} structures: {', '.join(map(quote, names[:20]))}"
                f"{', ...' * (len(names) > 20)}. Pick one by name, as in @FILE.json#NAME."
            )
        return structures[0]
    named = [
        s for s, its in zip(structures, names, strict=True) if its.casefold() == name.casefold()
    ]
    if not named:
        raise unknown("structure", name, [quote(its)[1:-1] for its in names[:20]])
    if any(structure["prizes"] != named[0]["prizes"] for structure in named):
        raise InputError(f"{len(named)} structures are called {quote(name)}. Rename one.")
    return named[0]
