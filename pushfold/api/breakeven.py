"""Break-even stacks against a calling range."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import numpy as np

from pushfold.amounts import Amount
from pushfold.api.result import Drawable, finite
from pushfold.cards import COMBO_HAND, HANDS, Floats
from pushfold.errors import InputError, located, quote
from pushfold.notes import Caveat
from pushfold.pricing.breakeven import push_value
from pushfold.pricing.first_in import FirstIn, check_caller, read_players, read_pusher
from pushfold.pricing.ranking import DEFAULT_RANKING, RangeLike, read_caller, read_range
from pushfold.ranges.parts import read_hand
from pushfold.ranges.range import Range
from pushfold.report.price_wording import limits
from pushfold.spot.positions import as_key
from pushfold.spot.reading import read_big_blind, read_blinds, read_stacks
from pushfold.spot.table import Blinds
from pushfold.study.sets.stack_table import StackTable

if TYPE_CHECKING:
    import pandas as pd

    from pushfold.report.charts.chart import Chart

_USUAL_STACK = 10.0  # for the working of a hand that has no break-even stack


@dataclass(frozen=True)
class BreakEvenHand:
    call_combos: float  # of one opponent's 1,225
    call_probability: float  # that at least one seat calls
    equity: float | None  # the share of the pot when called; None if never called
    break_even_bb: float | None  # None for any stack
    gain_bb: float | None  # push less fold; None with no stack given


@dataclass(frozen=True)
class Working:
    """One hand's push at one stack. Each part of its EV is a chance times chips, in big blinds."""

    stack: float
    call_combos: float  # these three differ from the hand's own only for the perfect caller
    call_probability: float
    equity: float | None
    steal_bb: float
    called_bb: float
    push_bb: float
    fold_bb: float
    # Heads-up, the two parts of `called_bb`:
    win_bb: float | None = None
    lose_bb: float | None = None
    # With more players. At a stack S, push less fold is `gain_fixed_bb + gain_per_bb * S`.
    overcall_probability: float | None = None  # that two or more call
    gain_fixed_bb: float | None = None
    gain_per_bb: float | None = None


@dataclass(frozen=True)
class BreakEven(Drawable):
    call_range: str  # canonical, or "perfect"
    ranking: str | None
    stack: float | None
    push_range: str | None  # the hands that gain at that stack
    hands: dict[str, BreakEvenHand]
    players: int
    seat: str
    overcall_range: str | None  # None if only the big blind is behind
    overcall_ranking: str | None
    blinds: Blinds
    working: Working | None  # None with no hand given
    notes: tuple[str, ...]  # what the model leaves out
    _table: StackTable = field(repr=False, compare=False)
    _gains: Floats | None = field(repr=False, compare=False)

    def to_frame(self) -> "pd.DataFrame":
        from pushfold.report.charts.csv_tables import stack_frame

        table = stack_frame(self._table)
        if self._gains is not None:
            table = table.assign(stack_bb=self.stack, gain_bb=self._gains)
        return table[table["hand"].isin(list(self.hands))].reset_index(drop=True)

    def _charts(self) -> "list[Chart]":
        from pushfold.report.charts.break_even_charts import gain_chart, stack_chart

        hand = next(iter(self.hands)) if self.working else None
        ranges = (self.call_range, self.ranking, self.overcall_range, self.overcall_ranking)
        question = (*ranges, self.players, self.seat, self.blinds, self.stack, hand)
        charts = [replace(stack_chart(self._table, hand), question=question)]
        if self.stack and self._gains is not None:
            charts.append(gain_chart(self._table, self.stack, self._gains))
        return charts


