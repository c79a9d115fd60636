"""The payoff model, and the limits on how far it looks."""

from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from pushfold.amounts import figure
from pushfold.cards import Floats
from pushfold.spot.blinds import Blinds
from pushfold.spot.payoffs.bounties import Bounties
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.pots import Outcomes

if TYPE_CHECKING:
    from pushfold.future.lookahead import Lookahead

MOST_HANDS = 6
FUTURE_NOTE = (
    "Later hands are played all-in or fold, and solved roughly: a seat's worth is good to about "
    "0.02 bb for each."
)


class Button(StrEnum):
    """Who posts when a blind has gone out."""

    MOVING = "moving"  # the button moves on, and both blinds follow it, so a seat may skip one
    DEAD = (
        "dead"  # the big blind moves on, so the small blind or the button may be at an empty seat
    )


@dataclass(frozen=True)
class Future:
    """The stacks are those of the present hand, in order of action and in its big blinds."""

    simpler: IcmPayoffs | Bounties
    hands: int
    blinds: Blinds
    has_small_blind: bool = True  # in the present hand. If not, `blinds` still has its size.
    rise: float = 1.0  # blinds and antes are so many times as large...
    rises_at: int = 1  # from this later hand on, the next being 1
    button: Button = Button.MOVING
    kind = "future"
    unit = "prize"

    @property
    def label(self) -> str:
        rise = f", blinds x{self.rise:g} in {self.rises_at}" * (self.rise != 1)
        dead = ", dead button" * (self.button is Button.DEAD)
        return f"{self.simpler.label}, {self.hands} hand{'s' * (self.hands > 1)} ahead{rise}{dead}"

    @property
    def description(self) -> str:
        ahead = hands_ahead(self.hands, self.rise, self.rises_at, self.button)
        return f"{self.simpler.description} {ahead}"

    @property
    def notes(self) -> tuple[str, ...]:
        return (*self.simpler.notes, FUTURE_NOTE)

    @property
    def point_name(self) -> str:
        return self.simpler.point_name

    def worth(self, outcomes: Outcomes) -> Floats:
        ahead = _lookahead(self, tuple(outcomes.before.tolist()))
        return np.asarray(self.simpler.worth(outcomes) + ahead.differences(outcomes))

    def point(self, stacks: Floats) -> float:
        return self.simpler.point(stacks)


def hands_ahead(hands: int, rise: float, rises_at: int, button: Button) -> str:
    played = "The next hand is" if hands == 1 else f"The next {hands} hands are"
    start = f" from the {('first', 'second', 'third', 'fourth', 'fifth', 'sixth')[rises_at - 1]}"
    larger = f", with blinds {figure(rise)} times as large{start * (hands > 1)}" * (rise != 1)
    dead = " The button may be dead, as in live games." * (button is Button.DEAD)
    return f"{played} played out before ICM{larger}.{dead}"


@lru_cache(maxsize=4)
def _lookahead(model: Future, stacks: tuple[float, ...]) -> "Lookahead":
    from pushfold.future.lookahead import Lookahead  # it loads Numba

    return Lookahead(model, np.array(stacks))
