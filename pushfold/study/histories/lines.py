"""A hand's real betting, as a line of the solver's round."""

from typing import NamedTuple

from pushfold.preflop.actions import raise_kind, usual_actions
from pushfold.preflop.sizes import Raise, Sizes
from pushfold.spot.betting import ALL_IN, CHECK, FOLD, Action, ActionKind, Line
from pushfold.spot.blinds import Blinds
from pushfold.spot.positions import MOST_SEATS
from pushfold.spot.rules import ROUNDING, Betting
from pushfold.spot.table import Table
from pushfold.study.histories.hand import CHIP, Hand, Move, PlayedAction
from pushfold.study.histories.situations import Situation, Skip

COMMITTED = 0.8  # a raise of this share of all that a seat can lose leaves it no fold
_ALIKE = 0.2  # the hero's raise replaces the usual one if it is within this share of it


class RealLine(NamedTuple):
    table: Table
    line: Line  # it ends with the hero's last action that is judged
    turns: dict[int, float]  # by the place in the line of each of those, its effective stack
    sizes: dict[Raise, tuple[float, ...]]  # the real raises that stand in for the usual ones
    assumptions: tuple[str, ...]


def real_line(situation: Situation) -> RealLine | Skip:
    hand, hero = situation.hand, situation.hero
    gone = len(hand.stacks) > MOST_SEATS  # the first seat is left out, if it has folded
    if gone and (not hero or situation.plays[0][:2] != (0, Move.FOLD)):
        return Skip.TEN_SEATS
    betting = Betting.start(table := _table(hand, gone))
    turns, sizes, said = {}, dict[Raise, tuple[float, ...]](), []
    said += ["The first seat folded, and is left out, with its ante shared."] * gone
    said += ["The big blind paid its ante first, which the command cannot say."] * table.ante_first
    for turn, play in list(enumerate(situation.plays))[gone:]:
        seat, position = play.seat - gone, table.positions[play.seat - gone]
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
        bet = play.bet / CHIP / (hand.stakes.big_blind / CHIP)
        action = _action(betting, play, bet)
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


def _table(hand: Hand, gone: int) -> Table:
    # Chips over chips, as the command divides them, so that both get the very same floats.
    small, big, ante, bb_ante = (amount / CHIP for amount in hand.stakes)
    ante *= len(hand.stacks) / (len(hand.stacks) - gone)
    blinds = Blinds(small / big if hand.has_small_blind else 0.0, ante / big, bb_ante / big)
    stacks = tuple(stack / CHIP / big for stack in hand.stacks[gone:])
    _, whole_blind, own_ante, paid = hand.stakes
    ante_first = paid > 0 and hand.stacks[-1] - own_ante - paid < whole_blind
    return Table(stacks, blinds, hand.has_small_blind, ante_first)


def _action(betting: Betting, play: PlayedAction, bet: float) -> Action:
    if play.move is Move.FOLD:
        return FOLD
    if play.move is Move.RAISE and betting.may_raise:
        size = round(max(round(bet, 2), betting.least_raise), 6)
        is_all_in = max(size, bet / COMMITTED) > betting.effective - ROUNDING
        return ALL_IN if is_all_in else Action(ActionKind.RAISE, size)
    return betting.call if betting.to_call > ROUNDING else CHECK
