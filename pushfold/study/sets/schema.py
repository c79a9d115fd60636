"""Version 4 of the results file, as `docs/formats.md` sets it out.

Every key is named here, so that a change to a record cannot change the file unnoticed. msgspec
checks the index against these types, and copies the fields that a record has under the same name.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from itertools import groupby
from typing import Annotated, Any, Literal, Self, TypeVar

import msgspec
import numpy as np
from msgspec import UNSET, Meta, Struct, UnsetType

from pushfold.cards import Floats
from pushfold.future.payoffs import Future
from pushfold.future.schedule import MOST_HANDS, Button
from pushfold.notes import Caveat
from pushfold.pool.model import Habit, Pool
from pushfold.spot.accuracy import value_step
from pushfold.spot.betting import Action, ActionKind, Line, Turn
from pushfold.spot.decisions import Decision
from pushfold.spot.patterns import Pattern
from pushfold.spot.payoffs.bounties import Bounties, KnockoutBonus, MysteryBounties
from pushfold.spot.payoffs.field import MOST_PLAYERS, Field, ListedField, SpreadField
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.payoffs.protocol import Chips, Payoffs, layers
from pushfold.spot.payoffs.typical import TypicalPrizes
from pushfold.spot.positions import positions_at
from pushfold.spot.solution import Engine
from pushfold.spot.spot import Opening
from pushfold.spot.table import Blinds
from pushfold.study.sets.results import NashSeries, SetResults, SetRound, SimpleChart
from pushfold.study.sets.setting import Opponents, RoundPlace, Setting, Swept
from pushfold.study.sets.sheets.sheet import Named, Sheet, SheetGrid, Topic, Trial
from pushfold.study.sets.stack_table import StackTable

Arrays = Mapping[str, Any]
Amounts = tuple[float, ...]
_Count = Annotated[int, Meta(ge=1, le=MOST_PLAYERS)]
_Stored = TypeVar("_Stored", bound=Struct)

_STEPS = 1000  # to the unit: values are stored as whole steps
_TABLE_ARRAYS = ("range_weights", "combos", "equity", "stacks")
_LINE_ARRAYS = ("one_calls", "more_call", "fixed", "per_blind")  # with three seats or more
_SERIES_ARRAYS = (
    *("decided", "locked", "reach", "big_blind_worth", "evs", "exploitability", "real_game_error"),
    *("printed", "printed_loss", "adjusting_wins", "adjusting_risks"),
)
_SIMPLE_ARRAYS = ("charted", "max_bb", "to_equilibrium", "to_best_response")
_ROUND_ARRAYS = ("reach", "given", "blind_worth", "evs")
_ROUND_SHARES = ("strategy", "assumed")  # in steps


class StoredFuture(Struct):
    hands: Annotated[int, Meta(ge=1, le=MOST_HANDS)]
    has_small_blind: bool
    rise: float
    rises_at: Annotated[int, Meta(ge=1, le=MOST_HANDS)]
    small_blind: float
    ante: float
    bb_ante: float
    button: Button = Button.DEAD  # once the only rule


class StoredPayoffs(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """Chips are `{}`. Stacks are in big blinds."""

    prizes: tuple[tuple[_Count, float], ...] = ()  # runs of so many places, and their prize
    left: int = 0
    field: Amounts | None = None
    elsewhere: _Count | None = None
    average: float | None = None
    bounties: Amounts | None = None
    field_bounty: float | None = None
    bounty_cash: float | None = None
    future: StoredFuture | None = None
    envelopes: _Count | None = None
    entrants: _Count | None = None  # if the prizes are typical ones
    buy_in: float | None = None
    blind: float | None = None  # with bounties in money and no prizes: what a big blind is worth

    @classmethod
    def of(cls, payoffs: Payoffs) -> Self:
        stored = cls()
        for model in layers(payoffs).values():
            if isinstance(model, IcmPayoffs):
                runs = groupby(model.payouts + model.paid_out)
                stored.prizes = tuple((len(list(run)), prize) for prize, run in runs)
                stored.left = len(model.payouts)
                if isinstance(model.field, SpreadField):
                    stored.elsewhere, stored.average = model.field.players, model.field.average
                elif model.field:
                    stored.field = model.field.stacks
                if isinstance(model, TypicalPrizes):
                    stored.entrants, stored.buy_in = model.entrants, model.buy_in
            elif isinstance(model, Bounties):
                stored.bounties, stored.field_bounty = model.heads, model.field_bounty
                stored.bounty_cash = model.cash
                stored.envelopes = model.envelopes if isinstance(model, MysteryBounties) else None
            elif isinstance(model, KnockoutBonus) and model.simpler == Chips():
                stored.bounties, stored.bounty_cash = model.heads, model.cash
                stored.blind = model.blind
            elif isinstance(model, Future):
                stored.future = _stored(StoredFuture, model, **asdict(model.blinds))
            elif not isinstance(model, Chips):
                raise TypeError(f"The payoff model {type(model).__name__} has no stored form.")
        return stored

    def model(self) -> Payoffs:
        """Raises ValueError if `of` cannot have made it."""
        if self == StoredPayoffs():
            return Chips()
        if self.bounties and self.bounty_cash is not None and not self.prizes:
            return KnockoutBonus(Chips(), self.bounties, self.bounty_cash, self.blind)
        if not 2 <= self.left <= sum(places for places, _ in self.prizes) <= MOST_PLAYERS:
            raise ValueError("The stored prizes do not fit the players left.")
        prizes = tuple(prize for places, prize in self.prizes for _ in range(places))
        others: Field | None = ListedField(self.field) if self.field else None
        if self.elsewhere and self.average:
            others = SpreadField(self.elsewhere, self.average)
        left = prizes[: self.left], others, prizes[self.left :]
        icm = (
            TypicalPrizes(*left, self.entrants, self.buy_in) if self.entrants else IcmPayoffs(*left)
        )
        if icm.seats < 2 or len(self.bounties or ()) not in (0, icm.seats):
            raise ValueError("The stored field or bounties do not fit the seats.")
        now: IcmPayoffs | Bounties = icm
        if self.bounties:
            if self.field_bounty is None or self.bounty_cash is None:
                raise ValueError("The stored bounties lack their cash share or the field's.")
            paid = icm, self.bounties, self.field_bounty, self.bounty_cash
            now = MysteryBounties(*paid, self.envelopes) if self.envelopes else Bounties(*paid)
        if not (later := self.future):
            return now
        if later.rises_at > later.hands:
            raise ValueError("The stored blinds rise after the last of the future hands.")
        blinds = Blinds(later.small_blind, later.ante, later.bb_ante)
        return Future(simpler=now, blinds=blinds, **_shared(later, Future))


class StoredBlinds(Struct, omit_defaults=True):
    small_blind: float
    ante: float
    bb_ante: float
    straddle: float = 0.0
    rake: float = 0.0
    rake_cap: float | None = None

    def blinds(self) -> Blinds:
        posts = Blinds(self.small_blind, self.ante, self.bb_ante)
        return posts.for_cash(self.straddle, self.rake, self.rake_cap)


_StoredLine = tuple[tuple[int, ActionKind, float | None], ...]


class StoredDecision(Struct):
    seat: int
    line: _StoredLine
    actions: tuple[tuple[ActionKind, float | None], ...]
    forced: tuple[int, ...]

    @classmethod
    def of(cls, decision: Decision) -> Self:
        actions = tuple((action.kind, action.amount) for action in decision.actions)
        return cls(decision.seat, _stored_line(decision.line), actions, decision.forced)

    def at(self, positions: tuple[str, ...]) -> Decision:
        actions = tuple(Action(*action) for action in self.actions)
        return Decision(positions, _line(self.line), self.seat, actions, self.forced)


class StoredHabit(Struct):
    often: tuple[Amounts, ...]
    hands: tuple[Amounts, ...]
    slips: float
    trust: float
    decisions: int


class StoredPool(Struct):
    name: str
    hands: int
    about: str
    given_trust: float | None
    habits: tuple[StoredHabit, ...]

    @classmethod
    def of(cls, pool: Pool | None) -> Self | None:
        """Without the name of its file."""
        if pool is None:
            return None
        return _stored(cls, pool, habits=tuple(_stored(StoredHabit, each) for each in pool.habits))

    def pool(self) -> Pool:
        habits = tuple(Habit(**_shared(each, Habit)) for each in self.habits)
        return Pool(**_shared(self, Pool, habits=habits))


class StoredOpponents(Struct, omit_defaults=True):
    call_scale: float | None
    label: str
    description: str
    locks: tuple[tuple[StoredDecision, str], ...]
    pool: StoredPool | None = None


class StoredSetting(Struct):
    players: int
    depths: Amounts
    has_small_blind: bool
    stacks: Amounts | None
    others: float | None
    seats: tuple[int, ...] | None
    simple: bool
    name: str
    variant: str
    opening_name: str
    sheets: Amounts
    blinds: StoredBlinds
    payoffs: StoredPayoffs
    swept: Swept
    opening: Opening | None
    opponents: StoredOpponents = msgspec.field(name="pool")
    starting_bounty: float | None = None
    decisions: tuple[StoredDecision, ...] | UnsetType = UNSET  # of a series

    @classmethod
    def of(cls, setting: Setting, **more: Any) -> Self:
        locks = tuple((StoredDecision.of(each), hands) for each, hands in setting.opponents.locks)
        pool = StoredPool.of(setting.opponents.pool)
        more["opponents"] = _stored(StoredOpponents, setting.opponents, locks=locks, pool=pool)
        more["blinds"] = _stored(StoredBlinds, setting.blinds)
        return _stored(cls, setting, payoffs=StoredPayoffs.of(setting.payoffs), **more)

    def setting(self) -> Setting:
        positions = positions_at(self.players, self.has_small_blind, bool(self.blinds.straddle))
        stored, payoffs = self.opponents, self.payoffs.model()
        locks = tuple((each.at(positions), hands) for each, hands in stored.locks)
        pool = stored.pool.pool() if stored.pool else None
        opponents = Opponents(**_shared(stored, Opponents, locks=locks, pool=pool))
        return Setting(
            **_shared(
                self, Setting, payoffs=payoffs, opponents=opponents, blinds=self.blinds.blinds()
            )
        )


class StoredRound(Struct, omit_defaults=True):
    question: str
    habits: tuple[str, ...]
    all_in_or_fold: bool
    converged: bool
    depth: float
    hand: int | None
    by_opener: bool
    setting: StoredSetting
    start: _StoredLine
    decisions: tuple[StoredDecision, ...]
    rough: tuple[int, ...] = ()


class StoredTable(Struct, omit_defaults=True):
    action: Literal["push", "call"]
    name: str
    range_text: str
    ranking: str | None
    players: int
    seat: int
    overcall_text: str | None
    overcall_ranking: str | None
    blinds: StoredBlinds
    pool: StoredPool | None = None


class StoredGrid(Struct):
    topic: Topic
    caption: str
    members: tuple[Pattern, ...]
    low: float
    high: float
    cells: tuple[int, ...]
    usual: tuple[int, ...]
    sizes: Amounts
    named: tuple[Named, ...]


class StoredSheet(Struct):
    setting: StoredSetting
    question: str
    grids: tuple[StoredGrid, ...]
    trials: tuple[Trial, ...]
    by_opener: bool


class Index(Struct, omit_defaults=True):
    format_version: int
    name: str
    source: str
    origin: str
    solver: str
    bets: Amounts
    tables: tuple[StoredTable, ...]
    series: tuple[StoredSetting, ...]
    spots: tuple[StoredSetting, ...]
    rounds: tuple[StoredRound, ...] = ()
    sheets: tuple[StoredSheet, ...] = ()


def stored(results: SetResults, version: int) -> tuple[Any, Arrays]:
    """The index as plain data, and the arrays by name."""
    arrays: dict[str, Any] = {}
    members: dict[str, list[Struct]] = {"tables": [], "series": [], "spots": [], "rounds": []}
    for group, entries in members.items():
        store: Any = {"tables": _stored_table, "rounds": _stored_round}.get(group, _stored_series)
        for number, (entry, own) in enumerate(map(store, getattr(results, group))):
            entries.append(entry)
            arrays |= {f"{group}.{number}.{name}": array for name, array in own.items()}
    groups = {group: tuple(entries) for group, entries in members.items()}
    groups["sheets"] = tuple(map(_stored_sheet, results.sheets))
    return msgspec.to_builtins(_stored(Index, results, format_version=version, **groups)), arrays


def restored(data: Any, arrays: Arrays) -> SetResults:
    index, own = msgspec.convert(data, Index), defaultdict[str, dict[str, Any]](dict)
    for name, array in arrays.items():
        member, _, key = name.rpartition(".")
        own[member][key] = array
    readers: dict[str, Any] = {
        "tables": _table,
        "series": _series,
        "spots": _series,
        "rounds": _round,
        "sheets": _sheet,
    }
    groups = {
        group: tuple(
            read(each, own[f"{group}.{n}"]) for n, each in enumerate(getattr(index, group))
        )
        for group, read in readers.items()
    }
    return SetResults(**_shared(index, SetResults, **groups))


def _stored_table(table: StackTable) -> tuple[Struct, Arrays]:
    names = _TABLE_ARRAYS + _LINE_ARRAYS * (table.players > 2)
    own = {"pool": StoredPool.of(table.pool), "blinds": _stored(StoredBlinds, table.blinds)}
    return _stored(StoredTable, table, **own), _taken(table, names)


def _table(entry: StoredTable, arrays: Arrays) -> StackTable:
    names = _TABLE_ARRAYS + _LINE_ARRAYS * (entry.players > 2)
    pool = entry.pool.pool() if entry.pool else None
    about = _shared(entry, StackTable, pool=pool, blinds=entry.blinds.blinds())
    return StackTable(**about, **{name: arrays[name] for name in names})


def _stored_series(series: NashSeries) -> tuple[Struct, Arrays]:
    """The fold or check is left out: it has the rest of the strategy, and its value is 0."""
    arrays = _taken(series, _SERIES_ARRAYS) | _taken(
        series.simple, _SIMPLE_ARRAYS * bool(series.simple)
    )
    arrays["strategy"] = series.frequencies[:, :, None]
    arrays["values"] = _packed_values(series.gains[:, :, None])
    if series.pool_frequencies is not None:
        arrays["pool"] = np.rint(series.pool_frequencies * _STEPS).astype(np.uint16)
    decisions = tuple(map(StoredDecision.of, series.decisions))
    return StoredSetting.of(series.setting, decisions=decisions), arrays


def _series(entry: StoredSetting, arrays: Arrays) -> NashSeries:
    setting = entry.setting()
    assert entry.decisions is not UNSET
    return NashSeries(
        setting=setting,
        decisions=tuple(each.at(setting.positions) for each in entry.decisions),
        frequencies=arrays["strategy"][:, :, 0],
        gains=unpacked_values(arrays["values"])[:, :, 0],
        pool_frequencies=arrays["pool"] / _STEPS if setting.opponents.pool else None,
        simple=SimpleChart(*(arrays[name] for name in _SIMPLE_ARRAYS)) if setting.simple else None,
        **{name: arrays[name] for name in _SERIES_ARRAYS},
    )


def _stored_round(each: SetRound) -> tuple[Struct, Arrays]:
    in_blinds = each.values / each.blind_worth[[d.seat for d in each.decisions], None, None]
    steps = np.array([value_step(each.spot, reach) for reach in each.reach])
    arrays = _taken(each, (*_ROUND_ARRAYS, "locked", "exploitability")) | {
        "real_game_error": 0.0,
        **{name: np.rint(getattr(each, name) * _STEPS).astype(np.uint16) for name in _ROUND_SHARES},
        "values": _packed_values(in_blinds / steps[:, None, None] / _STEPS, axis=-1),
        "steps": steps,
    }
    about = _taken(each.place, ("depth", "hand", "by_opener")) | {
        "setting": StoredSetting.of(each.place.setting),
        "start": _stored_line(each.start),
        "decisions": tuple(map(StoredDecision.of, each.decisions)),
    }
    return _stored(StoredRound, each, **about), arrays


def _round(entry: StoredRound, arrays: Arrays) -> SetRound:
    place = RoundPlace(entry.setting.setting(), entry.depth, entry.hand, entry.by_opener)
    decisions = tuple(each.at(place.setting.positions) for each in entry.decisions)
    worth = arrays["blind_worth"][[decision.seat for decision in decisions], None, None]
    steps = arrays["steps"][:, None, None]
    return SetRound(
        engine=Engine.PREFLOP,
        place=place,
        spot=place.spot,
        values=unpacked_values(arrays["values"], axis=-1) * _STEPS * steps * worth,
        exploitability=float(arrays["exploitability"]),
        against_pool=bool(place.setting.opponents.pool),
        shortfall=None if entry.converged else Caveat.STOPPED_SHORT(),
        **{name: arrays[name] for name in _ROUND_ARRAYS},
        **{name: arrays[name] / _STEPS for name in _ROUND_SHARES},
        **_shared(entry, SetRound, start=_line(entry.start), decisions=decisions),
    )


def _stored_sheet(sheet: Sheet) -> Struct:
    grids = tuple(_stored(StoredGrid, grid) for grid in sheet.grids)
    return _stored(StoredSheet, sheet, setting=StoredSetting.of(sheet.setting), grids=grids)


def _sheet(entry: StoredSheet, _: Arrays) -> Sheet:
    grids = tuple(SheetGrid(**_shared(grid, SheetGrid)) for grid in entry.grids)
    return Sheet(**_shared(entry, Sheet, setting=entry.setting.setting(), grids=grids))


def _taken(record: object, names: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(record, name) for name in names}


def _stored(kind: type[_Stored], record: object, **own: Any) -> _Stored:
    """With the record's fields of the same names, but for its `own`."""
    same = (name for name in kind.__struct_fields__ if hasattr(record, name))
    return kind(**_taken(record, same) | own)


