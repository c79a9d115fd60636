"""One play for each hand over a run of stacks, and what playing so gives up."""

from collections.abc import Sequence

import numpy as np

from pushfold.cards import HAND_CHANCE, Flags, Floats, Integers
from pushfold.report.charts.round_picks import Shape, by_shape
from pushfold.spot.betting import ActionKind
from pushfold.spot.rounds import Round

KINDS = (ActionKind.FOLD, ActionKind.CALL, ActionKind.RAISE, ActionKind.ALL_IN)
_ALL_IN = KINDS.index(ActionKind.ALL_IN)
# In big blinds. Of plays that earn the same, the one that the solution makes most is taken.
_HABIT = 0.1


class Stacks:
    """One game's tables at several depths."""

    def __init__(self, tables: Sequence[Round]) -> None:
        self._tables = [(solved, by_shape(solved)) for solved in tables]

    def turns(self, shape: Shape) -> list[tuple[Round, int]]:
        return [(solved, shapes[shape]) for solved, shapes in self._tables if shape in shapes]

    @property
    def shapes(self) -> list[Shape]:
        return list(dict.fromkeys(shape for _, shapes in self._tables for shape in shapes))

    def sizes(self, shape: Shape) -> str:
        """Such as `raise to 5-6`, if a raise is offered."""
        actions = [a for solved, n in self.turns(shape) for a in solved.decisions[n].actions]
        sizes = sorted({action.amount for action in actions if action.amount})
        ends = dict.fromkeys(f"{size:g}" for size in (*sizes[:1], *sizes[-1:]))
        return f"raise to {'-'.join(ends)}" * bool(sizes)

    def plays(self, shape: Shape) -> Integers | None:
        """[hand] which of the `KINDS` earns most over the stacks. None if it never comes up."""
        if not (turns := self.turns(shape)):
            return None
        scores, offered = np.zeros((len(KINDS), 169)), np.zeros(len(KINDS), bool)
        for solved, number in turns:
            places, own = _places(solved, number)
            score = _values(solved, number) + _HABIT * solved.strategy[number]
            scores, offered = scores + solved.reach[number] * score[places], offered | own
        return np.asarray(np.where(offered[:, None], scores, -np.inf).argmax(axis=0))


def loss(solved: Round, number: int, plays: Integers) -> float:
    """What those `KINDS` give up to the solution at that decision, in big blinds a deal."""
    values = _values(solved, number)
    taken = values[_places(solved, number)[0][plays], np.arange(169)]
    best = (solved.strategy[number] * values).sum(axis=0)
    hands = HAND_CHANCE * solved.held(number)
    return float(solved.reach[number] * hands @ (best - taken) / max(hands.sum(), 1e-300))


def all_in_or_fold(all_in: Flags) -> Integers:
    """As `KINDS`."""
    return np.where(all_in, _ALL_IN, 0)


def _values(solved: Round, number: int) -> Floats:
    return np.asarray(solved.values[number] / solved.blind_worth[solved.decisions[number].seat])


def _places(solved: Round, number: int) -> tuple[Integers, Flags]:
    """[kind] its action there, and whether it is offered. A raise that is not is all-in."""
    actions = solved.decisions[number].actions
    found = {action.kind: n for n, action in reversed(list(enumerate(actions)))}
    found[ActionKind.FOLD] = 1
    places = [found.get(kind, 1 if kind is ActionKind.CALL else 0) for kind in KINDS]
    return np.array(places), np.array([kind in found for kind in KINDS])
