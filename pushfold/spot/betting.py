"""What a seat can do before the flop, and the line of what the seats have done."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


class ActionKind(StrEnum):
    FOLD = "fold"
    CHECK = "check"
    CALL = "call"  # with chips left behind; of the big blind, it is a limp
    RAISE = "raise"  # with chips left behind
    ALL_IN = "all-in"


@dataclass(frozen=True)
class Action:
    """Only a raise has an amount. The rest follow from the table, so a line suits any stacks."""

    kind: ActionKind
    amount: float | None = None  # what it raises to in big blinds, its own blind included


FOLD, CHECK, CALL = Action(ActionKind.FOLD), Action(ActionKind.CHECK), Action(ActionKind.CALL)
ALL_IN = Action(ActionKind.ALL_IN)


class Turn(NamedTuple):
    seat: int
    action: Action


Line = tuple[Turn, ...]  # from the first seat to act
