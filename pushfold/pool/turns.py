"""Turns as a pool sees them: what the seat faces, and a few numbers that steer its play.

The same description serves a real hand and a solver's tree, so a pool that was learnt from the one
holds in the other.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np

from pushfold.cards import Flags, Floats, Integers
from pushfold.pool import rough
from pushfold.spot.betting import ALL_IN, CALL, FOLD, Action, Betting, Line
from pushfold.spot.payoffs.protocol import as_they_stand
from pushfold.spot.positions import MOST_SEATS
from pushfold.spot.pots import FOLDED, settle_all
from pushfold.spot.spot import Spot

DEEPEST = 30.0  # bb. A pool is learnt up to here, and is taken to play deeper stacks alike.
COMMITTED = 0.8  # a raise of this share of all that a seat can lose leaves it no fold
TERMS = (
    *("equilibrium", "prizes", "stack", "short", "price", "late", "late-stack"),
    *("small-blind", "big-blind", "both-blinds", "blind-stack", "heads-up", "crowd"),
)

_SHORTEST, _USUAL_STACK = 2.0, 10.0  # bb
_USUAL_PRICE, _USUAL_BEHIND = 0.4, 3  # of the pot after a call; and seats, behind the first in
_LEAST_WIDTH = 0.005
_FOR_A_FOLD, _FOR_ONE_TO_ACT = 0.002, 0.008  # equity: folds leave high cards, and others may call
_FOR_A_CALLER = 1.2  # it is stronger than the first all-in
_OVER_ANOTHER = 0.5  # a raise over a seat that has come in is so much as wide


class Facing(IntEnum):
    """The last two are for a seat that has already come in."""

    NOBODY = 0
    LIMP = 1
    RAISE = 2
    ALL_IN = 3
    LATER_RAISE = 4
    LATER_ALL_IN = 5

    @property
    def is_all_in(self) -> bool:
        return self in _ALL_INS


_ALL_INS = Facing.ALL_IN, Facing.LATER_ALL_IN


class Way(IntEnum):
    """Of playing a turn. Against an all-in, any way in counts as a call."""

    OUT = 0
    CALL = 1
    RAISE = 2
    ALL_IN = 3


USUAL_WIDTHS = np.array([0.3, 0.3, 0.15, 0.2, 0.15, 0.2])  # [facing] where `equilibrium` is 0


@dataclass(frozen=True)
class Turns:
    """By turn. A seat's earlier turn in the same hand comes before its later one."""

    facing: Integers
    stacks: Floats  # the effective one, before posting
    behind: Integers  # how many seats come after it at the table
    opener_behind: Integers  # the same for the first seat in, or for itself
    is_heads_up: Flags
    antes: Floats  # in all
    earlier: Integers  # the seat's last turn, or -1
    came_by: Integers  # the `Way` that it took there
    allowed: Flags  # [way]
    widths: Floats  # of the rough equilibrium's all-ins or calls
    against: Integers  # the width of the range that it would meet, in `rough.steps`
    terms: Floats  # [term]

    def __len__(self) -> int:
        return len(self.facing)

    def some(self, turns: Integers) -> "Turns":
        """Those, and then the earlier turns that they need."""
        rows = [turns]
        while len(earlier := self.earlier[rows[-1]][self.earlier[rows[-1]] >= 0]):
            rows.append(earlier)
        every = np.concatenate(rows)
        taken = {each.name: getattr(self, each.name)[every] for each in fields(self)}
        has_one = taken["earlier"] >= 0
        return Turns(
            **taken | {"earlier": np.where(has_one, len(turns) + has_one.cumsum() - 1, -1)}
        )

    @property
    def strengths(self) -> Floats:
        """[turn, hand]"""
        return np.asarray(rough.strengths()[self.against])


class _Turn(NamedTuple):
    """The first eight are those of `Turns`."""

    facing: Facing
    stacks: float
    behind: int
    opener_behind: int
    is_heads_up: bool
    antes: float
    earlier: int
    came_by: Way
    may_call: bool
    may_raise: bool
    table: int
    price: float
    is_small_blind: bool
    crowd: int  # of the other seats that have come in, all but one
    margin: float  # of equity, that a call needs over its price
    narrower: float  # than the first all-in, the range that it faces


