"""The pool file: a pool's numbers as TOML, with no name of a player and no hand."""

import math
import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

import numpy as np

from pushfold.amounts import Amount, read_count, read_share
from pushfold.cards import Floats
from pushfold.errors import InputError, located, quote, unknown
from pushfold.files import named_file, read_text, toml_of
from pushfold.pool.model import SPLITS, TRAITS, USUAL, Habit, Pool, habit_of
from pushfold.pool.turns import TERMS, Facing

FORMAT_VERSION = 1
FILE, OWN = "pool.toml", "own"
BUNDLED = ("low-stakes",)

_SECTIONS = {
    "first-in": ("limp", "raise", "all-in"),
    "against-a-limp": ("call", "raise", "all-in"),
    "against-a-raise": ("call", "raise", "all-in"),
    "against-an-all-in": ("call",),
    "raised-after-coming-in": ("call", "raise", "all-in"),
    "shoved-on-after-coming-in": ("call",),
}
_LARGEST_WEIGHT, _LONGEST_NAME, _LONGEST_ABOUT = 100, 60, 400
_HEAD = """\
# How a pool of opponents plays, for pushfold's --pool. It holds no player's name and no hand.
# Each percentage is for a seat outside the blinds, with 10 bb. docs/pools.md explains the rest.
"""


@runtime_checkable
class Learnt(Protocol):
    """What the public `learn_pool` returns."""

    @property
    def _pool(self) -> Pool: ...


PoolLike = str | os.PathLike[str] | Learnt


def read_pool(
    typed: object, trust: Amount | None = None, folder: Path = Path(), **fixed: object
) -> Pool | None:
    """From a bundled name or a file. `fixed` are the options that would give the same ranges."""
    if typed is None:
        if trust is not None:
            raise InputError("--trust says how far to believe a pool. Add --pool, or leave it out.")
        return None
    for option in (name for name, value in fixed.items() if value is not None):
        raise InputError(
            f"--pool and --{option.replace('_', '-')} both say what the opponents play. Leave one "
            "of them out."
        )
    share = read_trust(trust)
    pool = typed._pool if isinstance(typed, Learnt) else typed
    pool = pool if isinstance(pool, Pool) else _named(pool, folder)
    return pool if share is None else pool.with_trust(share)


def read_trust(trust: Amount | None) -> float | None:
    return None if trust is None else read_share(trust, "trust")


def _named(typed: object, folder: Path) -> Pool:
    if not isinstance(typed, str | os.PathLike):
        raise InputError(f"The pool {quote(typed)} must be a file, or one of: {BUNDLED[0]}.")
    name = os.fspath(typed)
    bundled = Path(__file__).with_name(f"{name}.toml") if typed in BUNDLED else None
    path = bundled or named_file(name.removeprefix("@"), folder)
    if os.path.isdir(path) and (path / FILE).is_file():  # noqa: PTH112 - it never raises
        path /= FILE
    elif not os.path.exists(path) and not set(name) & set("./\\"):  # noqa: PTH110
        if name == OWN:
            raise InputError(f"--pool {OWN} is for review. Learn a pool file with: pushfold pool")
        raise InputError(f"{unknown('pool', name, BUNDLED)} Or give a pool file.")
    text = read_text(path)
    with located(f"The pool file {quote(name)}"):
        pool = pool_of(text, os.fsencode(path.stem).decode(errors="replace"))
    return replace(pool, source=name)


def pool_of(text: str, name: str) -> Pool:
    document = toml_of(text)
    version = document.get("format_version")
    if version is None:
        raise InputError(f"It must begin with: format_version = {FORMAT_VERSION}")
    if str(version) != str(FORMAT_VERSION):  # first, as a later format's keys would look misspelt
        raise InputError(
            f"format_version is {quote(version)}, and this pushfold reads {FORMAT_VERSION}. If the "
            "file is from a later one, upgrade."
        )
    _table(document, ("format_version", "name", "about", "hands", "sections", *_SECTIONS))
    found = [document[section] for section in document.keys() & _SECTIONS]
    whole = sum(isinstance(each, dict) and "decisions" in each for each in found)  # its last line
    if not found or whole < read_count(document.get("sections", 0), "sections", 0, 6):
        raise InputError(
            "It is cut short, or has lost a section such as [against-an-all-in]. If you took "
            "lines out, delete the line for sections too."
        )
    habits = []
    for (section, ways), usual in zip(_SECTIONS.items(), USUAL, strict=True):
        with located(section):
            given = section in document
            habits.append(_habit(document[section], ways, usual) if given else _silent(usual))
    return Pool(
        tuple(habits),
        _line(document.get("name") or name[:_LONGEST_NAME], _LONGEST_NAME),
        read_count(document.get("hands", 0), "number of hands", 0, 10**9),
        _line(document.get("about", ""), _LONGEST_ABOUT),
    )


