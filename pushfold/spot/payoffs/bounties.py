"""Bounties: progressive, plain and mystery.

Beside prizes, a seat is worth its prize equity, the cash that it wins in this hand, and its share
of all the chips times the bounty money still in play. Far from the money that is all but linear in
chips, and a knockout is simply worth so many big blinds.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pushfold.amounts import figure
from pushfold.cards import Floats
from pushfold.notes import Caveat, Note
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.payoffs.protocol import Payoffs, as_they_stand, big_blind_worth
from pushfold.spot.positions import moved
from pushfold.spot.pots import Outcomes


@dataclass(frozen=True)
class Bounties:
    simpler: IcmPayoffs
    heads: tuple[float, ...]  # the whole bounty on each seat
    field_bounty: float  # the mean at the other tables
    cash: float  # the share that a knockout pays at once: the rest goes on the winner's head
    kind = "bounties"
    unit = "prize"
    point_name = "% of the table's equity"

    @property
    def pool(self) -> float:
        """All the bounty money in play."""
        field = self.simpler.field
        return sum(self.heads) + (field.players * self.field_bounty if field else 0.0)

    @property
    def label(self) -> str:
        return f"{self.simpler.label}, bounties {_slashed(self.heads)}"

    @property
    def description(self) -> str:
        return self.describe(" bb")

    def describe(self, stack_unit: str) -> str:
        field = f", and {figure(self.field_bounty)} on average elsewhere" * bool(self.simpler.field)
        prizes = self.simpler.describe(stack_unit)
        return f"{prizes} Bounties {_in_words(self.heads)}{field}. {paid_at_once(self.cash)}"

    @property
    def notes(self) -> tuple[Note, ...]:
        return (*self.simpler.notes, Caveat.WHOLE_BOUNTY())

    def equities(self, stacks: Floats) -> Floats:
        return self.simpler.equities(stacks) + self.pool * stacks / self.all_chips(stacks)

    def worth(self, outcomes: Outcomes) -> Floats:
        won = outcomes.knockouts @ (self.cash * np.array(self.heads))
        # There may be more knockouts than envelopes.
        won /= np.maximum(won.sum(axis=1, keepdims=True) / (self.pool or 1), 1)
        in_play = self.pool - won.sum(axis=1, keepdims=True)
        shares = outcomes.after / self.all_chips(outcomes.before)
        return np.asarray(self.simpler.worth(outcomes) + won + shares * in_play)

    def point(self, stacks: Floats) -> float:
        return float(self.equities(stacks).sum()) / 100

    def all_chips(self, stacks: Floats) -> float:
        return float(stacks.sum()) + self.simpler.field_chips(stacks)


@dataclass(frozen=True)
class MysteryBounties(Bounties):
    """Every head has the mean of the envelopes that are left, and it is paid whole."""

    envelopes: int

    @property
    def pool(self) -> float:
        return self.heads[0] * self.envelopes

    @property
    def label(self) -> str:
        return f"{self.simpler.label}, mystery bounties {self.heads[0]:.4g}"

    @property
    def sentence(self) -> str:
        left = f"{self.envelopes:,} envelope{'s are' if self.envelopes > 1 else ' is'} left"
        return f"{left}, and a knockout pays their mean, {figure(self.heads[0])}."

    def describe(self, stack_unit: str) -> str:
        return f"{self.simpler.describe(stack_unit)} {self.sentence}"

    @property
    def notes(self) -> tuple[Note, ...]:
        return self.simpler.notes


@dataclass(frozen=True)
class KnockoutBonus:
    """A knockout adds a fixed amount to any model, and as a rule to chips."""

    simpler: Payoffs
    heads: tuple[float, ...]  # in that model's unit, unless there is a `blind`
    cash: float = 1.0
    blind: float | None = None  # the money that a big blind is worth, where heads are money too
    kind = "bounties"

    @property
    def bonuses(self) -> Floats:
        """[seat] for putting it out."""
        return np.asarray(np.array(self.heads) * self.cash / (self.blind or 1))

    @property
    def unit(self) -> str:
        return self.simpler.unit

    @property
    def point_name(self) -> str:
        return self.simpler.point_name

    @property
    def label(self) -> str:
        return f"bounties {_slashed(self.bonuses.round(2).tolist())} bb"

    @property
    def description(self) -> str:
        if not self.blind:
            return f"Knockouts are worth {_in_words(self.heads, ' bb')}."
        return f"Bounties {_in_words(self.heads)}. {self.pricing}"

    @property
    def pricing(self) -> str:
        if not self.blind:
            return ""
        return f"{paid_at_once(self.cash)} A big blind was bought for {figure(self.blind)}."

    @property
    def notes(self) -> tuple[Note, ...]:
        return (Caveat.FAR_FROM_THE_MONEY(), *[Caveat.WHOLE_BOUNTY()] * bool(self.blind))

    def worth(self, outcomes: Outcomes) -> Floats:
        return np.asarray(self.simpler.worth(outcomes) + outcomes.knockouts @ self.bonuses)

    def point(self, stacks: Floats) -> float:
        return self.simpler.point(stacks)


WithHeads = Bounties | KnockoutBonus


def with_heads_moved(payoffs: Any, hands: int) -> Any:
    """For the same players, so many hands later."""
    if isinstance(payoffs, WithHeads):
        return replace(payoffs, heads=moved(payoffs.heads, hands))
    if payoffs.kind == "future":
        return replace(payoffs, simpler=with_heads_moved(payoffs.simpler, hands))
    return payoffs


def paid_at_once(cash: float) -> str:
    return f"A knockout pays {100 * cash:.4g}% at once."


def _distinct(heads: Sequence[float]) -> Sequence[float]:
    return heads if len(set(heads)) > 1 else heads[:1]


def _slashed(heads: Sequence[float]) -> str:
    return "/".join(f"{head:g}" for head in _distinct(heads))


def _in_words(heads: Sequence[float], unit: str = "") -> str:
    listed = ", ".join(figure(head).replace(",", "") for head in _distinct(heads))
    return listed + unit + " each" * (len(set(heads)) == 1)


@dataclass(frozen=True)
class Knockout:
    """What one seat gains by putting out another that it covers, besides the chips."""

    winner: int
    loser: int
    bounty: float  # the whole of it
    cash: float  # paid at once
    big_blinds: float  # as many more in the pot would be worth as much to the winner


def knockouts(
    payoffs: Payoffs, stacks: Floats, all_in_bets: Sequence[float] | None = None
) -> tuple[Knockout, ...]:
    """One for each seat and each other that it covers. None if there are no bounties."""
    if not isinstance(payoffs := as_they_stand(payoffs), WithHeads):
        return ()
    bets = stacks if all_in_bets is None else all_in_bets
    per_blind, found = big_blind_worth(payoffs, stacks), []
    for winner, loser in np.ndindex(len(stacks), len(stacks)):
        if winner != loser and bets[winner] >= bets[loser]:
            bounty = payoffs.heads[loser]
            cash = payoffs.cash * bounty
            if isinstance(payoffs, KnockoutBonus):
                gain = float(payoffs.bonuses[loser])
            else:  # the cash leaves the money in play, of which the winner held a share anyway
                held = float(stacks[winner] + stacks[loser]) / payoffs.all_chips(stacks)
                gain = cash * max(0.0, 1 - held)
            blinds = float(gain / per_blind[winner]) if gain else 0.0
            found.append(Knockout(winner, loser, bounty, cash, blinds))
    return tuple(found)
