"""What the opponents were seen to do in each situation, beside the equilibrium."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pushfold.cards import Flags, Floats, Integers
from pushfold.pool.equilibrium import equilibrium_shares
from pushfold.pool.model import Pool
from pushfold.pool.turns import DEEPEST, TERMS, Facing, Turns, Way
from pushfold.study.pools.fitting import clustering
from pushfold.study.pools.observing import Observed

BANDS = (0.0, 7.0, 12.0, 20.0, DEEPEST)  # bb
_Z = 1.96  # for 19 times in 20
_NOTICED = 0.02  # of their turns
_ON_A_CHART = 400  # turns, whose mean it is


class Situation(NamedTuple):
    name: str
    facing: Facing
    seat: str  # "SB", "BB", or any that the situations before it leave
    opener: str  # likewise
    they: str  # what they do, around a verb
    # The decision that it bears on most: what has happened, around their action, and whose turn.
    after: str
    hero: str


SITUATIONS = (
    Situation(
        "first in from the small blind",
        Facing.NOBODY,
        "SB",
        "",
        "First in from the small blind, they {}",
        "SB {}",
        "BB",
    ),
    Situation(
        "first in before the blinds",
        Facing.NOBODY,
        "",
        "",
        "First in before the blinds, they {}",
        "CO {}",
        "BB",
    ),
    Situation(
        "big blind against the small blind's limp",
        Facing.LIMP,
        "BB",
        "SB",
        "They {} your small-blind limp",
        "",
        "SB",
    ),
    Situation(
        "big blind against another limp",
        Facing.LIMP,
        "BB",
        "",
        "In the big blind, they {} a limp",
        "CO limp",
        "SB",
    ),
    Situation(
        "other seats against a limp",
        Facing.LIMP,
        "",
        "",
        "Before the big blind, they {} a limp",
        "CO limp, BTN limp",
        "BB",
    ),
    Situation(
        "big blind against a raise",
        Facing.RAISE,
        "BB",
        "",
        "In the big blind, they {} your raise",
        "",
        "BTN",
    ),
    Situation(
        "other seats against a raise",
        Facing.RAISE,
        "",
        "",
        "Before the big blind, they {} your raise",
        "",
        "CO",
    ),
    Situation(
        "big blind against the small blind's all-in",
        Facing.ALL_IN,
        "BB",
        "SB",
        "They {} your small-blind shove",
        "",
        "SB",
    ),
    Situation(
        "big blind against another all-in",
        Facing.ALL_IN,
        "BB",
        "",
        "In the big blind, they {} an earlier seat's shove",
        "",
        "BTN",
    ),
    Situation(
        "small blind against an all-in",
        Facing.ALL_IN,
        "SB",
        "",
        "In the small blind, they {} your shove",
        "",
        "BTN",
    ),
    Situation(
        "other seats against an all-in",
        Facing.ALL_IN,
        "",
        "",
        "Outside the blinds, they {} your shove",
        "",
        "CO",
    ),
    Situation(
        "against a raise, after coming in",
        Facing.LATER_RAISE,
        "",
        "",
        "Once they are in, they {} your raise",
        "SB limp",
        "BB",
    ),
    Situation(
        "against an all-in, after coming in",
        Facing.LATER_ALL_IN,
        "",
        "",
        "Once they are in, they {} your shove",
        "SB raise",
        "BB",
    ),
)


@dataclass(frozen=True)
class Counts:
    """Of one situation. Shares are by the `ways` that it has."""

    situation: Situation
    rows: Integers  # of the turns that were seen
    ways: list[Way]
    made: Integers
    pool: Floats  # as far as it is trusted
    bounds: tuple[Floats, Floats]  # of the true share, by the counts alone
    equilibrium: Floats
    stack: float  # the median

    @property
    def low(self) -> Floats:
        return np.minimum(self.bounds[0], self.pool)

    @property
    def high(self) -> Floats:
        return np.maximum(self.bounds[1], self.pool)

    @property
    def actions(self) -> list[str]:
        is_free = self.situation.facing is Facing.LIMP and self.situation.seat == "BB"
        names = "check" if is_free else "fold", "call", "raise", "all-in"
        return [names[way] for way in self.ways]

    @cached_property
    def differences(self) -> Floats:
        """How far the equilibrium is outside the interval, on a scale that is even near 0 and 1."""
        nearest = self.equilibrium.clip(self.low, self.high)
        apart = abs(np.arcsin(np.sqrt(nearest)) - np.arcsin(np.sqrt(self.equilibrium)))
        # There is nothing to do about an opening that they never make.
        is_met = (self.pool >= _NOTICED) | (self.situation.facing is not Facing.NOBODY)
        return np.asarray(apart * is_met * (abs(self.pool - self.equilibrium) >= _NOTICED))

    @property
    def plainest(self) -> int:
        """The place of the action that differs most. Of two, it is the way in."""
        return 1 if len(self.ways) == 2 else int(self.differences.argmax())


def counts_by_situation(seen: Observed, counted: Flags, pool: Pool) -> list[Counts]:
    """Those that came up."""
    turns, left = seen.turns, counted.copy()
    sound, trusts = equilibrium_shares(turns), pool.trusts(turns)[:, None]
    shares, found = sound + trusts * (pool.shares(turns) - sound), []
    for situation in SITUATIONS:
        rows = np.flatnonzero(left & _fits(situation, turns))
        left[rows] = False
        if len(rows):
            found.append(_counts(situation, seen, rows, shares[rows], sound[rows]))
    return found


def by_stack(seen: Observed, counted: Flags, pool: Pool) -> Iterator[tuple[float, float, Counts]]:
    for low, high in pairwise(BANDS):
        is_in = (low < seen.turns.stacks) & (seen.turns.stacks <= high + 1e-9)
        yield from ((low, high, each) for each in counts_by_situation(seen, counted & is_in, pool))


def usual_range(
    seen: Observed, pool: Pool, counts: Counts, ways: list[Way]
) -> tuple[Floats, Integers]:
    """[hand] how often the pool plays it so, and how often it was shown to."""
    some = counts.rows[:: 1 + len(counts.rows) // _ON_A_CHART]
    rows = counts.rows[np.isin(seen.ways[counts.rows], ways) & (seen.shown[counts.rows] >= 0)]
    often = pool.strategy(seen.turns.some(some))[: len(some), ways].sum(axis=1).mean(axis=0)
    return often, np.bincount(seen.shown[rows], minlength=169)


def _fits(situation: Situation, turns: Turns) -> Flags:
    seats = {"SB": turns.terms[:, TERMS.index("small-blind")] > 0, "BB": turns.behind == 0}
    is_opener = turns.opener_behind == 1 if situation.opener else True
    return np.asarray(
        (turns.facing == situation.facing) & seats.get(situation.seat, True) & is_opener
    )


def _counts(
    situation: Situation, seen: Observed, rows: Integers, pool: Floats, sound: Floats
) -> Counts:
    ways = [way for way in Way if seen.turns.allowed[rows, way].any()]
    made = seen.ways[rows, None] == ways
    low, high = np.transpose([_interval(seen, rows, own) for own in made.T])
    about = pool.mean(axis=0)[ways], (low, high), sound.mean(axis=0)[ways]
    stack = float(np.median(seen.turns.stacks[rows]))
    return Counts(situation, rows, ways, made.sum(axis=0), *about, stack)


def _interval(seen: Observed, rows: Integers, made: Flags) -> tuple[float, float]:
    """Wilson's, for as many unrelated turns as would say as much. Few groups widen it further."""
    share = float(made.mean())
    times, groups = clustering(seen, rows, made - share)
    count, z = len(rows) / times, _Z + 2.4 / max(groups - 1, 2) * (times > 1)  # about Student's t
    middle = (share + z * z / (2 * count)) / (1 + z * z / count)
    half = z * np.sqrt(share * (1 - share) / count + (z / (2 * count)) ** 2) / (1 + z * z / count)
    return max(middle - half, 0.0), min(middle + half, 1.0)
