"""The verdicts added up: by seat, depth and kind, and as the habits that cost most."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import fsum
from typing import NamedTuple

from pushfold.spot.betting import CALL
from pushfold.spot.decisions import Kind
from pushfold.spot.lines import steps
from pushfold.spot.positions import MOST_SEATS, as_key, positions_at
from pushfold.study.histories.verdicts import Verdict

_DEPTHS = (5, 10, 15, 20)  # bb: where one band ends
_SIDES = "tight", "loose", "wrong"
_LEANS = 2  # times the other side's loss

MOST_LEAKS = 3
_A_HABIT = 2  # mistakes alike
_SEATS = {"BB": "big blind", "SB": "small blind", "BTN": "button", "CO": "cutoff"}
_VERBS = {"all-in": "move all-in"}


@dataclass(frozen=True)
class Total:
    name: str
    judged: int  # decisions
    too_tight: int  # mistakes in which the hero stayed out
    too_loose: int  # those in which the hero should have
    wrong_play: int  # and those in which the hero came in the wrong way
    loss: float


@dataclass(frozen=True)
class Totals:
    by_seat: tuple[Total, ...]
    by_depth: tuple[Total, ...]
    by_kind: tuple[Total, ...]
    tight_loss: float  # what the mistakes of each side cost
    loose_loss: float
    wrong_play_loss: float
    tendency: str | None  # "too tight", "too loose" or "both": None with no mistake of either


def add_up(verdicts: Sequence[Verdict]) -> Totals:
    tight, loose, wrong = (fsum(v.loss for v in verdicts if v.side == side) for side in _SIDES)
    leans = "too tight" if tight > _LEANS * loose else "too loose" if loose > _LEANS * tight else ""
    return Totals(
        by_seat=_grouped(verdicts, _seat),
        by_depth=_grouped(verdicts, _depth),
        by_kind=_grouped(verdicts, lambda v: (list(Kind).index(Kind(v.kind)), v.kind)),
        tight_loss=tight,
        loose_loss=loose,
        wrong_play_loss=wrong,
        tendency=leans or ("both" if tight else None),
    )


def _grouped(
    verdicts: Sequence[Verdict], group_of: Callable[[Verdict], tuple[float, str]]
) -> tuple[Total, ...]:
    """`group_of` gives a group's place in the list, and its name."""
    groups: dict[tuple[float, str], list[Verdict]] = {}
    for verdict in verdicts:
        groups.setdefault(group_of(verdict), []).append(verdict)
    totals = []
    for (_, name), group in sorted(groups.items()):
        tight, loose, wrong = map([verdict.side for verdict in group].count, _SIDES)
        totals.append(Total(name, len(group), tight, loose, wrong, fsum(v.loss for v in group)))
    return tuple(totals)


def _seat(verdict: Verdict) -> tuple[float, str]:
    position = verdict.betting.table.positions[verdict.betting.seat]
    order = (*positions_at(MOST_SEATS, has_small_blind=False)[:-1], "SB", "BB")
    return order.index(position), as_key(position)


def _depth(verdict: Verdict) -> tuple[float, str]:
    for low, high in zip((0, *_DEPTHS), _DEPTHS, strict=False):
        if verdict.effective_stack <= high:
            return low, f"{low}-{high} bb"
    return _DEPTHS[-1], f"over {_DEPTHS[-1]} bb"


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
    leaks = (Leak(habit, own) for habit, own in groups.items() if len(own) >= _A_HABIT)
    return sorted(leaks, key=lambda leak: -leak.loss)[:MOST_LEAKS]


def _habit(verdict: Verdict) -> str:
    betting, word = verdict.betting, verdict.play(verdict.played).word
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
    best = verdict.play(verdict.best).word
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