def _silent(usual: Habit) -> Habit:
    return replace(usual, trust=0.0)


def _habit(section: Any, ways: Sequence[str], usual: Habit) -> Habit:
    splits = SPLITS[: len(ways)]
    table = _table(section, (*ways, "slips", "trust", "decisions", *splits))
    given = {way: _share(table[way], f"share of {way}s") for way in ways if way in table}
    if (total := sum(given.values())) > 1 + 1e-3:
        raise InputError(f"Its shares add up to {total:.0%}. They can be at most 100%.")
    defaults = dict(zip(ways, usual.usual_shares[1:].tolist(), strict=False))
    rest = sum(share for way, share in defaults.items() if way not in given)
    room = min(0.99 * max(1 - total, 0) / rest, 1) if rest else 1
    shares = [given.get(way, room * share) for way, share in defaults.items()]
    often, hands = [own[1:] for own in usual.often], list(usual.hands)
    for number, split in enumerate(splits):
        with located(split):
            own = _table(table.get(split, {}), ("often", "hands"))
            often[number] = _weights(own.get("often", {}), TERMS, often[number])
            hands[number] = _weights(own.get("hands", {}), TRAITS, hands[number])
    habit = habit_of(
        [*shares, 0, 0][:3],
        list(map(np.array, often)),
        list(map(np.array, hands)),
        _share(table.get("slips", usual.slips), "share of slips"),
    )
    decisions = read_count(table.get("decisions", 0), "number of decisions", 0, 10**9)
    return replace(habit, trust=_share(table.get("trust", 1), "trust"), decisions=decisions)


def _share(typed: Any, name: str) -> float:
    if isinstance(typed, int | float) and not isinstance(typed, bool) and 1 < typed <= 100:
        raise InputError(f'Write the {name} {quote(typed)} as "{typed:g}%", in quotes.')
    return read_share(typed, name)


def _table(table: Any, keys: Sequence[str]) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise InputError(f"{quote(table)} should be a table of keys.")
    for key in (key for key in table if key not in keys):
        raise unknown("key", key, keys)
    return table


def _weights(table: Any, names: Sequence[str], usual: Sequence[float]) -> tuple[float, ...]:
    for name, weight in _table(table, names).items():
        if type(weight) not in (int, float) or not abs(weight) <= _LARGEST_WEIGHT:
            raise InputError(
                f"{name} is {quote(weight)}. Write a number from -{_LARGEST_WEIGHT} to "
                f"{_LARGEST_WEIGHT}."
            )
    return tuple(float(table.get(name, own)) for name, own in zip(names, usual, strict=True))


def _line(text: Any, longest: int) -> str:
    if not isinstance(text, str) or len(text) > longest:
        raise InputError(f"{quote(text)} should be text in quotes, of up to {longest} letters.")
    joiner = "\N{ZERO WIDTH JOINER}"  # in emoji, and some scripts
    return " ".join("".join(c if c.isprintable() or c == joiner else " " for c in text).split())


def text_of(pool: Pool) -> str:
    """`pool_of` reads it back, to a few digits."""
    known = [facing for facing in Facing if pool.habits[facing].decisions]
    lines = [f"{_HEAD}format_version = {FORMAT_VERSION}", f"name = {_quoted(pool.name)}"]
    lines += [f"about = {_quoted(pool.about)}"] * bool(pool.about)
    lines += [f"hands = {pool.hands}", f"sections = {len(known)}"]
    for facing, (section, ways) in zip(Facing, _SECTIONS.items(), strict=True):
        if facing in known:
            lines += ["", f"[{section}]", *_habit_lines(pool.habits[facing], ways)]
    return "\n".join(lines) + "\n"


def _habit_lines(habit: Habit, ways: Sequence[str]) -> Iterator[str]:
    shares = [*zip(ways, habit.usual_shares[1:], strict=False), ("slips", habit.slips)]
    for name, share in shares:
        digits = max(1, 1 - math.floor(math.log10(100 * max(min(share, 1 - share), 1e-7))))
        yield f'{name} = "{100 * share:.{digits + (digits == 3)}f}%"'  # 1.250 could be 1,250
    yield f'trust = "{habit.trust:.0%}"'
    for split, often, hands in zip(SPLITS[: len(ways)], habit.often, habit.hands, strict=False):
        yield f"{split}.often = {_inline(TERMS, np.array(often[1:]))}"
        yield f"{split}.hands = {_inline(TRAITS, np.array(hands))}"
    yield f"decisions = {habit.decisions}"


def _inline(names: Sequence[str], weights: Floats) -> str:
    pairs = zip(names, weights.clip(-_LARGEST_WEIGHT, _LARGEST_WEIGHT), strict=True)
    return "{ " + ", ".join(f"{name} = {round(weight, 2) + 0.0:g}" for name, weight in pairs) + " }"


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
