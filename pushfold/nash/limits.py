"""What the model leaves out, in the words that every answer and chart uses."""

from itertools import combinations

import numpy as np

from pushfold.cards import Floats
from pushfold.spot.decisions import Decision, Seats
from pushfold.spot.payoffs.protocol import big_blind_worth
from pushfold.spot.spot import Spot

DEEP_STACK = 8.0
DEEP_NOTE = "From about 8 bb, limps and small raises start to beat pure push/fold."
_OPENED_NOTE = "A flat call is not priced. A hand that is not all-in may still be a good call."
_LIMPED_NOTE = "A flat call is not priced, and a checked pot is shared by equity."
_MOVES_IN_NOTE = "To call a shorter all-in with deeper seats behind is to move all-in yourself."
_SAFE_NOTE = "A seat with little use for chips can be further out, in its own big blinds."
_UNKNOWN_NOTE = "Seats before the opener hold unknown cards."

# Bounds that `scripts/benchmark.py model` checks against real deals: see docs/models.md.
_ERROR, _SHORT_ERROR, _SHORT = 0.02, 0.04, 5.0
CLOSE = 0.5  # they are for hands within so many big blinds' worth of indifference
COMMON = 0.01  # they hold for decisions that are reached in this share of the hands, or more
REMOTE = 1e-4  # a decision that faces three all-ins, and is rarer than this, gets no deals


def real_game_error(spot: Spot) -> float:
    """How far a close hand's gain may be from its gain in real deals, in big blinds."""
    first = spot.opening.seat if spot.opening else 0
    table = spot.table
    if table.seats - first + sum(map(table.is_forced, range(first))) <= 3:
        return 0.0
    return _SHORT_ERROR if max(table.stacks) < _SHORT else _ERROR


def error_worth(spot: Spot) -> Floats:
    """[seat] what a big blind of error stands for, in the payoffs' unit.

    That is its worth to the seat. But one that is all but sure of its prize has next to no use for
    a big blind, and no number of deals would do, so it is at least half the mean.
    """
    worth = big_blind_worth(spot.payoffs, spot.stacks)
    return np.asarray(np.maximum(worth, max(worth.mean() / 2, 1e-12)))


def gain_error(spot: Spot, decision: Decision, reach: float) -> float:
    """The same for any one decision, reached in that share of the hands: rare ones are rougher."""
    error = real_game_error(spot)
    if not error or reach >= COMMON:
        return error
    stake = min(spot.table.stacks[decision.seat], spot.stacks[list(decision.faces)].max(initial=0))
    pot = float(stake) * (len(decision.faces) + 1)
    if len(decision.faces) < 3:
        return max(0.25, 0.01 * pot)
    return pot * (0.05 if reach >= REMOTE else 0.1)


def error_note(spot: Spot) -> str:
    if not (error := real_game_error(spot)):
        if spot.payoffs.kind == "future":
            return "Every deal of this hand is counted."
        return "Every deal is counted, so the gains are exact."
    return f"In real deals, gains differ by up to {error:g} bb on average, more in rare spots."


def _has_safe_seat(spot: Spot) -> bool:
    return bool((big_blind_worth(spot.payoffs, spot.stacks) < error_worth(spot)).any())


def moves_in(spot: Spot, seat: int, faces: Seats) -> bool:
    """Whether a call of `faces` puts more at risk than it takes, against a seat still to act."""
    bets, opening = spot.table.all_in_bets, spot.opening
    if not faces or (opening and opening.seat == seat):
        return False
    behind = (*bets[seat + 1 :], *([bets[opening.seat]] if opening else []))
    return min(bets[seat], max(behind, default=0)) > max(bets[other] for other in faces)


def _has_call_that_moves_in(spot: Spot) -> bool:
    seats = range(spot.opening.seat + 1 if spot.opening else 0, spot.table.seats)
    return any(moves_in(spot, seat, (pusher,)) for pusher, seat in combinations(seats, 2))


def spot_notes(spot: Spot) -> tuple[str, ...]:
    opening = spot.opening
    notes = {
        DEEP_NOTE: not opening and sorted(spot.table.stacks)[-2] >= DEEP_STACK,
        _OPENED_NOTE: opening and not opening.is_limp,
        _LIMPED_NOTE: opening and opening.is_limp,
        _MOVES_IN_NOTE: _has_call_that_moves_in(spot),
        _UNKNOWN_NOTE: opening and opening.seat > 0,
        error_note(spot): real_game_error(spot) > 0,
        _SAFE_NOTE: real_game_error(spot) > 0 and _has_safe_seat(spot),
    }
    return (*(note for note, applies in notes.items() if applies), *spot.payoffs.notes)