def break_even(
    call: RangeLike,
    *,
    hand: str | None = None,
    stack: Amount | None = None,
    players: int | str | None = None,
    seat: str | None = None,
    overcall: RangeLike | None = None,
    ante: Amount | None = None,
    bb_ante: Amount | None = None,
    small_blind: Amount | None = None,
    big_blind: Amount | None = None,
    ranking: str = DEFAULT_RANKING,
) -> BreakEven:
    """The deepest stack at which pushing each hand beats folding it, against the range `call`.

    It is heads-up unless `players` and `seat` say otherwise. Then each seat behind calls with
    `call`, and once one has, with `overcall`: by default the part of `call` that is in QQ+,AK.
    `call="perfect"` is a caller who sees the cards. `stack` adds each hand's gain at that stack.

    >>> round(break_even("66+,AT+,A8s+").hands["ATo"].break_even_bb, 2)
    60.55
    """
    chips = read_big_blind(big_blind)
    blinds = read_blinds(small_blind, ante, bb_ante, chips)
    depth = None if stack is None else read_stacks([stack], chips)[0]
    combos = None if hand is None else read_hand(hand)
    push = _read_push(call, overcall, players, seat, blinds, ranking)
    caller = push.caller
    if push.players > 2:
        _check_full_table(push, depth)
    elif combos is not None and len(combos) == 1 and caller and not caller.same_in_all_suits:
        raise InputError(
            f"The range differs by suit, and a break-even stack is for all suits of a hand. Write "
            f"{HANDS[COMBO_HAND[combos[0]]]} for their mean, or give {quote(hand)} to equity."
        )
    table = StackTable.of_pushes("", caller, blinds, push.players, push.seat, push.overcaller)
    gains = None if depth is None else _gains(push, table, depth)
    rows = list(
        zip(
            table.combos.tolist(),
            table.chance.tolist(),
            map(finite, table.equity.tolist()),
            map(finite, table.stacks.tolist()),
            [None] * 169 if gains is None else gains.tolist(),
            strict=True,
        )
    )
    shown = range(169) if combos is None else [int(COMBO_HAND[combos[0]])]
    return BreakEven(
        call_range=table.range_text,
        ranking=table.ranking,
        stack=depth,
        push_range=None if gains is None else Range.of_hands(gains > 0).text,
        hands={HANDS[index]: BreakEvenHand(*rows[index]) for index in shown},
        players=push.players,
        seat=as_key(push.positions[push.seat]),
        overcall_range=table.overcall_text,
        overcall_ranking=table.overcall_ranking,
        blinds=blinds,
        working=None if combos is None else _working(push, table, shown[0], depth),
        notes=(*_posting(push, depth), str(Caveat.NOT_THE_BEST_PLAY()), *limits(table)),
        _table=table,
        _gains=gains,
    )


def _read_push(
    call: RangeLike,
    overcall: RangeLike | None,
    players: int | str | None,
    seat: str | None,
    blinds: Blinds,
    ranking: str,
) -> FirstIn:
    # Heads-up answers to BTN and UTG too, but whoever types them means a fuller table.
    if players is None and seat is not None and str(seat).strip().upper() not in ("SB", "BB"):
        raise InputError(f"For the seat {quote(seat)}, say how many are dealt in (--players).")
    count = 2 if players is None else read_players(players)
    if count == 2 and overcall is not None:
        raise InputError("Heads-up nobody can overcall. Give --players and --seat with --overcall.")
    pusher, caller = read_pusher(count, seat), read_caller(call, ranking)
    check_caller(caller, count)
    with located("The overcalling range"):
        overcaller = None if overcall is None else read_range(overcall, ranking)
    if count > 2:
        caller, overcaller = (hands and hands.without_suits for hands in (caller, overcaller))
    return FirstIn(caller, blinds, count, pusher, overcaller)


def _check_full_table(push: FirstIn, stack: float | None) -> None:
    if stack is not None and stack <= push.largest_post:
        raise InputError(
            f"At {stack:g} bb the big blind is all-in from posting, so it has no calling range. "
            f"Give a stack over {push.largest_post:g} bb, or use nash."
        )


def _posting(push: FirstIn, stack: float | None) -> list[str]:
    if stack is None or stack > push.largest_post:
        return []
    return [f"At {stack:g} bb the big blind is all-in from posting, so it plays any two cards."]


def _gains(push: FirstIn, table: StackTable, stack: float) -> Floats:
    if table.fixed is None or table.per_blind is None:
        return push_value(push.caller, push.blinds, stack).gain
    return table.fixed + table.per_blind * stack


def _working(push: FirstIn, table: StackTable, hand: int, stack: float | None) -> Working:
    """With no stack given, at the one where push and fold meet, if the big blind can fold there."""
    if stack is None:
        stack = float(table.stacks[hand])
        if not push.largest_post + 1e-9 < stack < np.inf:
            stack = max(_USUAL_STACK, 2 * push.largest_post)
    if table.fixed is None or table.per_blind is None or table.more_call is None:
        return _heads_up_working(push, hand, stack)
    fixed, per_blind = float(table.fixed[hand]), float(table.per_blind[hand])
    chance, ev = float(table.chance[hand]), push.fold + fixed + per_blind * stack
    steal = (1 - chance) * push.steal
    return Working(
        stack=stack,
        call_combos=float(table.combos[hand]),
        call_probability=chance,
        equity=finite(float(table.equity[hand])),
        steal_bb=steal,
        called_bb=ev - steal,
        push_bb=ev,
        fold_bb=push.fold,
        overcall_probability=float(table.more_call[hand]),
        gain_fixed_bb=fixed,
        gain_per_bb=per_blind,
    )


def _heads_up_working(push: FirstIn, hand: int, stack: float) -> Working:
    value = push_value(push.caller, push.blinds, stack)
    win, lose = float(value.win[hand]), float(value.lose[hand])
    return Working(
        stack=stack,
        call_combos=float(value.called.combos[hand]),
        call_probability=float(value.called.chance[hand]),
        equity=finite(float(value.called.equity[hand])),
        steal_bb=float(value.steal[hand]),
        called_bb=win + lose,
        push_bb=float(value.push[hand]),
        fold_bb=value.fold,
        win_bb=win,
        lose_bb=lose,
    )
