"""Which later hands are played, at what blinds, and by which rule for the button."""

from dataclasses import dataclass
from enum import StrEnum

from pushfold.amounts import figure
from pushfold.spot.payoffs.bounties import Bounties
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.table import Blinds

MOST_HANDS = 6


class Button(StrEnum):
    """Who posts when a blind has gone out."""

    MOVING = "moving"  # the button moves on, and both blinds follow it, so a seat may skip one
    DEAD = (
        "dead"  # the big blind moves on, so the small blind or the button may be at an empty seat
    )


@dataclass(frozen=True)
class Schedule:
    """The stacks are those of the present hand, in order of action and in its big blinds."""

    simpler: IcmPayoffs | Bounties  # what values the stacks after the last of the hands
    hands: int
    blinds: Blinds
    has_small_blind: bool = True  # in the present hand. If not, `blinds` still has its size.
    rise: float = 1.0  # blinds and antes are so many times as large...
    rises_at: int = 1  # from this later hand on, the next being 1
    button: Button = Button.MOVING

    @property
    def ahead(self) -> str:
        """For a title."""
        rise = f", blinds x{self.rise:g} in {self.rises_at}" * (self.rise != 1)
        dead = ", dead button" * (self.button is Button.DEAD)
        return f"{self.hands} hand{'s' * (self.hands > 1)} ahead{rise}{dead}"

    @property
    def sentence(self) -> str:
        hands, nth = self.hands, ("first", "second", "third", "fourth", "fifth", "sixth")
        played = "The next hand is" if hands == 1 else f"The next {hands} hands are"
        start = f" from the {nth[self.rises_at - 1]}" * (hands > 1)
        larger = f", with blinds {figure(self.rise)} times as large{start}" * (self.rise != 1)
        dead = " The button may be dead, as in live games." * (self.button is Button.DEAD)
        return f"{played} played out before ICM{larger}.{dead}"
