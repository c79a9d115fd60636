"""A decision: the betting so far, the seat whose turn it is, and what that seat may do."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Self

from pushfold.spot.betting import ALL_IN, CALL, CHECK, FOLD, Action, ActionKind, Line, Turn
from pushfold.spot.positions import as_key
from pushfold.spot.spot import Opening

Seats = tuple[int, ...]

NOT_ALL_IN = "not all-in"


class Kind(StrEnum):
    FIRST_IN = "first in"
    RESHOVE = "re-shove"  # over a raise or a limp
    CALL = "call"  # of one all-in
    OVERCALL = "overcall"  # of two or more


@dataclass(frozen=True)
class Decision:
    """Two are equal if they have the same line and seat, whatever the stacks.

    Its words are those of all-in or fold. `nodes.py` has them for any solution.
    """

    positions: tuple[str, ...]  # the whole table's
    line: Line
    seat: int
    actions: tuple[Action, ...] = field(compare=False)  # all-in, the fold or check, and any others
    forced: Seats = field(default=(), compare=False)  # all-in in the line by posting, not by choice

    @classmethod
    def all_in_or_fold(
        cls,
        seat: int,
        all_in: Seats,
        positions: tuple[str, ...],
        opening: Opening | None = None,
        checks: bool = False,
        forced: Seats = (),
    ) -> Self:
        """After any `opening`, the seats `all_in` have moved in and the rest have folded."""
        acted = len(positions) if opening and seat == opening.seat else seat
        line = [Turn(other, ALL_IN if other in all_in else FOLD) for other in range(acted)]
        if opening:
            opened = CALL if opening.is_limp else Action(ActionKind.RAISE, opening.bet)
            line[opening.seat] = Turn(opening.seat, opened)
        return cls(positions, tuple(line), seat, (ALL_IN, CHECK if checks else FOLD), forced)

    @cached_property
    def all_in(self) -> Seats:
        """The seats that are all-in before it acts."""
        return tuple(seat for seat, action in self.line if action == ALL_IN)

    @cached_property
    def opener(self) -> int | None:
        """The first seat to raise or limp with chips behind, which may be this one."""
        entered = (ActionKind.CALL, ActionKind.RAISE)
        return next((seat for seat, action in self.line if action.kind in entered), None)

    @property
    def limped(self) -> bool:
        return (self.opener, CALL) in self.line

    @property
    def checks(self) -> bool:
        """Whether it can stay out of an all-in without folding."""
        return CHECK in self.actions

    @property
    def position(self) -> str:
        return self.positions[self.seat]

    @property
    def faces(self) -> Seats:
        """The seats that chose to go all-in before it."""
        return tuple(seat for seat in self.all_in if seat not in self.forced)

    @property
    def action_words(self) -> tuple[str, str]:
        """For the all-in, which players name a call when they face one, and the fold or check."""
        return "call" if self.faces else "all-in", "check" if self.checks else "fold"

    @property
    def choices(self) -> tuple[str, str]:
        """The two actions as advice. Over an open a call is not priced, and may beat a fold."""
        first, second = self.action_words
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
        >>> Decision.all_in_or_fold(2, (0, 1), ("BTN", "SB", "BB")).title
        'BB against BTN and SB'
        >>> Decision.all_in_or_fold(2, (), ("BTN", "SB", "BB"), Opening(0, 2, ())).title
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

    @property
    def deed(self) -> str:
        """Such as `pushes` or `calls SB`."""
        if self.faces:
            return f"calls {' and '.join(self.positions[seat] for seat in self.faces)}"
        return "moves in" if self.kind is Kind.RESHOVE else "pushes"

    @property
    def caption(self) -> str:
        return f"{self.position} {self.deed}"

    @property
    def file_words(self) -> str:
        """Such as `call BB v SB`."""
        facing = " ".join(self.positions[seat] for seat in self.all_in)
        return f"{self.verb} {self.position}" + f" v {facing}" * bool(facing)
