"""How far to trust a solved round, in the words that every answer and chart uses.

The benchmark measures these against fresh flop solves: see docs/best-play.md.
"""

import numpy as np

from pushfold.cards import Floats
from pushfold.nash.limits import COMMON
from pushfold.spot.rounds import Round
from pushfold.spot.rules import Betting
from pushfold.spot.spot import Spot

DEEPEST = 30.0  # bb effective: the accuracy is measured so far
REFUSED = 10  # times the solver's limits: an answer that is further off may well be wrong
_OF_THE_POT = 0.01  # a gain's error where a flop may follow, as a share of the pot after a call
_OF_THE_POT_UNMENDED = 0.02, 0.05  # in chips, and under prizes
_IF_RARE = 2  # times as much
_LEAST_ERROR = {2: 0.005, 3: 0.005}  # bb, by the number of seats
_FULL_TABLE_ERROR = 0.04
_FINE_STEP, _STEP, _RARE_STEP = 0.002, 0.02, 0.05
_SHORT_HANDED = "up to 0.01 bb a hand"  # in chips
_OTHERWISE = "about 0.003 bb at a common decision, and up to 0.03 at the worst"

_CROWDS_NOTE = "Flops with three or more seats are valued roughly."
_DEEP_NOTE = f"Past {DEEPEST:g} bb effective it is rougher, and the only 4-bet is all-in."
_ALL_IN_NOTE = "Every seat moves all-in or folds."


def gain_error(betting: Betting) -> float:
    """In big blinds' worth. Two plays that are nearer than this are called close."""
    table = betting.table
    least = _LEAST_ERROR.get(table.seats, _FULL_TABLE_ERROR)
    if betting.faces_all_in and not betting.may_raise:
        return least
    return max(least, _OF_THE_POT * _pot(betting))


def quick_gain_error(betting: Betting, reach: float, no_flop: bool, has_prizes: bool) -> float:
    """The same for a review's solve, which leaves the library's flops as they are."""
    error = gain_error(betting)
    if not no_flop:
        error = max(error, _OF_THE_POT_UNMENDED[has_prizes] * _pot(betting))
    elif len(betting.entered) > 1 and betting.table.seats > 3:
        error = max(error, _OF_THE_POT * _pot(betting))
    return error * (_IF_RARE if reach < COMMON else 1)


def value_steps(solved: Round) -> Floats:
    """[decision] in big blinds' worth. Finer digits of a value are noise, and do not compress."""
    if solved.spot.table.seats in _LEAST_ERROR:
        return np.full(len(solved.decisions), _FINE_STEP)
    return np.where(solved.reach < COMMON, _RARE_STEP, _STEP)


def _pot(betting: Betting) -> float:
    table = betting.table
    return sum(betting.bets) + sum(table.antes) + table.bb_ante + 2 * betting.to_call


def error_note(spot: Spot) -> str:
    wins = _SHORT_HANDED if spot.table.seats <= 3 and spot.payoffs.kind == "chips" else _OTHERWISE
    return (
        f"Checked against fresh flop solves, a perfect opponent wins {wins}. "
        "A gain is good to about 1% of the pot."
    )


def round_notes(spot: Spot, all_in_or_fold: bool = False) -> tuple[str, ...]:
    notes = {
        error_note(spot): True,
        _CROWDS_NOTE: spot.table.seats > 2,
        _DEEP_NOTE: sorted(spot.table.stacks)[-2] > DEEPEST + 1,
    }
    own = [_ALL_IN_NOTE] if all_in_or_fold else [note for note, applies in notes.items() if applies]
    return (*own, *spot.payoffs.notes)
