"""The payoff model, and its options as people type them."""

from dataclasses import dataclass, fields, replace
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from pushfold.amounts import Amount, has_unit, read_amount, read_count
from pushfold.cards import Floats
from pushfold.errors import InputError, quote, unknown
from pushfold.future.schedule import MOST_HANDS, Button, Schedule
from pushfold.notes import Caveat, Note
from pushfold.spot.payoffs.bounties import Bounties
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.payoffs.protocol import Payoffs
from pushfold.spot.pots import Outcomes
from pushfold.spot.table import Blinds, Table

if TYPE_CHECKING:
    from pushfold.future.lookahead import Lookahead

MOST_BY_SEATS = {2: 6, 3: 6, 4: 6, 5: 4, 6: 4, 7: 3, 8: 3, 9: 3, 10: 3}  # later hands
_MOST_RISE = 10


@dataclass(frozen=True)
class Future(Schedule):
    kind = "future"
    unit = "prize"

    @property
    def label(self) -> str:
        return f"{self.simpler.label}, {self.ahead}"

    @property
    def description(self) -> str:
        return f"{self.simpler.description} {self.sentence}"

    @property
    def notes(self) -> tuple[Note, ...]:
        return (*self.simpler.notes, Caveat.LATER_HANDS())

    @property
    def point_name(self) -> str:
        return self.simpler.point_name

    def worth(self, outcomes: Outcomes) -> Floats:
        ahead = _lookahead(self, tuple(outcomes.before.tolist()))
        return np.asarray(self.simpler.worth(outcomes) + ahead.differences(outcomes))

    def point(self, stacks: Floats) -> float:
        return self.simpler.point(stacks)


@lru_cache(maxsize=4)
def _lookahead(model: Future, stacks: tuple[float, ...]) -> "Lookahead":
    from pushfold.future.lookahead import Lookahead  # it loads Numba

    return Lookahead(model, np.array(stacks))


@dataclass(frozen=True)
class TypedFuture:
    future: int | str | None = None
    blinds_rise: Amount | None = None
    in_hands: int | str | None = None
    button: str | None = None


FUTURE_KEYS = tuple(option.name for option in fields(TypedFuture))


@dataclass(frozen=True)
class Horizon:
    """How many later hands are played, and at what blinds: see `Future`."""

    hands: int = 0
    rise: float = 1.0
    rises_at: int = 1
    button: Button | None = None  # if it was given

    def check(self, seats: int, unplayed: int = 0) -> None:
        """`unplayed` more hands are solved in some other way."""
        if self.hands > (most := MOST_BY_SEATS[seats] + unplayed):
            raise InputError(
                f"At {seats} seats, {self.hands} future hands are too much work: the limit is "
                f"{most}. Use --future {most}."
            )

    def after(self, payoffs: Payoffs, table: Table) -> Payoffs:
        """The payoffs of a hand at this table, with the later hands counted."""
        if not self.hands:
            return payoffs
        if not isinstance(payoffs, IcmPayoffs | Bounties):
            raise no_payouts()
        if table.straddled:
            raise InputError("Future hands have no straddle. Leave out --future or --straddle.")
        self.check(table.seats)
        blinds = table.blinds
        if not table.has_small_blind:
            blinds = replace(blinds, small_blind=Blinds.small_blind)
        later = self.rise, self.rises_at, self.button or Button.MOVING
        return Future(payoffs, self.hands, blinds, table.has_small_blind, *later)


def no_payouts() -> InputError:
    return InputError(
        "Future hands count only beside prizes, and there are no payouts. Give them too, as in "
        "--payouts 50,30,20."
    )


def read_horizon(typed: TypedFuture) -> Horizon:
    future = 0 if typed.future is None else typed.future
    hands = read_count(future, "number of future hands", 0, MOST_HANDS)
    button = _read_button(typed.button, hands)
    if typed.blinds_rise is None:
        if typed.in_hands is not None:
            raise InputError("--in-hands needs --blinds-rise, to say by how much: 1.5.")
        return Horizon(hands, button=button)
    if not hands:
        raise InputError("The blinds rise only in future hands. Give those too, as in --future 2.")
    if typed.in_hands is None:
        raise InputError("--blinds-rise needs --in-hands, to say when: 1 is the next hand.")
    rise = 0 if has_unit(typed.blinds_rise) else read_amount(typed.blinds_rise, "blinds' rise")
    if not 1 <= rise <= _MOST_RISE:
        raise InputError(
            f"The blinds' rise {quote(typed.blinds_rise)} must be a factor from 1 to {_MOST_RISE}. "
            "From 200 to 300 is 1.5."
        )
    rises_at = read_count(typed.in_hands, "hand in which the blinds rise", 1, 1000)
    if rises_at > hands:
        further = f", or use --future {rises_at}" * (rises_at <= MOST_HANDS)
        raise InputError(
            f"The blinds rise in {rises_at} hands, which is after the last of the {hands} that "
            f"--future plays. Leave out the rise{further}."
        )
    return Horizon(hands, rise, rises_at, button)


def _read_button(typed: object, hands: int) -> Button | None:
    if typed is None:
        return None
    if (rule := str(typed).strip().lower()) not in tuple(Button):
        raise unknown("rule for the button", typed, Button)
    if not hands:
        raise InputError("--button counts only in future hands. Give those too, as in --future 2.")
    return Button(rule)
