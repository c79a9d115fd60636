"""The record of a sheet: its grids, and what they were measured to cost."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from pushfold.cards import Flags, Integers
from pushfold.spot.betting import ActionKind
from pushfold.spot.patterns import Pattern
from pushfold.study.sets.setting import Setting

# A sheet's plays. Where nothing is owed, the fold is a check.
KINDS = (ActionKind.FOLD, ActionKind.CALL, ActionKind.RAISE, ActionKind.ALL_IN)
FOLD, CALL, RAISE, ALL_IN = range(len(KINDS))

PlayRow = tuple[str, float, float, int, ActionKind]  # a decision, a band, a hand and its play


class Topic(StrEnum):
    """The one question that a grid answers."""

    PUSH = "push"  # first in, where that is all-in or fold
    FIRST_IN = "first in"
    VS_RAISE = "vs raise"
    VS_ALL_IN = "vs all-in"
    VS_RESHOVE = "vs re-shove"  # after one's own raise or limp
    VS_LIMP = "vs limp"
    VS_RERAISE = "vs re-raise"  # likewise

    @property
    def has_numbers(self) -> bool:
        """With two plays, a hand needs only the deepest stack at which it goes on."""
        return self in (Topic.PUSH, Topic.VS_ALL_IN, Topic.VS_RESHOVE)

    @property
    def goes_on(self) -> int:
        return ALL_IN if self is Topic.PUSH else CALL


class Named(NamedTuple):
    """A decision as `preflop` names it, with stacks over `low` and up to `high`."""

    name: str
    actions: tuple[ActionKind, ...]  # what each of the `KINDS` comes to there
    low: float
    high: float


@dataclass(frozen=True)
class SheetGrid:
    """For stacks over `low`, and up to `high`."""

    topic: Topic
    caption: str
    members: tuple[Pattern, ...]  # the decisions that share it
    low: float
    high: float
    cells: tuple[int, ...]  # [hand] its number, or else which of the `KINDS` it plays
    usual: tuple[int, ...] = ()  # against a pool: the same at the equilibrium
    sizes: tuple[float, ...] = ()  # of its raise
    named: tuple[Named, ...] = ()

    def plays(self, stack: float) -> Integers:
        """[hand] which of the `KINDS`."""
        if not self.topic.has_numbers:
            return np.array(self.cells)
        return self.topic.goes_on * (stack <= np.array(self.cells))

    def rows(self) -> Iterator[PlayRow]:
        for name, actions, low, high in self.named:
            for hand, cell in enumerate(self.cells):
                cut = min(max(cell, low), high)
                parts = [(low, cut, self.topic.goes_on), (cut, high, FOLD)]
                for start, end, play in parts if self.topic.has_numbers else [(low, high, cell)]:
                    yield from [(name, start, end, hand, actions[play])] * (start < end)


class Trial(NamedTuple):
    """The sheet at a stack that it was not fitted to. Amounts are in big blinds."""

    stack: float
    first_in: float  # what it gives up to the best play, a decision first in
    worst_hand: float  # the most that one hand does there
    a_hand: float  # what all its grids give up, a hand dealt
    # At the equilibrium: what an opponent wins a hand, who knows that all the others play it.
    exploited: float = 0.0
    # Against a pool, a hand, beside the equilibrium's sheet:
    wins: float = 0.0
    risks: float = 0.0  # if the others play the equilibrium after all


@dataclass(frozen=True)
class Sheet:
    setting: Setting  # with the depths that it was fitted to
    question: str  # a hash of all that it depends on
    grids: tuple[SheetGrid, ...]
    trials: tuple[Trial, ...] = ()
    by_opener: bool = False  # whether it leads with the answers to a raise

    @property
    def at_equilibrium(self) -> "Sheet":
        """Of a sheet against a pool."""
        grids = tuple(replace(grid, cells=grid.usual) for grid in self.grids if grid.usual)
        return replace(self, grids=grids)

    def held(self, grid: SheetGrid) -> Flags:
        """[hand] whether the sheet comes to the grid with it, at any stack."""
        ways = {turns[0] for seat, turns in grid.members if turns and turns[0][0] == seat}
        held = np.full(169, not ways)
        for first in (each for each in self.grids if each.topic is Topic.FIRST_IN):
            for kind in (kind for seat, kind in ways if (seat, ()) in first.members):
                held |= np.array(first.cells) == KINDS.index(kind)
        return held

    def plays(self, stack: float) -> dict[Pattern, Integers]:
        """[hand] which of the `KINDS`, at each decision that it has."""
        grids = (grid for grid in self.grids if grid.low < stack <= grid.high)
        return {member: grid.plays(stack) for grid in grids for member in grid.members}
