"""The record behind a break-even or a calling chart."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from pushfold.cards import Floats
from pushfold.pool.model import Pool
from pushfold.pool.turns import DEEPEST
from pushfold.pricing.breakeven import PERFECT, break_even
from pushfold.pricing.calling import deepest_calls
from pushfold.pricing.first_in import FirstIn, check_caller, stored_range, usual_overcalls
from pushfold.pricing.matchups import OPPONENT_COMBOS, against
from pushfold.ranges.range import Range
from pushfold.spot.table import Blinds

DEEPEST_PRINTED = 200.0  # bb


@dataclass(frozen=True)
class StackTable:
    """The deepest stack for each hand against one range, at equal stacks."""

    action: Literal["push", "call"]
    name: str
    range_text: str  # canonical, "perfect" or "pool"
    ranking: str | None  # the order behind any top x% in it
    blinds: Blinds
    range_weights: Floats  # by hand
    combos: Floats  # of one opponent's 1,225, those in the range
    equity: Floats  # the share of the pot at a showdown
    stacks: Floats  # infinity for any stack. Against a pool, at most `DEEPEST`.
    players: int = 2
    seat: int = 0  # the pusher, first in
    overcall_text: str | None = None  # canonical: what a seat calls with once another has called
    overcall_ranking: str | None = None
    # With three players or more, by hand. At a stack S, a push gains `fixed + per_blind * S`.
    one_calls: Floats | None = None
    more_call: Floats | None = None
    fixed: Floats | None = None
    per_blind: Floats | None = None
    # A pool's range follows the stack. `range_weights` are then the big blind's at 10 bb, and each
    # hand's other figures are at its own break-even stack.
    pool: Pool | None = None

    @classmethod
    def of_pushes(
        cls,
        name: str,
        caller: Range | None,
        blinds: Blinds,
        players: int = 2,
        seat: int = 0,
        overcall: Range | None = None,
        stack: float | None = None,
    ) -> "StackTable":
        """With no `overcall`, the best of the calling range overcalls. `stack` is `push_lines`'."""
        check_caller(caller, players)
        text, ranking = (caller.text, caller.ranking) if caller else (PERFECT, None)
        about = (name, text, ranking, blinds, caller.hand_weights if caller else np.zeros(169))
        if players == 2 or caller is None:
            called, stacks = break_even(caller, blinds)
            return cls("push", *about, called.combos, called.equity, stacks)

        from pushfold.nash.first_in import push_lines  # heads-up starts faster without it

        overcall, can_overcall = overcall or usual_overcalls(caller), seat < players - 2
        ranges = caller.hand_weights, overcall.hand_weights
        lines = push_lines(players, seat, blinds, *ranges, stack)
        return cls(
            "push",
            *about,
            combos=against(caller).combos,
            equity=lines.equity,
            stacks=lines.stacks,
            players=players,
            seat=seat,
            overcall_text=overcall.text if can_overcall else None,
            overcall_ranking=overcall.ranking if can_overcall else None,
            one_calls=lines.one_calls,
            more_call=lines.more_call,
            fixed=lines.fixed,
            per_blind=lines.per_blind,
        )

    @classmethod
    def of_calls(cls, name: str, pusher: Range, blinds: Blinds) -> "StackTable":
        facing, stacks = deepest_calls(pusher, blinds)
        about = (name, pusher.text, pusher.ranking, blinds, pusher.hand_weights)
        return cls("call", *about, facing.combos, facing.equity, stacks)

    @property
    def perfect(self) -> bool:
        return self.range_text == PERFECT

    @property
    def most(self) -> float:
        """From here on, a stack is printed as this and a plus."""
        return DEEPEST if self.pool else DEEPEST_PRINTED

    @property
    def is_linear(self) -> bool:
        """Whether `fixed` and `per_blind` hold at any stack."""
        return not (self.pool or self.blinds.rake_cap)

    @property
    def hands(self) -> Range:
        """The range with each hand at its mean weight: right for its width, not for its text."""
        return Range.of_hands(self.range_weights, self.ranking)

    @property
    def first_in(self) -> FirstIn:
        caller = stored_range(self.range_text, self.ranking)
        overcaller = stored_range(self.overcall_text, self.overcall_ranking)
        pool = self.pool.description if self.pool else ""
        return FirstIn(caller, self.blinds, self.players, self.seat, overcaller, pool)

    @property
    def chance(self) -> Floats:
        """That the range is met: for a push, that at least one seat calls."""
        if self.one_calls is None or self.more_call is None:
            return self.combos / OPPONENT_COMBOS
        return self.one_calls + self.more_call
