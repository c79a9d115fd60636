"""Sentences about a push or a call against known ranges, which pictures and the terminal share."""

import math

from pushfold.notes import Caveat, worded
from pushfold.pool.turns import DEEPEST
from pushfold.pricing.first_in import FirstIn
from pushfold.report.wording import amount, heads_up_line, range_line
from pushfold.spot.positions import place_in_words, positions_at
from pushfold.spot.table import Blinds
from pushfold.study.sets.stack_table import StackTable

# Pots of four or more are estimated. tests/pricing/test_any_seat.py holds these bounds to real
# deals: the second is for when two or more seats call over this share of the time.
_ERROR_BB, _ERROR_OF_STACK, _OFTEN_OVERCALLED = 0.02, 0.02, 0.15


def seat_label(players: int, seat: int) -> str:
    """
    >>> seat_label(6, 2)
    'CO of 6'
    """
    return f"{positions_at(players)[seat]} of {players}"


def pusher_line(push: FirstIn) -> str:
    if push.players == 2:
        return "You are the small blind."
    place = place_in_words(push.players, push.seat)
    folded = ", and it is folded to you" if push.seat else ""
    return f"You are {push.positions[push.seat]}, {place}{folded}."


def game_line(push: FirstIn) -> str:
    if push.players == 2:
        return heads_up_line(push.blinds)
    return f"{push.blinds.describe()} All {push.players} stacks are equal, counted before posting."


def caller_line(push: FirstIn) -> str:
    if push.pool:
        return push.pool
    if push.caller is None:
        return (
            "The big blind sees your cards and calls exactly when that pays. This is the worst "
            "case, and gives the Sklansky-Chubukov stacks."
        )
    who = "The big blind" if push.behind == 1 else f"Each of the {push.behind} seats behind"
    return f"{who} calls with {range_line(push.caller)}"


def overcaller_line(push: FirstIn) -> str:
    """Empty where nobody can overcall."""
    if push.overcaller is None:
        return ""
    if not push.overcaller.combos:
        return "Once one has called, the rest fold."
    return f"Once one has called, the rest call with {range_line(push.overcaller)}"


def limits(table: StackTable) -> tuple[str, ...]:
    """What the model leaves out, against a pool, with a rake, or at three seats or more."""
    notes = [Caveat.FOLDED_CARDS()] if table.seat else []
    notes += [Caveat.POOL_GAPS(), Caveat.POOL_DEPTH()] * bool(table.pool)
    notes += [Caveat.RAKE_GAPS()] * bool(table.blinds.rake_cap)
    if table.more_call is not None and table.players - table.seat > 3:
        notes.append(
            Caveat.OVERCALLS(_ERROR_OF_STACK)
            if table.more_call.mean() > _OFTEN_OVERCALLED
            else Caveat.GAINS_WITHIN(_ERROR_BB)
        )
    return worded(notes)


def gain_formula(fixed: float, per_blind: float) -> str:
    """Push less fold at a stack S, with digits enough to work out where it is zero.

    >>> gain_formula(1.23456, -0.0123456)
    '1.2346 - 0.012346 x S'
    """
    slope = f"{abs(per_blind):.5g}" if abs(per_blind) >= 1e-4 else f"{abs(per_blind):.6f}"
    return f"{fixed:.4f} {'-' if per_blind < 0 else '+'} {slope} x S"


def depth_words(push: FirstIn, stack: float | None, decimals: int = 2) -> str:
    """How deep a push beats a fold. None is any stack."""
    if stack is None:
        return "at any stack"
    if push.pool and stack >= DEEPEST:
        return f"up to {DEEPEST:g} bb, which is as deep as a pool is known"
    if push.players > 2 and stack <= push.largest_post:
        return "at no stack that leaves the big blind a choice"
    return f"up to {stack:,.{decimals}f} bb"


def bet_line(
    pot: float | None,
    bet: float | None,
    stacks: tuple[float, ...] | None,
    blinds: Blinds | None,
    unit: str | None,
    posted: float | None,
    to_call: float,
    rake: float | None,
) -> str:
    """What the caller faces: a bet into a pot, or else a push at these stacks."""
    if stacks and blinds:
        pusher, caller = map(amount, stacks)
        return (
            f"The small blind is all-in with {pusher} bb, and you are the big blind with {caller}. "
            + blinds.describe()
        )

    def sized(size: float | None) -> str:
        return f"{amount(size or 0)} {unit or ''}".rstrip()

    line = f"You face a bet of {sized(bet)} into a pot of {sized(pot)}."
    line += f" You have {sized(posted)} of that pot in already." * bool(posted)
    matched = (posted or 0) + to_call
    if bet and not math.isclose(matched, bet):
        line += f" You can match {sized(matched)}, and the other {sized(bet - matched)} goes back."
    return line + f" The rake takes {sized(rake)}." * bool(rake)
