"""Break-even stacks against a calling range."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from pushfold.amounts import Amount
from pushfold.api.result import Drawable, finite, named
from pushfold.cards import COMBO_HAND, HAND_CHANCE, HANDS, Floats, Integers
from pushfold.errors import InputError, located, quote
from pushfold.notes import Caveat
from pushfold.pool.file import PoolLike, read_pool
from pushfold.pool.model import Pool
from pushfold.pricing.breakeven import push_value
from pushfold.pricing.first_in import FirstIn, check_caller, read_players, read_pusher
from pushfold.pricing.ranking import DEFAULT_RANKING, RangeLike, read_caller, read_range
from pushfold.ranges.parts import read_hand
from pushfold.ranges.range import Range
from pushfold.report.price_wording import limits
from pushfold.spot.nodes import first_turns
from pushfold.spot.positions import as_key
from pushfold.spot.reading import read_big_blind, read_blinds, read_rake, read_stacks
from pushfold.spot.spot import Spot
from pushfold.spot.table import Blinds, Table
from pushfold.study.sets.pool_tables import USUAL_STACK, AtStack, pool_pushes, pushes_at
from pushfold.study.sets.stack_table import StackTable

if TYPE_CHECKING:
    import pandas as pd

    from pushfold.report.charts.chart import Chart


@dataclass(frozen=True)
class BreakEvenHand:
    call_combos: float  # of one opponent's 1,225
    call_probability: float  # that at least one seat calls
    equity: float | None  # the share of the pot when called; None if never called
    break_even_bb: float | None  # None for any stack. Against a pool, 30 is 30 or more.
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
    call_range: str  # canonical, "perfect", or with a pool the big blind's at the stack, or "pool"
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
    pool: str | None = None  # in a sentence
    # With a pool, at the stack, or else at 10 bb. Amounts are for each hand dealt.
    equilibrium_percent: float | None = None
    joins: tuple[str, ...] | None = None
    leaves: tuple[str, ...] | None = None
    adjusting_wins: float | None = None
    adjusting_risks: float | None = None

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
        pool = filter(None, [self._table.pool])
        charts = [replace(stack_chart(self._table, hand), question=(*question, *pool))]
        if self.stack and self._gains is not None:
            charts.append(gain_chart(self._table, self.stack, self._gains))
        return charts


def break_even(
    call: RangeLike | None = None,
    *,
    pool: PoolLike | None = None,
    trust: Amount | None = None,
    hand: str | None = None,
    stack: Amount | None = None,
    players: int | str | None = None,
    seat: str | None = None,
    overcall: RangeLike | None = None,
    ante: Amount | None = None,
    bb_ante: Amount | None = None,
    small_blind: Amount | None = None,
    big_blind: Amount | None = None,
    rake: Amount | None = None,
    rake_cap: Amount | None = None,
    ranking: str = DEFAULT_RANKING,
) -> BreakEven:
    """The deepest stack at which pushing each hand beats folding it, against the range `call`.

    It is heads-up unless `players` and `seat` say otherwise. Then each seat behind calls with
    `call`, and once one has, with `overcall`: by default the part of `call` that is in QQ+,AK.
    `call="perfect"` is a caller who sees the cards. A `pool` stands in place of both ranges.
    `stack` adds each hand's gain at that stack.

    >>> round(break_even("66+,AT+,A8s+").hands["ATo"].break_even_bb, 2)
    60.55
    """
    chips = read_big_blind(big_blind)
    blinds = read_rake(read_blinds(small_blind, ante, bb_ante, chips), rake, rake_cap, chips)
    depth = None if stack is None else read_stacks([stack], chips)[0]
    combos = None if hand is None else read_hand(hand)
    opponents = read_pool(pool, trust, call=call, overcall=overcall)
    if call is None and not opponents:
        raise InputError("Say what calls: a range, such as --call 10%, or --pool low-stakes.")
    push = _read_push(call, overcall, players, seat, blinds, ranking)
    caller = push.caller
    if push.players > 2:
        _check_full_table(push, depth)
    elif combos is not None and len(combos) == 1 and caller and not caller.same_in_all_suits:
        raise InputError(
            f"The range differs by suit, and a break-even stack is for all suits of a hand. Write "
            f"{HANDS[COMBO_HAND[combos[0]]]} for their mean, or give {quote(hand)} to equity."
        )
    if opponents:
        return _against_pool(opponents, push, depth, combos)
    lines = partial(
        StackTable.of_pushes, "", caller, blinds, push.players, push.seat, push.overcaller
    )
    table = lines()
    there = table if table.is_linear else lines(depth)
    gains = None if depth is None else _gains(push, there, depth)
    result = _result(table, depth, gains, combos)
    if combos is None:
        return result
    number = int(COMBO_HAND[combos[0]])
    depth = _working_stack(push, table, number, depth)
    return replace(
        result, working=_working(push, table if table.is_linear else lines(depth), number, depth)
    )


def _against_pool(
    pool: Pool, push: FirstIn, depth: float | None, combos: Integers | None
) -> BreakEven:
    def at(stack: float) -> AtStack:
        return pushes_at(pool, push.blinds, push.players, [push.seat], [stack])[0][0]

    [table] = pool_pushes(pool.label, pool, push.blinds, push.players, [push.seat])
    there = at(usual := depth or _usual_stack(push))
    result = _result(table, depth, None if depth is None else there.gain, combos)
    result = replace(result, pool=pool.description, **_adjustment(push, usual, there.gain))
    if depth is not None:
        rows = ((name, there.of(HANDS.index(name)), row) for name, row in result.hands.items())
        hands = {
            name: BreakEvenHand(met, chance, finite(equity), row.break_even_bb, gain)
            for name, (gain, met, chance, equity, _), row in rows
        }
        text = Range.of_hands(there.range_weights.round(3)).text
        result = replace(result, call_range=text, hands=hands)
    if combos is None:
        return result
    hand = int(COMBO_HAND[combos[0]])
    stack = _working_stack(push, table, hand, depth)
    there = there if depth else at(stack)
    if push.players > 2:
        return replace(result, working=_full_working(push, stack, *there.of(hand)))
    push = replace(push, caller=Range.of_hands(there.range_weights))
    return replace(result, working=_heads_up_working(push, hand, stack))


def _adjustment(push: FirstIn, stack: float, gains: Floats) -> dict[str, Any]:
    """Beside the equilibrium of all-in or fold at that stack."""
    if stack <= push.largest_post:
        return {}

    from pushfold.solving.push_fold import push_fold_setup, solve_push_fold
    from pushfold.solving.question import Question

    spot = Spot(Table((stack,) * push.players, push.blinds))
    sound = first_turns(solve_push_fold(push_fold_setup(Question(spot))))[push.seat]
    change = (gains > 0) - sound.strategy[1]
    wins, loses = (sound.reach * (change * own) @ HAND_CHANCE for own in (gains, sound.values[1]))
    return {
        "equilibrium_percent": float(sound.percents[1]),
        "joins": named(change > 0.5),
        "leaves": named(change <= -0.5),
        "adjusting_wins": float(wins),
        "adjusting_risks": max(-float(loses), 0.0),
    }


def _result(
    table: StackTable, depth: float | None, gains: Floats | None, combos: Integers | None
) -> BreakEven:
    push = table.first_in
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
        blinds=push.blinds,
        working=None,
        notes=(*_posting(push, depth), str(Caveat.NOT_THE_BEST_PLAY()), *limits(table)),
        _table=table,
        _gains=gains,
    )


def _read_push(
    call: RangeLike | None,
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
    pusher = read_pusher(count, seat)
    if call is None:
        return FirstIn(None, blinds, count, pusher)
    caller = read_caller(call, ranking)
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


def _working_stack(push: FirstIn, table: StackTable, hand: int, stack: float | None) -> float:
    """With no stack given, the one where push and fold meet, if the big blind can fold there."""
    meets = float(table.stacks[hand])
    return stack or (meets if push.largest_post + 1e-9 < meets < np.inf else _usual_stack(push))


def _usual_stack(push: FirstIn) -> float:
    return max(USUAL_STACK, 2 * push.largest_post)


def _working(push: FirstIn, table: StackTable, hand: int, stack: float) -> Working:
    if table.fixed is None or table.per_blind is None or table.more_call is None:
        return _heads_up_working(push, hand, stack)
    fixed, per_blind = float(table.fixed[hand]), float(table.per_blind[hand])
    figures = (
        float(each[hand]) for each in (table.combos, table.chance, table.equity, table.more_call)
    )
    working = _full_working(push, stack, fixed + per_blind * stack, *figures)
    return (
        replace(working, gain_fixed_bb=fixed, gain_per_bb=per_blind) if table.is_linear else working
    )


def _full_working(
    push: FirstIn,
    stack: float,
    gain: float,
    combos: float,
    chance: float,
    equity: float,
    more_call: float,
) -> Working:
    ev, steal = push.fold + gain, (1 - chance) * push.steal
    return Working(
        stack=stack,
        call_combos=combos,
        call_probability=chance,
        equity=finite(equity),
        steal_bb=steal,
        called_bb=ev - steal,
        push_bb=ev,
        fold_bb=push.fold,
        overcall_probability=more_call,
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
