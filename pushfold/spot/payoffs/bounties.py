"""Bounties, progressive and plain, on top of the prizes.

A seat is worth its prize equity, the cash that it wins in this hand, and its share of all the
chips times the bounty money still in play.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pushfold.amounts import figure
from pushfold.cards import Floats
from pushfold.notes import Caveat, Note
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.payoffs.protocol import Payoffs, as_they_stand, big_blind_worth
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
        return f"{self.simpler.label}, bounties {'/'.join(f'{head:g}' for head in self._listed)}"

    @property
    def description(self) -> str:
        return self.describe(" bb")

    def describe(self, stack_unit: str) -> str:
        heads = ", ".join(figure(head).replace(",", "") for head in self._listed)
        each = " each" * (len(self._listed) == 1)
        field = f", and {figure(self.field_bounty)} on average elsewhere" * bool(self.simpler.field)
        paid = f"A knockout pays {100 * self.cash:.4g}% at once."
        return f"{self.simpler.describe(stack_unit)} Bounties {heads}{each}{field}. {paid}"

    @property
    def notes(self) -> tuple[Note, ...]:
        return (*self.simpler.notes, Caveat.WHOLE_BOUNTY())

    @property
    def _listed(self) -> tuple[float, ...]:
        return self.heads if len(set(self.heads)) > 1 else self.heads[:1]

    def equities(self, stacks: Floats) -> Floats:
        return self.simpler.equities(stacks) + self.pool * stacks / self.all_chips(stacks)

    def worth(self, outcomes: Outcomes) -> Floats:
        won = outcomes.knockouts @ (self.cash * np.array(self.heads))
        in_play = self.pool - won.sum(axis=1, keepdims=True)
        shares = outcomes.after / self.all_chips(outcomes.before)
        return np.asarray(self.simpler.worth(outcomes) + won + shares * in_play)

    def point(self, stacks: Floats) -> float:
        return float(self.equities(stacks).sum()) / 100

    def all_chips(self, stacks: Floats) -> float:
        return float(stacks.sum()) + self.simpler.field_chips(stacks)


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
    if not isinstance(payoffs := as_they_stand(payoffs), Bounties):
        return ()
    bets = stacks if all_in_bets is None else all_in_bets
    per_blind, all_chips = big_blind_worth(payoffs, stacks), payoffs.all_chips(stacks)
    found = []
    for winner, loser in np.ndindex(len(stacks), len(stacks)):
        if winner != loser and bets[winner] >= bets[loser]:
            bounty = payoffs.heads[loser]
            cash = payoffs.cash * bounty
            # The cash leaves the money in play, of which the winner's chips held a share anyway.
            gain = cash * max(0.0, 1 - float(stacks[winner] + stacks[loser]) / all_chips)
            blinds = float(gain / per_blind[winner]) if gain else 0.0
            found.append(Knockout(winner, loser, bounty, cash, blinds))
    return tuple(found)


@dataclass(frozen=True)
class KnockoutBonus:
    simpler: Payoffs
    bonus: float  # in its unit
    kind = "bounties"
    label = ""
    description = ""
    notes = ()

    @property
    def unit(self) -> str:
        return self.simpler.unit

    @property
    def point_name(self) -> str:
        return self.simpler.point_name

    def worth(self, outcomes: Outcomes) -> Floats:
        return np.asarray(
            self.simpler.worth(outcomes) + self.bonus * outcomes.knockouts.sum(axis=2)
        )

    def point(self, stacks: Floats) -> float:
        return self.simpler.point(stacks)
