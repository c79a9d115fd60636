"""How far to trust each solver at a spot. The benchmark checks these: see docs/methods.md."""

from itertools import combinations

import numpy as np

from pushfold.cards import Floats
from pushfold.notes import Caveat, Note, those_that_apply
from pushfold.spot.betting import Betting
from pushfold.spot.decisions import Decision, Seats
from pushfold.spot.payoffs.protocol import big_blind_worth
from pushfold.spot.spot import Spot

COMMON = 0.01  # errors are stated for decisions that come up in this share of the hands, or more

# All-in or fold.
DEEP_STACK = 8.0  # bb: from here, other plays start to do better
CLOSE = 0.5  # its errors are for hands within so many big blinds' worth of indifference
REMOTE = 1e-4  # a decision that faces three all-ins, and is rarer than this, gets no deals
_ERROR, _SHORT_ERROR, _SHORT = 0.02, 0.04, 5.0  # bb

# The whole round.
DEEPEST = 30.0  # bb effective: its accuracy is measured so far
SHOWN = 1e-3  # the rarest decision of a full table that is shown, unless it is asked for
WIDEST = 2  # times the usual error, at most, where a solve leaves the plays that it mixes apart
# A gain's error, as a share of the pot after a call: where a flop may follow, and where none can.
_OF_THE_POT, _OF_AN_ALL_IN = 0.01, 0.0025
_IF_RARE = 2  # times as much
_SHORT_HANDED_ERROR, _FULL_TABLE_ERROR = 0.005, 0.04  # bb, at least
_FINE_STEP, _STEP, _RARE_STEP = 0.002, 0.02, 0.05  # bb


def useful_worth(spot: Spot) -> Floats:
    """[seat] what a big blind is worth to it: 0 if it is sure of its prize."""
    worth = big_blind_worth(spot.payoffs, spot.stacks)
    return np.asarray(worth * (worth > 1e-9 * spot.payoffs.point(spot.stacks)))


def error_worth(spot: Spot) -> Floats:
    """[seat] what a big blind of error stands for, in the payoffs' unit.

    That is its worth to the seat. But one that is all but sure of its prize has next to no use for
    a big blind, and no number of deals would do, so it is at least half the mean.
    """
    worth = big_blind_worth(spot.payoffs, spot.stacks)
    return np.asarray(np.maximum(worth, max(worth.mean() / 2, 1e-12)))


def real_game_error(spot: Spot) -> float:
    """How far a close hand's gain may be from its gain in real deals, in big blinds."""
    first = spot.opening.seat if spot.opening else 0
    table = spot.table
    if table.seats - first + sum(map(table.is_forced, range(first))) <= 3:
        return 0.0
    price = table.blinds.price
    return price * (_SHORT_ERROR if max(table.stacks) < _SHORT * price else _ERROR)


def push_fold_error(spot: Spot, decision: Decision, reach: float) -> float:
    """The same for any one decision, reached in that share of the hands: rare ones are rougher."""
    error = real_game_error(spot)
    if not error or reach >= COMMON:
        return error
    stake = min(spot.table.stacks[decision.seat], spot.stacks[list(decision.faces)].max(initial=0))
    pot = float(stake) * (len(decision.faces) + 1)
    if len(decision.faces) < 3:
        return max(0.25 * spot.table.blinds.price, 0.01 * pot)
    return pot * (0.05 if reach >= REMOTE else 0.1)


def moves_in(spot: Spot, seat: int, faces: Seats) -> bool:
    """Whether a call of `faces` puts more at risk than it takes, against a seat still to act."""
    bets, opening = spot.table.all_in_bets, spot.opening
    if not faces or (opening and opening.seat == seat):
        return False
    behind = (*bets[seat + 1 :], *([bets[opening.seat]] if opening else []))
    return min(bets[seat], max(behind, default=0)) > max(bets[other] for other in faces)


def error_note(spot: Spot) -> Note:
    """For all-in or fold."""
    if error := real_game_error(spot):
        return Caveat.DEALT_ERROR(error)
    return Caveat.EXACT_THIS_HAND() if spot.payoffs.kind == "future" else Caveat.EXACT()


def is_past_push_fold(spot: Spot) -> bool:
    return not spot.opening and sorted(spot.table.stacks)[-2] >= DEEP_STACK


def has_other_plays(spot: Spot, decision: Decision) -> bool:
    """A call of an open or of a short all-in, or from `DEEP_STACK` on, a raise or a limp."""
    if decision.faces:
        return moves_in(spot, decision.seat, decision.faces)
    return spot.opening is not None or stack_behind(spot, decision.seat) >= DEEP_STACK


def stack_behind(spot: Spot, seat: int) -> float:
    """The seat's effective stack, if all before it have folded."""
    stacks = spot.table.stacks
    return min(stacks[seat], max(stacks[seat + 1 :], default=0))


def push_fold_notes(spot: Spot) -> tuple[Note, ...]:
    opening, error = spot.opening, real_game_error(spot)
    pairs = combinations(range(opening.seat + 1 if opening else 0, spot.table.seats), 2)
    is_safe = error and (big_blind_worth(spot.payoffs, spot.stacks) < error_worth(spot)).any()
    notes = {
        Caveat.DEEP(): is_past_push_fold(spot),
        Caveat.OPENED(): opening and not opening.is_limp,
        Caveat.LIMPED(): opening and opening.is_limp,
        Caveat.MOVES_IN(): any(moves_in(spot, seat, (pusher,)) for pusher, seat in pairs),
        Caveat.UNKNOWN_CARDS(): opening and opening.seat > 0,
        error_note(spot): error,
        Caveat.SAFE_SEAT(): is_safe,
    }
    return (*those_that_apply(notes), *spot.payoffs.notes)


def round_error(betting: Betting, reach: float) -> float:
    """The usual error in big blinds' worth, at a decision reached in that share of the hands."""
    share = _OF_AN_ALL_IN if betting.faces_all_in and not betting.may_raise else _OF_THE_POT
    least = _SHORT_HANDED_ERROR if betting.table.seats <= 3 else _FULL_TABLE_ERROR
    least *= betting.table.blinds.price
    return max(least, share * betting.pot_if_called) * (_IF_RARE if reach < COMMON else 1)


def error_by_gain(most: float, reach: float) -> float:
    """The least that is stated where some hand gains the `most`, as it may with a large bounty.

    The pot says too little of what is at stake there, and a rare line's values come from deals.
    """
    return _OF_THE_POT * most * (reach < SHOWN)


def value_step(spot: Spot, reach: float) -> float:
    """In big blinds' worth. Finer digits of a round's values are noise, and do not compress."""
    if spot.table.seats <= 3:
        return _FINE_STEP
    return _RARE_STEP if reach < COMMON else _STEP


def is_too_deep(spot: Spot) -> bool:
    return sorted(spot.table.stacks)[-2] > DEEPEST + 1


def round_notes(spot: Spot, all_in_or_fold: bool = False) -> tuple[Note, ...]:
    if all_in_or_fold:
        return (Caveat.ALL_IN_OR_FOLD(), *spot.payoffs.notes)
    is_small = spot.table.seats <= 3 and spot.payoffs.kind == "chips"
    notes = {
        Caveat.SHORT_HANDED_ERROR() if is_small else Caveat.ROUND_ERROR(): True,
        Caveat.CROWDS(): spot.table.seats > 2,
        Caveat.TOO_DEEP(): is_too_deep(spot),
    }
    return (*those_that_apply(notes), *spot.payoffs.notes)