def _shared(entry: Struct, kind: Any, **own: Any) -> dict[str, Any]:
    """Those of its fields that the dataclass has too, but for its `own`."""
    return _taken(entry, kind.__dataclass_fields__.keys() & set(entry.__struct_fields__)) | own


def _stored_line(line: Line) -> _StoredLine:
    return tuple((seat, action.kind, action.amount) for seat, action in line)


def _line(turns: _StoredLine) -> Line:
    return tuple(Turn(seat, Action(kind, to)) for seat, kind, to in turns)


def _packed_values(values: Floats, axis: int = 0) -> Any:
    """[byte, ...] of the changes along the axis, which deflate best so.

    The changes 0, -1, 1, -2... are numbered 0, 1, 2, 3..., so that most high bytes are zero.
    """
    changes = np.diff(np.rint(values * _STEPS), axis=axis, prepend=0).astype(np.int64)
    numbers = changes << 1 ^ changes >> 63
    return np.array([numbers >> 8 * byte & 255 for byte in range(4)], np.uint8)


def unpacked_values(planes: Any, axis: int = 0) -> Floats:
    numbers = np.tensordot(256 ** np.arange(4, dtype=np.int64), planes, 1)
    return np.asarray(np.cumsum(numbers >> 1 ^ -(numbers & 1), axis=axis) / _STEPS)
