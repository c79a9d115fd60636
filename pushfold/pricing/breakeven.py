"""The deepest stack at which a push from the small blind beats a fold.

The big blind calls with chance C and folds with F = 1 - C, and the pusher's equity when called is
W. With effective stack S, small blind s, an ante a from each and a big-blind ante A:

    fold = -(s + a)
    push = F (1 + a + A) + C ((2W - 1) S + (1 - W) A)

The push is linear in S. It beats the fold up to one stack, or at any stack if W >= 1/2 or C = 0.
A rake takes C W times its part of the pot, 2S - A, which gives one line under its cap and one past.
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
_FAR, _MOST_STEPS = 1e12, 30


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
    # Start from those who call at the deepest stacks. A shallower one lets more hands call, which
    # lowers the break-even stack again, down to the fixed point. Only a capped rake can upset that.
    margins = _margins()
    calls = _pays(margins, np.array(_FAR), blinds)
    for _ in range(_MOST_STEPS):
        called = _called_by(calls, margins)
        stacks = _stacks(called, blinds)
        last, calls = calls, _pays(margins, stacks[:, None].clip(max=_FAR), blinds)
        if (last == calls).all():
            break
    return called, stacks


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
    return first_losing_stack(saved, chance * (1 - 2 * equity), chance * equity, blinds)


def first_losing_stack(saved: Floats, lost_per_bb: Floats, won: Floats, blinds: Blinds) -> Floats:
    """The first zero of `saved - lost_per_bb * S`, less the rake of the pots that are `won`."""

    def zero_of(fixed: Floats, falls: Floats) -> Floats:
        # Below 1e-15 the stack would be past any chip count, and could overflow.
        return np.asarray(np.divide(fixed, falls, out=np.full(169, np.inf), where=falls > 1e-15))

    raked = won * blinds.rake
    stacks = zero_of(saved + raked * blinds.bb_ante, lost_per_bb + 2 * raked)
    if not blinds.rake_cap:
        return stacks
    is_capped = blinds.rake * (2 * stacks - blinds.bb_ante) > blinds.rake_cap
    return np.where(is_capped, zero_of(saved - won * blinds.rake_cap, lost_per_bb), stacks)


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
    """Whether a call leaves the big blind more than a fold would."""
    half = np.maximum(stack - blinds.bb_ante / 2, 1e-9)  # of the pot
    rake = blinds.rake_of(2 * half) / 2
    pays: Flags = margins < BOARDS * (1 + blinds.ante + blinds.bb_ante / 2 - rake) / (half - rake)
    return _meets() & pays


def _called_by(calls: Flags, margins: Integers) -> Matchups:
    # Narrow sums are twice as quick, and these fit: 1,225 combos x 1,712,304 boards is under 2^31.
    deals, margin = calls.sum(axis=1, dtype=np.int16), (calls * margins).sum(axis=1, dtype=np.int32)
    return Matchups.from_counts(HAND_COMBOS * deals, HAND_COMBOS * margin)
