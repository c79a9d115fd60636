"""One table of a TOML file, with checked ways to take values out of it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from pushfold.amounts import Amount
from pushfold.errors import InputError, located, quote, unknown
from pushfold.pool.file import read_pool
from pushfold.pool.model import Pool
from pushfold.spot.reading import read_big_blind, read_blinds, read_rake
from pushfold.spot.table import Blinds
from pushfold.study.sets.former_seats import with_todays_seats

Value = TypeVar("Value")

ANTE_KEYS = ("antes", "bb_antes")
RAKE_KEYS = ("rake", "rake_cap")
POOL_KEYS = ("pool", "trust")
_MOST_ITEMS = 5000


class Ranges(NamedTuple):
    """What it takes to read a set's ranges."""

    ranking: str
    folder: Path  # where `@FILE` is sought


class Section:
    """`keys` are all that the table may hold. A key that it lacks is looked up in `parent`."""

    def __init__(self, table: Any, keys: tuple[str, ...], parent: "Section | None" = None) -> None:
        if not isinstance(table, dict):
            raise InputError(f"{quote(table)} should be a table of keys, under a [heading].")
        for key in table:
            if key not in keys:
                raise unknown("key", key, keys)
        self.table, self.keys, self.parent = table, keys, parent

    @property
    def version(self) -> int:
        """Of the file's format."""
        return self.parent.version if self.parent else int(self.table["format_version"])

    def at_table(self, positions: tuple[str, ...]) -> "Section":
        """With today's names for the seats that it means at that table."""
        if self.version > 1:
            return self
        return Section(with_todays_seats(self.table, positions), self.keys, self.parent)

    def owner(self, *keys: str) -> "Section":
        """The nearest section that sets any of `keys`."""
        if self.parent and not any(key in self.table for key in keys):
            return self.parent
        return self

    def either(self, key: str, spelling: str) -> str:
        """Whichever of a key's two spellings the table uses."""
        if key in self.table and spelling in self.table:
            raise InputError(f"{key} and {spelling} are two spellings of one key. Keep one.")
        return key if key in self.table else spelling

    def one(self, key: str, read: Callable[[Any], Value], default: Value) -> Value:
        if key not in self.table:
            return default
        with located(key):
            return read(self.table[key])

    def many(self, key: str, read: Callable[[Any], Value]) -> tuple[Value, ...]:
        """A list, or one value for a list of one."""
        return self.one(key, lambda value: tuple(map(read, _listed(value))), ())

    def sweep(self, key: str, read: Callable[[Amount], float]) -> tuple[float, ...]:
        """A list of numbers or `{from, to, step}`: sorted, and each once."""

        def numbers(value: Any) -> tuple[float, ...]:
            found = _steps(value, read) if isinstance(value, dict) else map(read, _listed(value))
            return tuple(sorted({round(number, 9) for number in found}))

        return self.one(key, numbers, ())


def typed_sweep(value: Any) -> list[Any]:
    """The amounts that a sweep's size can be told from, as they were typed."""
    return [value["from"], value["to"]] if isinstance(value, dict) else _listed(value)


def text(value: Any) -> str:
    if not isinstance(value, str) or not value.strip():
        raise InputError(f"{quote(value)} should be some text, in quotes.")
    return value


def flag(value: Any) -> bool:
    if not isinstance(value, bool):
        raise InputError(f"{quote(value)} should be true or false, without quotes.")
    return value


def choice(kind: str, choices: tuple[str, ...]) -> Callable[[Any], str]:
    def read(value: Any) -> str:
        if text(value).lower() not in choices:
            raise unknown(kind, value, choices)
        return text(value).lower()

    return read


def pool_in(section: Section, ranges: Ranges, *fixing: str) -> Pool | None:
    """`fixing` are the keys that would give the same ranges."""
    table = section.table
    for key in (key for key in fixing if key in table and "pool" in table):
        raise InputError(f"pool and {key} both say what the opponents play. Keep one of them.")
    if "trust" in table and "pool" not in table:
        raise InputError('trust says how far to believe a pool. Add one: pool = "low-stakes".')
    return section.one(
        "pool", lambda n: read_pool(text(n), table.get("trust"), ranges.folder), None
    )


def read_antes(top: Section, section: Section) -> tuple[Blinds, ...]:
    chips, small = top.one("big_blind", read_big_blind, 1.0), top.table.get("small_blind")
    with located("small_blind"):
        plain = read_blinds(small, 0, 0, chips)
    owner = section.owner(*ANTE_KEYS)
    found = owner.many("antes", lambda ante: read_blinds(small, ante, 0, chips))
    found += owner.many("bb_antes", lambda ante: read_blinds(small, 0, ante, chips))
    rake, cap = (section.owner(key).table.get(key) for key in RAKE_KEYS)
    with located("rake"):
        return tuple(read_rake(each, rake, cap, chips) for each in dict.fromkeys(found or [plain]))


def _listed(value: Any) -> list[Any]:
    items = value if isinstance(value, list) else [value]
    if not 1 <= len(items) <= _MOST_ITEMS:
        raise InputError(f"The list has {len(items):,} items. It takes 1 to {_MOST_ITEMS:,}.")
    return items


def _steps(table: Any, read: Callable[[Amount], float]) -> list[float]:
    keys = ("from", "to", "step")
    section = Section(table, keys)
    first, last, step = (section.one(key, read, -1.0) for key in keys)
    if step <= 0 or not 0 <= first <= last:
        raise InputError("Write a sweep as { from = 5, to = 50, step = 5 }, rising.")
    count = int((last - first) / step + 1e-9) + 1
    if count > _MOST_ITEMS:
        raise InputError(f"The sweep has {count:,} steps. The limit is {_MOST_ITEMS:,}.")
    return [first + step * n for n in range(count)]
