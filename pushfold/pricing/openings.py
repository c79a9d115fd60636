"""A raise or a limp before the first decision, from what people type."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pushfold.amounts import Amount, read_amount
from pushfold.errors import InputError, located, quote
from pushfold.pricing.ranking import RangeLike, Usual, openers_ranking, read_range
from pushfold.ranges.range import Range
from pushfold.spot.positions import seat_named
from pushfold.spot.spot import Opening
from pushfold.spot.table import Table

_ROUNDING = 1e-9


def seat_and_range(table: Table, opener: Any) -> tuple[int, RangeLike]:
    """Of `CO=25%`, `{"CO": "25%"}` or `("CO", "25%")`."""
    if isinstance(opener, Mapping) and len(opener) == 1:
        [opener] = opener.items()
    elif isinstance(opener, str) and "=" in opener:
        opener = opener.split("=", 1)
    match opener:
        case (str(name), hands) if hands is not None:
            return seat_named(table.positions, name), hands
    raise InputError(f"The opening {quote(opener)} must be one seat and its range, like CO=25%.")


def opening_range(
    table: Table, seat: int, hands: RangeLike, ranking: str = Usual.RANKING, folder: Path = Path()
) -> Range:
    with located(f"The opening range of {table.positions[seat]}"):
        return read_range(hands, openers_ranking(ranking), folder).without_suits


def read_raise(table: Table, seat: int, size: Amount | None, chips: float = 1.0) -> float:
    """What the seat raises to, in big blinds.

    Players give a raise in big blinds even when they give stacks in chips, of which `chips` make
    one. So a bare number is taken in whichever unit makes it a raise that the seat can make.
    """
    least = 2 * table.blinds.price
    if size is None:
        return least
    if isinstance(size, str):
        size = re.sub(r"(?i)(?<=\d) ?x$", "bb", size.strip())  # 2.2x
    in_chips, in_blinds = (read_amount(size, "raise", big_blind=unit) for unit in (chips, 1.0))
    most = table.all_in_bets[seat]
    fitting = sorted({bet for bet in (in_chips, in_blinds) if least - _ROUNDING <= bet < most})
    if len(fitting) > 1:
        raise InputError(
            f"The raise to {quote(size)} could be in chips or in big blinds. "
            f"Write {fitting[0]:g}bb or {fitting[1]:g}bb."
        )
    if fitting:
        return fitting[0]
    bet = in_chips if in_chips >= 1 else in_blinds
    if bet < least - _ROUNDING:
        raise InputError(
            f"The raise to {quote(size)} is below the minimum of {least:g} big blinds. "
            "Give the whole bet, or use --limp for a call of the big blind."
        )
    return bet  # the whole stack, which `opening_at` refuses


def opening_at(table: Table, seat: int, hands: Range, bet: float | None) -> Opening:
    """The seat's raise to `bet`, or with None its limp, if the table allows it."""
    position, verb = table.positions[seat], "limp" if bet is None else "open"
    last, bet = "straddle" if table.straddled else "big blind", bet or table.blinds.price
    if seat == table.seats - 1:
        raise InputError(
            f"The {last} cannot {verb}: when all fold to it, the hand is over. "
            f"Choose from: {', '.join(table.positions[:-1])}."
        )
    if not hands.combos:
        raise InputError(f"The opening range of {position} is empty. Give the hands that {verb}.")
    if bet >= table.all_in_bets[seat] - _ROUNDING:
        raise InputError(
            f"A bet of {bet:g} bb takes the whole stack of {position}, which can bet "
            f"{table.all_in_bets[seat]:.4g} bb. For an all-in, leave out --{verb} and use "
            f"--facing {position}, with --lock {position}=RANGE to give its range."
        )
    return Opening(seat, bet, tuple(hands.hand_weights.tolist()), table.blinds.price)
