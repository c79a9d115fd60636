"""What a seat can do before the flop, and the rules of that betting round."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple, Self

from pushfold.spot.table import Table

ROUNDING = 1e-9  # big blinds


class ActionKind(StrEnum):
    FOLD = "fold"
    CHECK = "check"
    CALL = "call"  # with chips left behind; of the big blind, it is a limp
    RAISE = "raise"  # with chips left behind
    ALL_IN = "all-in"


class Action(NamedTuple):
    """Only a raise has an amount. The rest follow from the table, so a line suits any stacks."""

    kind: ActionKind
    amount: float | None = None  # what it raises to in big blinds, its own blind included


FOLD, CHECK, CALL = Action(ActionKind.FOLD), Action(ActionKind.CHECK), Action(ActionKind.CALL)
ALL_IN = Action(ActionKind.ALL_IN)


class Turn(NamedTuple):
    seat: int
    action: Action


Line = tuple[Turn, ...]  # from the first seat to act


@dataclass(frozen=True)
class Betting:
    """The state of the round after a line. Bets include blinds, and leave out antes."""

    table: Table
    line: Line
    bets: tuple[float, ...]
    playing: tuple[int, ...]  # the seats that have not folded
    waiting: tuple[int, ...]  # those still to act, in order
    level: float = 1.0  # the bet to call
    step: float = 1.0  # the least that a raise adds
    raises: int = 0

    @classmethod
    def start(cls, table: Table) -> Self:
        seats = tuple(range(table.seats))
        waiting = tuple(seat for seat in seats if not table.is_forced(seat))
        return cls(table, (), table.posted, seats, waiting, table.blinds.price, table.blinds.price)

    @classmethod
    def along(cls, table: Table, line: Line) -> list[Self]:
        """The state before each turn, and after the last."""
        return list(
            accumulate(line, lambda now, turn: now.after(turn.action), initial=cls.start(table))
        )

    def has_chips(self, seat: int) -> bool:
        return self.table.all_in_bets[seat] - self.bets[seat] > ROUNDING

    @property
    def seat(self) -> int:
        return self.waiting[0]

    @property
    def stack(self) -> float:
        return self.table.all_in_bets[self.seat]

    @cached_property
    def effective(self) -> float:
        """The most of the seat's bet that another could match."""
        most = self.table.all_in_bets
        return min(self.stack, max(most[seat] for seat in self.playing if seat != self.seat))

    @cached_property
    def to_call(self) -> float:
        return max(min(self.level, self.effective) - self.bets[self.seat], 0)

    @property
    def pot(self) -> float:
        return sum(self.bets) + sum(self.table.antes) + self.table.bb_ante

    @cached_property
    def pot_if_called(self) -> float:
        """After the seat's call, without what it cannot match."""
        whole = self.bets[self.seat] + self.to_call
        return self.pot + self.to_call - sum(max(bet - whole, 0) for bet in self.bets)

    @property
    def stay_out(self) -> Action:
        return FOLD if self.to_call > ROUNDING else CHECK

    @property
    def is_over(self) -> bool:
        if not self.waiting or len(self.playing) < 2:
            return True
        return self.to_call < ROUNDING and not self.may_raise

    @cached_property
    def may_raise(self) -> bool:
        """An all-in for less than a full raise does not reopen the betting to those who acted."""
        acted = any(turn.seat == self.seat for turn in self.line)
        reopened = not acted or self.to_call > self.step - ROUNDING
        return reopened and self.effective > self.level + ROUNDING

    @property
    def least_raise(self) -> float:
        return self.level + self.step

    @cached_property
    def entered(self) -> frozenset[int]:
        """The seats that have put chips in by choice."""
        return frozenset(seat for seat, action in self.line if action not in (FOLD, CHECK))

    @cached_property
    def faces_all_in(self) -> bool:
        raisers = (seat for seat in self.playing if self.bets[seat] == self.level)
        return self.raises > 0 and not all(map(self.has_chips, raisers))

    @property
    def callers(self) -> int:
        """Of the last raise, or of the big blind."""
        return sum(self.bets[seat] == self.level for seat in self.entered) - (self.raises > 0)

    @property
    def call(self) -> Action:
        """A limp with a seat's last chips is, to players, an all-in."""
        return ALL_IN if not self.raises and self.stack < self.level + ROUNDING else CALL

    def bet_after(self, action: Action) -> float:
        if action.kind is ActionKind.CALL:
            return max(min(self.level, self.effective), self.bets[self.seat])
        return self.stack if action == ALL_IN else action.amount or self.bets[self.seat]

    def after(self, action: Action) -> Self:
        seat, bet = self.seat, self.bet_after(action)
        line = (*self.line, Turn(seat, action))
        bets = (*self.bets[:seat], bet, *self.bets[seat + 1 :])
        playing = tuple(other for other in self.playing if other != seat or action != FOLD)
        if bet < self.level + ROUNDING:
            rest = self.waiting[1:]
            return type(self)(
                self.table, line, bets, playing, rest, self.level, self.step, self.raises
            )
        rivals = (other for other in playing if other != seat and self.has_chips(other))
        waiting = tuple(sorted(rivals, key=lambda other: other < seat))
        step = max(self.step, bet - self.level)
        return type(self)(self.table, line, bets, playing, waiting, bet, step, self.raises + 1)
