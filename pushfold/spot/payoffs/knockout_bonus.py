"""A flat reward for each knockout, to try what a bounty of unknown size would change."""

from dataclasses import dataclass

import numpy as np

from pushfold.cards import Floats
from pushfold.spot.payoffs.protocol import Payoffs
from pushfold.spot.pots import Outcomes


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
