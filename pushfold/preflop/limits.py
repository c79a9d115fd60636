"""How far to trust a solved round, in the words that every answer and chart uses.

The benchmark measures these on real deals, with each flop solved again: see docs/best-play.md.
"""

import numpy as np

from pushfold.cards import HAND_COMBOS, Flags, Floats
from pushfold.nash.limits import COMMON
from pushfold.ranges.formats import readable_text
from pushfold.ranges.range import Range
from pushfold.spot.betting import Line
from pushfold.spot.lines import does
from pushfold.spot.rounds import Round
from pushfold.spot.rules import Betting
from pushfold.spot.solution import SPECK
from pushfold.spot.spot import Spot

DEEPEST = 30.0  # bb effective: the accuracy is measured so far
REFUSED = 10  # times the solver's limits: an answer that is further off may well be wrong
SHOWN = 1e-3  # the rarest decision of a full table that is shown, unless it is asked for
# A gain's error, as a share of the pot after a call: where a flop may follow, and where none can.
_OF_THE_POT, _OF_AN_ALL_IN = 0.01, 0.0025
_IF_RARE = 2  # times as much
WIDEST = 2  # times as much again, at most, where a solve leaves the plays that it mixes apart
_LEAST_ERROR = {2: 0.005, 3: 0.005}  # bb, by the number of seats
_FULL_TABLE_ERROR = 0.04
_FINE_STEP, _STEP, _RARE_STEP = 0.002, 0.02, 0.05
_SHORT_HANDED = "up to 0.01 bb a hand"  # in chips
_OTHERWISE = "about 0.004 bb at a common decision, up to 0.04 at the worst, and 0.2 at a rare one"

_CROWDS_NOTE = "Flops with three or more seats are valued roughly."
_DEEP_NOTE = f"Past {DEEPEST:g} bb effective it is rougher, and the only 4-bet is all-in."
_ALL_IN_NOTE = "Every seat moves all-in or folds."


def is_deep(spot: Spot) -> bool:
    return sorted(spot.table.stacks)[-2] > DEEPEST + 1


def gain_error(betting: Betting, reach: float) -> float:
    """In big blinds' worth, at a decision that comes up in that share of the hands."""
    share = _OF_AN_ALL_IN if betting.faces_all_in and not betting.may_raise else _OF_THE_POT
    least = _LEAST_ERROR.get(betting.table.seats, _FULL_TABLE_ERROR)
    return max(least, share * betting.pot_if_called) * (_IF_RARE if reach < COMMON else 1)


def stated_error(solved: Round, number: int) -> float:
    """In big blinds' worth: `gain_error`, or what a hand's play loses there if that is more."""
    count = len(solved.decisions[number].actions)
    usual = gain_error(solved.betting(number), float(solved.reach[number]))
    free = solved.given[number, :count] == 0
    values, played = (rows[number, :count][free] for rows in (solved.values, solved.strategy))
    lost = (values.max(axis=0, initial=-np.inf) - values)[played >= SPECK].max(initial=0)
    widest = WIDEST * usual + _step(solved, solved.reach[number])  # stored values are rounded
    return float(np.clip(lost / solved.blind_worth[solved.decisions[number].seat], usual, widest))


def close_plays(solved: Round, number: int, error: float | None = None) -> Flags:
    """[action, hand] whether it earns about the same as the play that the hand makes most.

    The command, the books, the viewer and the drill all take that from here.
    """
    decision = solved.decisions[number]
    values = solved.values[number, : len(decision.actions)] / solved.blind_worth[decision.seat]
    usual = values[solved.strategy[number].argmax(axis=0), np.arange(169)]
    return np.asarray(abs(values - usual) <= (error or stated_error(solved, number)) + 1e-9)


def mixes_evenly(solved: Round) -> bool:
    """Whether all the plays that any hand mixes are close, wherever they were not given."""
    for number in np.flatnonzero(solved.locked == 0).tolist():
        close = close_plays(solved, number)
        if not close[solved.strategy[number, : len(close)] >= SPECK].all():
            return False
    return True


def value_steps(solved: Round) -> Floats:
    """[decision] in big blinds' worth. Finer digits of a value are noise, and do not compress."""
    return np.array([_step(solved, reach) for reach in solved.reach])


def _step(solved: Round, reach: float) -> float:
    if solved.spot.table.seats in _LEAST_ERROR:
        return _FINE_STEP
    return _RARE_STEP if reach < COMMON else _STEP


def assumed_hands(solved: Round, line: Line, times: float = 0.3) -> Floats:
    """[hand] 1 if the topped-up range holds it so many `times` as often as most of its hands."""
    weights = solved.range_after(line)
    usual = np.median(np.repeat(weights, np.ceil(weights * HAND_COMBOS).astype(int)))
    return np.asarray(1.0 * (weights > times * usual))


def assumed_note(solved: Round, line: Line) -> str:
    """It names a topped-up range: all its hands, and any that are far likelier than the rest."""
    state = solved.states(line)[-2]
    hands, likelier = (Range.of_hands(assumed_hands(solved, line, times)) for times in (0.3, 2))
    listed = readable_text(hands).replace("random", "any two cards")
    listed += f"; above all {readable_text(likelier)}" if likelier.combos else ""
    who, did = state.table.positions[state.seat], does(state, line[-1].action)
    held = f"{hands.percent:.0f}% of hands: {listed.replace(',', ', ')}"
    return f"{who} seldom {did} here, so it is taken to hold {held}."


def error_note(spot: Spot) -> str:
    wins = _SHORT_HANDED if spot.table.seats <= 3 and spot.payoffs.kind == "chips" else _OTHERWISE
    return (
        f"Checked on real deals, a perfect opponent wins {wins}. "
        "A gain is good to about 1% of the pot."
    )


def round_notes(spot: Spot, all_in_or_fold: bool = False) -> tuple[str, ...]:
    notes = {
        error_note(spot): True,
        _CROWDS_NOTE: spot.table.seats > 2,
        _DEEP_NOTE: is_deep(spot),
    }
    own = [_ALL_IN_NOTE] if all_in_or_fold else [note for note, applies in notes.items() if applies]
    return (*own, *spot.payoffs.notes)
