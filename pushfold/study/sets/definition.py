"""What a chart-set file asks for, once it has been checked."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from math import ceil
from pathlib import Path
from typing import Literal

from pushfold.errors import InputError
from pushfold.pool.model import Pool
from pushfold.preflop.setup import RoundSetup
from pushfold.spot.solution import Solution
from pushfold.spot.table import Blinds
from pushfold.study.sets.results import SetRound
from pushfold.study.sets.setting import RoundPlace, Setting
from pushfold.study.sets.sheets.sheet import Sheet
from pushfold.study.sets.stack_table import StackTable

FORMATS = ("png", "csv", "svg", "pdf")
MOST_CHARTS = 5000
MOST_ROUNDS = 300
MOST_FULL_TABLES = 1200  # of nine seats: about 4 GB, which are held until the set is stored
# The depths that a sheet is made from. With few seats, or against a pool, the play changes faster.
# A pool may be worth more all-ins at 4 bb than at 2, which one number for a hand cannot say.
_STEPS, _FINE_STEPS = (6, 8, 10, 12, 13, 15, 17, 20, 25, 30, 40, 50), (4, 5, 7, 9, 11, 22)


@dataclass(frozen=True)
class RangeCharts:
    """One chart for each range with each kind of blinds."""

    # Name to canonical text, which takes far less memory than weights, and any ranking behind it.
    ranges: dict[str, tuple[str, str | None]]
    blinds: tuple[Blinds, ...]
    # For pushes, each of these seats gets those charts.
    players: int = 2
    seats: tuple[int, ...] = (0,)
    overcall: tuple[str, str | None] | None = None  # as in `ranges`; by default, the best callers
    pools: dict[str, Pool] = field(default_factory=dict)  # by name, of those whose text is `POOL`

    def asks_for(self, table: StackTable) -> bool:
        text, _ = self.ranges.get(table.name, (None, None))
        same_seat = table.players == self.players and table.seat in self.seats
        return text == table.range_text and table.blinds in self.blinds and same_seat


@dataclass(frozen=True)
class RoundSetting:
    """One table whose whole round is to be solved."""

    place: RoundPlace
    setup: RoundSetup
    sheet: Literal[True, False, "only", None] = False  # None leaves it to the rest of the set

    def record(self, solved: Solution) -> SetRound:
        setup, solved = self.setup, replace(solved, habits=self.setup.habits)
        common = {each.name: getattr(solved, each.name) for each in fields(Solution)}
        return SetRound(**common, place=self.place, question=setup.digest, start=setup.asked or ())


@dataclass(frozen=True)
class SheetSetting:
    """A game whose sheet is to be made, for stacks over `low` and up to the setting's deepest."""

    setting: Setting  # its depths are solved as whole rounds, with any more that the sheet needs
    setup: RoundSetup  # at any depth
    low: float
    by_opener: bool

    @property
    def rounds(self) -> tuple[float, ...]:
        steps = _STEPS + _FINE_STEPS * (self.setting.players <= 3)
        steps += (2, 3, *_FINE_STEPS) * bool(self.setting.opponents)
        within = (step for step in steps if self.low <= step < self.setting.depths[-1])
        lowest = [self.low] * (self.low > min(steps))
        return tuple(sorted(map(float, {*lowest, *within, *self.setting.depths})))

    @property
    def short(self) -> tuple[float, ...]:
        """The depths under those, which are solved all-in or fold."""
        halves = (whole + 0.5 for whole in range(ceil(self.rounds[0])))
        return tuple(half for half in halves if self.low < half < self.rounds[0])

    def setup_at(self, depth: float) -> RoundSetup:
        return replace(self.setup, spot=self.setting.spot(depth))

    @cached_property
    def digest(self) -> str:
        whole = repr((self.low, [self.setup_at(depth).digest for depth in self.rounds]))
        return hashlib.sha256(whole.encode()).hexdigest()[:16]

    def record(self, sheet: Sheet) -> Sheet:
        """Under this set's names."""
        setting = replace(self.setting, depths=sheet.setting.depths)
        return replace(sheet, setting=setting, by_opener=self.by_opener)


@dataclass(frozen=True)
class ChartSet:
    name: str
    source: str  # its file's name, or a bundled set's
    path: Path | None  # its file, unless it is bundled
    formats: tuple[str, ...]
    paper: str
    pushes: RangeCharts
    calls: RangeCharts
    nash: tuple[Setting, ...]
    bets: tuple[float, ...]
    rounds: tuple[RoundSetting, ...] = ()
    full: bool = False  # whether its book has the reference pages
    sheets: tuple[SheetSetting, ...] = ()


def check_count(charts: int) -> None:
    if charts > MOST_CHARTS:
        raise InputError(f"The set has {charts:,} charts. The limit is {MOST_CHARTS:,}: split it.")


def check_rounds(tables: int) -> None:
    if tables > MOST_ROUNDS:
        raise InputError(
            f"The set has {tables:,} [[preflop]] tables. The limit is {MOST_ROUNDS}: give fewer "
            "stacks, or split the set."
        )


def check_solves(settings: Iterable[Setting]) -> None:
    """Each seat doubles a table's decisions, and so the memory that its solution takes."""
    counts = [(setting.table_count, setting.players) for setting in settings]
    as_full = sum(tables * 2.0 ** (players - 9) for tables, players in counts)
    if as_full > MOST_FULL_TABLES:
        raise InputError(
            f"The set asks for {sum(tables for tables, _ in counts):,} solves, which would take "
            f"{as_full / 300:,.1f} GB. The limit is {MOST_FULL_TABLES:,} of nine seats, half as "
            "many of ten, and twice as many for each seat fewer. Give fewer stacks, or split the "
            "set."
        )
