"""Reading the `[breakeven]` and `[call]` sections."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

from pushfold.amounts import Amount, read_amount
from pushfold.errors import InputError, located, quote
from pushfold.pricing.breakeven import PERFECT
from pushfold.pricing.first_in import POOL, check_caller, read_players, read_pusher
from pushfold.pricing.ranking import read_caller, read_range
from pushfold.spot.positions import positions_at
from pushfold.study.sets.definition import RangeCharts
from pushfold.study.sets.section import (
    ANTE_KEYS,
    POOL_KEYS,
    RAKE_KEYS,
    Ranges,
    Section,
    flag,
    pool_in,
    read_antes,
    text,
)

_PUSH_KEYS = ("perfect", "players", "seat", "seats", "overcall")


@dataclass(frozen=True)
class Listed:
    """A section's ranges, by name. They are read once the set is known not to be too big."""

    key: str
    texts: dict[str, str] = field(default_factory=dict)
    charts: RangeCharts = field(default_factory=lambda: RangeCharts({}, ()))
    overcall: str | None = None

    @property
    def count(self) -> int:
        return len(self.texts) * len(self.charts.blinds) * len(self.charts.seats)

    def read(self, context: Ranges) -> RangeCharts:
        read = read_caller if self.key == "breakeven" else read_range
        ranges: dict[str, tuple[str, str | None]] = {}
        for name, written in self.texts.items():
            if name in self.charts.pools:
                ranges[name] = POOL, None
                continue
            with located(f"{self.key}: {quote(name)}"):
                found = read(written, *context)
                check_caller(found, self.charts.players)
                if self.key == "call" and found and not found.combos:
                    raise InputError("The range is empty, so there is no push to call.")
            ranges[name] = (found.text, found.ranking) if found else (PERFECT, None)
        if self.overcall is None:
            return replace(self.charts, ranges=ranges)
        with located(f"{self.key}: overcall"):
            overcall = read_range(self.overcall, *context)
        return replace(self.charts, ranges=ranges, overcall=(overcall.text, overcall.ranking))


def list_ranges(top: Section, context: Ranges, key: str, table: Any) -> Listed:
    keys = (*(_PUSH_KEYS if key == "breakeven" else ()), "ranges", "top", *POOL_KEYS, *ANTE_KEYS)
    section = Section(table, (*keys, *RAKE_KEYS), top)
    named = section.table.get("ranges", {})
    if not isinstance(named, dict):
        raise InputError(f'List the ranges under [{key}.ranges], like "Tight" = "66+,AT+".')
    ranges = [("Perfect caller", PERFECT)] if section.one("perfect", flag, False) else []
    with located("ranges"):
        for name, written in named.items():
            with located(quote(name)):
                ranges.append((text(name), text(written)))
    pools = {pool.label: pool for pool in filter(None, [pool_in(section, context)])}
    ranges += [(name, POOL) for name in pools]
    widths = section.sweep("top", _width)
    if widths and widths[-1] <= 1 and any(w % 1 for w in widths) and "%" not in str(table["top"]):
        raise InputError(
            f"top: '{widths[0]:g}' could be a share or a percentage. For {100 * widths[0]:g}% of "
            f'hands write {100 * widths[0]:g}, and for the narrow top write "{widths[0]:g}%".'
        )
    ranges += [(f"Top {width:.9g}%", f"top {width:.9f}%") for width in widths]
    if not ranges:
        raise InputError("There is no range here. Add ranges, or top = [10, 20].")
    if twice := next((name for name, n in Counter(name for name, _ in ranges).items() if n > 1), 0):
        raise InputError(f"Two ranges are named {quote(twice)}. Rename one of them.")
    players = section.one("players", read_players, 2)
    overcall = section.one("overcall", text, None)
    if overcall and players == 2:
        raise InputError("overcall needs a second caller. Add players = 3 or more.")
    named_seats = section.at_table(positions_at(players)).many(
        section.either("seat", "seats"), lambda s: read_pusher(players, text(s))
    )
    seats = tuple(sorted(set(named_seats or range(players - 1))))
    charts = RangeCharts({}, read_antes(top, section), players, seats, pools=pools)
    return Listed(key, dict(ranges), charts, overcall)


def _width(value: Amount) -> float:
    width = read_amount(str(value).removesuffix("%"), "width", zero=True)
    if width > 100:
        raise InputError(f"The width {quote(value)} is over 100. Widths are in percent.")
    return width