def facing_of(betting: Betting) -> Facing:
    if not betting.raises:
        return Facing.LIMP if betting.entered else Facing.NOBODY
    is_all_in = betting.faces_all_in or not betting.may_raise
    if betting.seat in betting.entered:
        return Facing.LATER_ALL_IN if is_all_in else Facing.LATER_RAISE
    return Facing.ALL_IN if is_all_in else Facing.RAISE


def way_of(betting: Betting, action: Action) -> Way:
    if action == betting.stay_out:
        return Way.OUT
    if action == CALL or facing_of(betting).is_all_in:
        return Way.CALL
    return Way.ALL_IN if action == ALL_IN else Way.RAISE


def spread(betting: Betting, actions: Sequence[Action], only_all_in: bool) -> Floats:
    """[action, way] how a `Decision`'s actions share the ways to play.

    A call that is not on offer takes the hand out of the game, as does a raise where there is
    `only_all_in`. Any other raise that is not on offer would commit the seat, and is an all-in.
    """
    if not betting.may_raise:
        return np.array([(0.0, 1, 1, 1), (1, 0, 0, 0)])
    ways = [Way.OUT if place == 1 else way_of(betting, each) for place, each in enumerate(actions)]
    shares = 1.0 * (np.array(ways)[:, None] == np.arange(len(Way)))
    if ways.count(Way.CALL) > 1:
        shares[0, Way.CALL] = 0  # the plain call is the usual one
    shares[1 if only_all_in else 0, Way.RAISE] += Way.RAISE not in ways
    shares[1, Way.CALL] += Way.CALL not in ways
    shares[0, Way.ALL_IN] = 1
    return np.asarray(shares / shares.sum(axis=0))


def describe(tables: Iterable[tuple[Spot, Sequence[Betting]]]) -> Turns:
    """The turns of each table, in the order given."""
    listed, priced, in_chips = list[_Turn](), [], []
    for number, (spot, states) in enumerate(tables):
        known = {state.line: (row, state) for row, state in enumerate(states, len(listed))}
        listed += (_turn(state, number, known) for state in states)
        priced.append(_priced(spot, states))
        is_plain = spot.payoffs.kind == "chips"
        in_chips.append(priced[-1] if is_plain else _priced(Spot(spot.table), states))
    turn: Any = _Turn(*map(np.array, zip(*listed, strict=True)))  # type: ignore[arg-type]
    is_first, is_free = turn.facing == Facing.NOBODY, ~np.isin(turn.facing, _ALL_INS)
    (widths, against), (chip_widths, _) = _widths(turn, priced), _widths(turn, in_chips)
    terms = (
        logit(chip_widths) - logit(USUAL_WIDTHS[turn.facing]),
        logit(widths) - logit(chip_widths),
        depths := np.log(turn.stacks.clip(_SHORTEST, DEEPEST) / _USUAL_STACK),
        depths.clip(max=0) ** 2,
        turn.price,
        late := np.log(_USUAL_BEHIND / turn.opener_behind.clip(1)),
        late * depths,
        turn.is_small_blind,
        turn.behind == 0,
        (turn.opener_behind == 1) & ~is_first,
        depths * (turn.behind == is_first),  # for the last seat that could have this turn
        turn.is_heads_up,
        turn.crowd.clip(max=2),
    )
    return Turns(
        **{name: getattr(turn, name) for name in _Turn._fields[:8]},
        allowed=np.column_stack((np.ones_like(is_free), turn.may_call, turn.may_raise, is_free)),
        widths=widths,
        against=against,
        terms=np.column_stack(terms),
    )


def _widths(turn: Any, priced: list[tuple[Floats, Flags, Floats]]) -> tuple[Floats, Integers]:
    """The `widths` and `against` of `Turns`. Each field of `turn` is an array."""
    duels, may_call, needed = zip(*priced, strict=True)
    openers = MOST_SEATS - 1 - turn.opener_behind
    firsts, first = np.unique(MOST_SEATS * turn.table + openers, return_inverse=True)
    at, seats = divmod(firsts, MOST_SEATS)
    behind = np.array(may_call)[at] & (np.arange(MOST_SEATS) > seats[:, None])
    by_opener = rough.push_widths(rough.Duels(*np.stack(duels, 1)), at, seats, behind)
    (pushes, called), is_first = by_opener[:, first], turn.facing == Facing.NOBODY
    # Against more seats, a hand's odds of losing to each add up.
    odds = (1 / np.concatenate(needed).clip(0.01, 1) - 1) / (1 + _FOR_A_CALLER * turn.crowd)
    calls = rough.call_widths(faced := pushes * turn.narrower, 1 / (1 + odds) + turn.margin)
    widths = np.where(is_first, pushes, calls).clip(_LEAST_WIDTH, 1 - _LEAST_WIDTH)
    return widths, rough.steps(np.where(is_first, called, faced))


