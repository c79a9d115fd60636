"""A pot and its bets, read in one unit."""

from collections.abc import Mapping

from pushfold.amounts import Amount, has_unit, read_amount
from pushfold.errors import InputError, quote
from pushfold.spot.reading import LIKELY_CHIPS

CALL, POSTED = "call", "amount posted"
SMALLEST_BET = 0.2  # big blinds


def read_bets(typed: Mapping[str, Amount], chips: float = 1.0) -> list[float]:
    """The named amounts: in big blinds if `chips` make one, or else in the unit typed."""
    read = {
        name: read_amount(value, name, big_blind=chips, zero=name == POSTED)
        for name, value in typed.items()
    }
    bare = [name for name, value in typed.items() if not has_unit(value)]
    for name in bare:
        amount, doubt = read[name], f"The {name} {quote(typed[name])} could be chips or big blinds."
        if chips == 1 and len(bare) < len(typed) and amount >= LIKELY_CHIPS:
            raise InputError(f"{doubt} Write {amount:g}bb, or give every amount in chips.")
        # A call can be a last few chips, but nobody has a last fraction of one.
        if chips > 1 and 0 < amount < (1 / chips if name == CALL else SMALLEST_BET):
            raise InputError(f"{doubt} Write {amount * chips:g}bb or {amount:g}bb.")
    return list(read.values())
