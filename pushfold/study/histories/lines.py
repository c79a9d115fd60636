"""A hand's real betting, as a line of the solver's round and as a question for `preflop`."""

from collections.abc import Mapping
from itertools import groupby
from typing import NamedTuple

from pushfold.future.payoffs import Future
from pushfold.future.schedule import Button
from pushfold.pool.turns import COMMITTED
from pushfold.preflop.actions import Raise, Sizes, raise_kind, usual_actions
from pushfold.solving.question import Question, exact
from pushfold.spot.betting import ALL_IN, CHECK, FOLD, ROUNDING, Action, ActionKind, Betting, Line
from pushfold.spot.lines import steps
from pushfold.spot.payoffs.bounties import KnockoutBonus, WithHeads, with_heads_moved
from pushfold.spot.payoffs.field import SpreadField
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.payoffs.protocol import Payoffs
from pushfold.spot.payoffs.typical import TYPICAL, TypicalPrizes
from pushfold.spot.positions import as_key, moved
from pushfold.spot.spot import Spot
from pushfold.spot.table import Blinds, Table
from pushfold.spot.typed_lines import Step
from pushfold.study.histories.hand import CHIP, Hand, Move, PlayedAction
from pushfold.study.histories.situations import Situation, Skip, straddle
from pushfold.study.histories.stakes import PROGRESSIVE

_ALIKE = 0.2  # the hero's raise replaces the usual one if it is within this share of it


class RealLine(NamedTuple):
    table: Table
    line: Line  # it ends with the hero's last action that is judged
    turns: dict[int, float]  # by the place in the line of each of those, its effective stack
    sizes: dict[Raise, tuple[float, ...]]  # the real raises that stand in for the usual ones
    assumptions: tuple[str, ...]


def real_line(situation: Situation) -> RealLine | Skip:
    hand, hero = situation.hand, situation.hero
    betting = Betting.start(table := table_of(hand, straddle(hand, situation.plays)))
    turns, sizes, said = {}, dict[Raise, tuple[float, ...]](), []
    said += ["The big blind paid its ante first, which the command cannot say."] * table.ante_first
    for turn, play in list(enumerate(situation.plays))[table.straddled :]:
        seat = (play.seat - table.straddled) % table.seats
        position = table.positions[seat]
        if not betting.has_chips(seat):  # by posting, or by a raise that counted as all-in
            said += [f"{position} was all-in and absent, but is taken to play."] * (
                table.is_forced(seat)
            )
            continue
        if betting.is_over:
            break
        if betting.seat != seat:
            return Skip.ODD_POSTS
        if play.move is Move.FOLD and betting.to_call < ROUNDING:
            return Skip.FREE_FOLD if play.seat == hero else Skip.ODD_POSTS
        bet = in_blinds(hand, play)
        action = action_of(betting, play, bet)
        if action.amount and betting.raises < 2 and not betting.faces_all_in:
            usual = [each.amount for each in usual_actions(betting, Sizes()) if each.amount]
            if play.seat != hero or any(abs(bet / size - 1) <= _ALIKE for size in usual):
                sizes[raise_kind(betting)] = (action.amount,)
        if action == ALL_IN and bet < betting.effective - 0.01:
            said.append(f"{position}'s raise to {bet:.3g} bb counts as all-in.")
        if turn in situation.turns:
            turns[len(betting.line)] = situation.turns[turn]
        betting = betting.after(action)
    if not turns:
        return Skip.NO_DECISION
    return RealLine(table, betting.line[: max(turns) + 1], turns, sizes, tuple(said))


def in_blinds(hand: Hand, play: PlayedAction) -> float:
    return play.bet / CHIP / (hand.stakes.big_blind / CHIP)


def table_of(hand: Hand, straddle: int = 0) -> Table:
    # Chips over chips, as the command divides them, so that both get the very same floats.
    small, big, ante, bb_ante = (amount / CHIP for amount in hand.stakes)
    blinds = Blinds(small / big if hand.has_small_blind else 0.0, ante / big, bb_ante / big)
    blinds = blinds.with_straddle(straddle / CHIP / big)
    stacks = moved(tuple(stack / CHIP / big for stack in hand.stacks), straddle > 0)
    _, whole_blind, own_ante, paid = hand.stakes
    ante_first = paid > 0 and hand.stacks[-1] - own_ante - paid < whole_blind
    return Table(stacks, blinds, hand.has_small_blind, ante_first)


def action_of(betting: Betting, play: PlayedAction, bet: float) -> Action:
    if play.move is Move.FOLD:
        return FOLD
    if play.move is Move.RAISE and betting.may_raise:
        size = round(max(round(bet, 2), betting.least_raise), 6)
        is_all_in = max(size, bet / COMMITTED) > betting.effective - ROUNDING
        return ALL_IN if is_all_in else Action(ActionKind.RAISE, size)
    return betting.call if betting.to_call > ROUNDING else CHECK


def question_about(
    hand: Hand, real: RealLine, turn: int, spot: Spot, ranges: Mapping[int, str]
) -> Question:
    """`ranges` are given ones, by the action's place in the line."""
    states, sizes = Betting.along(real.table, real.line[:turn]), Sizes(real.sizes)
    played = real.line[turn].action
    return Question(
        spot,
        after=tuple(
            Step(state.seat, action.kind, size, ranges.get(len(state.line)))
            for state, action in steps(states)
            for size in [f"{exact(action.amount)}bb" if action.amount else None]
        ),
        seat=as_key(real.table.positions[states[-1].seat]),
        sizes=sizes,
        also=None
        if played in usual_actions(states[-1], sizes.played_for(spot.payoffs))
        else played,
        chips=hand.stakes.big_blind / CHIP,
        tournament=_options(with_heads_moved(spot.payoffs, -real.table.straddled)),
    )


def _options(payoffs: Payoffs) -> dict[str, object]:
    """Those that are read as these payoffs."""
    if isinstance(payoffs, Future):
        rise = {"blinds_rise": exact(payoffs.rise), "in_hands": payoffs.rises_at}
        later = {"future": payoffs.hands, **(rise if payoffs.rise != 1 else {})}
        button = payoffs.button if payoffs.button is Button.DEAD else None
        return _options(payoffs.simpler) | later | {"button": button}
    if isinstance(payoffs, KnockoutBonus) and not payoffs.blind:
        return {"bounties": f"{exact(payoffs.heads[0])}bb"}
    if isinstance(payoffs, WithHeads):
        cash = None if payoffs.cash == PROGRESSIVE else repr(payoffs.cash)
        heads = list(map(exact, payoffs.heads))
        return _options(payoffs.simpler) | {"bounties": heads, "bounty_cash": cash}
    if not isinstance(payoffs, IcmPayoffs):
        return {}
    runs, place = [], 1
    for prize, run in groupby(filter(None, payoffs.payouts)):
        count = len(list(run))
        runs.append(f"{place}-{place + count - 1}:" * (count > 1) + exact(prize))
        place += count
    prizes: dict[str, object] = {"payouts": runs}
    if isinstance(payoffs, TypicalPrizes):
        prizes = {"payouts": TYPICAL, "entrants": payoffs.entrants, "left": len(payoffs.payouts)}
        prizes["buy_in"] = payoffs.buy_in and exact(payoffs.buy_in)
    if not isinstance(others := payoffs.field, SpreadField):
        return prizes
    return prizes | {"left": len(payoffs.payouts), "average": f"{exact(others.average)}bb"}
