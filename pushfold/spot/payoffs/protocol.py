"""What the rest of the package knows of any payoff model, and the plainest: chips."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from pushfold.cards import Floats
from pushfold.notes import Note
from pushfold.spot.pots import Outcomes


class Payoffs(Protocol):
    """A frozen, hashable value. Stacks are in big blinds."""

    @property
    def kind(self) -> str:
        """`chips`, `prizes`, `bounties` or `future`: the last thing that it takes into account."""

    @property
    def simpler(self) -> "Payoffs | None":
        """The model that this one builds on."""

    @property
    def unit(self) -> str:
        """`bb` or `prize`: what `worth` is counted in."""

    @property
    def label(self) -> str:
        """A few words for a title, such as `ICM 50/30/20`. Chips need none."""

    @property
    def description(self) -> str:
        """The whole model in sentences, to state a spot with. Chips need none."""

    @property
    def notes(self) -> tuple[Note, ...]:
        """What the model takes for granted."""

    @property
    def point_name(self) -> str:
        """What `point` is, in words to follow a number."""

    def worth(self, outcomes: Outcomes) -> Floats:
        """[outcome, seat] what each seat is then worth."""

    def point(self, stacks: Floats) -> float:
        """The yardstick for gains and errors, in `unit`: a big blind, or 1% of the seats' worth."""


def as_they_stand(payoffs: Payoffs) -> Payoffs:
    """The model without any later hands. It values stacks that no hand has led to."""
    return payoffs.simpler if payoffs.kind == "future" and payoffs.simpler else payoffs


def worth_before(payoffs: Payoffs, stacks: Floats) -> Floats:
    return np.asarray(as_they_stand(payoffs).worth(Outcomes.of_stacks(stacks, stacks[None]))[0])


def big_blind_worth(payoffs: Payoffs, stacks: Floats) -> Floats:
    """[seat] what a big blind is worth to it: the slope as it takes chips from all the others."""
    step = stacks.min() / 100
    taken = -step * stacks / (stacks.sum() - stacks[:, None])
    np.fill_diagonal(taken, step)
    outcomes = Outcomes.of_stacks(stacks, stacks + np.vstack((taken, -taken)))
    won, lost = np.split(as_they_stand(payoffs).worth(outcomes), 2)
    return np.asarray((won - lost).diagonal() / (2 * step))


def layers(payoffs: Payoffs) -> dict[str, Payoffs]:
    """The models under this one and itself, by kind, chips first."""
    under = {} if payoffs.simpler is None else layers(payoffs.simpler)
    return {**under, payoffs.kind: payoffs}


def nothing_at_stake(payoffs: Payoffs, stacks: Floats) -> bool:
    """Whether each seat is worth the same whoever wins all the chips, so that any play is best."""
    outcomes = Outcomes.of_stacks(stacks, np.eye(len(stacks)) * stacks.sum())
    worth = as_they_stand(payoffs).worth(outcomes)
    return bool(np.ptp(worth, axis=0).max() <= 1e-10 * payoffs.point(stacks))


@dataclass(frozen=True)
class Chips:
    kind = "chips"
    simpler = None
    unit = "bb"
    label = ""
    description = ""
    notes = ()
    point_name = "bb"

    def worth(self, outcomes: Outcomes) -> Floats:
        return outcomes.after - outcomes.before

    def point(self, stacks: Floats) -> float:
        return 1.0
