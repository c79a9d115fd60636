"""The habits that cost most: mistakes of one kind, in one kind of spot."""

from collections import defaultdict
from collections.abc import Sequence
from math import fsum
from typing import NamedTuple

from pushfold.spot.betting import CALL
from pushfold.spot.lines import steps
from pushfold.study.histories.verdicts import Verdict

MOST_LEAKS = 3
_SEATS = {"BB": "big blind", "SB": "small blind", "BTN": "button", "CO": "cutoff"}
_VERBS = {"all-in": "move all-in"}


class Leak(NamedTuple):
    habit: str  # such as "You fold the big blind to a button raise too often"
    mistakes: list[Verdict]  # the costliest first

    @property
    def loss(self) -> float:
        return fsum(verdict.loss for verdict in self.mistakes)

    @property
    def typical(self) -> Verdict:
        """The one at the middle stack, whose chart stands for them all."""
        by_stack = sorted(self.mistakes, key=lambda verdict: verdict.effective_stack)
        return by_stack[(len(by_stack) - 1) // 2]


def costliest_leaks(mistakes: Sequence[Verdict]) -> list[Leak]:
    groups = defaultdict(list)
    for verdict in mistakes:
        groups[_habit(verdict)].append(verdict)
    leaks = sorted((Leak(*group) for group in groups.items()), key=lambda leak: -leak.loss)
    return leaks[:MOST_LEAKS]


def _habit(verdict: Verdict) -> str:
    betting, word = verdict.betting, verdict.word(verdict.played)
    seat = _SEATS.get(betting.table.positions[betting.seat])
    where = f"the {seat}" if seat else "an earlier seat"
    faced, verb = _faced(verdict), _VERBS.get(word, word)
    if betting.seat in betting.entered:
        link = {"fold": " to", "call": ""}.get(word, " against")
        spot = f"{verb}{link} {faced} after coming in"
    elif not faced:
        spot = f"{verb} first in from {where}"
    elif word == "fold":
        spot = f"fold {where} to {faced}"
    else:
        spot = (
            f"{verb} {faced} from {where}"
            if word in ("call", "3-bet")
            else f"{verb} from {where} against {faced}"
        )
    if verdict.side != "wrong":
        return f"You {spot} too often"
    best = verdict.word(verdict.best)
    should = "raise another size" if best == word else _VERBS.get(best, best)
    return f"You {spot} with hands that should {should}"


def _faced(verdict: Verdict) -> str:
    """The last raise, or else the limps."""
    betting = verdict.betting
    if not (turns := steps(verdict.case.states[: verdict.turn + 1])):
        return ""
    raises = [state for state, action in turns if state.bet_after(action) > state.level]
    if not raises:
        return "a limp" if any(action == CALL for _, action in turns) else "a short all-in"
    if betting.faces_all_in:
        return "an all-in"
    if len(raises) > 1:
        return "a 3-bet"
    raiser = _SEATS.get(betting.table.positions[raises[0].seat])
    return f"a {raiser} raise" if raiser else "an early raise"
