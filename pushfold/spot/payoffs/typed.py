"""The options that say what is played for, as people type them."""

from dataclasses import dataclass, fields
from numbers import Real

from pushfold.amounts import Amount, Amounts, has_unit, read_amount, split_list
from pushfold.errors import InputError, quote
from pushfold.spot.reading import LIKELY_CHIPS


@dataclass(frozen=True)
class TypedTournament:
    """With none, it is chips."""

    payouts: Amounts | None = None
    field: Amounts | None = None
    left: int | str | None = None
    average: Amount | None = None
    bounties: Amounts | Amount | None = None
    field_bounty: Amount | None = None
    bounty_cash: Amount | None = None
    mystery: Amounts | None = None
    entrants: int | str | None = None
    buy_in: Amount | None = None
    starting_stack: Amount | None = None

    def refuse(self, reason: str, *keys: str) -> None:
        """If any of those options is given."""
        for key in (key for key in keys if getattr(self, key) is not None):
            raise InputError(f"--{key.replace('_', '-')} {reason}")

    @property
    def money_paid_in(self) -> float | None:
        if self.buy_in is None:
            return None
        if has_unit(self.buy_in) or "+" in str(self.buy_in):
            raise InputError(
                f"The buy-in {quote(self.buy_in)} must be one amount of money, without the fee."
            )
        return read_amount(self.buy_in, "buy-in")

    def starting_blinds(self, chips: float) -> float | None:
        """The starting stack, in today's big blinds."""
        if (typed := self.starting_stack) is None:
            return None
        stack = read_amount(typed, "starting stack", big_blind=chips)
        if chips == 1 and stack >= LIKELY_CHIPS and not has_unit(typed):
            raise InputError(
                f"The starting stack {quote(typed)} looks like chips, and the stacks are in big "
                "blinds. Give today's big blind too (--big-blind), and write bb after the stacks."
            )
        return stack


TOURNAMENT_KEYS = tuple(option.name for option in fields(TypedTournament))


def items(typed: Amounts | Amount, name: str) -> list[Amount]:
    """One number stands for a list of one."""
    return [typed] if isinstance(typed, Real | float) else split_list(typed, name)
