"""How far to trust a solved round, in the words that every answer and chart uses.

The benchmark measures these against fresh flop solves: see docs/best-play.md.
"""

from pushfold.spot.rules import Betting
from pushfold.spot.spot import Spot

DEEPEST = 30.0  # bb effective: the accuracy is measured so far
_OF_THE_POT = 0.01  # a gain's error where a flop may follow, as a share of the pot after a call
_LEAST_ERROR = {2: 0.005, 3: 0.005}  # bb, by the number of seats
_FULL_TABLE_ERROR = 0.04
_SHORT_HANDED = "up to 0.01 bb a hand"  # in chips
_OTHERWISE = "about 0.005 bb at a common decision, and up to 0.07 at the worst"

_CROWDS_NOTE = "Flops with three or more seats are valued roughly."
_DEEP_NOTE = f"Past {DEEPEST:g} bb effective it is rougher, and the only 4-bet is all-in."
_ALL_IN_NOTE = "Every seat moves all-in or folds."


def gain_error(betting: Betting) -> float:
    """In big blinds' worth. Two plays that are nearer than this are called close."""
    table = betting.table
    least = _LEAST_ERROR.get(table.seats, _FULL_TABLE_ERROR)
    if betting.faces_all_in and not betting.may_raise:
        return least
    pot = sum(betting.bets) + sum(table.antes) + table.bb_ante + 2 * betting.to_call
    return max(least, _OF_THE_POT * pot)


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
