"""Sentences about a call, which pictures and the terminal share."""

import math

from pushfold.report.wording import amount
from pushfold.spot.blinds import Blinds


def bet_line(
    pot: float | None,
    bet: float | None,
    stacks: tuple[float, ...] | None,
    blinds: Blinds | None,
    unit: str | None,
    posted: float | None,
    to_call: float,
) -> str:
    """What the caller faces: a bet into a pot, or else a push at these stacks."""
    if stacks and blinds:
        pusher, caller = map(amount, stacks)
        return (
            f"The small blind is all-in with {pusher} bb, and you are the big blind with {caller}. "
            + blinds.describe()
        )

    def sized(size: float | None) -> str:
        return f"{amount(size or 0)} {unit or ''}".rstrip()

    line = f"You face a bet of {sized(bet)} into a pot of {sized(pot)}."
    line += f" You have {sized(posted)} of that pot in already." * bool(posted)
    matched = (posted or 0) + to_call
    if bet and not math.isclose(matched, bet):
        line += f" You can match {sized(matched)}, and the other {sized(bet - matched)} goes back."
    return line
