"""The deepest stack at which a push from the small blind beats a fold.

The big blind calls with chance C and folds with F = 1 - C, and the pusher's equity when called is
W. With effective stack S, small blind s, an ante a from each and a big-blind ante A:

    fold = -(s + a)
    push = F (1 + a + A) + C ((2W - 1) S + (1 - W) A)

The push is linear in S. It beats the fold up to one stack, or at any stack if W >= 1/2 or C = 0.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from pushfold.cards import FIRST_COMBO, HAND_COMBOS, Flags, Floats, Integers
from pushfold.equity.tables import BOARDS, combo_wins, combos_meet
from pushfold.errors import InputError
from pushfold.pricing.matchups import Matchups, against
from pushfold.ranges.range import Range
from pushfold.spot.pots import settle
from pushfold.spot.table import Blinds, Table

PERFECT = "perfect"


@dataclass(frozen=True)
class PushValue:
    """A push at one stack. The three parts are chance times chips, and add up to its EV."""

    called: Matchups
    steal: Floats
    win: Floats
    lose: Floats
    fold: float

    @property
    def push(self) -> Floats:
        return self.steal + self.win + self.lose

    @property
    def gain(self) -> Floats:
        return self.push - self.fold


def break_even(caller: Range | None, blinds: Blinds) -> tuple[Matchups, Floats]:
    """What calls each hand, and its break-even stack: infinity for any stack.

    With no range, the caller is perfect, and these are the Sklansky-Chubukov stacks.
    """
    if caller is not None:
        called = against(caller)
        return called, _stacks(called, blinds)
    # Start from those who call at any depth. A shallower stack lets more hands call, which lowers
    # the break-even stack again. The set only grows, so this ends, at the fixed point.
    margins = _margins()
    calls = _meets() & (margins <= 0)
    while True:
        called = _called_by(calls, margins)
        stacks = _stacks(called, blinds)
        wider = calls | _pays(margins, stacks[:, None], blinds)
        if (wider == calls).all():
            return called, stacks
        calls = wider


def push_value(caller: Range | None, blinds: Blinds, stack: float) -> PushValue:
    table = Table((stack, stack), blinds)
    if table.is_forced(0):
        raise InputError(
            f"A stack of {stack:g} bb is all-in from posting, so there is no fold to compare with. "
            "Give a deeper stack."
        )
    if table.is_forced(1):
        caller = Range(np.ones(1326))
    if caller is None:
        margins = _margins()
        called = _called_by(_pays(margins, np.array(stack), blinds), margins)
    else:
        called = against(caller)
    fold, steal, win, lose = (
        settle(table, places)[0] - stack for places in ({1: 0}, {0: 0}, {0: 0, 1: 1}, {0: 1, 1: 0})
    )
    chance, equity = called.chance, np.nan_to_num(called.equity)
    return PushValue(
        called, (1 - chance) * steal, chance * equity * win, chance * (1 - equity) * lose, fold
    )


def _stacks(called: Matchups, blinds: Blinds) -> Floats:
    chance, equity = called.chance, np.nan_to_num(called.equity, nan=0.5)
    steal = 1 + blinds.ante + blinds.bb_ante
    saved = (1 - chance) * steal + chance * (1 - equity) * blinds.bb_ante
    saved += blinds.small_blind + blinds.ante
    lost_per_bb = chance * (1 - 2 * equity)
    # Below 1e-15 the stack would be past any chip count, and could overflow.
    stacks = np.full(169, np.inf)
    np.divide(saved, lost_per_bb, out=stacks, where=lost_per_bb > 1e-15)
    return stacks


@cache
def _meets() -> Flags:
    return np.asarray(combos_meet()[FIRST_COMBO])


@cache
def _margins() -> Integers:
    """[hand, opponent's combo] wins less losses. One combo speaks for its hand, by symmetry."""
    wins = combo_wins()
    return np.ascontiguousarray(
        wins[FIRST_COMBO].astype(np.int32) - wins[:, FIRST_COMBO].T, np.int32
    )


def _pays(margins: Integers, stack: Floats, blinds: Blinds) -> Flags:
    """Whether a call leaves the pusher less than a fold would."""
    steal = 1 + blinds.ante + blinds.bb_ante / 2
    pays: Flags = margins < BOARDS * steal / np.maximum(stack - blinds.bb_ante / 2, 1e-9)
    return _meets() & pays


def _called_by(calls: Flags, margins: Integers) -> Matchups:
    # Narrow sums are twice as quick, and these fit: 1,225 combos x 1,712,304 boards is under 2^31.
    deals, margin = calls.sum(axis=1, dtype=np.int16), (calls * margins).sum(axis=1, dtype=np.int32)
    return Matchups.from_counts(HAND_COMBOS * deals, HAND_COMBOS * margin)