def logit(shares: Floats) -> Floats:
    return np.asarray(np.log(shares / (1 - shares)))


def _turn(betting: Betting, table: int, known: Mapping[Line, tuple[int, Betting]]) -> _Turn:
    seat, line, facing, seats = betting.seat, betting.line, facing_of(betting), betting.table.seats
    opener = next((turn.seat for turn in line if turn.action != FOLD), seat)
    own = max((place for place, turn in enumerate(line) if turn.seat == seat), default=None)
    earlier, before = (-1, None) if own is None else known.get(line[:own], (-1, None))
    most = min(betting.level, betting.effective) if facing.is_all_in else betting.effective
    price = max(betting.to_call / betting.pot_if_called, 0.1) if betting.raises else _USUAL_PRICE
    blinds = betting.table.blinds
    return _Turn(
        facing,
        (most + blinds.ante) / blinds.price,  # a straddle is in effect the big blind
        seats - 1 - seat,
        seats - 1 - opener,
        seats == 2,
        sum(betting.table.antes) + betting.table.bb_ante,
        earlier,
        way_of(before, line[len(before.line)].action) if before else Way.OUT,
        facing.is_all_in or (betting.stay_out == FOLD and betting.call == CALL),
        not facing.is_all_in and betting.least_raise < COMMITTED * betting.effective,
        table,
        math.log(price / _USUAL_PRICE),
        seat == seats - 2 and betting.table.has_small_blind,
        max(sum(betting.bets[other] == betting.level for other in _rivals(betting)) - 1, 0),
        _FOR_A_FOLD * (seats - len(betting.playing)) + _FOR_ONE_TO_ACT * len(betting.waiting[1:]),
        1.0 if _leader(betting) == opener else _OVER_ANOTHER,
    )


def _rivals(betting: Betting) -> list[int]:
    """The other seats that have come in and not folded, in the order in which they last acted."""
    acted = (seat for seat, action in reversed(betting.line) if action != FOLD)
    seats = reversed(dict.fromkeys(acted))
    return [seat for seat in seats if seat != betting.seat and seat in betting.playing]


def _leader(betting: Betting) -> int:
    """The seat whose bet is to be called."""
    return max(_rivals(betting), key=betting.bets.__getitem__, default=betting.table.seats - 1)


def _priced(spot: Spot, states: Sequence[Betting]) -> tuple[Floats, Flags, Floats]:
    """The table's `Duels` and who can call, padded in front, and each turn's equity needed."""
    table, seats, count = spot.table, spot.table.seats, len(states)
    (places, numbers), most = rough.duel_places(seats), np.array(table.all_in_bets)
    bets = np.where(places < FOLDED, most, table.posted)
    # Each turn is priced as an all-in against the leader: won, lost and folded.
    turns, own, leaders = np.arange(count), [s.seat for s in states], list(map(_leader, states))
    more_bets = np.array([[state.bets for state in states]] * 3)
    more_places = np.full(more_bets.shape, FOLDED)
    more_bets[:2, turns, own], more_bets[:2, turns, leaders] = most[own], most[leaders]
    more_places[:, turns, leaders] = 1
    more_places[0, turns, own], more_places[1, turns, own] = 0, 2
    outcomes = settle_all(table, np.vstack((bets, *more_bets)), np.vstack((places, *more_places)))
    worth = as_they_stand(spot.payoffs).worth(outcomes)
    duels, may_call = np.zeros((3, MOST_SEATS, MOST_SEATS), np.float32), np.zeros(MOST_SEATS, bool)
    each = np.arange(seats)[:, None]
    duels[:, -seats:, -seats:] = worth[numbers, each], worth[numbers.T, each], worth[:seats].T
    may_call[-seats:] = most > 0
    won, lost, folded = worth[len(places) :].reshape(3, count, seats)[:, turns, own]
    return duels, may_call, rough.needed_equity(won, lost, folded)
