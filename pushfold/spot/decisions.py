"""A decision: one seat's choice between two actions."""

from dataclasses import dataclass, field
from enum import StrEnum

from pushfold.spot.positions import as_key

Seats = tuple[int, ...]

NOT_ALL_IN = "not all-in"


class Action(StrEnum):
    FOLD = "fold"
    CHECK = "check"
    CALL = "call"
    ALL_IN = "all-in"


class Kind(StrEnum):
    FIRST_IN = "first in"
    RESHOVE = "re-shove"  # over a raise or a limp
    CALL = "call"  # of one all-in
    OVERCALL = "overcall"  # of two or more


@dataclass(frozen=True)
class Decision:
    """Two are equal if they have the same seat and face the same seats, whatever the stacks."""

    seat: int
    all_in: Seats  # the seats that are all-in before it acts
    positions: tuple[str, ...]  # the whole table's
    opener: int | None = None  # the seat that raised or limped first, which may be this one
    limped: bool = False
    checks: bool = field(default=False, compare=False)  # it need not fold to stay out of an all-in
    forced: Seats = field(default=(), compare=False)  # those of `all_in` that posting put there

    @property
    def position(self) -> str:
        return self.positions[self.seat]

    @property
    def faces(self) -> Seats:
        """The seats that chose to go all-in before it."""
        return tuple(seat for seat in self.all_in if seat not in self.forced)

    @property
    def actions(self) -> tuple[Action, Action]:
        """A frequency is that of the first, and a gain is the first less the second."""
        return (
            Action.CALL if self.faces else Action.ALL_IN,
            Action.CHECK if self.checks else Action.FOLD,
        )

    @property
    def choices(self) -> tuple[str, str]:
        """The two actions as advice. Over an open a call is not priced, and may beat a fold."""
        first, second = self.actions
        return first, NOT_ALL_IN if self.kind is Kind.RESHOVE and not self.checks else second

    @property
    def kind(self) -> Kind:
        if self.faces:
            return Kind.CALL if len(self.faces) == 1 else Kind.OVERCALL
        return Kind.FIRST_IN if self.opener is None else Kind.RESHOVE

    @property
    def name(self) -> str:
        """Such as `SB`, `BB:SB` or `BB:BTN,SB`. It is for output: nothing reads it back."""
        facing = ",".join(self.positions[seat] for seat in self.all_in)
        return as_key(self.position + (f":{facing}" if facing else ""))

    @property
    def title(self) -> str:
        """
        >>> Decision(2, (0, 1), ("BTN", "SB", "BB")).title
        'BB against BTN and SB'
        >>> Decision(2, (), ("BTN", "SB", "BB"), opener=0).title
        "BB over BTN's raise"
        """
        *others, last = [self.positions[seat] for seat in self.all_in] or [""]
        facing = f"{', '.join(others)} and {last}" if others else last
        against = f"{self.position} against {facing}"
        if self.opener is None:
            return against if facing else f"{self.position} first in"
        opening = "limp" if self.limped else "raise"
        whose = "its own" if self.opener == self.seat else f"{self.positions[self.opener]}'s"
        if facing:
            return f"{against}, after {whose} {opening}"
        return f"{self.position} over {whose} {opening}"

    @property
    def verb(self) -> str:
        """The first action, as charts and file names have it."""
        return "call" if self.faces else "push"
